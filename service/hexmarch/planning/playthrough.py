"""A journey played out on a copy of the game, by the referee that plays the real one."""

from collections.abc import Sequence

from hexmarch.engine.campaign import FIRST_PARTY, Game, Subsystem
from hexmarch.engine.encounters import ResolveEvent
from hexmarch.engine.planner import Orders
from hexmarch.engine.referee import decide
from hexmarch.engine.rulings import Ruling, RulingKind
from hexmarch.engine.system import AnyGame
from hexmarch.engine.turn import Turn
from hexmarch.engine.visibility import known_left_assets
from hexmarch.maps.grid import Cell
from hexmarch.maps.seen import SeenHexes


def rehearsal(game: AnyGame, dice_key: bytes, *, still_lost: bool) -> AnyGame:
    """The party alone, with nothing that it cannot know, and nothing that waits for the table."""
    party = game.party.replace(pending_event=None, pending_action=None, clock_resets=0, roll_counts={})
    campaign = game.campaign.replace(
        options=game.options.replace(fog=False, real_dice=False),
        weather={},
        left_assets=known_left_assets(party),
        dice_key=dice_key,
        parties={FIRST_PARTY: party},
        seen={FIRST_PARTY: SeenHexes()},
    )
    turn = Turn(Game(campaign))
    turn.system.planner.trust_reckoning(turn, still_lost=still_lost)
    return turn.game


class Playthrough:
    def __init__(
        self, game: AnyGame, orders: Orders, path: Sequence[Cell], forage_below_days: int = 0
    ) -> None:
        self.game, self.orders = game, orders
        self._forage_below_days = forage_below_days if game.runs(Subsystem.SUPPLIES) else 0
        self.ahead = list(path)
        """The hexes of the path that the party has yet to enter."""
        self.astray = game.party.reckoned is not None
        """Whether it has been lost since it was last on the path."""

    def go_on(self) -> list[Ruling]:
        """Plays one action. An Encounter passes without harm."""
        game = self.game
        if game.party.pending_event:
            game = decide(game, ResolveEvent(), effects=False).game
        path = () if self.astray else self.ahead
        action = game.system.planner.next_action(game, self.orders, path, forage=self._stores_are_low(game))
        turn = decide(game, action, effects=False)
        self.game = turn.game
        for ruling in turn.rulings:
            if ruling.kind == RulingKind.LOST and self.ahead:
                self.astray = True
            elif ruling.kind == RulingKind.MOVE and not self.astray:
                del self.ahead[0]
        return turn.rulings

    def _stores_are_low(self, game: AnyGame) -> bool:
        days = self._forage_below_days
        return days > 0 and game.system.status(game).supplies.party_days < days
