"""Hidden sites, and finding them."""

from collections.abc import Sequence

from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.wording import listed
from hexmarch.maps.grid import Cell
from hexmarch.maps.shapes import Site
from hexmarch.maps.world import Changes, map_hex
from hexmarch.systems.spags.state import SpagsGame, SpagsTurn


def hidden_here(game: SpagsGame) -> list[Site]:
    found = game.state.lost.finds if game.state.lost else ()
    return [
        site for site in game.place.sites if site.findable and (game.state.position, site.name) not in found
    ]


def uncover(turn: SpagsTurn) -> None:
    state = turn.state
    finds = [(state.position, site.name) for site in hidden_here(turn)]
    text = f"The party finds {listed(name for _, name in finds)}."
    turn.rule(RulingKind.DISCOVERY, turn.rules.places.search, text, at=state.believed_position)
    if state.lost:
        # A mark on the map would tell the party where it is.
        state.lost = state.lost.model_copy(update={"finds": (*state.lost.finds, *finds)})
    else:
        mark_found(turn, finds)


def mark_found(turn: SpagsTurn, finds: Sequence[tuple[Cell, str]]) -> None:
    for cell in dict.fromkeys(cell for cell, _ in finds if cell in turn.world.places):
        marked = (
            site.model_copy(update={"hidden": False})
            if site.findable and (cell, site.name) in finds
            else site
            for site in turn.world.places[cell].sites
        )
        set_sites(turn, cell, tuple(marked))


def set_sites(turn: SpagsTurn, cell: Cell, sites: tuple[Site, ...]) -> None:
    place = turn.world.places[cell].model_copy(update={"sites": sites})
    turn.world = turn.world.changed(Changes(hexes=(map_hex(cell, place),)))
