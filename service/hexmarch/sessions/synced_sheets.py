"""What `syncMembers` has changed, kept so that undo and redo can leave it standing.

A frame holds the members as they were before its action, and so before any later sync.
"""

from collections import defaultdict

import msgspec

from hexmarch.engine.campaign import Game
from hexmarch.engine.gm.sheets import ApplySheets
from hexmarch.engine.party import Role
from hexmarch.engine.referee import decide_own
from hexmarch.engine.system import AnyCampaign, AnyGame, AnyTurn
from hexmarch.models import JsonObject, decoder_for, to_json
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.access import Access
from hexmarch.sessions.parts import encode_changes
from hexmarch.sessions.record import party_prefix

_MOST_MEMBERS = 500
"""Of those who have left the party, the ones synced longest ago are forgotten."""


class _Synced(msgspec.Struct, array_like=True):
    version: int
    value: object


_Log = dict[str, dict[str, _Synced]]
"""By member and field, the last change that a sync made. The field `id` stands for joining."""


def _part_name(access: Access) -> str:
    return party_prefix(access.party_number) + "synced"


def _read_log(access: Access) -> _Log:
    log: _Log = decoder_for(_Log).decode(access.record.snapshot.parts.get(_part_name(access)) or b"{}")
    return log


def logged(access: Access, version: int, applied: dict[str, JsonObject]) -> dict[str, bytes]:
    """The part to write with a sync that makes this version."""
    log = _read_log(access)
    for member_id, sheet in applied.items():
        log[member_id] = log.pop(member_id, {}) | {
            name: _Synced(version, each) for name, each in sheet.items()
        }
    return {_part_name(access): to_json(dict(list(log.items())[-_MOST_MEMBERS:]))}


def apply_sheets(game: AnyGame, sheets: list[JsonObject]) -> tuple[AnyTurn, dict[str, JsonObject]]:
    action = ApplySheets(sheets=tuple(sheets), applied={})
    # A change by the GM would free players from an action that they are held to, and a sync must not.
    return decide_own(game, action, Role.PLAYER), action.applied


def with_synced_sheets(
    access: Access, restored: AnyCampaign, since: int
) -> tuple[AnyCampaign, dict[str, bytes]]:
    """The restored campaign with every sync after that version applied again, and the parts that this changes."""
    if not (sheets := _synced_since(access, since)):
        return restored, {}
    own, campaign = access.party_number, restored
    now = {member.id: member for member, _ in access.record.campaign.roster()}
    then = {member.id: number or own for member, number in restored.roster()}
    by_party = defaultdict(list)
    for member_id, sheet in sheets.items():
        if member_id in then or ("id" in sheet and member_id in now):
            by_party[then.get(member_id, own)].append(sheet | {"id": member_id})
    for number, own_sheets in by_party.items():
        try:
            turn, _ = apply_sheets(Game(campaign, number), own_sheets)
        except Refusal as refusal:
            message = f"A sheet that was synced since would no longer fit, so sync it again first. {refusal}"
            raise Refusal(Code.OUT_OF_ORDER, message) from None
        for member in turn.party.members:
            member.before_award = now.get(member.id, member).before_award
        campaign = turn.campaign
    campaign, parts, _blobs = encode_changes(restored, campaign)
    return campaign, parts


def _synced_since(access: Access, since: int) -> dict[str, JsonObject]:
    sheets: dict[str, JsonObject] = defaultdict(dict)
    for member_id, fields in _read_log(access).items():
        for name, synced in fields.items():
            if synced.version > since:
                sheets[member_id][name] = synced.value
    return sheets
