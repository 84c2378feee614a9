"""Sheets that a virtual tabletop owns, and sends whole."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from hexmarch.engine.actions import Action
from hexmarch.engine.gm.overrides import record
from hexmarch.engine.gm.roster import change_member, differs, enlist, keep_from_players
from hexmarch.engine.members import Member, shown_fields
from hexmarch.engine.parties.bench import character
from hexmarch.engine.system import AnyTurn
from hexmarch.models import JsonObject, M, fields_of
from hexmarch.refusals import Code, Refusal
from hexmarch.validation import validate_values


class ApplySheets(Action):
    """Brings members into line with their sheets, and adds those who are new. It is no operation of its own."""

    sheets: tuple[JsonObject, ...]
    """Each has an `id`, and any of the fields that the GM can change, named as in JSON."""
    applied: dict[str, JsonObject]
    """Filled in by playing it: what each sheet changed, with the `id` too if the member joined."""

    def play(self, turn: AnyTurn) -> None:
        on_roster = {member.id for member, _ in turn.campaign.roster()}
        for index, sheet in enumerate(self.sheets):
            field, member_id = f"members.{index}", sheet["id"]
            if member_id not in on_roster:
                member = enlist(turn, _read(turn.system.new_member_model, sheet, field), field)
                record(turn, f"adds {member.name} to the party")
                _update(turn, member, sheet, field)
                self.applied[member_id] = sheet
            elif changed := _update(turn, character(turn, member_id, f"{field}.id"), sheet, field):
                self.applied[member_id] = changed


def _read(model: type[M], sheet: JsonObject, field: str) -> M:
    aliases = {each.alias for each in fields_of(model).values()}
    try:
        return validate_values(model, {name: value for name, value in sheet.items() if name in aliases})
    except ValidationError as error:
        raise Refusal.of_invalid(error, Code.INVALID_CHOICE, field) from None


def _update(turn: AnyTurn, member: Member, sheet: JsonObject, field: str) -> JsonObject:
    """Returns the part of the sheet that changed the member."""
    model = turn.system.member_changes_model
    stated = {
        name: value for name, value in _read(model, sheet, field).as_dict().items() if value is not None
    }
    # A tabletop that does not read an award back goes on sending the figure from before it.
    stale = {name: value for name, value in member.before_award.items() if stated.get(name, value) == value}
    given = {name: value for name, value in stated.items() if name not in stale}
    changed = [name for name, value in given.items() if differs(value, getattr(member, name))]
    remember_award(turn, member, stale)
    if not changed:
        return {}
    highest = max(member.highest_level, member.level)
    change_member(turn, member, given, field)
    if "level" in changed:
        member.highest_level = highest if highest > member.level else 0
        _award(turn, member, member.level - highest, changed, stated)
    return {(alias := fields_of(model)[name].alias): sheet[alias] for name in changed}


def remember_award(turn: AnyTurn, member: Member, before_award: dict[str, int]) -> None:
    """`member` is as `character` gives them, which for someone on the bench is a copy."""
    if member.before_award != before_award:
        member.before_award = before_award
        if member.id in turn.bench:
            turn.bench = {**turn.bench, member.id: member}


def _award(turn: AnyTurn, member: Member, levels: int, changed: list[str], stated: Mapping[str, Any]) -> None:
    if levels > 0:
        before, first = member.replace(), len(turn.rulings)
        turn.system.gain_levels(turn, member, levels, changed)
        if member.id in turn.bench:
            keep_from_players(turn, first)
        names = (each.name for each in shown_fields(type(member)) if type(stated.get(each.name)) is int)
        awarded = {name: stated[name] for name in names if getattr(member, name) != getattr(before, name)}
        member.before_award = member.before_award | awarded
