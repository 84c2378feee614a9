"""The Western Reaches' movement, as routes and forecasts see it."""

from collections.abc import Sequence
from typing import Annotated, Any

from hexmarch.engine.actions import Action
from hexmarch.engine.planner import AnyCostModel, Planner, TimeTaken
from hexmarch.engine.presentation import TIME, Show
from hexmarch.engine.transport.costs import TransportCosts, own_steps
from hexmarch.engine.transport.outfit import outfit_of
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Hex
from hexmarch.refusals import require_known
from hexmarch.systems.western_reaches import day, rations, transport
from hexmarch.systems.western_reaches.costs import ReachesOrders, RiskCosts, TimeCosts, camps_between
from hexmarch.systems.western_reaches.mixed_costs import MixedCosts
from hexmarch.systems.western_reaches.night import Camp, Wait
from hexmarch.systems.western_reaches.party import ReachesGame, ReachesParty
from hexmarch.systems.western_reaches.ruleset import ReachesRules
from hexmarch.systems.western_reaches.travel import Travel


class ReachesTimeTaken(TimeTaken):
    points: Annotated[int, Show(TIME, "{} point(s)")]
    """The points of movement spent."""


class ReachesPlanner(Planner[ReachesRules, ReachesParty, ReachesOrders]):
    orders_model = ReachesOrders
    time_taken_model = ReachesTimeTaken

    def settle(self, game: ReachesGame, orders: ReachesOrders) -> ReachesOrders:
        if orders.method:
            require_known(orders.method, game.rules.movement.methods.points, "method", "method")
            transport.require_means(game, orders.method)
        if game.party.lists_transport:
            return orders
        return orders.replace(method=orders.method or day.method_of(game))

    def fastest(self, game: ReachesGame, orders: ReachesOrders) -> AnyCostModel:
        return _with_transport(game, orders) or TimeCosts(game, orders)

    def safest(self, game: ReachesGame, orders: ReachesOrders) -> AnyCostModel:
        return _with_transport(game, orders, safest=True) or RiskCosts(game, orders)

    def time_left(self, game: ReachesGame, orders: ReachesOrders, *, whole_day: bool) -> int:
        day.hold_to_choices(game, orders.method, orders.push)
        if game.party.lists_transport:
            mixed = MixedCosts(game, orders)
            return mixed.whole_day - mixed.elapsed(mixed.start)
        costs = TimeCosts(game, orders)
        return costs.today.points - costs.start.spent

    def time_taken(self, game: ReachesGame, orders: ReachesOrders, steps: Sequence[Any]) -> TimeTaken:
        if mixed := _with_transport(game, orders):
            return ReachesTimeTaken(points=MixedCosts(game, orders).points_spent(own_steps(mixed, steps)))
        costs, points = TimeCosts(game, orders), 0
        progress = costs.start
        for step in steps:
            advanced = costs.advance(progress, step)
            assert advanced is not None  # The path has been checked.
            cost, after = advanced
            points += after.spent if camps_between(progress, after, cost) else cost
            progress = after
        return ReachesTimeTaken(points=points)

    def next_action(
        self, game: ReachesGame, orders: ReachesOrders, path: Sequence[Cell], *, forage: bool
    ) -> Action:
        party = game.party
        travel_on = _travel_with_transport if party.lists_transport else _travel_today
        if party.anyone_able and not party.halt and (travel := travel_on(game, orders, path)):
            return travel
        if party.halt == "wait":
            return Wait()
        if forage and rations.daily_need(game) and "forage" in day.allowed_actions(game):
            return Camp(
                foragers=tuple(each.id for each in party.members if each.able and not each.foraged_today)
            )
        return Camp()


def _with_transport(
    game: ReachesGame, orders: ReachesOrders, *, safest: bool = False
) -> TransportCosts | None:
    outfit = outfit_of(game, boats=transport.allows_boats(game.rules, orders.method))
    return outfit and TransportCosts(outfit, MixedCosts(game, orders, safest=safest))


def _travel_today(game: ReachesGame, orders: ReachesOrders, path: Sequence[Cell]) -> Travel | None:
    costs = TimeCosts(game, orders)
    today, origin, hexes = costs.today, game.party.position, []
    left = today.points - costs.start.spent
    for cell in path:
        price = costs.price(today, game.world, origin, cell)
        if price is None or (left := left - price.points) < 0:
            break
        hexes.append(Hex.at(origin := cell))
        if price.lands:
            break
    return Travel(path=tuple(hexes), method=today.method, push=today.pushing) if hexes else None


def _travel_with_transport(game: ReachesGame, orders: ReachesOrders, path: Sequence[Cell]) -> Travel | None:
    party, rules = game.party, game.rules
    by_land = not transport.allows_boats(rules, orders.method)
    costs = _with_transport(game, orders)
    assert costs is not None
    progress, origin, hexes = costs.start, party.position, []
    for cell in path:
        step = costs.step_through(game.world, origin, game.world.grid.neighbours(origin).index(cell))
        if not (advanced := step and costs.advance(progress, step)) or not advanced[1][0].day.today:
            break
        progress = advanced[1]
        hexes.append(Hex.at(origin := cell))
    if not hexes:
        return None
    # Mounts that are spent on the way leave the party on foot.
    points = rules.movement.methods.points
    on_land = (
        min(orders.method or "", transport.land_method(game), key=points.__getitem__) if by_land else None
    )
    method = on_land if by_land else orders.method if progress[0].afloat else None
    return Travel(
        path=tuple(hexes),
        method=method and (party.method or method),
        push=None if party.method else orders.push,
    )
