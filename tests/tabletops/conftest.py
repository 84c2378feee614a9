from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright

from browser.conftest import new_tab, tab  # noqa: F401
from support.processes import program


@pytest.fixture(scope="module")
def browser():
    """Playwright turns off the storage that a browser gives a frame inside another site. This list replaces its own."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program("chromium"), args=["--disable-features=Translate"]
        )


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def host(tmp_path):
    """The address of a tabletop's own site, which serves `tmp_path` with the stand-ins in it."""
    for path in Path(__file__).parent.glob("*_host.*"):
        (tmp_path / path.name).write_bytes(path.read_bytes())
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=tmp_path)) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
