from hypothesis import given
from hypothesis import strategies as st

from hexmarch.maps.seen import SeenHexes
from maps.plane import cells, quick

# These numbers straddle the edges of tiles, and repeat often.
edges = st.sampled_from([-33, -32, -1, 0, 31, 32])
batches = st.lists(cells | st.tuples(edges, edges), max_size=12)


@quick
@given(st.lists(st.tuples(batches, st.booleans()), max_size=6))
def test_seen_hexes_hold_what_a_set_would(changes):
    seen, expected = SeenHexes(), set()
    for batch, is_seen in changes:
        seen = seen.marked(batch, seen=is_seen)
        expected = expected | set(batch) if is_seen else expected - set(batch)
        assert sorted(seen) == sorted(expected)
        assert all((cell in seen) == (cell in expected) for asked, _ in changes for cell in asked)


@quick
@given(batches, batches)
def test_marking_leaves_the_earlier_seen_hexes_alone(first, second):
    seen = SeenHexes().marked(first)
    seen.marked(second)
    seen.marked(first, seen=False)
    assert set(seen) == set(first)


@quick
@given(batches, batches)
def test_marking_nothing_new_gives_the_same_object(first, second):
    seen = SeenHexes().marked(first)
    assert seen.marked(first) is seen
    assert seen.marked(set(second) - set(first), seen=False) is seen
