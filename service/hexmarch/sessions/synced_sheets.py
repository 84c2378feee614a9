"""What `syncMembers` has changed, kept so that undo and redo can leave it standing.

A frame holds the members as they were before its action, and so before any later sync.
"""

from collections import defaultdict

import msgspec

from hexmarch.engine.campaign import Game
from hexmarch.engine.gm.sheets import ApplySheets, remember_award
from hexmarch.engine.parties.bench import character
from hexmarch.engine.party import Role
from hexmarch.engine.referee import decide_own
from hexmarch.engine.system import AnyCampaign, AnyGame, AnyTurn
from hexmarch.models import JsonObject, decoder_for, to_json
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.access import Access
from hexmarch.sessions.frames import Frame
from hexmarch.sessions.parts import PARTY, bench_part, encode_changes
from hexmarch.sessions.record import Record, party_prefix

_MOST_MEMBERS = 500
"""Of those who have left the party, the ones synced longest ago are forgotten."""


class _Synced(msgspec.Struct, array_like=True):
    changes_made: int
    """The campaign's count, with this sync."""
    value: object


_Log = dict[str, dict[str, _Synced]]
"""By member and field, the last change that a sync made. The field `id` stands for joining."""


def _part_name(party_number: int) -> str:
    return party_prefix(party_number) + "synced"


def _read_log(record: Record, party_number: int) -> _Log:
    log: _Log = decoder_for(_Log).decode(record.snapshot.parts.get(_part_name(party_number)) or b"{}")
    return log


def logged(access: Access, applied: dict[str, JsonObject]) -> dict[str, bytes]:
    """The part to write with a sync."""
    log, changes_made = _read_log(access.record, access.party_number), access.record.changes_made + 1
    for member_id, sheet in applied.items():
        log[member_id] = log.pop(member_id, {}) | {
            name: _Synced(changes_made, each) for name, each in sheet.items()
        }
    return {_part_name(access.party_number): to_json(dict(list(log.items())[-_MOST_MEMBERS:]))}


def apply_sheets(game: AnyGame, sheets: list[JsonObject]) -> tuple[AnyTurn, dict[str, JsonObject]]:
    action = ApplySheets(sheets=tuple(sheets), applied={})
    # A change by the GM would free players from an action that they are held to, and a sync must not.
    return decide_own(game, action, Role.PLAYER), action.applied


def with_synced_sheets(
    access: Access, restored: AnyCampaign, frame: Frame
) -> tuple[AnyCampaign, dict[str, bytes]]:
    """The restored campaign with every sync since the frame applied again, and the parts that this changes."""
    if not (sheets := _synced_since(access.record, frame.changes_made)):
        return restored, {}
    own, campaign = access.party_number, restored
    now = {member.id: member for member, _ in access.record.campaign.roster()}
    then = {member.id: number for member, number in restored.roster()}
    by_party = defaultdict(list)
    for member_id, sheet in sheets.items():
        number = then.get(member_id)
        # Anyone whom the frame does not hold has been left as they are, and may have played on.
        is_restored = (party_prefix(number) + PARTY if number else bench_part(member_id)) in frame.parts
        if is_restored if member_id in then else "id" in sheet and member_id in now:
            by_party[number or own].append(sheet | {"id": member_id})
    for number, own_sheets in by_party.items():
        try:
            turn, _ = apply_sheets(Game(campaign, number), own_sheets)
        except Refusal as refusal:
            message = f"A sheet that was synced since would no longer fit, so sync it again first. {refusal}"
            raise Refusal(Code.OUT_OF_ORDER, message) from None
        for member_id in now.keys() & {sheet["id"] for sheet in own_sheets}:
            remember_award(turn, character(turn, member_id, "id"), now[member_id].before_award)
        campaign = turn.campaign
    campaign, parts, _blobs = encode_changes(restored, campaign)
    return campaign, parts


def _synced_since(record: Record, since: int) -> dict[str, JsonObject]:
    """A character can have been synced through the session of any party, even one that has ended."""
    later = [
        (synced, member_id, name)
        for number in record.histories
        for member_id, fields in _read_log(record, number).items()
        for name, synced in fields.items()
        if synced.changes_made > since
    ]
    sheets: dict[str, JsonObject] = defaultdict(dict)
    for synced, member_id, name in sorted(later, key=lambda each: each[0].changes_made):
        sheets[member_id][name] = synced.value
    return sheets
