"""Hexmarch installs and serves outside its checkout."""

import sys
import tomllib
import venv

import pytest
from packaging.requirements import Requirement

from support.clients import GraphQLClient, RestClient, bearer
from support.commands import run
from support.processes import ROOT, Service, program
from support.streams import server_sent, subscription

METRICS_TOKEN = "a-token-for-the-metrics"


def wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return str(next(folder.glob("*.whl")))


def git_url(_):
    program("git")
    return f"git+{ROOT.as_uri()}"


def lowest(requirement):
    """The requirement, pinned to its lower bound."""
    parsed = Requirement(requirement)
    bounds = [each.version for each in parsed.specifier if each.operator in (">=", "==", "~=")]
    assert bounds, f"{requirement} needs a lower bound"
    parsed.specifier &= f"=={bounds[0]}"
    return str(parsed)


class Installation(Service):
    """A service that runs from an environment of its own."""

    def __init__(self, folder, **settings):
        venv.create(folder / "env")
        self.scripts = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin")
        super().__init__(
            folder, launcher=[self.scripts / "hexmarch"], source=None, metrics_token=METRICS_TOKEN, **settings
        )

    def pip(self, *arguments):
        run(
            sys.executable,
            "-m",
            "pip",
            "--python",
            self.scripts / "python",
            "--quiet",
            *arguments,
            env=self.env,
        )

    def install(self, *arguments):
        self.pip("install", "--no-compile", *arguments)


def assert_plays(service):
    """A short game that puts each dependency to work."""
    with service, RestClient(service.url) as rest, GraphQLClient(service.url) as graphql:
        for client, ruleset, follow in (
            (rest, "spags", server_sent),
            (graphql, "western_reaches", subscription),
        ):
            gm, goal = client.new_game(ruleset=ruleset, skip=["EVENTS"]), {"col": 3, "row": 7}
            assert gm.forecast(to=goal, runs=3)["runs"] == 3
            with follow(gm.player, after=1) as updates:
                assert gm.travel(to=goal)["session"]["position"] == goal
                assert next(updates)["version"] == 2
            assert gm.camp()["session"]["day"] == 2
        key = "hex,terrain,name\n0101,forest,Forêt d'été\n".encode("cp1252")
        imported = rest.http.post(
            "/v1/maps/import", content=key, headers={"Content-Type": "application/octet-stream"}
        )
        assert imported.json()["map"]["hexes"][0]["name"] == "Forêt d'été"
        assert [rest.http.get(page).status_code for page in ("/", "/docs")] == [200, 200]
        assert "hexmarch_streams" in rest.http.get("/metrics", headers=bearer(METRICS_TOKEN)).text
    assert "Traceback" not in service.output


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_installs_and_serves(source, tmp_path):
    service = Installation(tmp_path)
    service.install("--constraint", ROOT / "constraints.txt", source(tmp_path))
    assert_plays(service)


def test_it_builds_and_serves_with_the_lowest_versions_that_it_allows(tmp_path, redis_server):
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    # Built apart, so that the build's packages cannot stand in for one that the service lacks.
    builder = Installation(tmp_path / "builder")
    builder.install(*map(lowest, declared["build-system"]["requires"]))
    builder.pip("wheel", "--no-build-isolation", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    service = Installation(tmp_path, redis_url=redis_server.url)
    service.install(*map(lowest, declared["project"]["dependencies"]), *tmp_path.glob("*.whl"))
    assert_plays(service)
