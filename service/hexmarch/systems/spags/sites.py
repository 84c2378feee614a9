"""Hidden sites, and finding them."""

from collections.abc import Sequence

from hexmarch.engine.wording import listed
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Site
from hexmarch.maps.world import Changes, map_hex
from hexmarch.systems.spags.party import SpagsGame, SpagsTurn
from hexmarch.systems.spags.vocabulary import SpagsRulingKind


def hidden_here(game: SpagsGame) -> list[Site]:
    found = game.party.lost.finds if game.party.lost else ()
    return [
        site for site in game.place.sites if site.findable and (game.party.position, site.name) not in found
    ]


def uncover(turn: SpagsTurn) -> None:
    party = turn.party
    finds = [(party.position, site.name) for site in hidden_here(turn)]
    text = f"The party finds {listed(name for _, name in finds)}."
    turn.rule(SpagsRulingKind.DISCOVERY, turn.rules.places.search, text, at=party.believed_position)
    if party.lost:
        # A mark on the map would tell the party where it is.
        party.lost = party.lost.replace(finds=(*party.lost.finds, *finds))
    else:
        mark_found(turn, finds)
        turn.attribute_changes()


def mark_found(turn: SpagsTurn, finds: Sequence[tuple[Cell, str]]) -> None:
    for cell in dict.fromkeys(cell for cell, _ in finds if cell in turn.world.places):
        marked = (
            site.replace(hidden=False) if site.findable and (cell, site.name) in finds else site
            for site in turn.world.places[cell].sites
        )
        set_sites(turn, cell, tuple(marked))


def set_sites(turn: SpagsTurn, cell: Cell, sites: tuple[Site, ...]) -> None:
    place = turn.world.places[cell].replace(sites=sites)
    turn.world = turn.world.changed(Changes(hexes=(map_hex(cell, place),)))
