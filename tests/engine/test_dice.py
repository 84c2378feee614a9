from collections import Counter
from hashlib import blake2b

import pytest

from hexmarch.engine.dice import keyed_faces, seed_key
from hexmarch.engine.gm.overrides import SetClock
from hexmarch.engine.party import Role
from hexmarch.refusals import Refusal
from hexmarch.systems.spags.camping import Camp
from hexmarch.systems.spags.clock import Wait
from hexmarch.systems.spags.foraging import Forage
from hexmarch.systems.spags.rule_schema.events import EventKind
from support.table import ANA, BO, Table, die, east, of_kind


def faces(turn):
    return [(ruling.member, *ruling.rolls[0].faces) for ruling in of_kind(turn.rulings, "FORAGE")]


def test_the_faces_of_a_seed_never_change():
    """Stored games replay on these. BLAKE2b of the occasion, keyed by the seed's hash, read in base 6."""
    key = blake2b(b"seed", digest_size=32).digest()
    number = int(blake2b(b"0:1:1:1:FORAGE:ana", key=key).hexdigest(), 16)
    assert keyed_faces(seed_key("seed"), "0:1:1:1:FORAGE:ana", "2d6") == (number % 6 + 1, number // 6 % 6 + 1)
    assert faces(Table(".", seed="seed").do(Forage, foragers=["ana"])) == [("ana", number % 20 + 1)]


def test_a_die_is_fair():
    counts = Counter(keyed_faces(b"key", str(n), "1d20")[0] for n in range(20_000))
    assert sorted(counts) == list(range(1, 21))
    assert (
        sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 43.8
    )  # chi-squared, 19 degrees, p = 0.001


def test_a_members_roll_does_not_depend_on_who_else_rolls():
    alone = Table(".", members=[ANA, BO]).do(Forage, foragers=["bo"])
    together = Table(".", members=[ANA, BO]).do(Forage, foragers=["ana", "bo"])
    assert faces(together)[1] == faces(alone)[0]


def test_turning_the_clock_back_gives_new_dice():
    table, seen = Table("."), set()
    for _ in range(8):
        seen.update(faces(table.do(Forage, foragers=["ana"])))
        table.do(SetClock, day=1, period=1)
    assert len(seen) > 3


def test_given_rolls_are_used_in_order_for_each_member_and_the_rest_come_back():
    spare = die("NAVIGATION", 4)
    rolls = [
        die("FORAGE", 2, member="bo"),
        spare,
        die("FORAGE", 7, member="ana"),
        die("FORAGE", 9, member="ana"),
    ]
    duties = [{"member": "ana", "activities": ["FORAGE"] * 2}, {"member": "bo", "activities": ["FORAGE"]}]
    turn = Table(".", members=[ANA, BO]).do(Camp, periods=2, duties=duties, rolls=rolls)
    assert faces(turn) == [("ana", 7), ("bo", 2), ("ana", 9)]
    assert list(turn.given.unused.values()) == [spare]


@pytest.mark.parametrize(
    "roll",
    [
        die("FORAGE", 0),
        die("FORAGE", 21),
        die("FORAGE", 3, 4),
        die("DISEASE", 21),
        die("WEATHER", 101),
        die("DAMAGE", -1),
    ],
)
def test_a_face_out_of_range_is_refused_even_if_the_roll_is_not_needed(roll):
    with pytest.raises(Refusal) as refused:
        Table(".").do(Forage, foragers=["ana"], rolls=[roll])
    assert (refused.value.code, refused.value.errors[0].field) == ("INVALID_ROLL", "rolls.0.faces")


@pytest.mark.parametrize("purpose", ["WEATHER", "EVENT", "VEER", "DAMAGE"])
def test_a_player_cannot_give_the_worlds_dice(purpose):
    with pytest.raises(Refusal) as refused:
        Table(".").do(Wait, Role.PLAYER, rolls=[die(purpose, 1)])
    assert refused.value.code == "FORBIDDEN"


@pytest.mark.rule("spags:table.realDice")
def test_with_real_dice_play_stops_and_names_every_roll_that_it_needs():
    table = Table(".", members=[ANA, BO], real_dice=True)
    before, anas = table.party, die("FORAGE", 9, member="ana")
    turn = table.do(Forage, foragers=["ana", "bo"])
    assert [(roll.purpose, roll.member, roll.dice) for roll in turn.needed_rolls] == [
        ("FORAGE", "ana", "1d20"),
        ("FORAGE", "bo", "1d20"),
    ]
    turn = table.do(Forage, foragers=["ana", "bo"], rolls=[anas])
    assert (turn.stopped, list(turn.given.unused.values())) == ("ROLL_NEEDED", [anas])
    assert table.party.replace(pending_action=None) == before
    assert faces(table.do(Forage, foragers=["ana", "bo"], rolls=[anas, die("FORAGE", 3)])) == [
        ("ana", 9),
        ("bo", 3),
    ]


def test_players_cannot_dodge_an_event_whose_save_they_were_asked_for():
    hazards = {
        "events": {
            "chance": {"percentByDanger": [100] * 11},
            "kinds": {"weights": dict.fromkeys(EventKind, 0) | {"HAZARD": 1}},
        }
    }
    table = Table("f f f", start=(2, 1), runs=["EVENTS"], real_dice=True, house_rules=hazards)
    assert [roll.purpose for roll in table.do(Forage, Role.PLAYER, foragers=["ana"]).needed_rolls] == [
        "FORAGE"
    ]
    assert [roll.purpose for roll in table.travel((3, 1), role=Role.PLAYER).needed_rolls] == ["HAZARD"]
    with pytest.raises(Refusal, match="`travel` to 3,1 is waiting for its rolls"):
        table.travel((1, 1), role=Role.PLAYER)
    assert table.travel((3, 1), role=Role.PLAYER, rolls=[die("HAZARD", 20)]).stopped == "EVENT"
    assert table.party.pending_action is None


def test_with_real_dice_the_way_travelled_before_the_roll_is_kept():
    table = Table("v" + " f" * 8, runs=["NAVIGATION"], real_dice=True)
    turn = table.travel(*table.travel(*east(2, 9)).path)
    assert (turn.stopped, turn.needed_rolls[0].purpose, table.time, table.party.position) == (
        "ROLL_NEEDED",
        "NAVIGATION",
        (2, 1),
        (7, 1),
    )
    assert table.travel(*turn.path, rolls=[die("NAVIGATION", 20)]).stopped == "ARRIVED"
