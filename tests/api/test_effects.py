"""Effects say what each ruling changed, and a client needs nothing else to follow a session."""

from copy import deepcopy
from random import Random

import pytest

from hexmarch.engine.referee import actions_of
from hexmarch.maps.bundled import bundled_world
from hexmarch.sessions.operation import Kind
from hexmarch.sessions.operations import OPERATIONS
from hexmarch.systems.registry import SYSTEMS
from support.clients import BY_HAND, Refused
from support.random_maps import random_chain
from support.table import hexes, sketch

NOT_OF_THE_GAME = {"id", "version", "ruleset", "role", "seat", "undoable", "redoable"}
MEMBERS = [{"id": "ana", "maxHitPoints": 30}, {"id": "bo", "maxHitPoints": 9}]
# Every change but those that would shut the followers out.
CHANGES = [
    each
    for each in OPERATIONS
    if each.kind is Kind.CHANGE and each.name not in ("deleteSession", "replaceToken")
]
_ACTIONS = {name for system in SYSTEMS.values() for name in actions_of(system)}
FOREIGN = {key: _ACTIONS - actions_of(system).keys() for key, system in SYSTEMS.items()}


def cell_of(hex_):
    return hex_["col"], hex_["row"]


class Follower:
    """A client that reads the journal and nothing else."""

    def __init__(self, seat):
        self.seat, self.version = seat, 0
        self.session, self.members, self.seen, self.sums = {}, {}, set(), {}
        self.stale, self.map = set(), {}

    def catch_up(self):
        for entry in self.seat.journal(after=self.version, limit=500)["entries"]:
            self.version = entry["version"]
            for ruling in entry["rulings"]:
                for effect in ruling["effects"]:
                    self.apply(effect)

    def apply(self, effect):
        kind, member, cells = effect["kind"], effect["member"], set(map(cell_of, effect["hexes"]))
        for path, value in deepcopy(effect["now"] or {}).items():
            target = self.members.setdefault(member, {}) if member else self.session
            *parents, name = path.split(".")
            for parent in parents:
                target = target.setdefault(parent, {})
            target[name] = value
        self.sums[kind, member] = self.sums.get((kind, member), 0) + effect["amount"]
        if kind == "MEMBER_JOINED":
            self.sums["HIT_POINTS", member] = effect["now"]["hitPoints"]
        elif kind == "MEMBER_LEFT":
            self.members.pop(member, None)
        elif kind in ("HEXES_SEEN", "HEXES_HIDDEN", "MAP", "SECRET_MAP"):
            self.stale |= cells or {"all"}
        elif kind == "OPTIONS" and "fog" in effect["now"]:
            self.stale.add("all")


def assert_rebuilt(rebuilt, shown, first):
    """A field that no effect has named must be empty, or have the value that it first had."""
    for name in shown.keys() - NOT_OF_THE_GAME - {"members"}:
        value = rebuilt.get(name, first.setdefault(name, shown[name]))
        if name == "pendingEvent" and value and shown[name]:
            value = dict.fromkeys(shown[name]) | value
        assert value == shown[name], name


def random_call(random, session, system, grid):
    """Any registered action by its example, or one of those that move a game along."""
    who = random.choice(session["members"])["id"]
    if session["pendingEvent"] and random.random() < 0.7:
        return "resolveEvent", {"damage": [{"member": who, "lethal": random.randrange(12)}], "supplies": -3}
    if (chance := random.random()) < 0.2:
        return random.choice(["undo", "undo", "redo"]), {}
    path = hexes(*random_chain(random, grid, cell_of(session["position"]), 3)[1:])
    if chance < 0.45:
        return "travel", {"path": path}
    if chance < 0.65:
        return random.choice(
            [
                ("camp", {}),
                ("wait", {}),
                ("hide", {"hexes": path}),
                ("setSupplies", {"personDays": 0}),
                ("setOptions", {"realDice": random.random() < 0.3}),
                ("editMap", {"hexes": [session["position"] | {"terrain": "forest"}]}),
                ("editMap", {"addRivers": [{"hexes": path}]}),
            ]
        )
    operation = random.choice([each for each in CHANGES if each.name not in FOREIGN[system.key]])
    return operation.name, actions_of(system).get(operation.name, operation).example


@pytest.mark.parametrize("ruleset", SYSTEMS)
@pytest.mark.parametrize("seed", range(2))
def test_the_stream_alone_rebuilds_the_session_for_each_role(rest, ruleset, seed):
    random, grid = Random(f"{ruleset}{seed}"), bundled_world().grid
    gm = rest.new_game(ruleset=ruleset, members=MEMBERS, seed=str(seed), fog=True)
    followers, firsts, played = [Follower(gm), Follower(gm.player)], {}, []
    for _ in range(90):
        for follower in followers:
            follower.catch_up()
            shown = follower.seat.session()
            assert_rebuilt(follower.session, shown, firsts.setdefault(shown["role"], {}))
            assert follower.members.keys() == {member["id"] for member in shown["members"]}
            assert follower.sums["SUPPLIES", None] == shown["supplies"]["personDays"]
            for member in shown["members"]:
                assert_rebuilt(follower.members[member["id"]], member, firsts.setdefault("member", {}))
                assert follower.sums["HIT_POINTS", member["id"]] == member["hitPoints"]
        player = followers[1]
        before, player.map = player.map, {cell_of(each): each for each in gm.player.map()["hexes"]}
        changed = {
            cell for cell in before.keys() | player.map.keys() if before.get(cell) != player.map.get(cell)
        }
        assert "all" in player.stale or changed <= player.stale
        player.stale = set()
        name, fields = random_call(random, shown, SYSTEMS[ruleset], grid)
        try:
            getattr(gm, name)(**fields)
            played.append(name)
        except Refused:
            pass
    assert {"undo", "travel"} <= set(played)
    assert len(set(played)) > 10

    # One who joins late is not told what was undone, and still ends up with the same session.
    late = Follower(gm.player)
    late.catch_up()
    assert_rebuilt(late.session, gm.player.session(), firsts["PLAYER"])


def told(reply, *kinds):
    """Each effect of these kinds, with the kind of its ruling."""
    return [
        (ruling["kind"], effect["kind"], effect["member"], effect["amount"])
        for ruling in reply["rulings"]
        for effect in ruling["effects"]
        if effect["kind"] in kinds
    ]


def meet_someone(gm):
    gm.setOptions(skip=["WEATHER"])
    gm.wait(periods=1, rolls=[{"purpose": "EVENT", "faces": [1]}, {"purpose": "EVENT_KIND", "faces": [3]}])


def test_each_effect_sits_on_its_cause_and_undo_and_redo_reverse_and_repeat_it(api):
    gm = api.new_game(map=sketch("."), members=MEMBERS, skip=BY_HAND)
    gm.setSupplies(personDays=10)
    meet_someone(gm)
    damage = [{"member": "bo", "lethal": 10}, {"member": "ana", "lethal": 1, "nonlethal": 4}]
    kinds = ("ENCOUNTER", "HIT_POINTS", "NONLETHAL", "CONDITION", "SUPPLIES", "FAME")
    reply = gm.resolveEvent(damage=damage, supplies=-3, deed={"kind": "GLORY", "amount": 2})
    assert told(reply, *kinds) == [
        ("RESOLUTION", "ENCOUNTER", None, -1),
        ("HEALTH", "HIT_POINTS", "bo", -10),
        ("HEALTH", "CONDITION", "bo", 1),
        ("HEALTH", "HIT_POINTS", "ana", -1),
        ("HEALTH", "NONLETHAL", "ana", 4),
        ("SUPPLIES", "SUPPLIES", None, -3),
        ("FAME", "FAME", None, 2),
    ]
    assert [[each["kind"] for each in ruling["effects"]] for ruling in reply["rulings"][1:3]] == [
        ["HIT_POINTS"],
        ["CONDITION"],
    ]
    done = {each[1:] for each in told(reply, *kinds)}
    assert {(kind, who, -by) for _, kind, who, by in told(gm.undo(), *kinds)} == done
    assert {each[1:] for each in told(gm.redo(), *kinds)} == done


def test_time_sits_on_what_spent_it_and_each_step_on_its_move(api):
    gm = api.new_game(map=sketch(". . . . . ."), skip=BY_HAND, fog=True)
    trip = gm.travel(path=hexes((2, 1), (3, 1)))
    moves = [ruling for ruling in trip["rulings"] if ruling["kind"] == "MOVE"]
    steps = [{effect["kind"]: effect["hexes"] for effect in move["effects"]} for move in moves]
    assert [(step["POSITION"], step["HEXES_SEEN"]) for step in steps] == [
        (hexes((2, 1)), hexes((3, 1))),
        (hexes((3, 1)), hexes((4, 1))),
    ]
    gm.setClock(day=2, period=6)
    assert told(gm.wait(periods=2), "TIME") == [("WAIT", "TIME", None, 1)] * 2


def test_players_learn_what_a_secret_edit_shows_them_and_not_its_cause(api):
    gm = api.new_game(map=sketch(". . . . ."), skip=BY_HAND, fog=True)
    secret = {"terrain": "grassland", "note": "Buried gold", "sites": [{"name": "Tomb", "hidden": True}]}
    gm.editMap(hexes=[{"col": 2, "row": 1, **secret}, {"col": 5, "row": 1, "terrain": "swamp"}])
    gm.editMap(hexes=[{"col": 2, "row": 1, "terrain": "swamp"}, {"col": 4, "row": 1, "terrain": "swamp"}])
    gm.undo()
    gm.redo()
    unseen, *seen = gm.player.journal(after=1)["entries"]
    assert unseen["rulings"] == []
    for entry in seen:
        (ruling,) = entry["rulings"]
        assert (entry["action"], entry["concerns"], ruling["kind"]) == (None, None, "CHANGE")
        assert [(each["kind"], each["hexes"]) for each in ruling["effects"]] == [("MAP", hexes((2, 1)))]
    assert len(seen) == 3
