"""Which host names the service answers to, and which web pages may call it."""

import re
from collections.abc import Iterable
from functools import lru_cache

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from hexmarch.settings import PREFIX, Settings, address_in, is_loopback

_AUTHORITY = r"([a-z0-9_.-]{1,253}|\[[0-9a-f:.]{2,45}\])(?::\d{1,5})?"
_HOST = re.compile(_AUTHORITY)
_ORIGIN = re.compile(rf"[a-z][a-z0-9+.-]{{0,30}}://{_AUTHORITY}")
_FOREIGN_HOST = f"This service does not answer to that host name. Add it to {PREFIX}ALLOWED_HOSTS."
FOREIGN_ORIGIN = f"Pages from that origin may not call this service. Add it to {PREFIX}ALLOWED_ORIGINS."
_EXPOSED = (
    "ETag",
    "Location",
    "Retry-After",
    "WWW-Authenticate",
    "Allow",
    "Content-Disposition",
    "X-Request-ID",
)


def _any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(re.escape(pattern).replace(r"\*", ".+") for pattern in patterns))


class Origins:
    def __init__(self, settings: Settings) -> None:
        self._exposed = settings.exposed
        self._own_names = {settings.host.lower(), *settings.allowed_hosts}
        self._hosts = _any_of(self._own_names)
        self._origins = _any_of(settings.allowed_origins)
        self._cached_fault = lru_cache(256)(self._fault)

    def fault(self, host: bytes, origin: bytes | None) -> str | None:
        """Why a request with these headers is refused, if it is."""
        return self._cached_fault(host[:300], origin and origin[:300])

    def _fault(self, host: bytes, origin: bytes | None) -> str | None:
        found = _HOST.fullmatch(host.decode("latin-1").lower())
        if not (found and self._answers_to(found[1])):
            return _FOREIGN_HOST
        if origin is None:
            return None
        # `null`, which any page can send from a sandboxed frame, has no host and fails here.
        page = _ORIGIN.fullmatch(origin.decode("latin-1").lower())
        # A proxy changes the scheme and the port, so the service knows its own pages by name alone.
        if page and (
            is_loopback(page[1])
            or page[1] in (found[1], *self._own_names)
            or self._origins.fullmatch(page[0])
        ):
            return None
        return FOREIGN_ORIGIN

    def _answers_to(self, name: str) -> bool:
        # A bare address cannot be rebound by DNS, and it is how probes and load balancers call.
        return bool(is_loopback(name) or self._hosts.fullmatch(name) or (self._exposed and address_in(name)))


def with_cors(app: ASGIApp) -> ASGIApp:
    """For requests whose origin `Origins` has allowed.

    Starlette cannot make that decision: it does not see the host name that was called, and it would still run
    a foreign page's simple request or open its WebSocket.
    """
    return CORSMiddleware(
        app,
        allow_origin_regex=".+",
        allow_methods=("GET", "HEAD", "POST", "DELETE"),
        # Clients add headers of their own, and none carries authority by itself.
        allow_headers=("*",),
        allow_private_network=True,
        expose_headers=_EXPOSED,
        max_age=7_200,
    )
