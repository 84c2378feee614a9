"""Travel along a path, one move at a time."""

from hexmarch.engine import actions
from hexmarch.engine.hex_key import enter_hex
from hexmarch.engine.lost import side_taken, stray
from hexmarch.engine.party import Role
from hexmarch.engine.paths import Obstacle, take_path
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
from hexmarch.engine.wording import named, spoken
from hexmarch.maps.banks import ANY_BANK
from hexmarch.maps.grid import Cell, label, opposite
from hexmarch.systems.spags import bases, clock, navigation, passes, rest, supplies
from hexmarch.systems.spags.danger import riskiest_hex
from hexmarch.systems.spags.member import SpagsMember
from hexmarch.systems.spags.movement import (
    PERIOD,
    STEPS,
    UNITS,
    Leg,
    Move,
    MovementState,
    Slope,
    free_crossing,
    going_of,
    in_units,
    leg_of,
    next_move,
    obstacle,
    step_costs,
)
from hexmarch.systems.spags.party import SpagsGame, SpagsTurn, is_night
from hexmarch.systems.spags.transport import boat_leg, riding_costs
from hexmarch.systems.spags.vocabulary import SpagsRulingKind


def has_stride(game: SpagsGame) -> bool:
    return all(member.wilderness_stride for member in game.party.living)


class Travel(actions.Travel):
    def play(self, turn: SpagsTurn) -> None:
        turn.require_someone("travel")
        if self.navigator:
            turn.able_member(self.navigator, "navigator")
        take_path(turn, self.path, with_transport(turn, path_obstacles(turn, turn.role)))
        march(turn, self.navigator)


def path_obstacles(game: SpagsGame, role: Role) -> Obstacle:
    """The check must be given a path's steps in order, as the way out of a pass depends on the way in."""
    rules, world = game.rules.movement, game.world
    entrances = {game.party.position: 0 if game.party.lost else game.party.movement.entrance}

    def check(origin: Cell, target: Cell) -> str | None:
        side = world.grid.side_towards(origin, target)
        assert side is not None
        if entrances.get(origin, 0) & passes.barred_entrances(rules, world, origin, side):
            around = world.grid.neighbours(origin)
            # A refusal must not tell a player whether a way goes on under the fog.
            if all(knows_hex(game, role, around[each]) for each in world.ways_from(origin)):
                return f"The pass at {label(origin)} can be followed only forwards or back."
        if (problem := obstacle(rules, world, origin, target)) is None:
            entrances[target] = 1 << opposite(side)
        return problem

    return check


def march(turn: SpagsTurn, navigator: str | None = None) -> None:
    while turn.goes_on() and turn.path:
        if not turn.party.anyone_able:
            turn.stop(Stop.PARTY_DOWN)
        elif turn.party.dusk and is_night(turn):
            _stop_for_night(turn)
        elif turn.party.camp or turn.party.periods_encamped or turn.party.camp_save_due:
            rest.strike_camp(turn)
        elif navigation.WAYFINDER.is_due(turn, turn.path[0]):
            navigation.WAYFINDER.set_course(turn, navigator)
        else:
            _advance(turn, turn.path[0])
    turn.stop(Stop.ARRIVED)


def _stop_for_night(turn: SpagsTurn) -> None:
    turn.party.dusk = False
    text = "Night falls. The party can camp, or travel again to go on in the dark."
    turn.rule(SpagsRulingKind.NIGHTFALL, turn.rules.clock.nightfall, text, also=[turn.rules.clock.daylight])
    turn.stop(Stop.NIGHTFALL)


def _advance(turn: SpagsTurn, asked: Cell) -> None:
    party, rules = turn.party, turn.rules.movement
    check_moorings(turn)
    side = side_taken(turn, asked)
    means = means_for(turn, side)
    leg = (
        boat_leg(side, means.speed)
        if means and means.fleet
        else leg_of(rules, turn.world, party.position, side)
    )
    if leg is None or (means and not means.is_possible) or not leg.is_open_to(party.movement):
        _blocked(turn, asked)
        return
    costs = riding_costs(rules, step_costs(rules, stride=has_stride(turn)), means and means.outfit)
    move, movement = next_move(rules, costs, party.movement, leg)
    if move in STEPS:
        _step(turn, asked, leg, move, leg.boat_ticks or costs[leg.going], movement, means)
    elif move is Move.PORTAGE:
        text = f"The party spends the period portaging the river at {label(party.believed_position)}."
        turn.rule(
            SpagsRulingKind.PORTAGE, rules.portage, text, also=[rules.banks], at=party.believed_position
        )
    elif move is Move.CLIMB:
        text = f"The party spends the period climbing the pass at {label(party.believed_position)}."
        turn.rule(SpagsRulingKind.CLIMB, rules.climb, text, at=party.believed_position)
    party.movement = movement
    if move is not Move.STEP:
        clock.end_period(turn, travelled=True)


def _blocked(turn: SpagsTurn, asked: Cell) -> None:
    turn.stop(Stop.BLOCKED)
    if turn.party.lost:
        text = (
            f"Making for {label(asked)}, the party meets ground that it cannot cross, and wastes the period."
        )
        turn.rule(RulingKind.BLOCKED, turn.rules.navigation.lost, text, at=asked)
        clock.end_period(turn, travelled=True)
    else:
        # Only fog lets a path get this far, and the party has now seen for itself.
        turn.seen = turn.seen.marked([asked])
        text = f"The party finds no way from {label(turn.party.position)} into {label(asked)}."
        turn.rule(RulingKind.BLOCKED, turn.rules.table.fog, text, at=asked)


def _step(
    turn: SpagsTurn,
    asked: Cell,
    leg: Leg,
    move: Move,
    cost: int,
    movement: MovementState,
    means: Means | None,
) -> None:
    party = turn.party
    set_off(turn, means)
    supplies.take_on_leaving(turn)
    if party.assets and is_night(turn):
        overwork(turn)
    entered = turn.world.grid.neighbour(party.position, leg.side)
    if means and means.fleet:
        _explain_voyage(turn, asked, entered, means, _timing(turn, move, cost, movement))
    else:
        _explain_step(turn, asked, entered, leg, move, cost, movement)
    party.riskiest_hex_left = riskiest_hex(turn)
    party.position, turn.path = entered, turn.path and turn.path[1:]
    if party.lost:
        stray(turn, asked)
    turn.look_around()
    enter_hex(turn)
    bases.count_guards(turn)


def _explain_step(
    turn: SpagsTurn, asked: Cell, entered: Cell, leg: Leg, move: Move, cost: int, movement: MovementState
) -> None:
    rules, world, place = turn.rules.movement, turn.world, turn.world.places[entered]
    way = world.ways_from(turn.party.position).get(leg.side)
    going, rule = going_of(rules, place.terrain, way)
    stride = rules.pass_stride if leg.from_mountain and leg.to_mountain else rules.stride
    also: list[Rule] = [stride if has_stride(turn) else rules.rates]
    where = _where(turn, asked, entered)
    how = f"follows the {spoken(way)} to" if way else "enters"
    sentences = [f"The party {how} {where}: {spoken(place.terrain)}, {going} going."]
    if move is Move.DESCENT:
        sentences, rule, also = (
            [f"The party comes down the {spoken(str(way))} to {where}: {spoken(place.terrain)}."],
            rules.descent,
            [],
        )
    if turn.party.movement.slope is Slope.FOOT:
        sentences.append("Turning back needs no climb.")
        also.append(rules.turning_back)
    elif passes.is_fork(rules, world, turn.party.position):
        also.append(rules.junction)
    # A lost party is not told of a river: on a map with no fog, that would give away where it is.
    at_river = world.river_sides(entered) and not turn.party.lost
    if at_river and (crossing := free_crossing(rules, world, entered)):
        sentences.append("The river can be crossed freely here.")
        also.append(crossing)
    elif at_river and movement.bank != ANY_BANK:
        also.append(rules.banks)
    sentence, timing = _timing(turn, move, cost, movement)
    sentences.append(sentence)
    also.append(timing)
    if cost < step_costs(rules, stride=has_stride(turn))[leg.going]:
        sentences.append("It is faster for riding.")
        also += [rules.riding, turn.rules.table.overland]
    if slowest := _pace_setter(turn):
        sentences.append(f"{slowest.name}, who lacks Wilderness Stride, sets the pace.")
        also.append(rules.pace)
    turn.rule(RulingKind.MOVE, rule, " ".join(sentences), also=also, at=asked, member=slowest)


def _where(turn: SpagsTurn, asked: Cell, entered: Cell) -> str:
    return (
        f"what it takes for {label(asked)}" if turn.party.lost else named(entered, turn.world.places[entered])
    )


def _explain_voyage(
    turn: SpagsTurn, asked: Cell, entered: Cell, means: Means, timing: tuple[str, Rule]
) -> None:
    how, terrain = PASSAGE_WORDS[means.stretch.passage], spoken(means.stretch.terrain)
    text = f"The party goes {how} to {_where(turn, asked, entered)}: {terrain}. {timing[0]}"
    turn.rule(
        RulingKind.MOVE, turn.rules.movement.boats, text, also=[turn.rules.table.boats, timing[1]], at=asked
    )


def _timing(turn: SpagsTurn, move: Move, cost: int, movement: MovementState) -> tuple[str, Rule]:
    rules = turn.rules.movement
    if move is Move.ENTER_PASS:
        return "The period's movement ends at the foot of the pass.", rules.climb
    if move is Move.DESCENT:
        return "The descent takes the whole period.", rules.descent_end
    if move is Move.HARDER_STEP:
        return "The harder ground ends the period's movement.", rules.harder
    left = f"{in_units(PERIOD - movement.spent):g} are left" if move is Move.STEP else "no other step fits"
    return f"That costs {in_units(cost):g} of the period's {UNITS} units, and {left}.", rules.mixed


def _pace_setter(turn: SpagsTurn) -> SpagsMember | None:
    """Who holds back those with Wilderness Stride, if anyone has it."""
    living = turn.party.living
    slow = [member for member in living if not member.wilderness_stride]
    return slow[0] if 0 < len(slow) < len(living) else None
