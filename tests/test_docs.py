"""The examples in today's manual and in the released one run, and links lead somewhere."""

import re

import pytest

from support.manual import RELEASED, SOURCES, examples, pages, run_script
from support.processes import ROOT, Service

PAGES = pages(ROOT)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES[1:] + pages(RELEASED)[1:] if examples(page)],
    ids=lambda page: f"released-{page.name}" if page.is_relative_to(RELEASED) else page.name,
)
def test_the_examples_of_a_page_run(page, service, tmp_path):
    run_script(examples(page), service, tmp_path)


@pytest.mark.parametrize("source", SOURCES)
def test_the_first_journey_crosses_the_map_and_outlasts_a_restart(source, tmp_path):
    with Service(tmp_path) as service:
        told = run_script(
            examples(SOURCES[source] / "README.md") + "declare -p url gm > game.sh", service, tmp_path
        )
    with service:
        log = run_script('. ./game.sh; curl -s $url/travel-log -H "$gm"', service, tmp_path)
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
