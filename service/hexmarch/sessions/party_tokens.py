"""A new party's token, made so that a request whose reply was lost can be given it again, though it is never stored.

It is a keyed hash of a random salt. The key is the GM's token, which only the request has, and the salt never
leaves the store. So neither the store nor a GM's token that has leaked is enough to work it out.
"""

import hmac
from base64 import urlsafe_b64encode

from hexmarch.engine.party import Role
from hexmarch.models import Request
from hexmarch.sessions.access import Access
from hexmarch.sessions.receipts import Retry
from hexmarch.sessions.record import PartyTokens, parse_session_id
from hexmarch.sessions.tokens import new_token, token_hash
from hexmarch.sessions.views import Result, Session
from hexmarch.store.base import Store


class NewParty(Result):
    """A new party, and the token for its players. The GM's token opens its session too."""

    new_session: Session
    """The new party's session."""
    player_token: str | None
    """Store it now. Null only in a repeated reply, if that token or the GM's has been replaced meanwhile."""


def _derived(gm_token: str, salt: str) -> str:
    digest = hmac.digest(gm_token.encode(), salt.encode(), "sha256")
    return f"hx_player_{urlsafe_b64encode(digest).decode().rstrip('=')}"


def new_party_token(gm_token: str) -> tuple[str, PartyTokens]:
    salt = token_hash(new_token(Role.PLAYER))
    token = _derived(gm_token, salt)
    return token, PartyTokens(player=token_hash(token), salt=salt)


class NewPartyRetry(Retry[NewParty]):
    def __init__(self, key: str, operation: str, request: Request, gm_token: str) -> None:
        super().__init__(key, operation, request, NewParty)
        self._gm_token = gm_token

    def receipt(self, revision: bytes, reply: NewParty) -> bytes:
        return super().receipt(revision, reply.replace(player_token=None))

    async def replay(self, receipt: bytes, store: Store, access: Access) -> NewParty:
        reply, record = await super().replay(receipt, store, access), access.record
        _, number = parse_session_id(reply.new_session.id)
        if number in record.campaign.parties:
            reply.new_session.attach(Access(record, number, access.role))
        token = _derived(self._gm_token, (stored := record.tokens[number]).salt)
        return reply.replace(player_token=token if token_hash(token) == stored.player else None)
