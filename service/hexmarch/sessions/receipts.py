"""Idempotency keys: a request that is sent again gets its first reply, and is not carried out twice."""

import zlib
from hashlib import sha256
from typing import Generic, TypeVar

import orjson

from hexmarch.models import Request, from_json, given_values, to_json
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.access import Access
from hexmarch.sessions.compression import compressed, decompressed
from hexmarch.sessions.journal import read_entry
from hexmarch.sessions.record import party_prefix
from hexmarch.sessions.views import Result
from hexmarch.store.base import Store

T = TypeVar("T", bound=Result)

LONGEST_KEY = 255
_FORMAT = b"format2:"
_FINGERPRINT_BYTES = 32


def checked_key(key: str) -> str:
    if len(key) > 2 and key[0] == key[-1] == '"':
        key = key[1:-1]
    if not 1 <= len(key) <= LONGEST_KEY:
        message = f"An idempotency key has 1 to {LONGEST_KEY} characters, not {len(key)}."
        raise Refusal(Code.INVALID_INPUT, message, "idempotencyKey")
    return key


class Retry(Generic[T]):
    """A receipt is its format, the request's fingerprint, the compressed reply, and the commit's revision."""

    def __init__(self, key: str, operation: str, request: Request, reply_model: type[T]) -> None:
        self._key, self._operation = checked_key(key), operation
        # Without its defaults, a request is the same to a release that has more fields.
        self._fingerprint = sha256(operation.encode() + to_json(given_values(request))).digest()
        self._reply_model = reply_model

    def name(self, access: Access) -> str:
        return f"{party_prefix(access.party_number)}{access.viewer}:{self._key}"

    def receipt(self, revision: bytes, reply: T) -> bytes:
        return _FORMAT + self._fingerprint + compressed(reply.to_json()) + revision

    async def replay(self, receipt: bytes, store: Store, access: Access) -> T:
        if receipt.startswith(_FORMAT):
            stored = decompressed(receipt[len(_FORMAT) + _FINGERPRINT_BYTES :])
            is_the_same = receipt.startswith(self._fingerprint, len(_FORMAT))
        else:  # The fingerprint of format 1 cannot be worked out any more, but the journal names the operation.
            stored = zlib.decompressobj().decompress(receipt[_FINGERPRINT_BYTES:])
            entry = await read_entry(store, access, orjson.loads(stored)["session"]["version"])
            is_the_same = entry.action == self._operation
        if not is_the_same:
            message = "This idempotency key was used for a different request. Give each request its own."
            raise Refusal(Code.IDEMPOTENCY_KEY_REUSED, message, "idempotencyKey")
        reply = from_json(self._reply_model, stored)
        reply.session.attach(access)
        return reply
