import pytest
from playwright.sync_api import expect, sync_playwright

from browser.tab import PATIENCE_MS, Tab
from support.processes import program

expect.set_options(timeout=PATIENCE_MS)


# Playwright keeps an event loop running in this thread, so it must not outlive these tests.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture
def new_tab(browser, service):
    """Opens a tab in a browser profile of its own, or in that of the tab `beside`."""
    tabs = []

    def new(beside=None, url=service.url, **options):
        options = {"viewport": {"width": 1440, "height": 900}, "reduced_motion": "reduce", **options}
        context = beside.page.context if beside else browser.new_context(**options)
        tabs.append(Tab(context.new_page(), url))
        return tabs[-1]

    yield new
    faults = [fault for tab in tabs for fault in tab.faults]
    for tab in tabs:
        tab.page.context.close()
    assert not faults


@pytest.fixture
def tab(new_tab):
    return new_tab()
