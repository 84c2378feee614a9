"""The servers of one measurement. Each worker is pinned to one core, and all else to another."""

import json
import os
import socket
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.calls import Caller
from benchmarks.games import session_read
from hexmarch.store.redis import keys_of
from support.processes import Process, RedisServer, Service

CORES = sorted(os.sched_getaffinity(0))
WORKER_CORE, LOAD_CORE = CORES[0], CORES[-1]
"""The farthest apart, so that they are seldom two threads of one core."""

_FOLDER = Path(__file__).with_name("baselines")
BASELINES = {
    "Strawberry": (sys.executable, _FOLDER / "plain_strawberry.py"),
    "Apollo Server": ("node", _FOLDER / "apollo.js"),
    "Mercurius": ("node", _FOLDER / "mercurius.js"),
}


def _pinned(*cores):
    return "taskset", "--cpu-list", ",".join(map(str, cores))


class Baseline(Process):
    def __init__(self, folder, name, redis_url):
        super().__init__(folder)
        self.name, self.env = name, {"PATH": os.environ["PATH"], "NODE_ENV": "production"}
        self.env |= {"PORT": str(self.port), "REDIS_URL": redis_url}

    def command(self):
        return [*_pinned(WORKER_CORE), *BASELINES[self.name]]

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Rig(ExitStack):
    """Has a Redis of its own, and stops whatever it started."""

    def __init__(self, seconds, rounds=3, shrink=1):
        super().__init__()
        self.seconds, self.rounds, self.shrink = seconds, rounds, shrink

    def __enter__(self):
        self.folder = Path(self.enter_context(TemporaryDirectory(prefix="hexmarch-bench-")))
        self.redis_server = self.enter_context(RedisServer(self.folder, "--save", "", durable=False))
        self.redis = self.enter_context(self.redis_server.client())
        return self

    def _start(self, server):
        self.enter_context(server)
        server.caller = Caller(server.port)
        self.callback(server.caller.close)
        return server

    def hexmarch(self, *, embedded=False, workers=1):
        cores = (WORKER_CORE,) if workers == 1 else CORES
        store = {} if embedded else {"redis_url": f"{self.redis_server.url}?durability=relaxed"}
        launcher = (*_pinned(*cores), sys.executable, "-m", "hexmarch")
        return self._start(Service(self.folder, launcher=launcher, workers=workers, **store))

    def baseline(self, name):
        return self._start(Baseline(self.folder, name, self.redis_server.url))

    def copy_for_baselines(self, game, hexes=()):
        """Stores the game's session, filled out to the size of the state that Hexmarch stores."""
        state = game.client.send(session_read(game))["data"]["session"]
        fields = self.redis.hgetall(keys_of(game.id)[0])
        size = sum(
            len(value) for name, value in fields.items() if not name.startswith(b"\0")
        )  # Not the change log.
        state["rest"] = "x" * (size - len(json.dumps(state, separators=",:")))
        stored = {"version": state["version"], "state": json.dumps(state), "hexes": json.dumps(hexes)}
        self.redis.hset(f"baseline:{game.id}", mapping=stored)


def _statistics(pid):
    """The fields of /proc/PID/stat from the third on, for a process and all that it started."""
    with suppress(FileNotFoundError, ProcessLookupError):
        yield Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                yield from _statistics(child)


def resident_megabytes(server):
    return sum(int(each[21]) for each in _statistics(server.process.pid)) * os.sysconf("SC_PAGE_SIZE") / 1e6


def settle(server):
    """Waits until a server has finished the requests that wrk left behind, so that the next has the core."""
    before = None
    while before != (ticks := sum(int(each[11]) + int(each[12]) for each in _statistics(server.process.pid))):
        before = ticks
        time.sleep(0.1)
