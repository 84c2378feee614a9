"""Changes to some fields of many hexes, and what replacing a hex whole takes from it."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Annotated, Any

from pydantic import Field

from hexmarch.annotations import with_fields
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.wording import listed
from hexmarch.maps.faults import off_map
from hexmarch.maps.grid import Cell, label
from hexmarch.maps.models import Hex, MapHex, Place
from hexmarch.maps.world import World, map_hex
from hexmarch.models import FrozenModel, fields_of
from hexmarch.refusals import Code, Refusal, require_known

MOST_AT_ONCE = 10_000
_MOST_NAMED = 6
_PLACE = fields_of(Place)


class HexField(StrEnum):
    """Something that a hex can be without."""

    NAME = "NAME"
    TERRITORY = "TERRITORY"
    CROSSING = "CROSSING"
    SETTLEMENT = "SETTLEMENT"
    OASIS = "OASIS"
    SITES = "SITES"
    NOTE = "NOTE"


@with_fields([each._replace(annotation=each.annotation | None, default=None) for each in _PLACE.values()])
class HexChange(FrozenModel):
    """New values for some fields of these hexes. What is left out stays as it is."""

    hexes: Annotated[tuple[Hex, ...], Field(min_length=1, max_length=MOST_AT_ONCE)]
    """Which hexes."""
    clear: Annotated[tuple[HexField, ...], Field(max_length=len(HexField))] = ()
    """What to take out of them."""


def changed_hexes(
    turn: AnyTurn, whole: Sequence[MapHex], changes: Sequence[HexChange], territories: Iterable[str]
) -> tuple[MapHex, ...]:
    """The hexes given whole, and then each that the changes alter, in order."""
    if sum(len(change.hexes) for change in changes) > MOST_AT_ONCE:
        raise Refusal(Code.INVALID_MAP, f"One edit can change {MOST_AT_ONCE:,} hexes.", "changeHexes")
    edited, keys = {hex_.cell: hex_ for hex_ in whole}, set(territories)
    for index, change in enumerate(changes):
        field = f"changeHexes.{index}"
        values = _new_values(change, field)
        for name, known in (("terrain", turn.rules.terrains), ("territory", keys)):
            if values.get(name):
                require_known(values[name], known, name, f"{field}.{name}", Code.INVALID_MAP)
        for place, cell in enumerate(hex_.cell for hex_ in change.hexes):
            if cell not in edited and cell not in turn.world.places:
                raise off_map(cell, f"{field}.hexes.{place}")
            before = edited.get(cell) or map_hex(cell, turn.world.places[cell])
            if (after := before.replace(**values)) != before:
                edited[cell] = after
    return tuple(edited.values())


def _new_values(change: HexChange, field: str) -> dict[str, Any]:
    values = {name: value for name in _PLACE if (value := getattr(change, name)) is not None}
    for name in (each.lower() for each in dict.fromkeys(change.clear)):
        if name in values:
            raise Refusal(Code.INVALID_CHOICE, f"`{name}` is both given and cleared.", f"{field}.clear")
        values[name] = _PLACE[name].default
    if not values:
        raise Refusal(
            Code.INVALID_CHOICE, "Nothing would change: give a field such as `terrain`, or `clear`.", field
        )
    return values


def wiped_by(hexes: Iterable[MapHex], world: World) -> str:
    """Words for what these hexes lack that the map has there now. Empty if they lack nothing."""
    wiped: dict[str, list[Cell]] = {}
    for hex_ in hexes:
        if place := world.places.get(hex_.cell):
            for name in _PLACE:
                if getattr(place, name) and not getattr(hex_, name):
                    wiped.setdefault("`hidden` mark" if name == "hidden" else name, []).append(hex_.cell)
    return listed(f"the {name} of {some(cells)}" for name, cells in wiped.items()) if wiped else ""


def some(cells: Sequence[Cell]) -> str:
    return "; ".join(map(label, cells)) if len(cells) <= _MOST_NAMED else f"{len(cells)} hexes"
