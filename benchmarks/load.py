"""Puts a server under load with wrk, and takes the median of rounds."""

import json
import signal
import subprocess
from pathlib import Path
from statistics import median
from typing import NamedTuple
from uuid import uuid4

from benchmarks.calls import checked
from benchmarks.games import FORAGE, KEY_SLOT, chores, graphql_forage, map_read, session_read
from benchmarks.rig import settle

_HERE = Path(__file__).parent
_LONGEST_JOB_SECONDS = 120


class Figures(NamedTuple):
    rate: float
    """Replies a second. The GM's chores take their time, and are not counted."""
    chores: float
    """Their share of the requests."""
    p50: float
    p99: float
    """In milliseconds."""


def _lua(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"[{_lua(key)}]={_lua(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "{" + ",".join(map(_lua, value)) + "}"
    return json.dumps(value.decode() if isinstance(value, bytes) else value, ensure_ascii=False)


def _entry(game, calls, **more):
    return {"id": game.id, "calls": {name: call._asdict() for name, call in calls.items()}, **more}


def _wrk(server, plan, seconds, connections, job=None):
    (plan_file := server.folder / "plan.lua").write_text(f"return {_lua(plan)}", "utf-8")
    longest = seconds + _LONGEST_JOB_SECONDS if job else seconds
    command = ["wrk", "-t1", f"-c{connections}", f"-d{longest}s", "--timeout=30s", "-s", _HERE / "load.lua"]
    command += [f"http://127.0.0.1:{server.port}", "--", _HERE, plan_file]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as wrk:
        if job:
            try:
                job(seconds)
            finally:
                wrk.send_signal(signal.SIGINT)
        output = wrk.stdout.read()
    settle(server)
    *numbers, complaint = output.splitlines()[-1].split("\t")
    good, done_chores, bad, microseconds, p50, p99 = map(float, numbers)
    if bad or not good:
        raise SystemExit(f"{good:.0f} requests succeeded and {bad:.0f} failed. {complaint}")
    return Figures(good / microseconds * 1e6, done_chores / (good + done_chores), p50 / 1000, p99 / 1000)


def forage(server, games, seconds, *, action=graphql_forage, connections=32, pause=False, job=None):
    """Each connection waits `pause` milliseconds between requests. With a `job`, the load lasts until it returns."""
    entries = [
        _entry(
            game,
            {"main": action(game), **chores(game)},
            session=json.dumps(server.caller.send(session_read(game)), separators=",:"),
        )
        for game in games
    ]
    plan = {"games": entries, "foragers": len(FORAGE["foragers"]), "pause": pause}
    plan |= {"key_slot": KEY_SLOT, "key_prefix": str(uuid4())[:24]}
    return _wrk(server, plan, seconds, connections, job)


def read_maps(server, games, hexes, seconds):
    """One reply is held against `hexes`, and wrk holds every other against that one."""
    status, body, _ = server.caller.exchange(map_read(games[0]))
    if checked(status, body)["data"]["session"]["map"]["hexes"] != hexes:
        raise SystemExit("A server returned the wrong hexes.")
    plan = {"games": [_entry(game, {"main": map_read(game)}) for game in games], "expected": body}
    return _wrk(server, plan, seconds, connections=8)


def interleave(rig, runs, warming=1):
    """Each run takes a number of seconds. After `warming` rounds each they take turns, and the medians are kept."""
    for run in runs.values():
        run(warming * rig.seconds)
    rounds = [{name: run(rig.seconds) for name, run in runs.items()} for _ in range(rig.rounds)]
    return {name: Figures(*map(median, zip(*(each[name] for each in rounds), strict=True))) for name in runs}
