"""Steps 3 to 5: choose a method and a speed, then spend the day's movement a hex at a time."""

from functools import partial

from hexmarch.engine.actions import Travel
from hexmarch.engine.paths import take_path
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import RulingKind, Stop
from hexmarch.engine.wording import counted, named, spoken
from hexmarch.maps.grid import Cell, label
from hexmarch.refusals import Code, Refusal, require_known
from hexmarch.systems.western_reaches import encounters, movement, navigation, sight, steps
from hexmarch.systems.western_reaches.movement import Cost
from hexmarch.systems.western_reaches.state import ReachesTurn
from hexmarch.systems.western_reaches.weather import STORMBOUND

_LANDED = "The party has landed, which ends the day's movement."


def travel(turn: ReachesTurn, action: Travel) -> None:
    state = turn.state
    if state.halt:
        raise steps.out_of_order(turn, "The day's travel is over.")
    turn.require_someone("travel")
    if action.navigator:
        turn.able_member(action.navigator, "navigator")
    if action.method:
        require_known(action.method, turn.rules.movement.methods.points, "method", "method")
    steps.hold_to_choices(turn, action.method, action.push)
    if action.path and not state.method:
        _set_out(turn, action)
    take_path(turn, action.path, partial(movement.obstacle, turn.rules, turn.world, steps.method_of(turn)))
    if turn.path and (shortfall := _shortfall(turn, turn.path[0])):
        raise Refusal(
            Code.NOT_ENOUGH_MOVEMENT,
            f"{shortfall} To end the day, go on to step 7 (resting) with `camp` or `wait`.",
            "path.0",
        )
    encounters.check_the_road(turn)
    while turn.goes_on() and turn.path:
        _advance(turn, turn.path[0], action.navigator)
    turn.stop(Stop.ARRIVED)


def _set_out(turn: ReachesTurn, action: Travel) -> None:
    state, rules = turn.state, turn.rules
    state.method, state.pushing = action.method or rules.day.choices.method, bool(action.push)
    speed = "and pushing" if state.pushing else "at normal speed"
    points = counted(steps.days_movement(turn), "point")
    text = f"The party sets out {spoken(state.method)} {speed}, with {points} of movement."
    also: list[Rule] = [rules.day.choices, *([rules.movement.push] if state.pushing else [])]
    turn.rule(RulingKind.METHOD, rules.movement.methods, text, also=also)


def _cost(turn: ReachesTurn, cell: Cell) -> Cost | None:
    """None if the step cannot be made at any price."""
    rules, world, method, here = turn.rules, turn.world, steps.method_of(turn), turn.state.position
    if cell not in world.places or movement.obstacle(rules, world, method, here, cell):
        return None
    return movement.step_cost(rules, world, method, turn.state.weather, here, cell)


def _shortfall(turn: ReachesTurn, cell: Cell) -> str | None:
    """Why the points left cannot pay for a step, as far as the caller knows the map."""
    if steps.stormbound(turn):
        return STORMBOUND
    if turn.state.landed:
        return _LANDED
    left = steps.movement_left(turn)
    if turn.is_known(cell, turn.role):
        cost = _cost(turn, cell)
        points, bound = cost.points if cost else 0, ""
    else:
        points, bound = (
            movement.least_cost(turn.rules, steps.method_of(turn), turn.state.weather),
            "at least ",
        )
    if points <= left:
        return None
    return f"Entering {label(cell)} costs {bound}{counted(points, 'point')}, and the party has {left} left."


def _advance(turn: ReachesTurn, asked: Cell, navigator: str | None) -> None:
    if _shortfall(turn, asked):
        turn.stop(Stop.OUT_OF_MOVEMENT)
        return
    cost = _cost(turn, asked)
    if cost is None or cost.points > steps.movement_left(turn):
        _blocked(turn, asked, cost)
        return
    heading = navigation.heading(turn, asked, navigator)
    if heading == asked:
        turn.path = turn.path and turn.path[1:]
        _enter(turn, asked, cost)
    else:
        _stray(turn, asked, cost, heading)
    encounters.check_the_road(turn)


def _blocked(turn: ReachesTurn, asked: Cell, cost: Cost | None) -> None:
    # Only fog lets a path get this far, and the party has now seen for itself.
    _glimpse(turn, asked)
    if cost:
        text = f"{label(asked)} proves too hard to enter with the movement that is left."
    else:
        text = f"The party finds no way from {label(turn.state.position)} into {label(asked)}."
    turn.rule(RulingKind.BLOCKED, turn.rules.table.fog, text, at=asked)
    turn.stop(Stop.BLOCKED)


def _stray(turn: ReachesTurn, asked: Cell, planned: Cost, heading: Cell) -> None:
    # What happens next depends on both hexes, so neither can stay unseen.
    _glimpse(turn, asked, heading)
    rule, cost = turn.rules.navigation.check, _cost(turn, heading)
    text = f"Making for {label(asked)}, the party strays towards {label(heading)}"
    if cost and cost.points <= steps.movement_left(turn):
        turn.rule(RulingKind.LOST, rule, f"{text}.", at=heading)
        _enter(turn, heading, cost)
    else:
        turn.state.spent += planned.points
        text += f", cannot enter it, and wastes {counted(planned.points, 'point')} of movement."
        turn.rule(RulingKind.LOST, rule, text, at=turn.state.position)
    turn.path = ()
    turn.stop(Stop.LOST)


def _glimpse(turn: ReachesTurn, *cells: Cell) -> None:
    if turn.state.fog:
        turn.chart = turn.chart.marked(cells)


def _enter(turn: ReachesTurn, cell: Cell, cost: Cost) -> None:
    state, rules, method = turn.state, turn.rules, steps.method_of(turn)
    course = movement.course(rules, turn.world, method, state.position, cell)
    sight_before = sight.radius(turn)
    state.position, state.spent = cell, state.spent + cost.points
    state.landed = movement.is_landing(rules, turn.world, method, cell)
    how = f"follows the {spoken(course)} to" if course else "enters"
    why = " in the storm" if cost.rule is rules.weather.storm else ""
    text = (
        f"The party {how} {named(cell, turn.place)}: {spoken(turn.place.terrain)}."
        f" That costs {counted(cost.points, 'point')}{why}, and leaves {steps.movement_left(turn)}."
    )
    also: list[Rule] = [rules.movement.spending]
    if method in rules.movement.water.methods:
        also.append(rules.movement.water)
    elif not course:
        also.append(rules.movement.terrain)
    if state.landed:
        text += f" {_LANDED}"
    if steps.stormbound(turn):
        text += f" {STORMBOUND}"
        also.append(rules.weather.harsh)
    turn.rule(RulingKind.MOVE, cost.rule, text, also=also, at=cell)
    if sight.radius(turn) == sight_before:
        turn.look_around()
    else:
        sight.survey(turn)
