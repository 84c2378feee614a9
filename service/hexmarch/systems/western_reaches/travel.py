"""Steps 3 to 5: choose a method and a speed, then spend the day's movement a hex at a time."""

from functools import partial
from typing import Annotated

from hexmarch.engine import actions
from hexmarch.engine.hex_key import enter_hex
from hexmarch.engine.paths import take_path
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import RulingKind, Stop
from hexmarch.engine.transport.followers import overwork
from hexmarch.engine.transport.moving import (
    PASSAGE_WORDS,
    Means,
    check_moorings,
    means_for,
    set_off,
    with_transport,
)
from hexmarch.engine.visibility import knows_hex
from hexmarch.engine.wording import counted, named, spoken
from hexmarch.maps.grid import Cell, label
from hexmarch.models import Choices, Key
from hexmarch.refusals import Code, Refusal, require_known
from hexmarch.systems.western_reaches import day, encounters, movement, navigation, sight, transport
from hexmarch.systems.western_reaches.movement import Cost
from hexmarch.systems.western_reaches.party import ReachesTurn
from hexmarch.systems.western_reaches.vocabulary import ReachesRulingKind
from hexmarch.systems.western_reaches.weather import STORMBOUND

Method = Annotated[Key, Choices("method")]

_LANDED = "The party has landed, which ends the day's movement."


class Travel(actions.Travel):
    method: Method | None = None
    """`walking`, `mounted` or `sailing`, chosen with the day's first travel. Left out, listed transport decides."""
    push: bool | None = None
    """Whether to push, chosen with the day's first travel."""

    def play(self, turn: ReachesTurn) -> None:
        party = turn.party
        if party.halt:
            raise day.out_of_order(turn, "The day's travel is over.")
        turn.require_someone("travel")
        if self.navigator:
            turn.able_member(self.navigator, "navigator")
        if self.method:
            require_known(self.method, turn.rules.movement.methods.points, "method", "method")
            transport.require_means(turn, self.method)
        day.hold_to_choices(turn, self.method, self.push)
        boats = transport.allows_boats(turn.rules, self.method)
        method = transport.land_method(turn) if party.lists_transport else self.method or day.method_of(turn)
        on_land = partial(movement.obstacle, turn.rules, turn.world, method)
        take_path(turn, self.path, with_transport(turn, on_land, boats=boats))
        check_moorings(turn)
        if turn.path and not party.method:
            _set_out(turn, self, _means(turn, turn.path[0], boats=boats))
        if turn.path and (shortfall := _shortfall(turn, turn.path[0], boats=boats)):
            raise Refusal(
                Code.NOT_ENOUGH_MOVEMENT,
                f"{shortfall} To end the day, go on to step 7 (resting) with `camp` or `wait`.",
                "path.0",
            )
        encounters.check_the_road(turn)
        while turn.goes_on() and turn.path:
            _advance(turn, turn.path[0], self.navigator, boats=boats)
        turn.stop(Stop.ARRIVED)


def _means(turn: ReachesTurn, cell: Cell, *, boats: bool) -> Means | None:
    if not turn.party.lists_transport:
        return None
    return means_for(turn, turn.world.grid.neighbours(turn.party.position).index(cell), boats=boats)


def _is_afloat(turn: ReachesTurn) -> bool:
    return transport.is_afloat(turn.rules, turn.party.method)


def _set_out(turn: ReachesTurn, action: Travel, means: Means | None) -> None:
    party, rules = turn.party, turn.rules
    party.method, party.pushing = action.method or rules.day.choices.method, bool(action.push)
    if means:
        by_land = transport.land_method(turn, action.method)
        party.method = transport.boat_method(rules, action.method) if means.fleet else by_land
    if party.pushing:
        overwork(turn)
    speed = "and pushing" if party.pushing else "at normal speed"
    points = counted(day.days_movement(turn), "point")
    text = f"The party sets out {spoken(party.method)} {speed}, with {points} of movement."
    also: list[Rule] = [rules.day.choices, *([rules.movement.push] if party.pushing else [])]
    if means:
        also.append(rules.movement.transport)
    turn.rule(ReachesRulingKind.METHOD, rules.movement.methods, text, also=also)


def _cost(turn: ReachesTurn, cell: Cell) -> Cost | None:
    """None if the step cannot be made at any price."""
    rules, world, method, here = turn.rules, turn.world, day.method_of(turn), turn.party.position
    if cell not in world.places or movement.obstacle(rules, world, method, here, cell):
        return None
    cost = movement.step_cost(rules, world, method, turn.party.weather, here, cell)
    if (means := _means(turn, cell, boats=_is_afloat(turn))) is None:
        return cost
    if means.fleet:
        return cost._replace(points=cost.points * transport.slowdown(rules, method, means.speed))
    return cost if means.is_possible and not _is_afloat(turn) else None


def _shortfall(turn: ReachesTurn, cell: Cell, *, boats: bool) -> str | None:
    """Why the points left cannot pay for a step, as far as the caller knows the map."""
    if day.stormbound(turn):
        return STORMBOUND
    if turn.party.landed:
        return _LANDED
    left = day.movement_left(turn)
    if knows_hex(turn, turn.role, cell):
        if (means := _means(turn, cell, boats=boats)) and bool(means.fleet) != _is_afloat(turn):
            return f"The party can {'take to its boats' if means.fleet else 'go on by land'} only tomorrow."
        cost = _cost(turn, cell)
        points, bound = cost.points if cost else 0, ""
    else:
        points, bound = (
            movement.least_cost(turn.rules, day.method_of(turn), turn.party.weather),
            "at least ",
        )
    if points <= left:
        return None
    return f"Entering {label(cell)} costs {bound}{counted(points, 'point')}, and the party has {left} left."


def _advance(turn: ReachesTurn, asked: Cell, navigator: str | None, *, boats: bool) -> None:
    check_moorings(turn)
    if _shortfall(turn, asked, boats=boats):
        turn.stop(Stop.OUT_OF_MOVEMENT)
        return
    cost = _cost(turn, asked)
    if cost is None or cost.points > day.movement_left(turn):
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
    # A path with a known obstacle is refused whole, so this one was unseen until now.
    turn.see([asked])
    if cost:
        text = f"{label(asked)} proves too hard to enter with the movement that is left."
    else:
        text = f"The party finds no way from {label(turn.party.position)} into {label(asked)}."
    turn.rule(RulingKind.BLOCKED, turn.rules.table.fog, text, at=asked)
    turn.stop(Stop.BLOCKED)


def _stray(turn: ReachesTurn, asked: Cell, planned: Cost, heading: Cell) -> None:
    # The ruling gives away the cost of both hexes, so both count as seen.
    turn.see([asked, heading])
    rule, cost = turn.rules.navigation.check, _cost(turn, heading)
    text = f"Making for {label(asked)}, the party strays towards {label(heading)}"
    if cost and cost.points <= day.movement_left(turn):
        turn.rule(RulingKind.LOST, rule, f"{text}.", at=heading)
        _enter(turn, heading, cost)
    else:
        turn.party.spent += planned.points
        text += f", cannot enter it, and wastes {counted(planned.points, 'point')} of movement."
        turn.rule(RulingKind.LOST, rule, text, at=turn.party.position)
    turn.path = ()
    turn.stop(Stop.LOST)


def _enter(turn: ReachesTurn, cell: Cell, cost: Cost) -> None:
    party, rules, method = turn.party, turn.rules, day.method_of(turn)
    course = movement.course(rules, turn.world, method, party.position, cell)
    means = _means(turn, cell, boats=_is_afloat(turn))
    set_off(turn, means)
    sight_before = sight.radius(turn)
    party.position, party.spent = cell, party.spent + cost.points
    party.landed = movement.is_landing(rules, turn.world, method, cell)
    how = f"follows the {spoken(course)} to" if course else "enters"
    if means and means.fleet:
        how = f"goes {PASSAGE_WORDS[means.stretch.passage]} to"
    why = " in the storm" if cost.rule is rules.weather.storm else ""
    text = (
        f"The party {how} {named(cell, turn.place)}: {spoken(turn.place.terrain)}."
        f" That costs {counted(cost.points, 'point')}{why}, and leaves {day.movement_left(turn)}."
    )
    also: list[Rule] = [rules.movement.spending]
    if method in rules.movement.water.methods:
        also.append(rules.movement.water)
    elif not course:
        also.append(rules.movement.terrain)
    if means and means.fleet:
        also.append(rules.movement.transport)
    if party.landed:
        text += f" {_LANDED}"
    if day.stormbound(turn):
        text += f" {STORMBOUND}"
        also.append(rules.weather.harsh)
    turn.rule(RulingKind.MOVE, cost.rule, text, also=also, at=cell)
    if sight.radius(turn) == sight_before:
        turn.look_around()
    else:
        sight.look_and_report(turn)
    enter_hex(turn)
