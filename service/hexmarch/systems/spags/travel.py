"""Travel along a path, one move at a time."""

from hexmarch.engine.actions import Travel
from hexmarch.engine.paths import Obstacle, take_path
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import RulingKind, Stop
from hexmarch.engine.state import Role
from hexmarch.engine.wording import named, spoken
from hexmarch.maps.banks import ANY_BANK
from hexmarch.maps.grid import Cell, label, opposite
from hexmarch.systems.spags import clock, navigation, passes, rest, supplies
from hexmarch.systems.spags.danger import riskiest_hex
from hexmarch.systems.spags.movement import (
    PERIOD,
    STEPS,
    UNITS,
    Footing,
    Leg,
    Move,
    Slope,
    free_crossing,
    going_of,
    in_units,
    leg_of,
    next_move,
    obstacle,
    step_costs,
)
from hexmarch.systems.spags.state import Adventurer, SpagsGame, SpagsTurn, is_night


def has_stride(game: SpagsGame) -> bool:
    return all(member.wilderness_stride for member in game.state.living)


def travel(turn: SpagsTurn, action: Travel) -> None:
    turn.system.refuse_fields(action, "method", "push")
    turn.require_someone("travel")
    if action.navigator:
        turn.able_member(action.navigator, "navigator")
    take_path(turn, action.path, path_obstacles(turn, turn.role))
    march(turn, action.navigator)


def path_obstacles(game: SpagsGame, role: Role) -> Obstacle:
    """To be asked about a path's steps in order, as the way out of a pass depends on the way in."""
    rules, world = game.rules.movement, game.world
    entrances = {game.state.position: 0 if game.state.lost else game.state.footing.entrance}

    def check(origin: Cell, target: Cell) -> str | None:
        side = world.grid.side_towards(origin, target)
        assert side is not None
        if entrances.get(origin, 0) & passes.barred_entrances(rules, world, origin, side):
            around = world.grid.neighbours(origin)
            # A refusal must not tell a player whether a way goes on under the fog.
            if all(game.is_known(around[each], role) for each in world.ways_from(origin)):
                return f"The pass at {label(origin)} can be followed only forwards or back."
        if (problem := obstacle(rules, world, origin, target)) is None:
            entrances[target] = 1 << opposite(side)
        return problem

    return check


def march(turn: SpagsTurn, navigator: str | None = None) -> None:
    while turn.goes_on() and turn.path:
        if not turn.state.anyone_able:
            turn.stop(Stop.PARTY_DOWN)
        elif turn.state.dusk and is_night(turn):
            _stop_for_night(turn)
        elif turn.state.camp or turn.state.periods_encamped or turn.state.camp_save_due:
            rest.strike_camp(turn)
        elif not turn.state.course_set:
            navigation.set_course(turn, navigator)
        else:
            _advance(turn, turn.path[0])
    turn.stop(Stop.ARRIVED)


def _stop_for_night(turn: SpagsTurn) -> None:
    turn.state.dusk = False
    text = "Night falls. The party can camp, or travel again to go on in the dark."
    turn.rule(RulingKind.NIGHTFALL, turn.rules.clock.nightfall, text, also=[turn.rules.clock.daylight])
    turn.stop(Stop.NIGHTFALL)


def _advance(turn: SpagsTurn, asked: Cell) -> None:
    state, rules = turn.state, turn.rules.movement
    side = turn.world.grid.side_towards(state.believed_position, asked)
    assert side is not None  # The path was checked, and is dropped when the party learns where it is.
    leg = leg_of(rules, turn.world, state.position, (side + state.lost.veer) % 6 if state.lost else side)
    if leg is None or not leg.is_open_to(state.footing):
        _blocked(turn, asked)
        return
    costs = step_costs(rules, stride=has_stride(turn))
    move, footing = next_move(rules, costs, state.footing, leg)
    if move in STEPS:
        _step(turn, asked, leg, move, costs[leg.going], footing)
    elif move is Move.PORTAGE:
        text = f"The party spends the period portaging the river at {label(state.believed_position)}."
        turn.rule(RulingKind.PORTAGE, rules.portage, text, also=[rules.banks], at=state.believed_position)
    elif move is Move.CLIMB:
        text = f"The party spends the period climbing the pass at {label(state.believed_position)}."
        turn.rule(RulingKind.CLIMB, rules.climb, text, at=state.believed_position)
    state.footing = footing
    if move is not Move.STEP:
        clock.end_period(turn, travelled=True)


def _blocked(turn: SpagsTurn, asked: Cell) -> None:
    turn.stop(Stop.BLOCKED)
    if turn.state.lost:
        text = (
            f"Making for {label(asked)}, the party meets ground that it cannot cross, and wastes the period."
        )
        turn.rule(RulingKind.BLOCKED, turn.rules.navigation.lost, text, at=asked)
        clock.end_period(turn, travelled=True)
    else:
        # Only fog lets a path get this far, and the party has now seen for itself.
        turn.chart = turn.chart.marked([asked])
        text = f"The party finds no way from {label(turn.state.position)} into {label(asked)}."
        turn.rule(RulingKind.BLOCKED, turn.rules.table.fog, text, at=asked)


def _step(turn: SpagsTurn, asked: Cell, leg: Leg, move: Move, cost: int, footing: Footing) -> None:
    state = turn.state
    supplies.take_on_leaving(turn)
    entered = turn.world.grid.neighbour(state.position, leg.side)
    _explain_step(turn, asked, entered, leg, move, cost, footing)
    state.riskiest_hex_left = riskiest_hex(turn)
    state.position, turn.path = entered, turn.path and turn.path[1:]
    if state.lost:
        state.reckoned = asked
        navigation.stray(turn)
    turn.look_around()


def _explain_step(
    turn: SpagsTurn, asked: Cell, entered: Cell, leg: Leg, move: Move, cost: int, footing: Footing
) -> None:
    rules, world, place = turn.rules.movement, turn.world, turn.world.places[entered]
    way = world.ways_from(turn.state.position).get(leg.side)
    going, rule = going_of(rules, place.terrain, way)
    stride = rules.pass_stride if leg.from_mountain and leg.to_mountain else rules.stride
    also: list[Rule] = [stride if has_stride(turn) else rules.rates]
    where = f"what it takes for {label(asked)}" if turn.state.lost else named(entered, place)
    how = f"follows the {spoken(way)} to" if way else "enters"
    sentences = [f"The party {how} {where}: {spoken(place.terrain)}, {going} going."]
    if move is Move.DESCENT:
        sentences, rule, also = (
            [f"The party comes down the {spoken(str(way))} to {where}: {spoken(place.terrain)}."],
            rules.descent,
            [],
        )
    if turn.state.footing.slope is Slope.FOOT:
        sentences.append("Turning back needs no climb.")
        also.append(rules.turning_back)
    elif passes.is_fork(rules, world, turn.state.position):
        also.append(rules.junction)
    # On an open map, word of a river would tell a lost party where it is.
    at_river = world.river_sides(entered) and not turn.state.lost
    if at_river and (crossing := free_crossing(rules, world, entered)):
        sentences.append("The river can be crossed freely here.")
        also.append(crossing)
    elif at_river and footing.bank != ANY_BANK:
        also.append(rules.banks)
    sentence, timing = _timing(turn, move, cost, footing)
    sentences.append(sentence)
    also.append(timing)
    if slowest := _pace_setter(turn):
        sentences.append(f"{slowest.name}, who lacks Wilderness Stride, sets the pace.")
        also.append(rules.pace)
    turn.rule(RulingKind.MOVE, rule, " ".join(sentences), also=also, at=asked, member=slowest)


def _timing(turn: SpagsTurn, move: Move, cost: int, footing: Footing) -> tuple[str, Rule]:
    rules = turn.rules.movement
    if move is Move.ENTER_PASS:
        return "The period's movement ends at the foot of the pass.", rules.climb
    if move is Move.DESCENT:
        return "The descent takes the whole period.", rules.descent_end
    if move is Move.HARDER_STEP:
        return "The harder ground ends the period's movement.", rules.harder
    left = f"{in_units(PERIOD - footing.spent):g} are left" if move is Move.STEP else "no other step fits"
    return f"That costs {in_units(cost):g} of the period's {UNITS} units, and {left}.", rules.mixed


def _pace_setter(turn: SpagsTurn) -> Adventurer | None:
    """Who holds back those with Wilderness Stride, if anyone has it."""
    living = turn.state.living
    slow = [member for member in living if not member.wilderness_stride]
    return slow[0] if 0 < len(slow) < len(living) else None
