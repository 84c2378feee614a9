"""Where the party can still get to."""

from hexmarch.engine.system import AnyGame
from hexmarch.planning.questions import HexInReach, Reach, Reachable, Span
from hexmarch.planning.routes import require_known_origin
from hexmarch.planning.search import MOST_IN_REACH, TooFar, costs_within
from hexmarch.planning.work import HEXES_BETWEEN_PAUSES, Work
from hexmarch.refusals import Code, Refusal


def reachable(game: AnyGame, question: Reachable) -> Work[Reach]:
    planner, orders = game.system.planner, question.orders_in(game)
    cost_model = planner.fastest(game, planner.at_once(orders))
    if not game.party.anyone_able:
        return Reach(hexes=())
    require_known_origin(game, None)
    limit = planner.time_left(game, orders, whole_day=question.within is Span.DAY)
    try:
        costs = yield from costs_within(game, cost_model, limit)
    except TooFar:
        raise Refusal(Code.INVALID_CHOICE, f"Over {MOST_IN_REACH:,} hexes are in reach.", "within") from None
    hexes = []
    for (col, row), cost in costs.items():
        hexes.append(HexInReach(col=col, row=row, movement=round(cost / cost_model.unit, 2)))
        if not len(hexes) % HEXES_BETWEEN_PAUSES:
            yield
    return Reach(hexes=tuple(hexes))
