"""Where the party can still get to."""

from dataclasses import replace
from typing import Any

from hexmarch.engine.game import Game
from hexmarch.planning.questions import HexInReach, Reach, Reachable, Span
from hexmarch.planning.routes import require_known_origin
from hexmarch.planning.search import MOST_IN_REACH, TooFar, costs_within
from hexmarch.planning.work import STRETCH, Work
from hexmarch.refusals import Code, Refusal


def reachable(game: Game[Any, Any], question: Reachable) -> Work[Reach]:
    guide, orders = game.system.guide, question.orders_in(game)
    pace = guide.pace(game, replace(orders, by_night=True))
    if not game.state.anyone_able:
        return Reach(hexes=())
    require_known_origin(game, None)
    limit = guide.time_left(game, orders, whole_day=question.within is Span.DAY)
    try:
        costs = yield from costs_within(game, pace, limit)
    except TooFar:
        raise Refusal(Code.INVALID_CHOICE, f"Over {MOST_IN_REACH:,} hexes are in reach.", "within") from None
    hexes = []
    for (col, row), cost in costs.items():
        hexes.append(HexInReach(col=col, row=row, movement=round(cost / pace.unit, 2)))
        if not len(hexes) % STRETCH:
            yield
    return Reach(hexes=tuple(hexes))
