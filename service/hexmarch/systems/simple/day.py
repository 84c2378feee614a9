"""A simple system's day: travel until the points run out, then camp and eat."""

from hexmarch.engine import actions
from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.dawn import dawn
from hexmarch.engine.hex_key import enter_hex
from hexmarch.engine.paths import take_path
from hexmarch.engine.presentation import Offer
from hexmarch.engine.rulings import RulingKind, Stop
from hexmarch.engine.wording import counted, listed, named
from hexmarch.maps.grid import Cell, label
from hexmarch.maps.world import World
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.simple.state import SimpleGame, SimpleRules, SimpleTurn


def cost_of(rules: SimpleRules, world: World, cell: Cell) -> int | None:
    """None if the hex cannot be entered."""
    place = world.places.get(cell)
    return rules.day.movement.costs[place.terrain] if place and rules.is_open_ground(place.terrain) else None


def points_left(game: SimpleGame) -> int:
    return max(0, game.rules.day.movement.points - game.party.spent)


def _obstacle(turn: SimpleTurn, cell: Cell) -> str | None:
    return None if cost_of(turn.rules, turn.world, cell) else f"The party cannot enter {label(cell)}."


class Travel(actions.Travel):
    def play(self, turn: SimpleTurn) -> None:
        turn.require_someone("travel")
        take_path(turn, self.path, lambda _, cell: _obstacle(turn, cell))
        while turn.goes_on() and turn.path:
            _step(turn, turn.path)
        if turn.stopped is Stop.OUT_OF_MOVEMENT and not turn.rulings:
            raise Refusal(Code.NOT_ENOUGH_MOVEMENT, "Too few points are left today: make camp.", "path.0")
        turn.stop(Stop.ARRIVED)


def _step(turn: SimpleTurn, path: tuple[Cell, ...]) -> None:
    party, rule, cell = turn.party, turn.rules.day.movement, path[0]
    if (cost := cost_of(turn.rules, turn.world, cell)) is None:
        turn.rule(RulingKind.BLOCKED, rule, str(_obstacle(turn, cell)), at=cell)
        turn.stop(Stop.BLOCKED)
    elif cost > points_left(turn):
        turn.stop(Stop.OUT_OF_MOVEMENT)
    else:
        party.position, party.spent, turn.path = cell, party.spent + cost, path[1:]
        turn.look_around()
        text = f"The party enters {named(cell, turn.place)}, for {counted(cost, 'point')}."
        turn.rule(RulingKind.MOVE, rule, text, at=cell)
        enter_hex(turn)


class Camp(actions.PartyAction):
    """Eat, and camp until dawn."""

    offer = Offer(icon="camp", title="Make camp")

    def play(self, turn: SimpleTurn) -> None:
        turn.rule(RulingKind.CAMP, turn.rules.day.movement, "The party camps until dawn.")
        if turn.runs(Subsystem.SUPPLIES):
            _eat(turn)
        dawn(turn)


def _eat(turn: SimpleTurn) -> None:
    rule, living = turn.rules.day.rations, turn.party.living
    eaten = -turn.party.change_supplies(-len(living))
    for index, member in enumerate(living):
        member.days_unfed = 0 if index < eaten else member.days_unfed + 1
    if eaten:
        turn.rule(RulingKind.SUPPLIES, rule, f"The party eats {counted(eaten, 'ration')}.")
    if unfed := living[eaten:]:
        turn.rule(RulingKind.HUNGER, rule, f"There is nothing for {listed(each.name for each in unfed)}.")
