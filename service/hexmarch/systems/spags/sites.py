"""Hidden sites, and finding them."""

from hexmarch.engine.found_sites import mark_found
from hexmarch.engine.wording import listed
from hexmarch.maps.models import Site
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
