"""Faults between a tab and the service."""


class Outage:
    """Fails the tab's API calls until `end`. With `after`, it begins by losing the reply to that call."""

    def __init__(self, tab, after=None):
        self._after, self._down = after, after is None
        tab.page.route("**/v1/**", self._handle)

    def _handle(self, route):
        if self._after and route.request.url.endswith(self._after):
            self._after, self._down = None, True
            assert route.fetch().ok
        if self._down:
            route.abort()
        else:
            route.fallback()

    def end(self):
        self._down = False


class Stall:
    """Holds the tab's calls that match `pattern` on their way to the service."""

    def __init__(self, tab, pattern):
        self._page, self._held, self._holding = tab.page, [], True
        tab.page.route(pattern, lambda route: self._held.append(route) if self._holding else route.fallback())

    def wait(self):
        for _ in range(900):
            if self._held:
                return
            self._page.wait_for_timeout(50)
        raise AssertionError("No such call was made.")

    def release(self):
        self._finish(lambda route: route.fallback())

    def drop(self):
        self._finish(lambda route: route.abort())

    def _finish(self, handle):
        self.wait()
        self._holding = False
        for route in self._held:
            handle(route)
