"""The GM changes the map, and what the party knows of it."""

from itertools import chain
from typing import Annotated

from pydantic import Field

from hexmarch.engine.actions import Action
from hexmarch.engine.gm.overrides import nothing_given, record
from hexmarch.engine.turn import AnyTurn
from hexmarch.engine.wording import listed
from hexmarch.maps.faults import chain_faults, hex_faults, off_map, territory_faults
from hexmarch.maps.grid import label
from hexmarch.maps.shapes import (
    MOST_CHAINS,
    MOST_HEXES,
    MOST_TERRITORIES,
    Hex,
    MapHex,
    Rivers,
    Territories,
    Ways,
)
from hexmarch.maps.world import Changes
from hexmarch.refusals import Code, Refusal, UserError, refuse_any, require_known
from hexmarch.shapes import Key

MOST_AT_ONCE = 10_000
Indexes = Annotated[tuple[Annotated[int, Field(ge=0, lt=MOST_CHAINS)], ...], Field(max_length=MOST_CHAINS)]


class EditMap(Action):
    """Change this game's map. Players are not told, and see the change where they know the hex."""

    hexes: Annotated[tuple[MapHex, ...], Field(max_length=MOST_AT_ONCE)] = ()
    """Hexes to add or replace whole, with their crossings, settlements and sites."""
    add_ways: Ways = ()
    """Ways to add."""
    remove_ways: Indexes = ()
    """Ways to remove, by their places in the GM's whole map's `ways`, from 0."""
    add_rivers: Rivers = ()
    """Rivers to add."""
    remove_rivers: Indexes = ()
    """Rivers to remove, by their places in the GM's whole map's `rivers`, from 0."""
    territories: Territories = ()
    """Territories to add or replace whole, by key."""
    remove_territories: Annotated[tuple[Key, ...], Field(max_length=MOST_TERRITORIES)] = ()
    """The keys of territories to remove. No hex may be left in them."""


def edit_map(turn: AnyTurn, edit: EditMap) -> None:
    world = turn.world
    told = _told(edit)
    for index, key in enumerate(edit.remove_territories):
        require_known(key, world.territories, "territory", f"removeTerritories.{index}")
    territories = {key: kept for key, kept in world.territories.items() if key not in edit.remove_territories}
    territories |= {territory.key: territory for territory in edit.territories}
    refuse_any(
        chain(
            hex_faults(edit.hexes, turn.rules.terrains, territories, "hexes"),
            chain_faults(edit.add_ways, world.grid, "addWays"),
            chain_faults(edit.add_rivers, world.grid, "addRivers"),
            territory_faults(edit.territories, "territories"),
        )
    )
    _check_indexes(edit.remove_ways, len(world.ways), "removeWays")
    _check_indexes(edit.remove_rivers, len(world.rivers), "removeRivers")
    turn.world = world.changed(Changes(**{name: getattr(edit, name) for name in Changes.model_fields}))
    _check_whole(turn, edit)
    if turn.place.hidden and not turn.state.reckoned:
        turn.chart = turn.chart.marked([turn.state.position])
    record(turn, f"edits the map: {told}", secret=True)
    turn.system.reconcile(turn)


def _told(edit: EditMap) -> str:
    parts = {
        f"sets {_some(edit.hexes)}": edit.hexes,
        f"adds ways ({len(edit.add_ways)})": edit.add_ways,
        f"removes ways ({len(edit.remove_ways)})": edit.remove_ways,
        f"adds rivers ({len(edit.add_rivers)})": edit.add_rivers,
        f"removes rivers ({len(edit.remove_rivers)})": edit.remove_rivers,
        f"sets territories ({len(edit.territories)})": edit.territories,
        f"removes territories ({len(edit.remove_territories)})": edit.remove_territories,
    }
    if not any(parts.values()):
        raise nothing_given("hexes", "addWays", "removeWays", "addRivers", "removeRivers", "territories")
    return listed(words for words, given in parts.items() if given)


def _check_indexes(removed: tuple[int, ...], count: int, field: str) -> None:
    for place, index in enumerate(removed):
        if index >= count:
            raise Refusal(
                Code.INVALID_MAP, f"The map has {count} of these, counted from 0.", f"{field}.{place}"
            )


def _check_whole(turn: AnyTurn, edit: EditMap) -> None:
    world = turn.world
    sizes = (
        ("hexes", len(world.places), MOST_HEXES),
        ("ways", len(world.ways), MOST_CHAINS),
        ("rivers", len(world.rivers), MOST_CHAINS),
        ("territories", len(world.territories), MOST_TERRITORIES),
    )
    for noun, size, most in sizes:
        if size > most:
            raise Refusal(Code.INVALID_MAP, f"A map has at most {most:,} {noun}.", noun)
    if edit.remove_territories and any(key and key not in world.territories for _, key, _ in world.census):
        refuse_any(
            UserError(
                code=Code.INVALID_MAP,
                message=f"{label(cell)} is still in '{place.territory}'.",
                field="removeTerritories",
            )
            for cell, place in world.places.items()
            if place.territory is not None and place.territory not in world.territories
        )


class Reveal(Action):
    """Show hexes to the players, under fog of war or marked `hidden`. Hidden sites stay hidden."""

    hexes: Annotated[tuple[Hex, ...], Field(min_length=1, max_length=MOST_AT_ONCE)]
    """Which hexes."""


class Hide(Reveal):
    """Cover hexes again, until the party next sees them. Its own hex stays known.

    Without fog of war, only hexes marked `hidden` can be covered.
    """


def reveal_or_hide(turn: AnyTurn, action: Reveal) -> None:
    cells = [hex_.cell for hex_ in action.hexes]
    if not turn.state.fog and not any(map(turn.world.is_hidden, cells)):
        message = "This game has no fog of war, and these hexes are not `hidden`: turn `fog` on with setOptions first."
        raise Refusal(Code.NOTHING_TO_DO, message)
    for index, cell in enumerate(cells):
        if cell not in turn.world.places:
            raise off_map(cell, f"hexes.{index}")
    seen = not isinstance(action, Hide)
    underfoot = None if seen or turn.state.reckoned else turn.state.position
    turn.chart = turn.chart.marked((cell for cell in cells if cell != underfoot), seen=seen)
    record(turn, f"{'reveals' if seen else 'hides'} {_some(action.hexes)}", secret=not seen)


def _some(hexes: tuple[Hex, ...]) -> str:
    return "; ".join(label(hex_.cell) for hex_ in hexes) if len(hexes) <= 6 else f"{len(hexes)} hexes"
