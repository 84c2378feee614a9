"""Travel: the day's activities are paid towards one hex after another."""

from functools import partial
from typing import Annotated

from hexmarch.engine import actions, lost
from hexmarch.engine.hex_key import enter_hex
from hexmarch.engine.paths import take_path
from hexmarch.engine.presentation import Ask
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import RulingKind, Stop
from hexmarch.engine.transport import moving
from hexmarch.engine.wording import named, spoken
from hexmarch.maps.grid import Cell, label
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.pf2e import activities, encounters, movement, rations
from hexmarch.systems.pf2e.movement import Leg
from hexmarch.systems.pf2e.navigation import WAYFINDER
from hexmarch.systems.pf2e.party import ACTIVITY, PartStep, Pf2eGame, Pf2eTurn

_GOING_WORDS = {"open": "open", "difficult": "difficult", "greater": "greater difficult"}


class Travel(actions.Travel):
    push: Annotated[bool | None, Ask("Forced march")] = None
    """True for a forced march, chosen before the day's first activity."""

    def play(self, turn: Pf2eTurn) -> None:
        party = turn.party
        turn.require_someone("travel")
        if self.navigator:
            turn.able_member(self.navigator, "navigator")
        if party.pushing and self.push is False:
            raise Refusal(Code.OUT_OF_ORDER, "The forced march holds until tomorrow.", "push")
        marches = bool(self.push) and not party.pushing
        if marches and (problem := activities.bar_to_march(turn)):
            raise Refusal(Code.OUT_OF_ORDER, problem, "push")
        take_path(
            turn, self.path, moving.with_transport(turn, partial(movement.obstacle, turn.rules, turn.world))
        )
        if turn.path:
            activities.require_time(turn, "path.0")
            if not encounters.is_held_up(turn):
                activities.force_march(turn, begins=marches)
        while turn.goes_on() and turn.path:
            if not party.anyone_able:
                turn.stop(Stop.PARTY_DOWN)
            elif not activities.time_left(turn):
                turn.stop(Stop.OUT_OF_MOVEMENT)
            elif WAYFINDER.is_due(turn, turn.path[0]):
                WAYFINDER.set_course(turn, self.navigator)
            else:
                _advance(turn, turn.path[0])
        turn.stop(Stop.ARRIVED)


def paid_towards(game: Pf2eGame, target: Cell) -> int:
    step = game.party.part_step
    return step.paid if step and (step.origin, step.target) == (game.party.believed_position, target) else 0


def _leg(game: Pf2eGame, side: int, means: moving.Means | None) -> Leg | None:
    if means and means.fleet:
        day = movement.Day.of(game, pushing=game.party.pushing)
        return movement.by_vessel(game.rules, means.outfit, means.stretch, means.speed, day)
    if means and not means.is_possible:
        return None
    return movement.overland(game.rules, game.world, game.party.position, side)


def _advance(turn: Pf2eTurn, asked: Cell) -> None:
    party, side = turn.party, lost.side_taken(turn, asked)
    moving.check_moorings(turn)
    means = moving.means_for(turn, side)
    if (leg := _leg(turn, side, means)) is None:
        _blocked(turn, asked)
        return
    rations.restock(turn)
    paid = paid_towards(turn, asked)
    time = activities.spend(turn, max(1, leg.time - paid), travelling=True)
    if paid + time >= leg.time:
        moving.set_off(turn, means)
        _enter(turn, asked, side, leg)
    else:
        party.part_step = PartStep(origin=party.believed_position, target=asked, paid=paid + time)
        if not party.lost:
            turn.see([asked])  # The cost tells what is there.
        owed = None if party.lost else leg.time - paid - time
        activities.tell_progress(turn, time, f"on the way to {label(asked)}", owed)
    activities.expose(turn, time, travelling=True)


def _blocked(turn: Pf2eTurn, asked: Cell) -> None:
    turn.stop(Stop.BLOCKED)
    if turn.party.lost:
        time = activities.spend(turn, ACTIVITY, travelling=True)
        text = f"Making for {label(asked)}, the party meets ground that it cannot cross."
        text += f" That wastes {activities.in_words(time)}."
        turn.rule(RulingKind.BLOCKED, turn.rules.navigation.lost, text, at=asked)
        activities.expose(turn, time, travelling=True)
    else:
        # A path with a known obstacle is refused whole, so this one was unseen until now.
        turn.see([asked])
        text = f"The party finds no way from {label(turn.party.position)} into {label(asked)}."
        turn.rule(RulingKind.BLOCKED, turn.rules.table.fog, text, at=asked)


def _enter(turn: Pf2eTurn, asked: Cell, side: int, leg: Leg) -> None:
    party, rules = turn.party, turn.rules
    party.position, turn.path = turn.world.grid.neighbour(party.position, side), turn.path and turn.path[1:]
    party.leave_hex()
    if party.lost:
        party.reckoned = asked
    where = f"what it takes for {label(asked)}" if party.lost else named(asked, turn.place)
    how = f"follows the {spoken(leg.road)} to" if leg.road else "enters"
    if leg.passage:
        how = f"goes {moving.PASSAGE_WORDS[leg.passage]} to"
    text = (
        f"The party {how} {where}: {spoken(turn.place.terrain)}, as {_GOING_WORDS[leg.going]} terrain."
        f" That takes {activities.in_words(leg.time)},"
        f" and leaves {activities.in_words(activities.time_left(turn))} today."
    )
    also: list[Rule] = [rules.day.activities, rules.travel.terrain]
    if leg.road:
        also += [rules.travel.roads, rules.travel.ways]
    if leg.passage:
        also += [rules.travel.afloat, rules.travel.transport]
    turn.rule(RulingKind.MOVE, rules.travel.costs, text, also=also, at=asked)
    if party.lost:
        lost.stray(turn, asked)
        lost.notice_being_lost(turn)
    turn.look_around()
    enter_hex(turn)
