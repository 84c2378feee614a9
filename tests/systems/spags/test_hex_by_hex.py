"""A VTT moves its token one hex at a time, and must get what a client that sends the whole path gets."""

from hypothesis import given, settings
from hypothesis import strategies as st

from hexmarch.engine.party import Role
from hexmarch.systems.spags.encounters import ResolveEvent
from hexmarch.systems.spags.travel import path_obstacles
from support.random_maps import random_map, wander
from support.table import ANA, BO, EVERYTHING, Table, without_effects


def travel_through_stops(table, cells):
    """Returns the stops on the way, and whether the party can go on with the rest of its path."""
    stops = []
    while cells:
        turn = table.travel(*cells)
        cells = turn.path
        stops.append(turn.stopped)
        if table.party.pending_event:
            table.do(ResolveEvent)
        dropped = any(ruling.kind == "FOUND" for ruling in turn.rulings)
        if dropped or not any(member.able for member in table.party.members) or table.party.day > 8:
            return stops, False
    return stops, True


def comparable(rulings):
    """A period that a later request closes cannot be put on the step before, so time is compared by itself."""
    return without_effects(rulings, "STATUS", "TIME")


def times(table):
    return [effect for ruling in table.rulings for effect in ruling.effects if effect.kind == "TIME"]


@settings(max_examples=300)
@given(
    st.randoms(use_true_random=True),
    st.booleans(),
    st.sampled_from(["SUMMER", "FALL", "WINTER"]),
    st.booleans(),
)
def test_a_path_sent_hex_by_hex_equals_the_path_sent_whole(random, stride, season, every_rule):
    members = [{**each, "wildernessStride": stride, "level": 5} for each in (ANA, BO)]
    drawn, start = random_map(random)
    setup = {"members": members, "start": start, "season": season, "seed": str(random.random()), "fog": True}
    whole, by_hex = (Table(drawn, runs=EVERYTHING if every_rule else (), **setup) for _ in range(2))
    game = whole.game
    path = wander(random, game.world, start, 14, path_obstacles(game, Role.GM))

    stops, _ = travel_through_stops(whole, path)
    stops_by_hex = []
    for cell in path:
        more, goes_on = travel_through_stops(by_hex, [cell])
        stops_by_hex += more
        if not goes_on:
            break

    if whole.party.day <= 8:
        assert comparable(by_hex.rulings) == comparable(whole.rulings)
        assert times(by_hex) == times(whole)
        assert by_hex.party == whole.party
        assert by_hex.game.seen.tiles == whole.game.seen.tiles
        assert [stop for stop in stops_by_hex if stop != "ARRIVED"] == [
            stop for stop in stops if stop != "ARRIVED"
        ]
    else:
        shared = min(len(by_hex.rulings), len(whole.rulings))
        assert comparable(by_hex.rulings[:shared]) == comparable(whole.rulings[:shared])
