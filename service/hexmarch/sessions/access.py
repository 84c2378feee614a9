"""Who is asking, and which party's session they may open."""

from enum import Enum, auto
from secrets import compare_digest

from hexmarch.engine.campaign import Game
from hexmarch.engine.party import Role
from hexmarch.engine.seats import Seat
from hexmarch.engine.system import AnyGame
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.record import History, Record, no_such_session, session_id_of
from hexmarch.sessions.seating import StoredSeat
from hexmarch.sessions.tokens import token_hash


class Access:
    """One party's session in one record of its campaign, opened in a role."""

    __slots__ = ("game", "party_number", "record", "role", "seat")

    def __init__(self, record: Record, party_number: int, role: Role, seat: Seat | None = None) -> None:
        self.record, self.party_number, self.role, self.seat = record, party_number, role, seat
        self.game: AnyGame = Game(record.campaign, party_number)

    def to(self, later: Record) -> "Access":
        return Access(later, self.party_number, self.role, self.seat)

    @property
    def session_id(self) -> str:
        return session_id_of(self.record.id, self.party_number)

    @property
    def history(self) -> History:
        return self.record.histories[self.party_number]

    @property
    def viewer(self) -> str:
        """Those who have the same one get the same replies."""
        return f"seat:{self.seat.id}" if self.seat else self.role

    @property
    def is_spectator(self) -> bool:
        return self.seat is not None and not self.seat.members

    def refuse_spectator(self, what: str) -> None:
        if self.is_spectator:
            raise Refusal(Code.FORBIDDEN, f"A spectator can only read, and so may not use `{what}`.")

    def party_named(self, session_id: str, field: str) -> int:
        """The number of a party of this campaign, present or former."""
        for number in self.record.histories:
            if session_id_of(self.record.id, number) == session_id:
                return number
        message = "This campaign has no party with that id: `campaign` lists them."
        raise Refusal(Code.INVALID_PARTY, message, field)

    def require_gm(self, what: str) -> None:
        if self.role is not Role.GM:
            raise Refusal(Code.FORBIDDEN, f"Only the GM's token may use `{what}`.")


class Local(Enum):
    """A caller that no request can claim to be."""

    OPERATOR = auto()
    """Whoever runs `hexmarch games`. They can open the store itself, so they need no token."""


Credential = str | Local


def _seated(record: Record, party_number: int, stored: StoredSeat) -> Access:
    if party_number in (own := stored.parties(record.campaign)):
        return Access(record, party_number, Role.PLAYER, stored.seat)
    sessions = [session_id_of(record.id, number) for number in own]
    message = f"This seat is not with this party. It opens {', '.join(sessions) or 'no session for now'}."
    raise Refusal(Code.FORBIDDEN, message).pointing_to(next(iter(sessions), None))


def _opened(record: Record, party_number: int, role: Role) -> Access:
    """The session of a party that has ended tells those who could open it what became of it."""
    campaign = record.campaign
    if party_number in campaign.parties:
        return Access(record, party_number, role)
    onward = campaign.former[party_number].merged_into or (min(campaign.parties) if role is Role.GM else None)
    onward_id = session_id_of(record.id, onward) if onward else None
    where = f" Play goes on in the session {onward_id}." if onward_id else ""
    raise Refusal(Code.NOT_FOUND, campaign.how_it_ended(party_number) + where).pointing_to(onward_id)


def authorise(record: Record, party_number: int, token: Credential) -> Access:
    if party_number not in record.histories:
        raise no_such_session()
    if token is Local.OPERATOR or compare_digest(given := token_hash(token), record.head.gm_token_hash):
        return _opened(record, party_number, Role.GM)
    if compare_digest(given, record.tokens[party_number].player):
        return _opened(record, party_number, Role.PLAYER)
    for stored in record.seating.seats:
        if compare_digest(given, stored.token_hash):
            return _seated(record, party_number, stored)
    raise Refusal(Code.UNAUTHENTICATED, "This token does not open this session. It may have been replaced.")
