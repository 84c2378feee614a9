"""Where tokens and seeds come from: the system's randomness, or a sequence that can be worked out again."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class KeyedSequence:
    """As unguessable as its secret, and the same whenever the secret is."""

    def __init__(self, secret: bytes) -> None:
        self._secret, self.drawn = secret, 0

    def at(self, index: int) -> str:
        return urlsafe_b64encode(hmac.digest(self._secret, b"%d" % index, "sha256")).rstrip(b"=").decode()

    def draw(self) -> str:
        self.drawn += 1
        return self.at(self.drawn - 1)


_sequence: ContextVar[KeyedSequence | None] = ContextVar("sequence", default=None)


def random_text() -> str:
    """256 bits, as 43 characters that are safe in a URL."""
    sequence = _sequence.get()
    return sequence.draw() if sequence else secrets.token_urlsafe(32)


@contextmanager
def drawing_from(sequence: KeyedSequence) -> Iterator[None]:
    before = _sequence.set(sequence)
    try:
        yield
    finally:
        _sequence.reset(before)
