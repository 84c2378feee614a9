"""Checks a path before any of it is travelled."""

from collections.abc import Callable, Iterable, Sequence

from hexmarch.engine.system import AnyTurn
from hexmarch.engine.visibility import knows_hex
from hexmarch.maps.faults import not_touching, off_map
from hexmarch.maps.grid import Cell, label
from hexmarch.maps.models import Hex
from hexmarch.refusals import Code, Refusal

Obstacle = Callable[[Cell, Cell], str | None]
"""Why the step between two touching hexes of the map cannot be made, if it cannot."""


def take_path(turn: AnyTurn, path: Sequence[Hex] | None, obstacle: Obstacle) -> None:
    """Puts the path on the turn, or refuses it whole. Only what the caller knows counts against it."""
    turn.path = tuple([hex_.cell for hex_ in path or ()])
    grid, places = turn.world.grid, turn.world.places
    origin = turn.party.believed_position
    # A lost party may believe that it is somewhere that it could never leave.
    origin_known = turn.party.reckoned is None
    for index, cell in enumerate(turn.path):
        field = f"path.{index}"
        if grid.side_towards(origin, cell) is None:
            message = not_touching(grid, origin, cell)
            if cell == origin:
                message = f"The party is already at {label(cell)}: a path lists only the hexes to enter."
            raise Refusal(Code.NOT_ADJACENT, message, field)
        known = knows_hex(turn, turn.role, cell)
        if known and cell not in places:
            raise off_map(cell, field)
        if known and origin_known and (problem := obstacle(origin, cell)):
            raise Refusal(Code.IMPASSABLE, f"{problem} {_open_steps(turn, origin, obstacle)}", field)
        origin, origin_known = cell, known


def _open_steps(turn: AnyTurn, origin: Cell, obstacle: Obstacle) -> str:
    around: Iterable[Cell] = turn.world.grid.neighbours(origin)
    known = (cell for cell in around if knows_hex(turn, turn.role, cell) and cell in turn.world.places)
    choices = "; ".join(label(cell) for cell in known if obstacle(origin, cell) is None)
    return f"From {label(origin)} the party can go to {choices}." if choices else "No known step leads out."
