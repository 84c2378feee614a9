"""The GM changes the map."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Annotated

from pydantic import Field

from hexmarch.engine.actions import Action
from hexmarch.engine.gm.hex_edits import MOST_AT_ONCE, HexChange, changed_hexes, some, wiped_by
from hexmarch.engine.gm.overrides import nothing_given, record
from hexmarch.engine.presentation import Offer
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.wording import listed
from hexmarch.maps.faults import chain_faults, hex_faults, territory_faults
from hexmarch.maps.grid import label
from hexmarch.maps.models import (
    MOST_CHAINS,
    MOST_HEXES,
    MOST_TERRITORIES,
    Chain,
    Hex,
    MapHex,
    Rivers,
    Territories,
    Ways,
)
from hexmarch.maps.world import Changes
from hexmarch.models import Id, Key, fields_of
from hexmarch.refusals import Code, Refusal, UserError, refuse_any, require_known

Indexes = Annotated[tuple[Annotated[int, Field(ge=0, lt=MOST_CHAINS)], ...], Field(max_length=MOST_CHAINS)]
ChainIds = Annotated[tuple[Id, ...], Field(max_length=MOST_CHAINS)]


class EditMap(Action):
    """Change this game's map. Players are not told, and see the change where they know the hex."""

    offer = Offer("Prepare the map", "map", confirm="Save")
    example = {"hexes": [{"col": 3, "row": 7, "terrain": "forest", "name": "The Scar"}]}

    hexes: Annotated[tuple[MapHex, ...], Field(max_length=MOST_AT_ONCE)] = ()
    """Hexes to add or replace whole, with their crossings, settlements and sites. The ruling says what that wipes."""
    change_hexes: Annotated[tuple[HexChange, ...], Field(max_length=MOST_AT_ONCE)] = ()
    """Changes to some fields of hexes, made in order after `hexes`. Their other fields stay as they are."""
    add_ways: Ways = ()
    """Ways to add."""
    remove_ways: Indexes = ()
    """Ways to remove, by their places in the GM's whole map's `ways`, from 0."""
    remove_way_ids: ChainIds = ()
    """Ways to remove, by their ids in the GM's map."""
    add_rivers: Rivers = ()
    """Rivers to add."""
    remove_rivers: Indexes = ()
    """Rivers to remove, by their places in the GM's whole map's `rivers`, from 0."""
    remove_river_ids: ChainIds = ()
    """Rivers to remove, by their ids in the GM's map."""
    territories: Territories = ()
    """Territories to add or replace whole, by key."""
    remove_territories: Annotated[tuple[Key, ...], Field(max_length=MOST_TERRITORIES)] = ()
    """The keys of territories to remove. No hex may be left in them."""

    @property
    def is_large(self) -> bool:
        # A chain of any length is removed by one number.
        removes = self.remove_ways or self.remove_way_ids or self.remove_rivers or self.remove_river_ids
        chains = removes or self.add_ways or self.add_rivers
        hexes = len(self.hexes) + sum(len(change.hexes) for change in self.change_hexes)
        return bool(chains or self.remove_territories) or hexes > 500

    def play(self, turn: AnyTurn) -> None:
        world = turn.world
        told = _told(self)
        for index, key in enumerate(self.remove_territories):
            require_known(key, world.territories, "territory", f"removeTerritories.{index}")
        territories = {
            key: kept for key, kept in world.territories.items() if key not in self.remove_territories
        }
        territories |= {territory.key: territory for territory in self.territories}
        refuse_any(
            chain(
                hex_faults(self.hexes, turn.rules.terrains, territories, "hexes"),
                chain_faults(self.add_ways, world.grid, "addWays"),
                chain_faults(self.add_rivers, world.grid, "addRivers"),
                territory_faults(self.territories, "territories"),
            )
        )
        _check_indexes(self.remove_ways, len(world.ways), "removeWays")
        _check_indexes(self.remove_rivers, len(world.rivers), "removeRivers")
        changes = Changes(**{name: getattr(self, name) for name in fields_of(Changes)}).replace(
            remove_ways=self.remove_ways + _indexes_of(self.remove_way_ids, world.ways, "removeWayIds"),
            remove_rivers=self.remove_rivers
            + _indexes_of(self.remove_river_ids, world.rivers, "removeRiverIds"),
        )
        hexes = changed_hexes(turn, self.hexes, self.change_hexes, territories)
        turn.world = world.changed(changes.replace(hexes=hexes))
        if turn.world is world and not self.hexes and self.change_hexes:
            return
        _check_whole(turn, self)
        if turn.place.hidden and not turn.party.reckoned:
            turn.seen = turn.seen.marked([turn.party.position])
        if wiped := wiped_by(self.hexes, world):
            told += f". That wipes {wiped}: `changeHexes` keeps what it is not given"
        record(turn, f"edits the map: {told}", secret=True)
        turn.system.reconcile(turn)


def _told(edit: EditMap) -> str:
    ways, rivers = edit.remove_ways + edit.remove_way_ids, edit.remove_rivers + edit.remove_river_ids
    parts = {
        f"sets {_some(edit.hexes)}": edit.hexes,
        f"changes {_some([each for change in edit.change_hexes for each in change.hexes])}": edit.change_hexes,
        f"adds ways ({len(edit.add_ways)})": edit.add_ways,
        f"removes ways ({len(ways)})": ways,
        f"adds rivers ({len(edit.add_rivers)})": edit.add_rivers,
        f"removes rivers ({len(rivers)})": rivers,
        f"sets territories ({len(edit.territories)})": edit.territories,
        f"removes territories ({len(edit.remove_territories)})": edit.remove_territories,
    }
    if not any(parts.values()):
        raise nothing_given(
            "hexes", "changeHexes", "addWays", "removeWays", "addRivers", "removeRivers", "territories"
        )
    return listed(words for words, given in parts.items() if given)


def _indexes_of(ids: tuple[str, ...], chains: Sequence[Chain], field: str) -> tuple[int, ...]:
    indexes = {each.id: index for index, each in enumerate(chains)} if ids else {}
    for place, chain_id in enumerate(ids):
        if chain_id not in indexes:
            message = f"The GM's map has none of these with the id '{chain_id}'."
            raise Refusal(Code.INVALID_MAP, message, f"{field}.{place}")
    return tuple(indexes[chain_id] for chain_id in ids)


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


def _some(hexes: Iterable[Hex | MapHex]) -> str:
    return some([hex_.cell for hex_ in hexes])
