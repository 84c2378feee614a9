"""A campaign as a worker holds it: the rules' own state, and what is kept about each party's session."""

from collections.abc import Mapping
from typing import Any, Self

import msgspec

from hexmarch.engine.campaign import FIRST_PARTY
from hexmarch.engine.system import AnyCampaign
from hexmarch.models import FrozenModel
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.seating import Seating
from hexmarch.store.base import Snapshot

FORMAT = 2
"""The version of everything that a campaign stores or exports. A change that old data cannot meet needs a new one."""


class Head(FrozenModel):
    """What the whole campaign has, and undo leaves alone."""

    format: int = FORMAT
    ruleset: str
    seed: str
    map: str
    """The name of the blob that holds the map which the campaign began with."""
    gm_token_hash: str


class PartyTokens(FrozenModel):
    """The hashes of the tokens that open one party's session, beside the GM's."""

    player: str
    salt: str = ""
    """What the token was made from, if it came with a new party. See `party_tokens`."""


class History(FrozenModel):
    """Where a party's session stands in its journal and its undo frames."""

    version: int
    done: int = 0
    """The number of the last action still in force, counting only those that can be undone."""
    undoable: int = 0
    redoable: int = 0
    revision: bytes = b""
    """In a campaign of several parties, the campaign's revision that brought this version."""


class Record(msgspec.Struct, frozen=True, eq=False):
    id: str
    snapshot: Snapshot
    head: Head
    campaign: AnyCampaign
    histories: Mapping[int, History]
    tokens: Mapping[int, PartyTokens]
    unsaved: Mapping[str, bytes] = {}
    """Parts that a migration has rewritten in `snapshot`. They reach the store with the next change."""
    seating: Seating = Seating()

    def replace(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)

    @property
    def changes_made(self) -> int:
        """Rises with every change to the campaign, whichever party made it."""
        return sum([history.version for history in self.histories.values()])


def session_id_of(campaign_id: str, party_number: int) -> str:
    return campaign_id if party_number == FIRST_PARTY else f"{campaign_id}-{party_number}"


def parse_session_id(session_id: str) -> tuple[str, int]:
    """The campaign's id and the party's number."""
    campaign_id, _, number = session_id.partition("-")
    party_number = int(number) if number.isdecimal() and len(number) < 10 else FIRST_PARTY
    if session_id_of(campaign_id, party_number) != session_id:
        raise no_such_session()
    return campaign_id, party_number


def party_prefix(party_number: int) -> str:
    """Begins the name of everything stored for one party. The first has none, so format 1's journal stays in place."""
    return "" if party_number == FIRST_PARTY else f"{party_number}/"


def no_such_session() -> Refusal:
    return Refusal(Code.NOT_FOUND, "There is no session with this id.")


def require_readable(found: object, what: str, field: str | None = None) -> None:
    if type(found) is not int or not 1 <= found <= FORMAT:
        message = f"{what} is in format {found}, and this release of Hexmarch reads formats 1 to {FORMAT}."
        raise Refusal(Code.UNSUPPORTED_FORMAT, message, field)
