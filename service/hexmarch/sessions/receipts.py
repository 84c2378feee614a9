"""Idempotency keys: a request that is sent again gets its first reply, and is not carried out twice."""

import zlib
from hashlib import sha256
from typing import Generic, TypeVar

from hexmarch.engine.state import Role
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.record import Access
from hexmarch.sessions.views import Result
from hexmarch.shapes import Shape

T = TypeVar("T", bound=Result)

LONGEST_KEY = 255


class Retry(Generic[T]):
    """A receipt is the request's fingerprint, then the compressed reply, then the commit's stamp."""

    def __init__(self, key: str, operation: str, request: Shape, reply_shape: type[T]) -> None:
        if len(key) > 2 and key[0] == key[-1] == '"':
            key = key[1:-1]
        if not 1 <= len(key) <= LONGEST_KEY:
            message = f"An idempotency key has 1 to {LONGEST_KEY} characters, not {len(key)}."
            raise Refusal(Code.INVALID_INPUT, message, "idempotencyKey")
        self._key = key
        self._fingerprint = sha256(operation.encode() + request.to_json()).digest()
        self._reply_shape = reply_shape

    def name(self, role: Role) -> str:
        return f"{role}:{self._key}"

    def receipt(self, stamp: bytes, reply: T) -> bytes:
        return self._fingerprint + zlib.compress(reply.to_json(), level=1) + stamp

    def replay(self, receipt: bytes, access: Access) -> T:
        if not receipt.startswith(self._fingerprint):
            message = "This idempotency key was used for a different request. Give each request its own."
            raise Refusal(Code.IDEMPOTENCY_KEY_REUSED, message, "idempotencyKey")
        stored = zlib.decompressobj().decompress(receipt.removeprefix(self._fingerprint))
        reply = self._reply_shape.model_validate_json(stored)
        reply.session.access = access
        return reply
