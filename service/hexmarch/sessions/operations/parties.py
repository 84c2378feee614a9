"""Forming, joining and ending parties, and sharing their maps."""

from typing import Annotated

from anyio import to_thread
from pydantic import Field

from hexmarch.engine.actions import Change
from hexmarch.engine.campaign import MOST_PARTIES, Game
from hexmarch.engine.dice import GivenRollList
from hexmarch.engine.members import LARGEST_PARTY, MemberIds
from hexmarch.engine.parties import forming, map_sharing, merging
from hexmarch.engine.parties.bench import tell
from hexmarch.engine.party import Stores
from hexmarch.engine.presentation import Ask, Offer, Placement
from hexmarch.engine.referee import decide_own
from hexmarch.engine.reporter import Reporter, report_difference
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.transport.actions import HeldIds
from hexmarch.engine.turn import Turn
from hexmarch.maps.models import Hex
from hexmarch.models import Choices, Id, Name, name_of
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.access import Access
from hexmarch.sessions.changes import change, checked_change
from hexmarch.sessions.drafts import Draft, with_new_party
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.sessions.operations.actions import written
from hexmarch.sessions.party_tokens import NewParty, NewPartyRetry, new_party_token
from hexmarch.sessions.record import session_id_of
from hexmarch.sessions.views import ActionResult, Result, session_view
from hexmarch.store.base import Store

_PartyId = Annotated[Id, Choices("party")]
_Benched = Annotated[
    tuple[Annotated[Id, Choices("bench")], ...], Field(min_length=1, max_length=LARGEST_PARTY)
]
_NewName = Annotated[Name | None, Ask("The new party's name")]
_ANOTHER_PARTY = {"party": "5f0c1e7a9b3d2c4e6a8b0d1f-2"}


class SplitParty(Change):
    """Some members leave as a new party, with the same clock, position and map, and a share of the stores."""

    offer = Offer("Split the party", placement=Placement.CONTEXT)
    example = {"members": ["bo"], "name": "The scouts"}

    members: Annotated[MemberIds, Ask("Who leaves")]
    """Who leaves. Someone must stay."""
    name: _NewName = None
    """What the new party is called."""
    person_days: Annotated[Stores | None, Ask("Person-days of supplies", blank="Their share")] = None
    """The supplies that they take. Left out: their share by heads, as far as each side and its assets have room."""
    assets: Annotated[HeldIds, Ask("They take along")] = ()
    """The ids of the hirelings, animals, vehicles and boats that they take."""

    def play(self, turn: AnyTurn) -> AnyTurn:
        return forming.split(turn, self.members, self.name, self.person_days, self.assets)


class AddParty(Change):
    """Characters on the bench set out as a new party, at the dawn of this party's day, with a blank map."""

    offer = Offer(
        "New party from the bench",
        confirm="Form the party",
        hint="They start at this day's dawn, with a blank map.",
        placement=Placement.CONTEXT,
    )
    example = {"members": ["bo"], "name": "The second expedition"}

    members: Annotated[_Benched, Ask("Who sets out")]
    """Who sets out."""
    name: _NewName = None
    """What the new party is called."""
    start: Annotated[Hex | None, Ask("From hex, if not here")] = None
    """Where it begins. Left out: where this party is."""
    person_days: Annotated[Stores | None, Ask("Person-days of supplies", blank="As in a new game")] = None
    """Its supplies. Left out: what a new game would give it."""

    def play(self, turn: AnyTurn) -> AnyTurn:
        start = self.start.cell if self.start else None
        return forming.add(turn, self.members, self.name, start, self.person_days)


async def _formed(gm_token: str, access: Access, request: SplitParty | AddParty) -> Draft[NewParty]:
    turn, name = Turn(access.game), name_of(type(request))
    first = request.play(turn)
    report_difference(access.game, turn)
    Reporter(first, new_game=True).finish(first)
    token, hashed = new_party_token(gm_token)
    write = with_new_party(written(access, name, turn), name, first, hashed)
    reply = NewParty(
        session=session_view(access.to(write.record)),
        rulings=tuple(turn.rulings),
        new_session=session_view(Access(write.record, first.party_number, access.role)),
        player_token=token,
    )
    return Draft(write, reply)


async def _form(call: Call, request: SplitParty | AddParty) -> NewParty:
    token, key = str(call.require_token()), call.idempotency_key
    retry = None if key is None else NewPartyRetry(key, name_of(type(request)), request, token)
    return await checked_change(call, request, lambda access: _formed(token, access, request), retry)


def _other_party(access: Access, party_id: str, field: str) -> int:
    number, campaign = access.party_named(party_id, field), access.record.campaign
    if number == access.party_number:
        raise Refusal(Code.INVALID_PARTY, "That is this very party: name another.", field)
    if number not in campaign.parties:
        raise Refusal(Code.INVALID_PARTY, campaign.how_it_ended(number), field)
    return number


class MergeParty(Change):
    """Another party in the same hex joins this one, with its members, stores, assets and map. Its session ends.

    Whichever is earlier first waits for the other, with every rule running. If an Encounter or a real die stops
    that, the wait so far is that party's own action and nothing is merged: settle it, and send this again.
    """

    offer = Offer(
        "Merge",
        title="Merge the parties",
        hint="They join this party. Whoever is earlier waits for the others.",
        placement=Placement.CONTEXT,
    )
    example = _ANOTHER_PARTY

    party: _PartyId
    """The session id of the party that joins."""
    rolls: GivenRollList = ()
    """Real dice for the wait."""


class MergeResult(ActionResult):
    """Two parties as one, or how far one of them got in waiting for the other."""

    waiting: Id | None
    """Null if they have merged. Otherwise the session id of the party whose wait was stopped."""


def _merged(access: Access, request: MergeParty) -> Draft[MergeResult]:
    campaign, own = access.record.campaign, access.party_number
    pair = own, _other_party(access, request.party, "party")
    merging.require_mergeable(campaign, pair)
    earlier, later = sorted(
        pair, key=lambda each: (campaign.parties[each].day, campaign.parties[each].period)
    )
    day, period = campaign.parties[later].day, campaign.parties[later].period
    wait = merging.WaitUntil(day=day, period=period, rolls=request.rolls)
    waited = decide_own(Game(campaign, earlier), wait, access.role, effects=False)
    stopped = bool(waited.party.pending_event or waited.system.is_behind(waited, day, period))
    if stopped:
        actor, turn = Access(access.record, earlier, access.role), waited
    else:
        actor, turn = access, Turn(Game(waited.campaign, own))
        turn.rulings += waited.rulings
        merging.merge(turn, pair[1])
    report_difference(actor.game, turn)
    write = written(actor, name_of(type(wait if stopped else request)), turn)
    reply = MergeResult(
        session=session_view(access.to(write.record)),
        rulings=tuple(turn.rulings),
        stopped_because=waited.stopped if stopped else None,
        needed_rolls=tuple(waited.needed_rolls),
        unused_rolls=tuple(waited.given.unused.values()),
        waiting=session_id_of(access.record.id, earlier) if stopped else None,
    )
    return Draft(write, reply)


async def _merge(_: Store, access: Access, request: MergeParty) -> Draft[MergeResult]:
    return await to_thread.run_sync(_merged, access, request)  # The wait can be a year long.


class DisbandParty(Change):
    """End another party. Its members go to the bench, and its stores and map are lost. Its assets stay in its hex."""

    offer = Offer(
        "Disband",
        title="Disband this party?",
        hint="Its members go to the bench. Its stores and map are lost.",
        placement=Placement.CONTEXT,
    )
    example = _ANOTHER_PARTY

    party: _PartyId
    """The session id of the party that ends."""

    def play(self, turn: AnyTurn, access: Access) -> None:
        forming.disband(turn, _other_party(access, self.party, "party"))


class ShareMaps(Change):
    """This party and others each learn all that the rest have seen, wherever they are."""

    offer = Offer("Share maps", hint="With no party ticked, all of them share.", placement=Placement.CONTEXT)

    parties: Annotated[tuple[_PartyId, ...], Field(min_length=1, max_length=MOST_PARTIES)] | None = None
    """Their session ids. Left out: every party."""
    always: Annotated[bool, Ask("Go on sharing from now on")] = False
    """True to go on sharing whatever any of them sees, until `stopSharingMaps`."""

    def play(self, turn: AnyTurn, access: Access) -> None:
        before = turn.campaign
        named = [
            access.party_named(each, f"parties.{index}") for index, each in enumerate(self.parties or ())
        ]
        for index, number in enumerate(named):
            if number not in before.parties:
                raise Refusal(Code.INVALID_PARTY, before.how_it_ended(number), f"parties.{index}")
        numbers = {turn.party_number, *(named or before.parties)}
        if len(numbers) == 1:
            raise Refusal(Code.NOTHING_TO_DO, "There is no other party to share with.", "parties")
        share = map_sharing.with_map_group if self.always else map_sharing.with_maps_copied
        after = share(before, numbers)
        if after.seen is not before.seen or after.map_groups != before.map_groups:
            turn.continue_from(after)
            tell(turn, f"The party shares maps with others{', from now on' if self.always else ''}.")


class StopSharingMaps(Change):
    """This party stops always sharing its map. Nobody forgets what they have learned."""

    offer = Offer("Stop sharing maps", placement=Placement.CONTEXT)

    def play(self, turn: AnyTurn, _: Access) -> None:
        if turn.map_group:
            turn.continue_from(map_sharing.without_map_group(turn.campaign, turn.party_number))
            tell(turn, "The party no longer shares its map.")


async def _play(
    _: Store, access: Access, request: DisbandParty | ShareMaps | StopSharingMaps
) -> Draft[Result]:
    turn = Turn(access.game)
    request.play(turn, access)
    report_difference(access.game, turn)
    write = written(access, name_of(type(request)), turn)
    return Draft(write, Result(session=session_view(access.to(write.record)), rulings=tuple(turn.rulings)))


OPERATIONS = (
    *(Operation(Kind.CHANGE, model, NewParty, _form, takes_key=True) for model in (SplitParty, AddParty)),
    change(MergeParty, MergeResult, _merge),
    change(DisbandParty, Result, _play),
    change(ShareMaps, Result, _play),
    change(StopSharingMaps, Result, _play),
)
