"""Putting sites on the map."""

from collections.abc import Sequence

from hexmarch.engine.system import AnyTurn
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Site
from hexmarch.maps.world import Changes, map_hex


def mark_found(turn: AnyTurn, finds: Sequence[tuple[Cell, str]]) -> None:
    for cell in dict.fromkeys(cell for cell, _ in finds if cell in turn.world.places):
        marked = (
            site.replace(hidden=False) if site.findable and (cell, site.name) in finds else site
            for site in turn.world.places[cell].sites
        )
        set_sites(turn, cell, tuple(marked))


def set_sites(turn: AnyTurn, cell: Cell, sites: tuple[Site, ...]) -> None:
    place = turn.world.places[cell].replace(sites=sites)
    turn.world = turn.world.changed(Changes(hexes=(map_hex(cell, place),)))
