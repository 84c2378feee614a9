import tracemalloc
from random import Random

import pytest

from hexmarch.store.base import Snapshot


def snapshot_of(size):
    return Snapshot(b"0", {f"hex:{number}": b"original" for number in range(size)})


@pytest.mark.parametrize("size", [0, 190, 3_000])
def test_an_update_reads_as_a_copy_would_and_leaves_earlier_snapshots_alone(size):
    dice, first = Random(size), snapshot_of(size)
    history = [(first, dict(first.parts))]
    for turn in range(100):
        before, held = dice.choice(history[-3:])
        names = [f"hex:{dice.randrange(2 * size + 5)}" for _ in range(dice.choice([0, 1, 3, 30]))]
        written = {name: dice.choice([b"", b"original", b"%d" % turn]) for name in names}
        after = before.updated(b"%d" % turn, written)
        assert after.changed == {name for name, _ in written.items() - held.items()}
        history.append((after, held | written))
    for snapshot, held in history:
        parts = snapshot.parts
        assert (parts, list(parts), len(parts)) == (held, list(held), len(held))
        assert [parts[name] for name in held] == [parts.get(name) for name in held] == list(held.values())
        assert ("absent" in parts, parts.get("absent"), parts.get("absent", b"")) == (False, None, b"")


def test_actions_do_not_copy_the_parts_that_they_leave_alone():
    snapshot = snapshot_of(50_000)
    tracemalloc.start()
    try:
        for turn in range(1_000):
            snapshot = snapshot.updated(b"%d" % turn, {"party": b"%d" % turn, f"hex:{turn // 10}": b"edited"})
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 100_000
