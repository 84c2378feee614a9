"""Chooses a new game's id, and the secret from which its tokens and its seed follow."""

import asyncio
import hmac
import re
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from hashlib import sha256

from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.randomness import KeyedSequence
from hexmarch.sessions.receipts import checked_key

KEY_ADVICE = (
    "A retry is given the new game's tokens, so the key is a secret:"
    " use a fresh random UUID, or 32 or more random hexadecimal digits."
)
SALT_BYTES = 32
_RANDOM_HEX = re.compile(r"(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{32,}")
_RANDOM_BASE64 = re.compile(r"(?=(?:[^A-Z]*[A-Z]){4})(?=(?:[^a-z]*[a-z]){4})[A-Za-z0-9+/_-]{32,}")
_FEWEST_DIFFERENT_PAIRS = 18
"""Of neighbouring characters. A padded counter or a repeated word has fewer, and random text all but never."""


@dataclass(frozen=True)
class Identity:
    campaign_id: str
    salt: bytes
    """Stored for a day if the request has an idempotency key, and otherwise not at all."""
    secret: bytes
    """Never stored."""
    can_retry: bool

    def sequence(self, salt: bytes | None = None) -> KeyedSequence:
        """An earlier attempt's salt gives that attempt's tokens."""
        return KeyedSequence(hmac.digest(self.secret, salt or self.salt, "sha256"))


class Identities:
    """An idempotency key decides the id, so that the store itself refuses a second game."""

    @asynccontextmanager
    async def reserve(self, key: str | None) -> AsyncIterator[Identity]:
        secret = secrets.token_bytes(32) if key is None else _unguessable(key)
        yield Identity(_id_from(secret), secrets.token_bytes(SALT_BYTES), secret, key is not None)


class NumberedIdentities(Identities):
    """For a throwaway service: everything follows from how many games were made before, so anyone can guess it."""

    def __init__(self) -> None:
        self._made, self._one_at_a_time = 0, asyncio.Lock()
        self._numbers: dict[bytes | None, int] = {}

    @asynccontextmanager
    async def reserve(self, key: str | None) -> AsyncIterator[Identity]:
        given = None if key is None else _unguessable(key)
        async with self._one_at_a_time:
            number = self._numbers.get(given, self._made + 1)
            secret = b"game %d" % number
            try:
                yield Identity(_id_from(secret), bytes(SALT_BYTES), secret, key is not None)
            except asyncio.CancelledError:
                self._use(number, given)  # Its commit may have gone through.
                raise
            self._use(number, given)

    def _use(self, number: int, key: bytes | None) -> None:
        self._made = max(self._made, number)
        if key:
            self._numbers[key] = number


def _id_from(secret: bytes) -> str:
    return sha256(b"id:" + secret).hexdigest()[:24]


def _unguessable(given: str) -> bytes:
    key = checked_key(given)
    found = _RANDOM_HEX.search(key) or _RANDOM_BASE64.search(key)
    text = found[0].replace("-", "") if found else ""
    if len({text[at : at + 2] for at in range(len(text) - 1)}) < _FEWEST_DIFFERENT_PAIRS:
        raise Refusal(
            Code.INVALID_CHOICE, f"This idempotency key could be guessed. {KEY_ADVICE}", "idempotencyKey"
        )
    return key.encode()
