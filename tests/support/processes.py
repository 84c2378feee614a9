"""Real Redis and real Hexmarch processes, on free loopback ports."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest
import redis

ROOT = Path(__file__).resolve().parents[2]


def free_port():
    """Left in TIME_WAIT: a server can bind it, but for a minute the kernel gives it to no other test."""
    with (
        socket.create_server(("127.0.0.1", 0)) as probe,
        socket.create_connection(probe.getsockname()),
    ):
        probe.accept()[0].close()
        return probe.getsockname()[1]


def program(name):
    """The path of a program that a test needs. In CI its absence is a failure, and elsewhere a skip."""
    if path := shutil.which(name) or shutil.which(name, path="/usr/sbin"):
        return path
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


def eventually(condition, seconds=60):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s: {condition}"
        time.sleep(0.03)
    return value


class Process:
    """A server that is up inside `with`, and can be stopped and started again on the same port and folder."""

    env = None

    def __init__(self, folder):
        self.folder, self.port = Path(folder), free_port()
        self.folder.mkdir(parents=True, exist_ok=True)
        self._log = self.folder / f"output-{self.port}.log"

    @property
    def output(self):
        return self._log.read_text()

    def start(self):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                self.command(), stdout=log, stderr=log, env=self.env, cwd=self.folder
            )
        try:
            eventually(lambda: self.process.poll() is not None or self.answers())
            assert self.process.poll() is None, self.output
        except BaseException:
            self.stop()
            raise
        return self

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


class RedisServer(Process):
    """`options` may start with a configuration file. A durable one has the disk settings that the service needs."""

    def __init__(self, folder, *options, durable=True):
        super().__init__(folder)
        self.options, self.url = options, f"redis://127.0.0.1:{self.port}"
        has_file = options and not str(options[0]).startswith("--")
        if durable and not has_file:
            self.options = ("--appendonly", "yes", "--appendfsync", "always", *options)

    def command(self):
        return [
            program("redis-server"),
            *self.options,
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--dir",
            self.folder,
        ]

    def stop(self):
        # Redis ignores SIGTERM while it writes its first append-only file, so it is asked until it stops.
        try:
            eventually(lambda: self.process.terminate() or self.process.poll() is not None, 20)
        finally:
            self.kill()

    def client(self):
        return redis.Redis.from_url(self.url, protocol=2)

    def answers(self):
        try:
            with self.client() as client:
                return client.ping()
        except redis.ConnectionError:
            return False


class Service(Process):
    """`settings` become HEXMARCH_* variables."""

    def __init__(
        self, folder, *, launcher=(sys.executable, "-m", "hexmarch"), source=ROOT / "service", **settings
    ):
        super().__init__(folder)
        self.launcher, self.url = launcher, f"http://127.0.0.1:{self.port}"
        self.env = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("HEXMARCH_", "PYTHONPATH"))
        }
        self.env |= {f"HEXMARCH_{name.upper()}": str(value) for name, value in settings.items()}
        self.env |= {"PYTHONPATH": str(source)} if source else {}

    def command(self):
        return [*self.launcher, "serve", "--port", str(self.port), "--data-dir", self.folder / "data"]

    def answers(self):
        try:
            with socket.create_connection(("127.0.0.1", self.port)):
                return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False, timeout=30).is_success
        except (OSError, httpx.TransportError):
            return False
