"""The GM's key in play: what is told, and what stops travel, when a party enters a hex."""

from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.rulings import RulingKind, Stop
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.wording import listed, named
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Place, Site

_LONGEST_KEY = 24_000
"""Characters of one ruling. The longest note fits, and `session.hex` has whatever does not."""


def enter_hex(turn: AnyTurn) -> None:
    """A system's travel calls this at each step, once the party has moved and the MOVE ruling is given."""
    party, place = turn.party, turn.place
    if not (place.sites or place.note or place.stop):
        return
    if turn.runs(Subsystem.DISCOVERY):
        _stop_to_look(turn, place)
    if entries := _key_entries(place, lost=party.reckoned is not None):
        text = "\n".join([f"The key to {named(party.position, place)}:", *entries])
        text = text if len(text) <= _LONGEST_KEY else f"{text[:_LONGEST_KEY]}…"
        turn.rule(RulingKind.KEY, turn.rules.table.key, text, at=party.position, secret=True)


def _stop_to_look(turn: AnyTurn, place: Place) -> None:
    party = turn.party
    # A lost party is told of no site, as its map would then show where it is.
    is_new = party.reckoned is None and (party.position in party.new_sites or not _has_visited(turn))
    if is_new:
        party.new_sites = tuple(cell for cell in party.new_sites if cell != party.position)
    if is_new and (sights := [site.name for site in place.sites if site.draws_attention]):
        text = f"The party comes upon {listed(sights).rstrip('.')}."
    elif place.stop:
        text = "The party halts here."
    else:
        return
    turn.rule(RulingKind.DISCOVERY, turn.rules.table.discoveries, text, at=party.believed_position)
    turn.stop_travel(Stop.DISCOVERY)


def _has_visited(turn: AnyTurn) -> bool:
    """Before this step. The hexes of the present action are marked as visited only when it ends."""
    here: Cell = turn.party.position
    earlier = turn.trail[:-1] if turn.trail[-1][0] == here else turn.trail
    return here in turn.visited or (here, False) in earlier


def _key_entries(place: Place, *, lost: bool) -> list[str]:
    sites = (site for site in place.sites if site.hidden or site.note or lost)
    return [*filter(None, [place.note]), *map(_entry, sites)]


def _entry(site: Site) -> str:
    marks = [site.kind, *["hidden"] * site.hidden, *["cleared"] * site.cleared]
    return f"{site.name} ({', '.join(marks)})" + (f": {site.note}" if site.note else ".")
