"""The GM shows hexes to the players, or covers them again."""

from typing import Annotated, ClassVar

from pydantic import Field

from hexmarch.engine.actions import Action
from hexmarch.engine.gm.hex_edits import MOST_AT_ONCE, some
from hexmarch.engine.gm.overrides import record
from hexmarch.engine.parties.map_sharing import hide_from_group
from hexmarch.engine.presentation import Offer
from hexmarch.engine.system import AnyTurn
from hexmarch.maps.faults import off_map
from hexmarch.maps.models import (
    Hex,
)
from hexmarch.refusals import Code, Refusal


class Reveal(Action):
    """Show hexes to the players, under fog of war or marked `hidden`. Hidden sites stay hidden."""

    offer = Offer("Reveal hexes", "sun")
    example = {"hexes": [{"col": 3, "row": 7}]}
    makes_seen: ClassVar[bool] = True

    hexes: Annotated[tuple[Hex, ...], Field(min_length=1, max_length=MOST_AT_ONCE)]
    """Which hexes."""

    def play(self, turn: AnyTurn) -> None:
        cells = [hex_.cell for hex_ in self.hexes]
        if not turn.options.fog and not any(map(turn.world.is_hidden, cells)):
            message = "This game has no fog of war, and these hexes are not `hidden`: turn `fog` on with setOptions."
            raise Refusal(Code.NOTHING_TO_DO, message)
        for index, cell in enumerate(cells):
            if cell not in turn.world.places:
                raise off_map(cell, f"hexes.{index}")
        seen = self.makes_seen
        underfoot = None if seen or turn.party.reckoned else turn.party.position
        turn.seen = turn.seen.marked((cell for cell in cells if cell != underfoot), seen=seen)
        if turn.map_group and not seen:
            hide_from_group(turn, cells)
        record(turn, f"{'reveals' if seen else 'hides'} {some(cells)}", secret=not seen)


class Hide(Reveal):
    """Cover hexes again, until the party next sees them. Its own hex stays known.

    Without fog of war, only hexes marked `hidden` can be covered.
    """

    offer = Offer("Hide hexes", "moon")
    makes_seen = False


ACTIONS = (Reveal, Hide)
