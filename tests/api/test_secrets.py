"""A player learns only what the party has learned."""

import random

import pytest

from hexmarch.sessions.operations import OPERATIONS
from hexmarch.systems.registry import SYSTEMS
from support.clients import BY_HAND, Refused, refusal
from support.table import ANA, hexes, sketch, swift, way

EVERY_SYSTEM = pytest.mark.parametrize("ruleset", SYSTEMS)
PLAYERS_ACTIONS = {
    "batch",
    "giveRolls",
    "writeNote",
    "leaveAssets",
    "takeAssets",
    "travel",
    "navigate",
    "forage",
    "camp",
    "wait",
    "downtime",
    "search",
    "rollReaction",
    "carouse",
    "mapArea",
    "fortifyCamp",
}


def answer(call, **fields):
    """What a caller gets, less the session's id and the time of day, which differ between any two games."""
    try:
        reply = call(**fields)
    except Refused as refused:
        return refused.errors
    if isinstance(reply, dict):
        reply.get("session", reply).pop("id", None)
        for entry in reply.get("entries", ()):
            entry["time"] = entry["time"] is not None
    return reply


def every_read(player, targets):
    reads = [
        answer(getattr(player, name))
        for name in (
            "session",
            "map",
            "journal",
            "travelLog",
            "picture",
            "rules",
            "capabilities",
            "schedule",
            "fame",
            "export",
            "explored",
            "tables",
            "comingWeather",
        )
    ]
    reads += [answer(player.reachable, within=within) for within in ("PERIOD", "DAY")]
    for target in hexes(*targets):
        reads += [
            answer(player.route, to=target),
            answer(player.route, to=target, prefer="SAFEST"),
            answer(player.settlement, hex=target),
        ]
    return [*reads, answer(player.forecast, to=hexes(targets[0])[0], runs=20)]


def own_dice(random):
    return [
        {"purpose": purpose, "faces": [random.randint(1, 20)]} for purpose in ("FORAGE", "NAVIGATION") * 2
    ]


def secret_table(random, key="rumours", **more):
    rows = [
        {"text": str(random.random()), "note": str(random.random()), "weight": random.randint(1, 9)}
        for _ in range(random.randint(1, 4))
    ]
    return {"key": key, "name": str(random.random()), "rows": rows, **more}


def country(random):
    """Open ground around 0,0, where the party stays. Beyond its sight, and in what is hidden, it is random."""
    drawn = []
    for col in range(-8, 9):
        for row in range(-8, 9):
            near = max(abs(col), abs(row)) <= 4
            hex_ = {
                "col": col,
                "row": row,
                "terrain": "grassland",
                "territory": "near",
                "note": str(random.random()),
            }
            if not near:
                hex_ |= {
                    "terrain": random.choice(["forest", "mountain", "water"]),
                    "territory": "far",
                    "settlement": {"kind": "TOWN"},
                }
            if random.random() < 0.3:
                hex_["sites"] = [{"name": str(random.random()), "hidden": True}]
            if near or random.random() < 0.8:
                drawn.append(hex_)
    table = [{"kind": "MONSTER", "name": str(random.random())}]
    turn = random.choice([-1, 1])
    return {
        "hexes": drawn,
        "ways": [
            way("ROAD", (6, 6), (6, 6 + turn)),
            way("TRAIL", *((-1, row) for row in range(random.randint(6, 9)))),
        ],
        "rivers": [{"hexes": hexes(*((2, -row) for row in range(random.randint(6, 9))))}],
        "territories": [
            {"key": "near", "name": "Near", "encounters": table},
            {"key": "far", "name": str(random.random()), "dangerLevel": random.randrange(11)},
        ],
    }


@EVERY_SYSTEM
@pytest.mark.parametrize("seed", range(3))
def test_games_that_differ_only_in_secrets_give_a_player_the_same_answers(api, ruleset, seed):
    def play(secrets):
        table = random.Random(seed)
        skip = ["WEATHER", "EVENTS", "NAVIGATION"]
        gm = api.new_game(
            ruleset=ruleset,
            map=country(secrets),
            start=hexes((0, 0))[0],
            fog=True,
            skip=skip,
            seed=str(secrets.random()),
        )
        gm.setTables(tables=[secret_table(secrets), secret_table(secrets, "met", use="ENCOUNTERS")])
        gm.rollTable(table="rumours", secret=True)
        player, seen = gm.player, []
        for number in range(12):
            goal = (table.randint(-2, 2), table.randint(-2, 2))
            here = player.session()["position"]
            step = {
                "col": here["col"],
                "row": -1 if here["row"] == 0 else here["row"] - here["row"] // abs(here["row"]),
            }
            action, fields = table.choice(
                [
                    ("travel", {"to": hexes(goal)[0]}),
                    ("travel", {"path": [step]}),
                    ("forage", {"foragers": ["ana"]}),
                    ("camp", {}),
                ]
            )
            fields |= {"rolls": own_dice(table), "key": str(number)}
            seen += [answer(getattr(player, action), **fields) for _ in ("first", "replayed")]
            hidden = secrets.choice(
                [
                    lambda: gm.writeNote(text=str(secrets.random()), secret=True),
                    lambda: gm.editMap(hexes=[{"col": 7, "row": secrets.randint(-9, 9), "terrain": "swamp"}]),
                    lambda: gm.scheduleHappening(name=str(secrets.random()), day=500, secret=True),
                    lambda: gm.hide(hexes=hexes((4, 4))),
                    lambda: gm.importKey(
                        hexKey={"text": f"Hex,Feature,Notes\n0102,{secrets.random()},Wolves\n"}
                    ),
                    lambda: gm.setTables(tables=[secret_table(secrets)]),
                    lambda: gm.rollTable(table="rumours", secret=True),
                ]
            )
            hidden()
            coming = gm.session()["day"] + 50
            if secrets.random() < 0.5:
                gm.planWeather(days=[{"day": coming, "weather": gm.session()["weather"]}])
            if table.random() < 0.2:
                gm.undo()
        there_and_back = [{"name": "travel", "input": {"to": to}} for to in hexes((1, 1), (0, 0), (1, 1))]
        seen.append(answer(player.batch, actions=there_and_back))
        return seen + every_read(player, [(-1, 0), (7, 7), (40, 40)]), gm.map()

    (first, first_map), (second, second_map) = play(random.Random(1)), play(random.Random(2))
    assert first == second
    assert first_map != second_map


@pytest.mark.parametrize("ruleset", ["spags", "srd5", "pf2e"])
@pytest.mark.parametrize("fog", [True, False])
def test_a_lost_player_cannot_tell_which_way_the_party_veered(api, fog, ruleset):
    def play(veer):
        gm = api.new_game(
            ruleset=ruleset,
            members=swift(ruleset, ANA),
            map=sketch((". " * 11 + "\n") * 11, rivers=[[(4, row) for row in range(13)]]),
            start=hexes((6, 9))[0],
            fog=fog,
            skip=["WEATHER", "EVENTS"],
            seed=str(veer),
        )
        gm.navigate(rolls=[{"purpose": "NAVIGATION", "total": 0}, {"purpose": "VEER", "faces": [veer]}])
        seen = [answer(gm.player.travel, path=hexes((6, 8), (6, 7), (6, 6)))]
        if ruleset != "spags":  # The others stop after the first lost step, where SPAGS has made two.
            seen.append(answer(gm.player.travel, path=hexes((6, 7))))
        seen.append(answer(gm.player.forage, foragers=["ana"], rolls=own_dice(random.Random(0))))
        return seen + every_read(gm.player, [(6, 9), (6, 5)]), gm.session()

    (left, left_truth), (right, right_truth) = play(1), play(2)
    assert left == right
    assert [session["truePosition"] for session in (left_truth, right_truth)] == hexes((4, 8), (8, 8))
    assert left_truth["position"] == {"col": 6, "row": 7}


@EVERY_SYSTEM
def test_secret_rolls_that_come_to_nothing_leave_no_trace(api, ruleset):
    def play(face):
        gm = api.new_game(ruleset=ruleset, map=sketch(". . ."), skip=["WEATHER", "EVENTS"])
        gm.setOptions(skip=["WEATHER"])  # A system may make a check as the game begins.
        gm.wait(rolls=[{"purpose": "EVENT", "faces": [face]}] * 6)
        return every_read(gm.player, [(2, 1)]), gm.journal()

    (first, first_truth), (second, second_truth) = play(5), play(6)
    assert first == second
    assert first_truth != second_truth


def test_a_player_gets_an_encounter_without_what_the_gm_rolled_for_it(api):
    gm = api.new_game(map=sketch("."))
    gm.wait(periods=1, rolls=[{"purpose": "EVENT", "faces": [1]}, {"purpose": "EVENT_KIND", "faces": [3]}])
    full, told = gm.session()["pendingEvent"], gm.player.session()["pendingEvent"]
    assert None not in (full["disposition"], full["recognised"], full["alert"])
    assert told == full | dict.fromkeys(["disposition", "recognised", "alert"])


@EVERY_SYSTEM
def test_a_refused_move_into_the_fog_reveals_nothing(api, ruleset):
    gm = api.new_game(
        ruleset=ruleset, map=sketch(". . . . ~"), skip=BY_HAND, fog=True, members=swift(ruleset, ANA)
    )
    path = hexes((2, 1), (3, 1), (4, 1), (5, 1))
    assert refusal(gm.travel, path=path).code == "IMPASSABLE"
    trip = gm.player.travel(path=path)
    assert (trip["stoppedBecause"], trip["remainingPath"]) == ("BLOCKED", path[-1:])


def test_a_player_cannot_read_the_gms_own_encounter_table(api):
    gm = api.new_game(
        houseRules={"events": {"encounters": {"rows": [{"kind": "MONSTER", "name": "The lich"}]}}}
    )
    assert ["The lich" in str(seat.rules()) for seat in (gm, gm.player)] == [True, False]


def test_every_other_change_is_the_gms(api):
    gm = api.new_game()
    changes = [each for each in OPERATIONS if each.kind.name == "CHANGE" and each.name not in PLAYERS_ACTIONS]
    refused = [refusal(getattr(gm.player, each.name), **each.example) for each in changes] + [
        refusal(gm.player.export)
    ]
    assert {(each.code, each.status or 403) for each in refused} == {("FORBIDDEN", 403)}
    assert len(changes) > 20
    assert gm.session()["version"] == 1


def test_fog_is_on_for_the_western_reaches_and_off_for_spags(api):
    spags, reaches = api.new_game(), api.new_game(ruleset="western_reaches", skip=BY_HAND)
    assert (len(spags.player.map()["hexes"]), len(reaches.player.map()["hexes"])) == (300, 7)
    sites = [site for hex_ in spags.player.map()["hexes"] for site in hex_["sites"]]
    assert {(site["hidden"], site["note"]) for site in sites} == {(False, None)}
