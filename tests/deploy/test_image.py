"""The Dockerfile's own commands, run with a folder standing in for the container."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from support.clients import BY_HAND, RestClient, refusal
from support.commands import run
from support.processes import ROOT, Service, program
from support.table import hexes

API_KEY = "a-key-for-the-image-test"
AS_ROOT = os.geteuid() == 0


def instructions(text):
    return re.findall(r"(?m)^([A-Z]+) (.*)", text.replace("\\\n", " "))


DOCKERFILE = (ROOT / "deploy/Dockerfile").read_text()
LAST = dict(instructions(DOCKERFILE))


def as_the_images_user():
    user, group = LAST["USER"].split(":")
    return [program("setpriv"), "--reuid", user, "--regid", group, "--clear-groups"] if AS_ROOT else []


def usable_python():
    """Root's own Python may lie where the image's user cannot reach it."""
    for python in (Path(sys.executable).resolve(), Path("/usr/bin/python3")):
        # The shell starts it once root's powers are gone.
        trial = [*as_the_images_user(), "env", python, "-c", "import tomllib"]
        if subprocess.run(trial, capture_output=True).returncode == 0:
            return python
    pytest.fail("The image's user can run no Python of 3.11 or later.")


class Image:
    def __init__(self, root):
        self.root, self.env = root, {"PATH": os.defpath}
        text = re.sub(r"(?<=[ =])/(src|opt|data)\b", rf"{root}/\1", DOCKERFILE)
        if not AS_ROOT:
            text = text.replace("-o 10001 -g 10001", "")
        (root / "python").symlink_to(usable_python())
        path = os.pathsep.join([str(root), str(Path(sys.executable).parent), os.defpath])
        building = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {
            "PATH": path
        }
        for instruction, rest in instructions(text):
            if instruction == "WORKDIR":
                (folder := Path(rest)).mkdir()
            elif instruction == "COPY" and not rest.startswith("--from"):
                *sources, target = rest.split()
                if target.endswith("/"):
                    (folder / target).mkdir(exist_ok=True)
                run("cp", "-R", *sources, folder / target, cwd=ROOT)
            elif instruction == "RUN":
                run("sh", "-c", rest, cwd=folder, env=building, umask=0o022)
            elif instruction == "ENV":
                self.env |= dict(pair.split("=") for pair in rest.replace("$PATH", os.defpath).split())
        shutil.rmtree(folder)  # The last stage has no source.
        self.start = [*as_the_images_user(), *json.loads(LAST["ENTRYPOINT"]), *json.loads(LAST["CMD"])]


class Container(Service):
    """Listens on loopback, but with a public name, so that it is guarded as it would be anywhere."""

    def __init__(self, image, **settings):
        super().__init__(
            image.root / "log", source=None, host="127.0.0.1", allowed_hosts="hexmarch.test", **settings
        )
        given = {name: value for name, value in self.env.items() if name.startswith("HEXMARCH_")}
        self.image, self.env = image, image.env | given | {"HEXMARCH_PORT": str(self.port)}

    def command(self):
        return self.image.start

    def is_healthy(self):
        check = [*as_the_images_user(), "sh", "-c", LAST["HEALTHCHECK"].partition("CMD ")[2]]
        return subprocess.run(check, env=self.env, cwd=self.folder, capture_output=True).returncode == 0


@pytest.fixture(scope="module")
def image():
    with TemporaryDirectory() as folder:  # Only its owner can enter pytest's own.
        Path(folder).chmod(0o755)
        yield Image(Path(folder))


def test_the_build_is_sent_what_it_copies_and_nothing_else():
    copies = [rest for name, rest in instructions(DOCKERFILE) if name == "COPY" and "--from" not in rest]
    patterns = (ROOT / ".dockerignore").read_text().split()
    assert patterns[0] == "*"
    assert {pattern[1:] for pattern in patterns if pattern[0] == "!"} == {
        source for rest in copies for source in rest.split()[:-1]
    }


def test_the_image_will_not_start_without_an_api_key(image):
    ended = subprocess.run(
        image.start, env=image.env, cwd=image.root, capture_output=True, text=True, timeout=60
    )
    assert ended.returncode != 0
    assert "HEXMARCH_API_KEY" in ended.stderr


def test_the_image_serves_without_root_and_keeps_games_over_a_restart(image):
    container = Container(image, api_key=API_KEY, workers=2)
    with container, RestClient(container.url, **{"X-API-Key": API_KEY}) as client:
        assert container.is_healthy()
        with RestClient(container.url) as stranger:
            assert refusal(stranger.new_game).status == 401
        imported = client.call("importMap", {"text": "0101 grass\n0102 grass\n"})
        gm = client.new_game(map=imported["map"], skip=BY_HAND)
        gm.travel(path=hexes((1, 2)))
        assert [client.http.get(page).status_code for page in ("/", "/docs")] == [200, 200]

        container.stop()
        assert container.process.returncode == 0
        assert not container.is_healthy()
        container.start()
        assert gm.session()["position"] == {"col": 1, "row": 2}
    assert (image.root / "data/hexmarch.sqlite3").stat().st_uid != 0
