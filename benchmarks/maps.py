"""Reading a map, and finding a way across it. Each measurement prints its table and returns its targets."""

from functools import partial
from itertools import count, groupby
from math import isqrt
from operator import itemgetter
from statistics import median

from benchmarks.calls import checked, rest
from benchmarks.games import START, map_read, setup, square_map
from benchmarks.load import interleave, read_maps
from benchmarks.report import Target, rates, table
from benchmarks.rig import BASELINES
from hexmarch.engine.gm.cartography import MOST_AT_ONCE

_SIDE, _GAMES = 50, 20
_READ_FIELDS = ("col", "row", "terrain", "name", "territory")


def _hexes_of(reply):
    return reply["data"]["session"]["map"]["hexes"]


def _games_to_read(rig, ours):
    """Maps that differ in name are stored and cached apart."""
    games = [ours.caller.new_game(setup(seed, square_map(_SIDE, f"Map {seed}"))) for seed in range(_GAMES)]
    hexes = _hexes_of(ours.caller.send(map_read(games[0])))
    for game in games:
        rig.copy_for_baselines(game, hexes)
    return games, hexes


def map_reading(rig):
    ours = rig.hexmarch()
    games, hexes = _games_to_read(rig, ours)
    servers = {"Hexmarch": ours, **{name: rig.baseline(name) for name in BASELINES}}
    runs = {name: partial(read_maps, server, games, hexes) for name, server in servers.items()}
    note = (
        f"{len(hexes):,} hexes of 5 fields through GraphQL, in 20 games on 8 connections, never conditional."
    )
    ratios = rates("A map read", note, interleave(rig, runs), "Mercurius")
    return [Target(f"GraphQL read of {len(hexes):,} hexes", ratios["Hexmarch"], "x Mercurius", 4, 8)]


def _reveal(game, cells):
    for start in range(0, len(cells), MOST_AT_ONCE):
        game.reveal(hexes=[{"col": col, "row": row} for col, row in cells[start : start + MOST_AT_ONCE]])


def _block(cols, rows):
    return [(col, row) for col in range(1, cols + 1) for row in range(1, rows + 1)]


def _timed_read(server, seat):
    status, body, milliseconds = server.caller.exchange(map_read(seat))
    return _hexes_of(checked(status, body)), milliseconds


def _require(condition, what):
    if not condition:
        raise SystemExit(f"A read of the map {what}.")


def reads_unchanged(server, game, hexes):
    """Like the two below, yields the milliseconds of one read after another, and checks each."""
    while True:
        found, milliseconds = _timed_read(server, game)
        _require(found == hexes, "has the wrong hexes")
        yield milliseconds


def reads_after_edits(server, game, hexes):
    hexes = list(hexes)
    for number in count():
        index = number * 397 % len(hexes)
        hexes[index] = hexes[index] | {"name": f"Camp {number}"}
        game.editMap(hexes=[hexes[index]])
        yield next(reads_unchanged(server, game, hexes))


def reads_after_steps(server, seed, side=_SIDE):
    """A player knows a square of the map, and the party moves along its southern edge, into the fog."""
    map_ = square_map(side + 10, f"Fog {seed}")
    truth = {
        (each["col"], each["row"]): {name: each[name] for name in _READ_FIELDS} for each in map_["hexes"]
    }
    game, known = server.caller.new_game(setup(seed, map_, fog=True)), side**2
    _reveal(game, _block(side, side))
    for col in count(1):
        game.setPosition(position={"col": col, "row": side + 1})
        found, milliseconds = _timed_read(server, game.player)
        _require(len(found) > known, "lacks the hexes just seen")
        _require(all(each == truth[each["col"], each["row"]] for each in found), "has the wrong hexes")
        known = len(found)
        yield milliseconds


def _take_turns(series, turns, warming):
    """The median of each name's milliseconds. A name has several series, and each gives one figure a turn."""
    found = {name: [] for name in series}
    for turn in range(warming + turns):
        for name, each in series.items():
            figures = [next(one) for one in each]
            found[name] += figures if turn >= warming else []
    return {name: median(figures) for name, figures in found.items()}


def first_reads(rig):
    ours, mercurius = rig.hexmarch(), rig.baseline("Mercurius")
    games, hexes = _games_to_read(rig, ours)
    read_maps(mercurius, games, hexes, rig.seconds)  # Node compiles its hot code.
    series = {
        "Mercurius, with nothing changed": [reads_unchanged(mercurius, game, hexes) for game in games],
        "a step in the fog": [reads_after_steps(ours, seed) for seed in range(_GAMES)],
        "an edit": [reads_after_edits(ours, game, hexes) for game in games],
    }
    found = _take_turns(series, turns=3 * rig.rounds, warming=1)
    yardstick = found["Mercurius, with nothing changed"]
    rows = [(name, milliseconds, yardstick / milliseconds) for name, milliseconds in found.items()]
    note = (
        "The same read, one at a time, straight after a change that is not timed: a player's after the party sees"
        " new hexes, and the GM's after one hex is edited. The times include the client's, which is Python."
    )
    table("The first read after a change", note, ("read", "p50 ms", "x Mercurius"), rows)
    return [Target(f"First read after {name}", ratio, "x Mercurius", 1, 2) for name, _, ratio in rows[1:]]


def route(rig):
    from benchmarks import routes  # Only this measurement needs networkx.

    found = routes.measure(seeds=range(1, rig.rounds + 1), count=max(2, 40 // rig.shrink))
    head = tuple(name.replace("_", " ") for name in found[0])
    note = (
        "Across a 100 x 100 map, in process. Warm, it is beside A* on a prebuilt graph. A first route is beside"
        " making that graph from a list of its edges, and one search. Pricing the edges is not timed for networkx."
    )
    table("The fastest route", note, head, [tuple(row.values()) for row in found])
    targets = []
    for name, group in groupby(found, itemgetter("ruleset")):
        rows = list(group)
        warm, first = (median(row[ratio] for row in rows) for ratio in ("warm_ratio", "first_ratio"))
        targets += [
            Target(f"Warm route, {name}", warm, "x networkx", 2, 4),
            Target(f"A map's first route, {name}", first, "x networkx", 1, 2),
        ]
    return targets


def one_hex_journeys(server, side, known_rows=0):
    """Yields the milliseconds of a player's step along the road. Each is undone, so the fog is always new."""
    game = server.caller.new_game(setup(0, square_map(side), fog=True))
    _reveal(game, [(col, side + 1 - row) for col, row in _block(side, known_rows)])
    for number in count():
        start, goal = ({**START, "col": 3 + number % 12 + step} for step in (0, 1))
        game.setPosition(position=start)
        status, body, milliseconds = server.caller.exchange(
            rest("travel", {"to": goal}, game.id, game.player.token)
        )
        if checked(status, body)["session"]["position"] != goal:
            raise SystemExit("The party did not arrive.")
        game.undo()
        game.undo()
        yield milliseconds


def travel_in_fog(rig):
    ours, side = rig.hexmarch(), isqrt(250_000 // rig.shrink)
    series = {
        "400 hexes": [one_hex_journeys(ours, 20)],
        f"{side**2:,} hexes": [one_hex_journeys(ours, side)],
        f"{side**2:,} hexes, half of them known": [one_hex_journeys(ours, side, side // 2)],
    }
    found = _take_turns(series, turns=50 * rig.rounds, warming=10)
    rows = [(name, milliseconds, milliseconds / found["400 hexes"]) for name, milliseconds in found.items()]
    note = "A player's `travel` with `to`, through REST, to the next hex of a road. It brings new hexes into sight."
    table("One hex under fog", note, ("map", "p50 ms", "x small"), rows)
    return [
        Target(f"One hex under fog, on {name}", ratio, "x small", 1.5, 1, True) for name, _, ratio in rows[1:]
    ]
