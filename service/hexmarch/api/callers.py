"""What a caller may ask for: the API key, and the rate limits that all workers share."""

from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network
from secrets import compare_digest

from starlette.requests import HTTPConnection
from starlette.types import Scope

from hexmarch.api.http import RATE_WINDOW_SECONDS, bearer_token, client_of, request_headers
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.settings import Settings, address_in


class Policy:
    """The settings that each request consults, worked out once."""

    def __init__(self, settings: Settings) -> None:
        self.key = settings.api_key.get_secret_value().encode() if settings.api_key else None
        self.largest_upload = settings.max_upload_mb * 1_000_000
        self.costly_calls = settings.costly_calls_per_minute if settings.exposed else 0
        self.bad_tokens = settings.bad_tokens_per_minute if settings.exposed else 0


@dataclass(slots=True)
class Caller:
    """One request or socket. Its operation and its refusal code are noted in its scope, for the log."""

    scope: Scope
    policy: Policy
    call: Call
    key: str | None

    @classmethod
    def of(cls, connection: HTTPConnection) -> "Caller":
        scope = connection.scope
        state, headers = scope["state"], request_headers(scope)
        token = bearer_token(headers.get(b"authorization", b"").decode("latin-1"))
        key = headers.get(b"x-api-key", b"").decode("latin-1")
        return cls(scope, state["policy"], Call(state["campaigns"], state["feeds"], token), key)

    @property
    def has_key(self) -> bool:
        return self.policy.key is None or compare_digest((self.key or "").encode(), self.policy.key)

    def require_key(self, what: str) -> None:
        if not self.has_key:
            how = "Send it as the `X-API-Key` header, or as `apiKey` in a socket's `connection_init`."
            raise Refusal(Code.UNAUTHENTICATED, f"{what} needs this service's API key. {how}")

    async def admit(self, operation: Operation, call: Call) -> None:
        self.scope.setdefault("operation", operation.name)
        if operation.kind is Kind.MAKE:
            self.require_key(f"`{operation.name}`")
        if (most := self.policy.costly_calls) and operation.costly:
            # The token is checked first, so that a stranger cannot use up a game's allowance.
            access = await call.open() if operation.in_session else None
            counter = f"costly:{access.record.id}:{access.role}" if access else "costly"
            if await self._count(counter) > most:
                raise _too_many(most, "costly calls")

    async def record_refusal(self, refusal: Refusal) -> Refusal:
        """Notes it for the log, and counts a wrong token or key. Returns the refusal to send.

        Past the limit on wrong tokens that is RATE_LIMITED. A valid token is thereby never held back.
        """
        most = self.policy.bad_tokens
        if most and refusal.code is Code.UNAUTHENTICATED and (self.call.token or self.key):
            with suppress(Refusal):
                if await self._count("bad-tokens") > most:
                    refusal = _too_many(most, "wrong tokens or keys")
        self.scope.setdefault("code", refusal.code)
        return refusal

    async def _count(self, what: str) -> int:
        client = address_in(client_of(self.scope))
        # One IPv6 customer holds a whole /64.
        who = (
            (client.ipv4_mapped or IPv6Network((int(client), 64), False))
            if isinstance(client, IPv6Address)
            else client
        )
        return await self.call.store.count(f"{what}:{who}", RATE_WINDOW_SECONDS)


def _too_many(most: int, things: str) -> Refusal:
    return Refusal(Code.RATE_LIMITED, f"One client may send {most} {things} a minute. Try again in a minute.")
