"""Seats: a token for each player or spectator. Undo leaves them alone."""

from typing import Annotated

from pydantic import Field

from hexmarch.engine.actions import Change
from hexmarch.engine.gm import overrides
from hexmarch.engine.members import LARGEST_PARTY
from hexmarch.engine.party import Role
from hexmarch.engine.presentation import Ask, Offer, Placement
from hexmarch.engine.seats import Seat
from hexmarch.engine.turn import Turn
from hexmarch.engine.wording import listed
from hexmarch.models import Choices, FrozenModel, Id, Name, Request, name_of
from hexmarch.refusals import Code, Refusal, refuse_repeats, require_known, unknown
from hexmarch.sessions.access import Access
from hexmarch.sessions.changes import change
from hexmarch.sessions.drafts import Draft, no_write, version_outside_undo
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.sessions.operations.lifecycle import OwnToken, require_unused
from hexmarch.sessions.parts import SEATS
from hexmarch.sessions.record import session_id_of
from hexmarch.sessions.seating import ID_PREFIX, MOST_SEATS, Seating, StoredSeat
from hexmarch.sessions.tokens import new_token, token_hash
from hexmarch.sessions.views import Result, session_view
from hexmarch.store.base import Store

_Played = Annotated[tuple[Annotated[Id, Choices("roster")], ...], Field(max_length=LARGEST_PARTY)]


class SeatResult(Result):
    """A seat that was changed or revoked."""

    seat: Seat
    """The seat."""


class SeatToken(SeatResult):
    """A seat, and its new token. Only the token's hash is kept, so store it now."""

    token: str
    """The token."""


class AddSeat(Change):
    """Give one player a token of their own. It opens the session of any party that has one of their members."""

    offer = Offer(
        "Add a seat",
        hint="Tick the characters that they play. With none, they only watch.",
        placement=Placement.CONTEXT,
    )
    example = {"name": "Kim", "members": ["ana"]}

    name: Annotated[Name, Ask("Player's name")]
    """What the journal calls them."""
    members: Annotated[_Played, Ask("Plays")] = ()
    """The members that they roll for. With none they are a spectator of this party, and can only read."""
    token: OwnToken | None = None
    """A random token of your own making, so that a lost reply does not lose it. One is made if left out."""


async def _add(_: Store, access: Access, request: AddSeat) -> Draft[SeatToken]:
    seating = access.record.seating
    if len(seating.seats) >= MOST_SEATS:
        raise Refusal(Code.INVALID_CHOICE, f"A campaign has at most {MOST_SEATS} seats: revoke one first.")
    _check_members(access, request.members)
    token, number = _unused_token(access, request.token), seating.made + 1
    seat = Seat(id=f"{ID_PREFIX}{number}", name=request.name, members=request.members)
    stored = StoredSeat(seat=seat, made_in=access.party_number, token_hash=token_hash(token))
    seating = Seating(made=number, seats=(*seating.seats, stored))
    return _with_token(_draft(access, request, seating, seat, f"seats {_described(access, seat)}"), token)


class _SeatChange(Change):
    example = {"seat": "seat-1"}

    seat: Annotated[Id, Choices("seat")]
    """The seat's id."""


class ChangeSeat(_SeatChange):
    """Rename a seat, or change whom it rolls for. Its token stays the same."""

    offer = Offer("Change", title="Change the seat", confirm="Save", placement=Placement.CONTEXT)
    example = {"seat": "seat-1", "members": ["ana", "bo"]}

    name: Name | None = None
    """The new name. Entries already in the journal keep the old one."""
    members: Annotated[_Played | None, Ask("Plays")] = None
    """The new members. An empty list makes it a spectator of this party."""


async def _change(_: Store, access: Access, request: ChangeSeat) -> Draft[SeatResult]:
    before = _find(access, request.seat)
    if request.name is None and request.members is None:
        raise overrides.nothing_given("name", "members")
    after = before.replace(seat=before.seat.replace(name=request.name or before.seat.name))
    if request.members is not None and set(request.members) != set(before.seat.members):
        _check_members(access, request.members)
        after = after.replace(seat=after.seat.replace(members=request.members), made_in=access.party_number)
    if after == before:
        return Draft(no_write(access), SeatResult(session=session_view(access), rulings=(), seat=before.seat))
    told = f"changes {before.seat.name}'s seat to {_described(access, after.seat)}"
    return _draft(access, request, _replaced(access, before, after), after.seat, told)


class ReplaceSeatToken(_SeatChange):
    """Give a seat a new token. The old one stops working at once, and its live connections end."""

    offer = Offer(
        "New link",
        title="Make a new link?",
        confirm="Make a new link",
        hint="Their old link stops working at once.",
        placement=Placement.CONTEXT,
    )

    token: OwnToken | None = None
    """A random token of your own making. One is made if left out."""


async def _replace_token(_: Store, access: Access, request: ReplaceSeatToken) -> Draft[SeatToken]:
    before, token = _find(access, request.seat), _unused_token(access, request.token)
    seating = _replaced(access, before, before.replace(token_hash=token_hash(token)))
    told = f"makes a new link for {before.seat.name}"
    return _with_token(_draft(access, request, seating, before.seat, told), token)


class RevokeSeat(_SeatChange):
    """Take a seat away. Its token stops working at once, and its live connections end. Rolls that it gave stand."""

    offer = Offer(
        "Take away",
        title="Take this seat away?",
        confirm="Take away",
        hint="Their link stops working at once.",
        placement=Placement.CONTEXT,
    )


async def _revoke(_: Store, access: Access, request: RevokeSeat) -> Draft[SeatResult]:
    gone = _find(access, request.seat)
    return _draft(
        access, request, _replaced(access, gone, None), gone.seat, f"revokes {gone.seat.name}'s seat"
    )


class Seats(Request):
    """The campaign's seats, oldest first. A seat's own token gets only that seat, and the shared token none."""


class ListedSeat(Seat):
    """A seat, and where it can be used."""

    sessions: tuple[Id, ...]
    """The ids of the sessions that it opens now."""


class SeatList(FrozenModel):
    """Who has a token of their own."""

    seats: tuple[ListedSeat, ...]
    """The seats."""


async def _list(call: Call, _: Seats) -> SeatList:
    access = await call.open()
    record = access.record
    return SeatList(
        seats=tuple(
            ListedSeat(
                **each.seat.as_dict(),
                sessions=tuple(session_id_of(record.id, number) for number in each.parties(record.campaign)),
            )
            for each in record.seating.seats
            if access.role is Role.GM or each.seat == access.seat
        )
    )


def _find(access: Access, seat_id: str) -> StoredSeat:
    by_id = {each.seat.id: each for each in access.record.seating.seats}
    require_known(seat_id, by_id, "seat", "seat")
    return by_id[seat_id]


def _replaced(access: Access, before: StoredSeat, after: StoredSeat | None) -> Seating:
    seating = access.record.seating
    return seating.replace(
        seats=tuple(filter(None, (after if each is before else each for each in seating.seats)))
    )


def _member_names(access: Access) -> dict[str, str]:
    return {member.id: member.name for member, _ in access.record.campaign.roster()}


def _check_members(access: Access, members: _Played) -> None:
    known = _member_names(access)
    for index, member in enumerate(members):
        if member not in known:
            raise unknown(member, known, "member", f"members.{index}", Code.UNKNOWN_MEMBER)
    refuse_repeats(members, "members")


def _described(access: Access, seat: Seat) -> str:
    names = _member_names(access)
    played = [names.get(member, member) for member in seat.members]
    return f"{seat.name}, who {f'plays {listed(played)}' if played else 'watches'}"


def _unused_token(access: Access, own: str | None) -> str:
    token = own or new_token(Role.PLAYER)
    require_unused(access.record, token)
    return token


def _draft(access: Access, request: Change, seating: Seating, seat: Seat, told: str) -> Draft[SeatResult]:
    turn = Turn(access.game)
    overrides.record(turn, told, secret=True)
    write = version_outside_undo(
        access, name_of(type(request)), turn, {SEATS: seating.to_json()}, seating=seating
    )
    return Draft(
        write,
        SeatResult(session=session_view(access.to(write.record)), rulings=tuple(turn.rulings), seat=seat),
    )


def _with_token(draft: Draft[SeatResult], token: str) -> Draft[SeatToken]:
    return Draft(draft.write, SeatToken(**draft.reply.as_dict(), token=token))


# A receipt would store the token, so those that give one take no idempotency key.
OPERATIONS = (
    Operation(Kind.READ, Seats, SeatList, _list),
    change(AddSeat, SeatToken, _add, takes_key=False),
    change(ChangeSeat, SeatResult, _change),
    change(ReplaceSeatToken, SeatToken, _replace_token, takes_key=False),
    change(RevokeSeat, SeatResult, _revoke),
)
