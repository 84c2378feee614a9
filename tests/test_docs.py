"""The examples in the docs run, and their links lead somewhere."""

import os
import re
import subprocess
import sysconfig

import pytest

from support.processes import ROOT, Service, program

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    """The blocks fenced as `sh try`, as one script."""
    return "\n".join(re.findall(r"^```sh try\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL))


def run(script, service, folder):
    for needed in ("curl", "jq"):
        program(needed)
    environment = service.env | {
        "PATH": f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}",
        "no_proxy": "*",
    }
    command = [
        program("bash"),
        "-e",
        "-o",
        "pipefail",
        "-c",
        script.replace("127.0.0.1:8000", f"127.0.0.1:{service.port}"),
    ]
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize("page", [page for page in PAGES[1:] if examples(page)], ids=lambda page: page.name)
def test_the_examples_of_a_page_run(page, service, tmp_path):
    run(examples(page), service, tmp_path)


def test_the_first_journey_crosses_the_map_and_outlasts_a_restart(tmp_path):
    with Service(tmp_path) as service:
        told = run(examples(PAGES[0]) + "declare -p url gm > game.sh", service, tmp_path)
    with service:
        log = run('. ./game.sh; curl -s $url/travel-log -H "$gm"', service, tmp_path)
    for words in (
        "The weather on day 2",
        "Ana navigates",
        "enters 20,6",
        "Bo forages",
        "Glory goes from 0 to 1",
    ):
        assert words in told
        assert words in log


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
