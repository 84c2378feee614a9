"""Finding sites, and putting them on the map."""

from collections.abc import Sequence

from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyGame, AnyTurn
from hexmarch.engine.wording import listed
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Site
from hexmarch.maps.world import Changes, map_hex


def hidden_here(game: AnyGame) -> list[Site]:
    party = game.party
    found = party.lost.finds if party.reckoned else ()
    return [site for site in game.place.sites if site.findable and (party.position, site.name) not in found]


def uncover(turn: AnyTurn, rule: Rule) -> None:
    """The party finds whatever is hidden in its hex."""
    party = turn.party
    if not (finds := [(party.position, site.name) for site in hidden_here(turn)]):
        return
    text = f"The party finds {listed(name for _, name in finds)}."
    turn.rule(RulingKind.DISCOVERY, rule, text, at=party.believed_position)
    if party.reckoned:
        # A mark on the map would tell the party where it is.
        party.lost = party.lost.replace(finds=(*party.lost.finds, *finds))
    else:
        mark_found(turn, finds)
        turn.attribute_changes()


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
