from hypothesis import given
from hypothesis import strategies as st

from hexmarch.maps.chart import Chart
from maps.plane import cells, quick

# These numbers straddle the edges of tiles, and repeat often.
edges = st.sampled_from([-33, -32, -1, 0, 31, 32])
batches = st.lists(cells | st.tuples(edges, edges), max_size=12)


@quick
@given(st.lists(st.tuples(batches, st.booleans()), max_size=6))
def test_a_chart_holds_what_a_set_would(changes):
    chart, expected = Chart(), set()
    for batch, seen in changes:
        chart = chart.marked(batch, seen=seen)
        expected = expected | set(batch) if seen else expected - set(batch)
        assert sorted(chart) == sorted(expected)
        assert all((cell in chart) == (cell in expected) for asked, _ in changes for cell in asked)


@quick
@given(batches, batches)
def test_marking_leaves_the_earlier_chart_alone(first, second):
    chart = Chart().marked(first)
    chart.marked(second)
    chart.marked(first, seen=False)
    assert set(chart) == set(first)


@quick
@given(batches, batches)
def test_marking_nothing_new_gives_the_same_chart(first, second):
    chart = Chart().marked(first)
    assert chart.marked(first) is chart
    assert chart.marked(set(second) - set(first), seen=False) is chart
