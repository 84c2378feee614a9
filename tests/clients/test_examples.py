"""Each example, as it is today and as it was released, plays over a line that loses a reply and drops its stream."""

import json
import os
import re
import runpy
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from support.clients import BY_HAND, RestClient
from support.commands import installed_copy, run
from support.processes import ROOT, Service, program
from support.table import sketch

STORY = """\
created: version 1
travelled: ARRIVED at 1,2, version 2
retried: ARRIVED at 1,2, version 2
refused: NOT_ADJACENT at path.0
travelled: ARRIVED at 1,3, version 3
player saw: 1,2, version 2
player saw: 1,3, version 3
"""
NOTE = "One line\u2028that Unicode\u2029would break\x85in four."


@pytest.fixture(scope="module")
def keyed_service(source, tmp_path_factory):
    """One for each source, on a store of its own, so that it knows none of the persisted queries."""
    key = "a-key-for-the-examples"
    with Service(tmp_path_factory.mktemp("keyed"), api_key=key) as server:
        server.api_key = key
        yield server
    assert "Traceback" not in server.output


@pytest.fixture
def env(bad_line, keyed_service):
    yield os.environ | {"HEXMARCH_URL": bad_line.url, "HEXMARCH_API_KEY": keyed_service.api_key}
    assert bad_line.cut


@pytest.fixture(scope="module")
def typescript(source, tmp_path_factory):
    root = tmp_path_factory.mktemp("typescript")
    shutil.copy(source / "schema.graphql", root)
    folder = installed_copy(source / "examples/typescript", root / "examples/typescript")
    run(program("npm"), "run", "build", cwd=folder)
    return folder


def test_the_python_example_plays(source, env):
    assert run(sys.executable, source / "examples/python/play.py", env=env) == STORY


def test_the_python_example_reads_a_note_with_any_line_break_in_it(rest, monkeypatch):
    monkeypatch.setenv("HEXMARCH_URL", rest.url)
    example, gm = runpy.run_path(ROOT / "examples/python/play.py"), rest.new_game()
    gm.writeNote(text=NOTE)
    with (
        closing(example["http"]),
        closing(example["updates"](f"/v1/sessions/{gm.id}", gm.token, 1)) as updates,
    ):
        assert next(updates)["rulings"][0]["text"] == NOTE


def test_the_apollo_example_plays_with_persisted_queries(typescript, env, bad_line):
    assert run(program("npm"), "start", "--silent", cwd=typescript, env=env) == STORY
    # Four journeys, a retry for the lost reply, and one more when the hash alone is not yet known.
    assert len(re.findall(rb"mutation Travel\(", bad_line.requests)) == 1
    assert len(re.findall(rb'"operationName":"Travel"', bad_line.requests)) == 6


def test_the_apollo_example_is_typed_by_the_schema(typescript):
    play = (typescript / "src/play.ts").read_text()
    (typescript / "src/mistaken.ts").write_text(play.replace('"WEATHER"', '"WHETHER"'))
    checked = subprocess.run(
        [program("npm"), "exec", "--no", "--", "tsc", "--noEmit"],
        cwd=typescript,
        capture_output=True,
        text=True,
    )
    assert "\"WHETHER\"' is not assignable to type 'Subsystem" in checked.stdout


def test_the_browser_module_retries_and_resumes(source, env, keyed_service, tmp_path):
    with RestClient(keyed_service.url, **{"X-API-Key": keyed_service.api_key}) as client:
        gm = client.new_game(map=sketch(". . ."), skip=BY_HAND)
    seats = json.dumps({"sessionId": gm.id, "gmToken": gm.token, "playerToken": gm.player.token})
    module = shutil.copy(source / "examples/browser/hexmarch.js", tmp_path / "hexmarch.mjs")
    seen = run(program("node"), Path(__file__).with_name("browser_play.mjs"), module, seats, env=env)
    assert json.loads(seen) == {
        "replies": [2, "NOT_ADJACENT", 3],
        "watched": [1, 2, 3],
        "stranger": "UNAUTHENTICATED",
        "offsets": [{"i": 4, "j": 9}],
    }
