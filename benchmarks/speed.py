"""The measurements that have a ratio for a target. Each prints its table and returns its targets."""

from functools import partial
from itertools import chain
from math import isqrt
from statistics import median
from time import perf_counter

from benchmarks.calls import checked, rest
from benchmarks.games import START, hex_key, map_read, party, rest_forage, setup, square_map
from benchmarks.load import forage, interleave, read_maps
from benchmarks.report import Target, table
from benchmarks.rig import BASELINES


def _games(server, count, map_=None):
    return [server.caller.new_game(setup(seed, map_)) for seed in range(count)]


def _rates(title, note, found, yardstick):
    rows = [
        (name, each.rate, each.rate / found[yardstick].rate, each.p50, each.p99, f"{each.chores:.1%}")
        for name, each in found.items()
    ]
    table(title, note, ("server", "a second", f"x {yardstick}", "p50 ms", "p99 ms", "GM's chores"), rows)
    return {name: ratio for name, _, ratio, *_ in rows}


def action(rig):
    ours = rig.hexmarch()
    games = _games(ours, 200)
    for game in games:
        rig.copy_for_baselines(game)
    runs = {
        "Hexmarch, GraphQL": partial(forage, ours, games),
        "Hexmarch, REST": partial(forage, ours, _games(ours, 200), action=rest_forage),
        **{name: partial(forage, rig.baseline(name), games) for name in BASELINES},
    }
    note = (
        "Three of five members forage in the wild, in 200 games on 32 connections. GraphQL returns about 40 fields,"
        " and REST all of them. The GM's chores, resolving Encounters and healing, take time and are not counted."
    )
    # Node takes thousands of requests to compile its hot code.
    ratios = _rates("An action", note, interleave(rig, runs, warming=rig.rounds), "Apollo Server")
    return [
        Target("GraphQL action", ratios["Hexmarch, GraphQL"], "x Apollo", 0.5, 1),
        Target("REST action", ratios["Hexmarch, REST"], "x Apollo", 1, 2),
    ]


def deployments(rig):
    servers = {
        "one worker on Redis": rig.hexmarch(),
        "the embedded store": rig.hexmarch(embedded=True),
        "two workers on Redis": rig.hexmarch(workers=2),
    }
    runs = {name: partial(forage, server, _games(server, 100)) for name, server in servers.items()}
    note = (
        "The GraphQL action, in 100 games. Two workers may use every core, that of Redis and wrk among them."
    )
    _rates("Other deployments", note, interleave(rig, runs), "one worker on Redis")
    return []


def map_reading(rig):
    ours = rig.hexmarch()
    # Maps that differ in name are stored and cached apart.
    games = [ours.caller.new_game(setup(seed, square_map(50, f"Map {seed}"))) for seed in range(20)]
    hexes = ours.caller.send(map_read(games[0]))["data"]["session"]["map"]["hexes"]
    for game in games:
        rig.copy_for_baselines(game, hexes)
    servers = {"Hexmarch": ours, **{name: rig.baseline(name) for name in BASELINES}}
    runs = {name: partial(read_maps, server, games, hexes) for name, server in servers.items()}
    note = (
        f"{len(hexes):,} hexes of 5 fields through GraphQL, in 20 games on 8 connections, never conditional."
    )
    ratios = _rates("A map read", note, interleave(rig, runs), "Mercurius")
    return [Target(f"GraphQL read of {len(hexes):,} hexes", ratios["Hexmarch"], "x Mercurius", 2, 4)]


def route(rig):
    from benchmarks import routes  # Only this measurement needs networkx.

    found = routes.measure(seeds=range(1, rig.rounds + 1))
    ratios = [row["networkx_ms"] / row["warm_ms"] for row in found]
    rows = [(*row.values(), ratio) for row, ratio in zip(found, ratios, strict=True)]
    head = (*(name.replace("_", " ") for name in found[0]), "x networkx")
    table(
        "The fastest route", "Across a 100 x 100 map, in process, beside A* on a prebuilt graph.", head, rows
    )
    by_ruleset = {}
    for row, ratio in zip(found, ratios, strict=True):
        by_ruleset.setdefault(row["ruleset"], []).append(ratio)
    return [Target(f"Route, {name}", median(each), "x networkx", 2, 4) for name, each in by_ruleset.items()]


def _old_game(server, actions):
    """Half of its actions take the party to a new hex, which lifts the fog there. The rest are foraging."""
    map_ = square_map(100)
    game = server.caller.new_game(setup(0, map_, fog=True))
    for each in map_["hexes"][: actions // 2]:
        game.setPosition(position={"col": each["col"], "row": each["row"]})
    game.setPosition(position=START)
    while game.session()["version"] <= actions:
        forage(server, [game], 1, connections=1)
    return game


def open_table(caller, parties=50, characters=500):
    """The first party is that of a new game. The rest have the other characters among them."""
    game = caller.new_game(setup(0, square_map(20)))
    ids = [f"c{number}" for number in range(characters - len(party()))]
    for id_ in ids:
        game.addMember(member={"id": id_}, bench=True)
    for number in range(parties - 1):
        game.addParty(
            members=ids[number :: parties - 1], start={"col": 1 + number % 20, "row": 5 + number // 20}
        )
    return game


def growth(rig):
    ours, side, actions = rig.hexmarch(), isqrt(250_000 // rig.shrink), 10_000 // rig.shrink
    one_by_one, small = partial(forage, ours, connections=1), "a small new game"
    runs = {
        small: lambda seconds: one_by_one(_games(ours, 50, square_map(20)), seconds),
        f"a map of {side**2:,} hexes": partial(one_by_one, _games(ours, 1, square_map(side))),
        f"a game with fog, after {actions:,} actions": partial(one_by_one, [_old_game(ours, actions)]),
        "a campaign of 50 parties and 500 characters": partial(one_by_one, [open_table(ours.caller)]),
    }
    found = interleave(rig, runs)
    rows = [(name, each.p50, each.p50 / found[small].p50, each.p99) for name, each in found.items()]
    note = "The GraphQL action, one at a time. Each round has 50 new small games."
    table("Big and old games", note, ("game", "p50 ms", "x small", "p99 ms"), rows)
    return [Target(f"Action on {name}", ratio, "x small", 1.2, 1, True) for name, _, ratio, _ in rows[1:]]


def _repeat(server, call, replies, seconds):
    """Always finishes a job, since its end can be what holds up the worker."""
    end = perf_counter() + seconds
    while perf_counter() < end:
        replies.append(server.caller.exchange(call))


def interference(rig):
    ours, side = rig.hexmarch(), isqrt(62_500 // rig.shrink)
    (far,) = _games(ours, 1, square_map(40))
    jobs = {
        "a forecast": rest("forecast", {"to": {"col": 20, "row": 10}}, far.id, far.token),
        f"an import of {side**2:,} hexes": rest("importMap", {"text": hex_key(side)}),
    }
    paced = partial(forage, ours, _games(ours, 50), connections=8, pause=20)
    replies = {name: [] for name in jobs}
    runs = {
        name: partial(paced, job=partial(_repeat, ours, call, replies[name])) for name, call in jobs.items()
    }
    found = interleave(rig, {"nothing": paced, **runs})
    # The jobs' replies are read only now, so as not to take the core from wrk.
    for status, body, _ in chain(*replies.values()):
        checked(status, body)
    took = {name: median(milliseconds for *_, milliseconds in each) for name, each in replies.items()}
    rows = [
        (name, each.p99, each.p99 / found["nothing"].p99, each.p50, each.rate, took.get(name, ""))
        for name, each in found.items()
    ]
    note = (
        "The GraphQL action on 8 connections that pause 20 ms between requests, so that the job, which shares the"
        " worker's core, has time to run. Jobs follow one another, and a round lasts until the last has ended."
    )
    table("Beside a long job", note, ("job", "p99 ms", "x without", "p50 ms", "a second", "job ms"), rows)
    return [Target(f"p99 beside {name}", ratio, "x without", 3, 1.5, True) for name, _, ratio, *_ in rows[1:]]
