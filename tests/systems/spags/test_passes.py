"""A pass is followed only forwards or back."""

import pytest

from hexmarch.engine.gm.cartography import EditMap
from hexmarch.engine.gm.fog import Reveal
from hexmarch.engine.gm.options import SetHouseRules
from hexmarch.engine.party import Role
from hexmarch.planning.routes import fastest_path
from hexmarch.refusals import Refusal
from hexmarch.systems.spags.clock import Wait
from hexmarch.systems.spags.travel import Travel
from support.table import Table, east, hexes, sketch, way

rule = pytest.mark.rule
ROAD, SPUR = way("ROAD", *east(1, 3)), way("TRAIL", (2, 1), (2, 2))


def fork(**setup):
    """A road runs over the mountain at 2,1, where a trail from the south ends."""
    return Table(sketch(". ^ .\n_ . _", ways=[ROAD, SPUR]), **setup)


def test_a_pass_is_left_only_by_the_way_that_led_in():
    with pytest.raises(Refusal, match=r"From 2,1 the party can go to [13],1; [13],1[.]") as refused:
        fork().travel((2, 1), (2, 2))
    assert (refused.value.code, refused.value.errors[0].field) == ("IMPASSABLE", "path.1")
    assert fork().walk((2, 1), (3, 1)) == [1, 3]
    assert fork().walk((2, 1), (1, 1)) == [1, 2]


def test_the_way_in_is_remembered_between_requests_and_after_the_climb():
    table = fork(season="WINTER")
    assert table.travel((2, 1), (3, 1)).stopped == "NIGHTFALL"
    table.do(Wait)
    with pytest.raises(Refusal, match="only forwards or back"):
        table.travel((2, 2))


@rule("spags:movement.junction")
def test_a_party_whose_way_ends_there_or_that_was_placed_there_may_take_any():
    table = fork(start=(2, 2))
    assert table.walk((2, 1), (3, 1)) == [1, 3]
    assert ("movement.junction", "READING") in [(each.rule, each.origin) for each in table.rulings[-1].also]
    assert fork(start=(2, 1)).walk((2, 2)) == [1]


def test_a_switch_makes_every_shared_mountain_a_junction():
    table = fork()
    table.travel((2, 1))
    table.do(SetHouseRules, house_rules={"movement": {"junction": {"on": True}}})
    assert table.walk((2, 2)) == [3]


def test_a_way_added_in_play_can_join_the_two():
    table = fork()
    table.travel((2, 1))
    table.do(EditMap, add_ways=[way("PATH", (1, 1), (2, 1), (2, 2))])
    assert table.walk((2, 2)) == [3]


def test_under_fog_a_refusal_does_not_tell_where_an_unseen_way_goes():
    table = fork(fog=True)
    table.do(Reveal, hexes=hexes((2, 2)))
    turn = table.travel((2, 1), (2, 2), role=Role.PLAYER)
    assert (turn.stopped, table.party.position) == ("BLOCKED", (2, 1))


def test_a_route_tells_a_junction_from_a_pass_that_looks_the_same():
    """One road runs on through 2,1, past a trail, and ends at 4,1, where another trail begins."""
    ways = [way("ROAD", *east(1, 4)), way("ROAD", *east(4, 5)), SPUR, way("TRAIL", (4, 1), (4, 2))]
    table = Table(sketch(". ^ . ^ .\n_ . _ . _", ways=ways))
    assert fastest_path(table.game, (4, 2), Travel()) == (*east(2, 4), (4, 2))
    with pytest.raises(Refusal, match="No known way"):
        fastest_path(table.game, (2, 2), Travel())
