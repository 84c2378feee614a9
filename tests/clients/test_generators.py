"""Three client generators, each with its default options, and Prism, on the committed contracts."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from support.clients import bearer
from support.commands import installed_copy, run
from support.processes import ROOT, Process, Service, program

SOURCE = Path(__file__).with_name("generators")
CONTRACT = ROOT / "openapi/openapi.json"
MORNING = """\
Kim forages: day 1, waiting for ana and bo
Kim rolls for Bo: FORBIDDEN
Kim rolls for Ana: day 1, waiting for bo
"""
EVENING = """\
Lee looks: day 1, waiting for bo
Lee rolls for Bo: day 1, waiting for nobody
Lee camps: day 2, waiting for nobody
rolled: ana 23, bo 4
"""


@pytest.fixture(scope="module")
def node_project(tmp_path_factory):
    folder = installed_copy(SOURCE, tmp_path_factory.mktemp("generators") / "project")
    for contract in CONTRACT, ROOT / "schema.graphql":
        shutil.copy(contract, folder)
    run(program("npm"), "run", "build", cwd=folder)
    return folder


def assert_plays_the_day(folder, *command, **environment):
    with (
        Service(folder) as service,
        subprocess.Popen(
            [*command, service.url],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"no_proxy": "*"} | environment,
        ) as client,
    ):
        assert "".join(client.stdout.readline() for _ in range(4)) == MORNING + "restart\n"
        service.kill()
        service.start()
        assert client.communicate("\n", timeout=120)[0] == EVENING


@pytest.mark.parametrize("script", ["rest-day", "graphql-day"], ids=["openapi-typescript", "graphql-codegen"])
def test_a_typescript_client_plays_a_day_from_two_seats_across_a_restart(node_project, script, tmp_path):
    assert_plays_the_day(tmp_path, program("node"), node_project / f"dist/{script}.js")


def test_the_python_client_plays_a_day_from_two_seats_across_a_restart(generate_python_client, tmp_path):
    generate_python_client(tmp_path, "--path", CONTRACT)
    library = str(tmp_path / "hexmarch-client")
    assert_plays_the_day(tmp_path, sys.executable, SOURCE / "day.py", PYTHONPATH=library)


class Prism(Process):
    def __init__(self, folder, project):
        super().__init__(folder)
        self.project, self.url = project, f"http://127.0.0.1:{self.port}"

    def command(self):
        prism = self.project / "node_modules/.bin/prism"
        return [prism, "mock", "--errors", "--host", "127.0.0.1", "--port", str(self.port), CONTRACT]

    def answers(self):
        return "Prism is listening" in self.output


def test_prism_mocks_every_operation_with_its_real_reply(node_project, tmp_path):
    replies = json.loads((ROOT / "openapi/replies.json").read_text("utf-8"))
    made = replies["createSession"]
    with (
        Prism(tmp_path, node_project) as prism,
        httpx.Client(base_url=prism.url, trust_env=False, timeout=60) as http,
    ):
        for path, methods in json.loads(CONTRACT.read_text("utf-8"))["paths"].items():
            http.headers = bearer(made["gmToken"] if "{id}" in path else None)
            for method, operation in methods.items():
                reply = http.request(method, path.format(id=made["session"]["id"]), **example_of(operation))
                is_json = reply.headers["content-type"].startswith("application/json")
                name = operation["operationId"].removesuffix("WithBody")
                assert (reply.json() if is_json else reply.text) == replies[name], name


def example_of(operation):
    query = {each["name"]: each["example"] for each in operation["parameters"] if "example" in each}
    for media_type, body in operation.get("requestBody", {}).get("content", {}).items():
        content = json.dumps(body["example"]) if media_type == "application/json" else body["example"]
        return {"params": query, "content": content, "headers": {"Content-Type": media_type}}
    return {"params": query}
