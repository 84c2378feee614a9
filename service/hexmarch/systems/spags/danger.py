"""Which hex decides a period's Event."""

from hexmarch.maps.grid import Cell
from hexmarch.systems.spags.party import SpagsGame


def riskiest_hex(game: SpagsGame) -> Cell | None:
    """Of the hexes that the party has been in this period, the last of the most dangerous. None if all were safe."""
    world, party, riskiest = game.world, game.party, None
    for cell in (party.position, party.riskiest_hex_left):
        is_unsafe = cell and cell in world.places and not game.rules.places.safe.covers(world.places[cell])
        if cell and is_unsafe and (riskiest is None or world.danger_at(cell) > world.danger_at(riskiest)):
            riskiest = cell
    return riskiest
