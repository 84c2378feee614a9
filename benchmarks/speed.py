"""The measurements of an action. Each prints its table and returns its targets."""

from functools import partial
from itertools import chain
from math import isqrt
from statistics import median
from time import perf_counter

from benchmarks.calls import checked, rest
from benchmarks.games import START, graphql_forage, hex_key, party, rest_forage, setup, square_map
from benchmarks.load import forage, interleave
from benchmarks.report import Target, rates, table
from benchmarks.rig import BASELINES

_INTERFACES = {"GraphQL": graphql_forage, "REST": rest_forage}
_AS_CLIENTS = "with a key and gzip"


def _games(server, count, map_=None):
    return [server.caller.new_game(setup(seed, map_)) for seed in range(count)]


def action(rig):
    ours = rig.hexmarch()
    games = _games(ours, 200)
    for game in games:
        rig.copy_for_baselines(game)
    runs = {
        "Hexmarch, GraphQL": partial(forage, ours, games),
        "Hexmarch, REST": partial(forage, ours, _games(ours, 200), action=rest_forage),
        **{
            f"Hexmarch, {interface}, {_AS_CLIENTS}": partial(
                forage, ours, _games(ours, 200), action=partial(write, like_a_client=True)
            )
            for interface, write in _INTERFACES.items()
        },
        **{name: partial(forage, rig.baseline(name), games) for name in BASELINES},
    }
    note = (
        "Three of five members forage in the wild, in 200 games on 32 connections. GraphQL returns about 40 fields,"
        " and REST all of them. The GM's chores, resolving Encounters and healing, take time and are not counted."
        " With a key and gzip, each request has a new idempotency key and accepts a gzipped reply."
    )
    # Node takes thousands of requests to compile its hot code.
    ratios = rates("An action", note, interleave(rig, runs, warming=rig.rounds), "Apollo Server")
    targets = [
        Target("GraphQL action", ratios["Hexmarch, GraphQL"], "x Apollo", 1, 2),
        Target("REST action", ratios["Hexmarch, REST"], "x Apollo", 1.25, 2),
    ]
    for interface in _INTERFACES:
        kept = ratios[f"Hexmarch, {interface}, {_AS_CLIENTS}"] / ratios[f"Hexmarch, {interface}"]
        targets.append(Target(f"{interface} action {_AS_CLIENTS}", kept, "x without", 0.85, 0.95))
    return targets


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
    ratios = rates("Other deployments", note, interleave(rig, runs), "one worker on Redis")
    return [Target("The action on SQLite, durable", ratios["the embedded store"], "x Redis", 0.7, 1)]


def _old_game(server, actions, side=100):
    """Half of its actions take the party to a new hex, which lifts the fog there. The rest are foraging."""
    map_ = square_map(side)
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
    actions, vast = 10_000 // rig.shrink, isqrt(250_000 // rig.shrink)
    old = _old_game(ours, actions, vast)
    jobs = {
        "a forecast": rest("forecast", {"to": {"col": 20, "row": 10}}, far.id, far.token),
        f"an import of {side**2:,} hexes": rest("importMap", {"text": hex_key(side)}),
        f"an export of {vast**2:,} hexes and {actions:,} actions": rest("export", {}, old.id, old.token),
        f"a log of {actions:,} actions": rest("travelLog", {}, old.id, old.token),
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
    return [Target(f"p99 beside {name}", ratio, "x without", 2, 1.5, True) for name, _, ratio, *_ in rows[1:]]
