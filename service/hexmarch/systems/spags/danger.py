"""Which hex decides a period's Event."""

from hexmarch.maps.grid import Cell
from hexmarch.systems.spags.party import SpagsGame


def riskiest_hex(game: SpagsGame) -> Cell | None:
    """Of the hexes that the party has been in this period, the last of the most dangerous. None if all were safe."""
    world, party = game.world, game.party
    unsafe = (
        cell
        for cell in (party.position, party.riskiest_hex_left)
        if cell is not None and cell in world.places and not game.rules.places.safe.covers(world.places[cell])
    )
    return max(unsafe, key=world.danger_at, default=None)
