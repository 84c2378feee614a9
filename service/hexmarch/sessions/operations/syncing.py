"""Whole sheets from a virtual tabletop."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import to_builtins
from pydantic import Field

from hexmarch.annotations import describe, with_fields
from hexmarch.engine.actions import Change
from hexmarch.engine.members import LARGEST_PARTY
from hexmarch.engine.system import AnySystem
from hexmarch.models import FrozenModel, Id, JsonObject, ModelField, fields_of, name_of
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.access import Access
from hexmarch.sessions.changes import change
from hexmarch.sessions.digests import noted_as_synced
from hexmarch.sessions.drafts import Draft, no_write, unannounced_write, version_outside_undo
from hexmarch.sessions.parts import encode_changes
from hexmarch.sessions.synced_sheets import apply_sheets, logged
from hexmarch.sessions.views import Result, Session, session_view
from hexmarch.store.base import Store
from hexmarch.systems.registry import public_model

_SHOWN = fields_of(describe(fields_of(Session)["members"].annotation).item)
_CHANGEABLE = fields_of(public_model(lambda system: system.member_changes_model))


def _sheet_fields() -> Iterator[ModelField]:
    for name, field in _SHOWN.items():
        if name != "id":
            note = (
                field.description
                if name in _CHANGEABLE
                else "The service works it out, so it is passed over."
            )
            yield field._replace(annotation=field.annotation | None, default=None, description=note)


@with_fields(_sheet_fields())
class MemberSheet(FrozenModel):
    """A member, with any of the fields that a session shows. What is left out or null stays as it is."""

    id: Id
    """Who. An id that the campaign does not have adds a member."""
    cache_key: Id | None = None
    """GraphQL gives one with a member. It is passed over."""


class SyncMembers(Change):
    """Bring members into line with their sheets. A member can be sent just as it was read.

    If nothing differs, nothing is recorded. `undo` passes over a sync, and leaves what it changed standing.
    A level gained brings whatever the system awards for one.
    """

    example = {"members": [{"id": "ana", "level": 2}]}

    members: Annotated[tuple[MemberSheet, ...], Field(max_length=LARGEST_PARTY)]
    """The sheets. A member who is not listed stays as they are."""


def _own_sheet(system: AnySystem, sheet: MemberSheet, field: str) -> JsonObject:
    own, values = fields_of(system.member_changes_model), {"id": sheet.id}
    for name, changeable in _CHANGEABLE.items():
        if (value := getattr(sheet, name, None)) is None:
            continue
        if name in own:
            values[changeable.alias] = to_builtins(value)
        elif value != _SHOWN[name].default:
            raise system.lacks(f"use for `{changeable.alias}`: leave it out", f"{field}.{changeable.alias}")
    return values


async def _sync(_: Store, access: Access, request: SyncMembers) -> Draft[Result]:
    sheets: list[JsonObject] = []
    for index, sheet in enumerate(request.members):
        if any(earlier["id"] == sheet.id for earlier in sheets):
            raise Refusal(Code.INVALID_PARTY, f"'{sheet.id}' is listed twice.", f"members.{index}.id")
        sheets.append(_own_sheet(access.game.system, sheet, f"members.{index}"))
    turn, applied = apply_sheets(access.game, sheets)
    campaign, parts, _blobs = encode_changes(access.record.campaign, turn.campaign)
    parts = noted_as_synced(access.record, access.record.snapshot.parts, parts)
    if not applied:
        # The sheet may have caught up with an award, which is worth remembering but not announcing.
        write = (
            no_write(access)
            if (turn.party, turn.bench) == (access.game.party, access.game.bench)
            else unannounced_write(access, parts, campaign)
        )
        return Draft(write, Result(session=session_view(access.to(write.record)), rulings=()))
    parts |= logged(access, applied)
    write = version_outside_undo(access, name_of(SyncMembers), turn, parts, campaign=campaign)
    return Draft(write, Result(session=session_view(access.to(write.record)), rulings=tuple(turn.rulings)))


OPERATIONS = (change(SyncMembers, Result, _sync),)
