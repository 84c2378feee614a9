"""Several actions as one change."""

import pytest

from hexmarch.systems.registry import SYSTEMS
from support.clients import BY_HAND, refusal
from support.table import hexes, sketch

IN_EACH = pytest.mark.parametrize("ruleset", SYSTEMS)
AMBUSH = [{"purpose": "EVENT", "faces": [1]}, {"purpose": "EVENT_KIND", "faces": [3]}]


def do(name, **fields):
    return {"name": name, "input": fields}


def state(session):
    return {
        name: value
        for name, value in session.items()
        if name not in ("id", "version", "undoable", "redoable", "members")
    }


@IN_EACH
def test_a_batch_does_what_its_actions_do_alone_as_one_version_and_one_step(api, ruleset):
    gm, twin = (api.new_game(ruleset=ruleset, skip=["EVENTS", "NAVIGATION"]) for _ in range(2))
    actions, before = (
        [do("setSupplies", personDays=9), do("travel", to=hexes((3, 7))[0]), do("camp")],
        gm.session(),
    )
    rulings = [
        ruling for each in actions for ruling in getattr(twin, each["name"])(**each["input"])["rulings"]
    ]
    dry = gm.batch(actions=actions, dryRun=True)
    assert gm.session() == before
    reply, again = (gm.batch(actions=actions, key="k") for _ in range(2))
    assert reply == again
    assert reply["rulings"] == dry["rulings"] == rulings
    assert state(reply["session"]) == state(dry["session"]) == state(twin.session())
    assert (reply["played"], reply["session"]["version"]) == (3, 2)
    assert state(gm.undo()["session"]) == state(before)


@pytest.mark.parametrize(
    ("action", "field"),
    [
        (do("setSupplies", personDays=-1), "actions.1.input.personDays"),
        (do("setSupplies", personDays="3"), "actions.1.input.personDays"),
        (do("forage", foragers=["ana", "zed"]), "actions.1.input.foragers.1"),
        (do("travel", path=hexes((3, 7)), push=True), "actions.1.input.push"),
        (do("wait", expectedVersion=1), "actions.1.input.expectedVersion"),
        (do("resolveEvent"), "actions.1"),
        (do("undo"), "actions.1.name"),
        (do("batch"), "actions.1.name"),
    ],
)
def test_a_fault_is_named_by_its_place_and_nothing_is_played(api, action, field):
    gm = api.new_game(skip=BY_HAND)
    assert refusal(gm.batch, actions=[do("setSupplies", personDays=1), action]).field == field
    assert gm.session()["version"] == 1


def test_a_batch_is_bounded_and_silent_when_nothing_changes(api):
    gm = api.new_game(season="FALL")
    same = do("setSeason", season="FALL")
    assert refusal(gm.batch, actions=[same] * 51).field == "actions"
    assert gm.batch(actions=[same] * 50)["session"]["version"] == 1


@IN_EACH
def test_a_player_batches_only_their_own_actions_and_has_no_dry_run(api, ruleset):
    player = api.new_game(ruleset=ruleset, skip=BY_HAND).player
    step = do("travel", path=hexes((3, 7)))
    for fields, expected in (
        ({"actions": [step, do("setSupplies", personDays=99)]}, ("FORBIDDEN", "actions.1")),
        ({"actions": [step], "dryRun": True}, ("FORBIDDEN", "dryRun")),
        ({"actions": [step, do("travel", path=hexes((9, 9)))]}, ("NOT_ADJACENT", "actions.1.input.path.0")),
    ):
        refused = refusal(player.batch, **fields)
        assert (refused.code, refused.field) == expected
    reply = player.batch(actions=[step, do("camp")])
    assert (reply["played"], reply["session"]["version"]) == (2, 2)


def test_an_encounter_ends_the_batch_unless_the_next_action_resolves_it(api):
    gm, ambush = api.new_game(map=sketch(".")), do("wait", periods=1, rolls=AMBUSH)
    resolved = gm.batch(actions=[ambush, do("resolveEvent"), do("setSupplies", personDays=1)], dryRun=True)
    assert (resolved["played"], resolved["stoppedBecause"]) == (3, None)
    stopped = gm.batch(actions=[ambush, do("camp")])
    assert (stopped["played"], stopped["stoppedBecause"]) == (1, "ENCOUNTER")
    assert gm.session()["pendingEvent"]


def test_a_missing_roll_ends_the_batch_and_giving_it_is_the_same_step(api):
    gm = api.new_game(skip=BY_HAND, realDice=True)
    reply = gm.batch(actions=[do("setSupplies", personDays=1), do("forage", foragers=["ana"]), do("camp")])
    assert (reply["played"], reply["stoppedBecause"], len(reply["neededRolls"])) == (2, "ROLL_NEEDED", 1)
    roll = {"purpose": "FORAGE", "member": "ana", "faces": [10]}
    assert gm.player.batch(actions=[do("giveRolls", rolls=[roll]), do("wait")])["played"] == 2
    assert gm.session()["undoable"] == 1


def test_a_refusal_is_no_free_look_at_the_dice(rest):
    def answer(seed):
        gm = rest.new_game(map=sketch("."), seed=str(seed))
        return refusal(
            gm.player.batch, actions=[do("wait", periods=24), do("forage", foragers=["zed"])]
        ).errors

    assert len({str(answer(seed)) for seed in range(12)}) == 1


def test_a_fault_that_only_the_fog_hid_leaves_the_earlier_actions_played(api):
    gm = api.new_game(map=sketch(". . ~"), fog=True, skip=BY_HAND)
    reply = gm.player.batch(actions=[do("travel", path=hexes((col, 1))) for col in (2, 3)])
    assert (reply["played"], reply["session"]["version"]) == (1, 2)
    assert [(each["code"], each["field"]) for each in reply["blockedBy"]] == [
        ("IMPASSABLE", "actions.1.input.path.0")
    ]
