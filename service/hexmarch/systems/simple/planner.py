"""A simple system's movement, as routes and forecasts see it."""

from collections.abc import Sequence
from typing import Annotated, Any

from hexmarch.engine.actions import Action
from hexmarch.engine.planner import CostModel, Orders, Planner, TimeTaken
from hexmarch.engine.presentation import TIME, Show
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Hex
from hexmarch.maps.world import World
from hexmarch.systems.simple.day import Camp, Travel, cost_of, points_left
from hexmarch.systems.simple.state import SimpleGame, SimpleParty, SimpleRules


class PointsTaken(TimeTaken):
    points: Annotated[int, Show(TIME, "{} point(s)")]
    """The points of movement spent."""


class PointCosts(CostModel[int, int]):
    """Progress is the points left today. A step's cost includes those that a day's end leaves unspent."""

    def __init__(self, game: SimpleGame) -> None:
        self.rules, self.key, self.start, self.least = game.rules, PointCosts, points_left(game), 1

    def step_through(self, world: World, origin: Cell, side: int) -> int | None:
        return cost_of(self.rules, world, world.grid.neighbour(origin, side))

    def advance(self, progress: int, step: int) -> tuple[int, int]:
        if step <= progress:
            return step, progress - step
        return progress + step, self.rules.day.movement.points - step


class SimplePlanner(Planner[SimpleRules, SimpleParty[Any], Orders]):
    orders_model = Orders
    time_taken_model = PointsTaken

    def fastest(self, game: SimpleGame, orders: Orders) -> PointCosts:
        return PointCosts(game)

    def time_left(self, game: SimpleGame, orders: Orders, *, whole_day: bool) -> int:
        return points_left(game)

    def time_taken(self, game: SimpleGame, orders: Orders, steps: Sequence[int]) -> TimeTaken:
        return PointsTaken(points=sum(steps))

    def next_action(self, game: SimpleGame, orders: Orders, path: Sequence[Cell], *, forage: bool) -> Action:
        cost = cost_of(game.rules, game.world, path[0]) if path and game.party.anyone_able else None
        return Travel(path=(Hex.at(path[0]),)) if cost and cost <= points_left(game) else Camp()
