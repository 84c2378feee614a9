"""Faults between a tab and the service."""


def wait_until(page, condition):
    """Routes are handled only while Playwright itself waits."""
    for _ in range(900):
        if condition():
            return
        page.wait_for_timeout(50)
    raise AssertionError("No such call was made.")


class Outage:
    """Fails the tab's API calls until `end`. With `after`, it begins by losing the reply to that call."""

    def __init__(self, tab, after=None):
        self._page, self._after, self._down = tab.page, after, after is None
        tab.page.route("**/v1/**", self._handle)

    def _handle(self, route):
        if self._after and route.request.url.endswith(self._after):
            self._after, self._down = None, True
            assert route.fetch().ok
            route.abort()
        elif self._down:
            route.abort()
        else:
            route.fallback()

    def outlast_retries(self, path):
        """Runs the page's clock, which must have been installed, until a dozen calls to `path` have failed."""
        for _ in range(12):
            with self._page.expect_event("requestfailed", lambda request: request.url.endswith(path)):
                self._page.clock.run_for(4000)

    def end(self):
        wait_until(self._page, lambda: self._down)
        self._down = False


class Stall:
    """Holds the tab's calls that match `pattern` on their way to the service."""

    def __init__(self, tab, pattern):
        self._page, self._held, self._holding = tab.page, [], True
        tab.page.route(pattern, lambda route: self._held.append(route) if self._holding else route.fallback())

    def wait(self):
        wait_until(self._page, lambda: self._held)

    def release(self):
        self._finish(lambda route: route.fallback())

    def drop(self):
        self._finish(lambda route: route.abort())

    def _finish(self, handle):
        self.wait()
        self._holding = False
        for route in self._held:
            handle(route)
