"""`hexmarch serve --ephemeral`, and the pytest fixtures that start it."""

import os
import re
import subprocess
import sys
from uuid import uuid4

import pytest

from support.clients import RestClient, Seat, refusal
from support.commands import run
from support.processes import ROOT, Service
from support.table import ANA

SETUP = {"ruleset": "spags", "members": [ANA]}


class Ephemeral(Service):
    def command(self):
        return [*super().command(), "--ephemeral"]


def test_a_run_repeats_and_leaves_nothing(tmp_path):
    service, runs = Ephemeral(tmp_path), []
    (temporary := tmp_path / "temporary").mkdir()
    service.env["TMPDIR"] = str(temporary)
    for attempt in range(2):
        with service, RestClient(service.url) as rest:
            if attempt:
                assert refusal(Seat.of(rest, runs[0][0]).session).code == "NOT_FOUND"
                refusal(rest.call, "createSession", SETUP | {"ruleset": "chess"})
            gm, key = Seat.of(rest, rest.call("createSession", SETUP)), str(uuid4())
            keyed, again = (rest.call("createSession", SETUP, "", None, key) for _ in range(2))
            imported = rest.call("importSession", {"file": gm.export()})
            assert keyed == again
            assert len({made["gmToken"] for made in (gm.made, keyed, imported)}) == 3
            played = gm.camp(), gm.replaceToken(role="PLAYER"), rest.look_up("weatherRoll")
            runs.append([gm.made, keyed, imported, *played])
    assert runs[0] == runs[1]
    assert not (tmp_path / "data").exists()
    assert list(temporary.iterdir()) == []


@pytest.mark.parametrize(
    "settings",
    [
        {"allowed_hosts": "hexmarch.test", "api_key": "a-key-that-is-long-enough"},
        {"trusted_proxies": "127.0.0.1"},
        {"workers": 2},
    ],
    ids=lambda settings: next(iter(settings)),
)
def test_it_refuses_to_serve_others_or_to_use_more_processes(tmp_path, settings):
    service = Ephemeral(tmp_path, **settings)
    done = subprocess.run(service.command(), env=service.env, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "--ephemeral" in done.stderr) == (2, True)


def test_the_test_in_the_guide_passes_on_the_shipped_fixture(tmp_path):
    (code,) = re.findall(
        r"(?ms)^```python\n(.*?)^```", (ROOT / "docs/contract-testing.md").read_text("utf-8")
    )
    (tmp_path / "test_client.py").write_text(code)
    environment = os.environ | {"PYTHONPATH": str(ROOT / "service"), "HEXMARCH_WORKERS": "4", "no_proxy": "*"}
    said = run(sys.executable, "-m", "pytest", "-p", "hexmarch.pytest_plugin", cwd=tmp_path, env=environment)
    assert "1 passed" in said
