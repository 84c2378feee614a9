"""What games take up, in a worker and in Redis."""

from benchmarks.games import graphql_forage, setup
from benchmarks.load import forage
from benchmarks.report import Target, table
from benchmarks.rig import resident_megabytes


def memory(rig):
    ours, count = rig.hexmarch(), 10_000 // rig.shrink
    rows = [(0, resident_megabytes(ours))]
    for played in range(1, count + 1):
        ours.caller.send(graphql_forage(ours.caller.new_game(setup(played))))
        if played % (count // 4) == 0:
            rows.append((played, resident_megabytes(ours)))
    note = "Resident memory, as games of five members are each started and given an action."
    table("A worker's memory", note, ("games", "MB"), rows)
    return [Target(f"Memory after {count:,} games", rows[-1][1], " MB", 150, at_most=True)]


def storage(rig):
    ours = rig.hexmarch()
    game = ours.caller.new_game(setup(0))

    def weigh():
        """The bytes that are kept, and those that expire."""
        sizes = [0, 0]
        for key in rig.redis.scan_iter(f"*{game.id}*"):
            sizes[rig.redis.ttl(key) > 0] += rig.redis.memory_usage(key, samples=0)
        return sizes

    def play_past(version):
        while (reached := game.session()["version"]) <= version:
            forage(ours, [game], 1, connections=1)
        return reached

    new = weigh()
    first, before = play_past(200), weigh()
    last, after = play_past(first + 200), weigh()
    rows = [
        ("a new game of five members on the bundled map", *new),
        (f"that game after {first - 1:,} actions", *before),
        ("each further action", *((b - a) // (last - first) for a, b in zip(before, after, strict=True))),
    ]
    note = "By MEMORY USAGE, in a game of foraging. What expires is the receipts that make a retry safe."
    table("Bytes in Redis", note, ("what", "kept", "expiring"), rows)
    return [Target("Redis bytes for an action", sum(rows[-1][1:]) / 1000, " kB", 1.4, 0.7, at_most=True)]
