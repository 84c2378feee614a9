"""Lets a request that made a game be sent again, although no token is stored.

A receipt is its format, the request's fingerprint, a salt, and the compressed reply with a gap for each token.
The tokens follow from the salt and the idempotency key together. The store never has the key, and the key is
worthless once the receipt has expired.
"""

import json
import re
import zlib
from hashlib import sha256

from hexmarch.models import Request, given_values
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.identities import SALT_BYTES, Identity
from hexmarch.sessions.randomness import KeyedSequence
from hexmarch.sessions.spool import Spool

RECEIPT_NAME = "creation"
_FORMAT = b"format2:"
_SALT_AT = len(_FORMAT) + sha256().digest_size
_REPLY_AT = _SALT_AT + SALT_BYTES
_GAP = re.compile(rb"\0(\d+)\0")
"""JSON never holds a bare NUL, so no text of a user's can pass for a gap."""


def fingerprint_of(identity: Identity, request: Request) -> bytes | None:
    """None if the request cannot be sent again, and so needs no receipt."""
    if not identity.can_retry:
        return None
    return sha256(json.dumps(given_values(request), default=_digest, sort_keys=True).encode()).digest()


def make_receipt(identity: Identity, used: KeyedSequence, fingerprint: bytes, reply: bytes) -> bytes:
    for index in range(used.drawn):
        reply = reply.replace(used.at(index).encode(), b"\0%d\0" % index)
    return _FORMAT + fingerprint + identity.salt + zlib.compress(reply, level=1)


def first_reply(identity: Identity, earlier: bytes, own: bytes) -> bytes:
    """`own` is the receipt that this attempt would have stored."""
    if earlier[:_SALT_AT] != own[:_SALT_AT]:
        raise key_reused("was used for a different request")
    tokens = identity.sequence(earlier[_SALT_AT:_REPLY_AT])
    return _GAP.sub(lambda gap: tokens.at(int(gap[1])).encode(), zlib.decompress(earlier[_REPLY_AT:]))


def key_reused(how: str) -> Refusal:
    message = f"This idempotency key {how}. Give each new game its own."
    return Refusal(Code.IDEMPOTENCY_KEY_REUSED, message, "idempotencyKey")


def _digest(long_list: Spool[bytes]) -> str:
    digest = sha256()
    for item in long_list:
        digest.update(item)
    return digest.hexdigest()
