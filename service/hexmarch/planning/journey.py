"""A journey played out on a copy of the game, by the referee that plays the real one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hexmarch.engine.actions import ResolveEvent
from hexmarch.engine.game import Game
from hexmarch.engine.pace import Orders
from hexmarch.engine.referee import decide
from hexmarch.engine.rulings import Ruling, RulingKind
from hexmarch.engine.turn import Turn
from hexmarch.maps.chart import Chart
from hexmarch.maps.grid import Cell


def rehearsal(game: Game[Any, Any], dice_key: bytes, *, still_lost: bool) -> Game[Any, Any]:
    """The game with nothing left in it that a party cannot know, and nothing that waits for the table."""
    turn = Turn(replace(game, chart=Chart(), dice_key=dice_key))
    state = turn.state
    state.fog, state.real_dice, state.pending_event = False, False, None
    state.era, state.occurrences = 0, {}
    turn.system.guide.trust_reckoning(turn, still_lost=still_lost)
    return turn.game


class Journey:
    def __init__(self, game: Game[Any, Any], orders: Orders, path: Sequence[Cell]) -> None:
        self.game, self.orders = game, orders
        self.ahead = list(path)
        """The hexes of the path that the party has yet to enter."""
        self.astray = game.state.reckoned is not None
        """Whether it has been lost since it was last on the path."""

    def go_on(self) -> list[Ruling]:
        """Plays one action. An Encounter passes without harm."""
        game = self.game
        if game.state.pending_event:
            game = decide(game, ResolveEvent()).game
        turn = decide(
            game, game.system.guide.next_action(game, self.orders, () if self.astray else self.ahead)
        )
        self.game = turn.game
        for ruling in turn.rulings:
            if ruling.kind is RulingKind.LOST and self.ahead:
                self.astray = True
            elif ruling.kind is RulingKind.MOVE and not self.astray:
                del self.ahead[0]
        return turn.rulings
