"""Fixtures for testing a client against a real, throwaway Hexmarch. pytest finds them once Hexmarch is installed."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest

_SECONDS_TO_START = 60
_SECONDS_TO_STOP = 20


@pytest.fixture(scope="session")
def hexmarch_url(tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    """The address of a throwaway Hexmarch that all tests share."""
    with _serving(tmp_path_factory.mktemp("hexmarch") / "hexmarch.log") as url:
        yield url


@pytest.fixture
def fresh_hexmarch_url(tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    """The address of a Hexmarch for this test alone, so its ids, tokens and dice do not depend on other tests."""
    with _serving(tmp_path_factory.mktemp("hexmarch") / "hexmarch.log") as url:
        yield url


@contextmanager
def _serving(log: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "hexmarch", "serve", "--ephemeral", "--port", str(port)]
    # The settings of a real service on the same machine must not reach this one.
    environment = {
        name: value for name, value in os.environ.items() if not name.upper().startswith("HEXMARCH_")
    }
    with log.open("wb") as output:
        server = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + _SECONDS_TO_START
        while not _is_listening(port):
            if server.poll() is not None or time.monotonic() > deadline:
                pytest.fail(f"Hexmarch did not start:\n{log.read_text(errors='replace')}", pytrace=False)
            time.sleep(0.05)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        try:
            server.wait(_SECONDS_TO_STOP)
        finally:
            server.kill()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
