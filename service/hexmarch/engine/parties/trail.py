"""What follows from the hexes that a party enters: it has visited them, and may have met another party."""

from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.transport.leaving import look_for_assets
from hexmarch.engine.wording import listed, named
from hexmarch.maps.grid import Cell


def follow_trail(turn: AnyTurn) -> None:
    turn.extend_trail()
    if turn.rulings and (turn.left_assets or turn.party.left_assets):
        _look_for_assets(turn)
    if len(turn.trail) == 1:
        return
    # A lost party cannot put on its map where it has been.
    turn.visited = turn.visited.marked(cell for cell, lost in turn.trail if not lost)
    entered: dict[Cell, list[int]] = {cell: [] for cell, _ in turn.trail[1:]}
    for number, party in turn.campaign.parties.items():
        if party.position in entered and number != turn.party_number:
            entered[party.position].append(number)
    for cell, numbers in entered.items():
        if numbers:
            _tell_of_meeting(turn, cell, numbers)


def _look_for_assets(turn: AnyTurn) -> None:
    cells = [cell for cell, lost in turn.trail[1:] if not lost]
    for cell in dict.fromkeys(cells if turn.party.reckoned else [*cells, turn.party.position]):
        look_for_assets(turn, cell)


def _tell_of_meeting(turn: AnyTurn, cell: Cell, numbers: list[int]) -> None:
    """Only the GM is told, and travel goes on, so that players learn nothing of the others until the GM says."""
    campaign = turn.campaign
    met = listed(f"{campaign.name_of(number)} ({campaign.parties[number].clock})" for number in numbers)
    text = f"{campaign.name_of(turn.party_number)} meets {met} at {named(cell, turn.world.places[cell])}."
    turn.rule(RulingKind.MEETING, turn.rules.table.meetings, text, at=cell, secret=True)
