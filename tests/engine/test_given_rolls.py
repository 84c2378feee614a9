"""Totals, dice of which one is kept, and actions that are played from rolls given one at a time."""

from random import Random

import pytest

from hexmarch.engine.dice import GivenRoll
from hexmarch.engine.party import Role
from hexmarch.engine.rulings import check_of, modifier
from hexmarch.engine.turn import Turn
from hexmarch.refusals import Refusal
from hexmarch.systems.spags.health import saving_throw
from support.reaches import reaches
from support.table import ANA, BO, EVERYTHING, Table, die, east, hexes


def turn_with(purpose, **given):
    turn = Turn(Table(".").game, rolls=[GivenRoll(purpose=purpose, **given)])
    return turn, turn.party.members[0]


@pytest.mark.parametrize(
    ("given", "dc", "passes"),
    [
        ({"total": 20}, 30, False),
        ({"total": 1}, 1, True),
        ({"total": 22, "faces": (20,)}, 30, True),
        ({"total": 9, "faces": (1,)}, 5, False),
    ],
)
def test_a_total_is_a_natural_1_or_20_only_if_its_face_comes_with_it(given, dc, passes):
    turn, ana = turn_with("HAZARD", **given)
    _, check = saving_throw(turn, "HAZARD", ana, "reflex", [modifier("hazard", dc)])
    assert (check.total, check.success) == (given["total"], passes)


@pytest.mark.parametrize(
    ("dice", "given", "total"),
    [
        ("2d20kh1", {"faces": (4, 15)}, 17),
        ("2d20kl1", {"faces": (4, 15)}, 6),
        ("2d20kh1", {"faces": (9,), "bonus": -1}, 10),
        ("2d20kl1", {"total": 13}, 13),
    ],
)
def test_one_die_counts_with_advantage_or_disadvantage(dice, given, total):
    turn, ana = turn_with("FORAGE", **given)
    assert check_of(turn.roll("FORAGE", dice, ana), [modifier("skill", 2)], []).total == total
    by_the_service = turn.roll("FORAGE", dice, ana)
    assert by_the_service.total == sorted(by_the_service.faces)[dice == "2d20kh1"]


def test_a_total_is_read_on_a_table_too():
    roll = GivenRoll(purpose="REACTION", total=12)
    (ruling,) = reaches("v").do("rollReaction", member="ana", recognised=True, rolls=[roll]).rulings
    assert (ruling.outcome.total, ruling.outcome.result) == (12, "friendly")


def test_a_roll_that_takes_no_time_does_not_displace_one_that_has_been_given():
    table = reaches("v", members=[ANA, BO], real_dice=True)
    table.do("forage", Role.PLAYER, foragers=["ana", "bo"], rolls=[die("FORAGE", 1)])
    with pytest.raises(Refusal, match="waiting for its rolls"):
        table.do("rollReaction", Role.PLAYER, member="ana")
    table.do("rollReaction", Role.PLAYER, member="ana", rolls=[die("REACTION", 3, 4)])
    assert [roll.faces for roll in table.party.pending_action.rolls] == [(1,)]


@pytest.mark.parametrize("seed", range(12))
def test_rolls_given_one_at_a_time_play_as_they_would_have_sent_with_the_action(seed):
    random, asked = Random(seed), 0
    members = [{**ANA, "level": 9}, {**BO, "level": 9}]
    in_pieces, whole = (
        Table("x " * 30, runs=EVERYTHING, members=members, real_dice=True, seed=str(seed)) for _ in range(2)
    )
    for _ in range(25):
        party = whole.party
        duties = [
            {"member": member.id, "activities": ["FORAGE"] * 2} for member in party.members if member.able
        ]
        name, fields = random.choice(
            [
                (
                    "travel",
                    {"path": hexes(*east(party.believed_position[0] + 1, party.believed_position[0] + 3))},
                ),
                ("forage", {"foragers": ["ana", "bo"]}),
                ("camp", {"duties": duties}),
                ("wait", {"periods": 9}),
            ]
        )
        if party.pending_event:
            name, fields = "resolveEvent", {}
        try:
            in_pieces.do(name, **fields)
        except Refusal:
            continue
        rolls = []
        while pending := in_pieces.party.pending_action:
            needed = random.choice(pending.needed)
            roll = die(needed.purpose, random.randint(1, 20), member=needed.member)
            turn = in_pieces.do("giveRolls", Role.PLAYER, rolls=[roll])
            rolls, asked = rolls + [roll] * (not turn.given.unused), asked + 1
        assert not whole.do(name, **fields, rolls=rolls).needed_rolls
        assert in_pieces.party == whole.party
    assert asked
