"""What `syncMembers` has changed, kept so that undo and redo can leave it standing.

A frame holds the members as they were before its action, and so before any later sync.
"""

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
    if access.party_number not in restored.parties:
        return restored, {}
    game, sheets = Game(restored, access.party_number), []
    then, now = ({member.id for member in each.party.members} for each in (game, access.game))
    for member_id, fields in _read_log(access).items():
        sheet = {name: synced.value for name, synced in fields.items() if synced.version > since}
        if sheet and (member_id in then or ("id" in sheet and member_id in now)):
            sheets.append(sheet | {"id": member_id})
    if not sheets:
        return restored, {}
    try:
        turn, _ = apply_sheets(game, sheets)
    except Refusal as refusal:
        message = f"A sheet that was synced since would no longer fit, so sync it again first. {refusal}"
        raise Refusal(Code.OUT_OF_ORDER, message) from None
    before_award = {member.id: member.before_award for member in access.game.party.members}
    for member in turn.party.members:
        member.before_award = before_award.get(member.id, member.before_award)
    campaign, parts, _blobs = encode_changes(restored, turn.campaign)
    return campaign, parts
