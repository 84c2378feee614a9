"""Travel along a path, a step at a time, for as long as the day's hours last."""

from functools import partial
from typing import Annotated

from pydantic import Field

from hexmarch.engine import actions, lost
from hexmarch.engine.hex_key import enter_hex
from hexmarch.engine.paths import take_path
from hexmarch.engine.presentation import Ask
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import RulingKind, Stop
from hexmarch.engine.transport.moving import (
    PASSAGE_WORDS,
    Means,
    check_moorings,
    means_for,
    set_off,
    with_transport,
)
from hexmarch.engine.wording import counted, listed, named, spoken
from hexmarch.maps.grid import Cell, label
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.srd5 import encounters, hours, movement, provisions, transport
from hexmarch.systems.srd5.movement import HOUR, Gait, Step, duration
from hexmarch.systems.srd5.navigation import WAYFINDER
from hexmarch.systems.srd5.party import Headway, Srd5Game, Srd5Turn
from hexmarch.systems.srd5.ruleset import NIGHT
from hexmarch.systems.srd5.vocabulary import PACES, Pace, Srd5RulingKind, slower

ChosenPace = Annotated[Pace | None, Ask(blank="Today's, or normal")]
ExtraHours = Annotated[Annotated[int, Field(ge=0, le=23)] | None, Ask("Hours past the eighth", blank="None")]


def require_extra_hours(game: Srd5Game, extra_hours: int | None) -> None:
    rules = game.rules.travel
    longest = 24 if extra_hours and transport.has_vessel(game) else rules.longest_day.hours
    if (extra_hours or 0) > (most := longest - rules.day.hours):
        raise Refusal(Code.INVALID_CHOICE, f"This party's day has room for {most} extra hours.", "extraHours")


class Travel(actions.Travel):
    pace: ChosenPace = None
    """The pace, which then holds for the day. `normal` unless given. The terrain may slow it. A vessel has none."""
    extra_hours: ExtraHours = None
    """How many hours past the eighth of the day the party will go on. Each ends in a Constitution save."""
    gallop: Annotated[bool, Ask("Gallop for the first hex", minor=True)] = False
    """Whether a mounted party gallops for the first step, at twice its pace for up to an hour."""

    def play(self, turn: Srd5Turn) -> None:
        hours.require_daylight(turn)
        turn.require_someone("travel")
        if self.navigator:
            turn.able_member(self.navigator, "navigator")
        require_extra_hours(turn, self.extra_hours)
        if self.gallop:
            transport.require_gallop(turn)
        on_foot = partial(movement.obstacle, turn.rules, movement.gait_of(turn), turn.world)
        take_path(turn, self.path, with_transport(turn, on_foot))
        extra = self.extra_hours or 0
        if turn.path and not movement.seconds_left(turn, extra):
            aside = turn.party.hours_aside
            message = f"The party has travelled {duration(turn.party.spent)} today"
            message += f", and spent {counted(aside, 'hour')} off the road" if aside else ""
            message += ": camp, or raise `extraHours`."
            raise Refusal(Code.NOT_ENOUGH_MOVEMENT, message, "path.0")
        march(turn, self.pace or movement.pace_wanted(turn), extra, self.navigator, gallop=self.gallop)

    def remainder(self, turn: Srd5Turn) -> actions.Action:
        galloped = turn.party.gallops > turn.before.party.gallops
        return super().remainder(turn).replace(gallop=self.gallop and not galloped)


def _set_pace(turn: Srd5Turn, pace: Pace) -> None:
    party, rules = turn.party, turn.rules.travel
    quickens = slower(pace, before := movement.pace_wanted(turn)) is before is not pace
    party.pace, row = pace, rules.pace.paces[pace]
    text = f"The party sets a {pace} pace: {row.miles_a_day} miles a day"
    for edge, skills in (("advantage", row.advantage), ("disadvantage", row.disadvantage)):
        text += f", with {edge} on {listed(skill.title() for skill in skills)}" if skills else ""
    also: list[Rule] = [rules.usual_pace]
    if quickens and party.navigation_rolled and not party.lost and turn.rules.navigation.quickening.on:
        party.course_set = party.navigation_rolled = False
        text += ". It must take its bearings again"
        also.append(turn.rules.navigation.quickening)
    turn.rule(Srd5RulingKind.PACE, rules.pace, f"{text}.", also=also)


def _goes_by_vessel(turn: Srd5Turn, asked: Cell) -> bool:
    check_moorings(turn)
    return bool((means := means_for(turn, lost.side_taken(turn, asked))) and means.fleet)


def march(turn: Srd5Turn, pace: Pace, extra_hours: int, navigator: str | None, *, gallop: bool) -> None:
    while turn.goes_on() and turn.path:
        if not turn.party.anyone_able:
            turn.stop(Stop.PARTY_DOWN)
        elif pace is not turn.party.pace and not _goes_by_vessel(turn, turn.path[0]):
            _set_pace(turn, pace)
        elif encounters.check_is_due(turn):
            encounters.check_on_the_move(turn)
        elif not (left := movement.seconds_left(turn, extra_hours)):
            turn.stop(Stop.OUT_OF_MOVEMENT)
        elif WAYFINDER.is_due(turn, turn.path[0]):
            WAYFINDER.set_course(turn, navigator)
        else:
            _advance(turn, turn.path[0], left, gallop=gallop)
            gallop = False
    turn.stop(Stop.ARRIVED)


def _advance(turn: Srd5Turn, asked: Cell, left: int, *, gallop: bool) -> None:
    party, side, gait = turn.party, lost.side_taken(turn, asked), movement.gait_of(turn)
    check_moorings(turn)
    means = means_for(turn, side)
    if (step := _step(turn, gait, side, means)) is None:
        _blocked(turn, asked, left)
        return
    set_off(turn, means)
    at_ease = not step.pace and transport.is_under_way_in_shifts(turn)
    if not at_ease and not (left := min(left, _waking_seconds_left(turn))):
        _halt_for_the_night(turn)
        return
    provisions.take_on(turn)
    paid = party.headway.worth(step.seconds) if party.headway and party.headway.side == side else 0
    if step.pace:
        party.fastest_pace = max(step.pace, party.fastest_pace or step.pace, key=PACES.index)
        paid += _gallop(turn, min(left, (step.seconds - paid) // 2)) if gallop else 0
    seconds = min(left, step.seconds - paid)
    if paid + seconds < step.seconds:
        party.headway = Headway(side=side, paid=paid + seconds, cost=step.seconds)
        text = f"The party spends {duration(seconds)} making for {label(asked)}, and has not yet reached it."
        turn.rule(Srd5RulingKind.HEADWAY, turn.rules.travel.headway, text, at=party.believed_position)
    else:
        _enter(turn, asked, side, step, seconds, means)
    lost.notice_being_lost(turn)
    hours.spend(turn, seconds, at_ease=at_ease)


def _waking_seconds_left(game: Srd5Game) -> int:
    rules = game.rules.travel
    return movement.seconds_left(game, rules.longest_day.hours - rules.day.hours)


def _halt_for_the_night(turn: Srd5Turn) -> None:
    turn.party.set_time(turn.party.day, NIGHT)
    text = "The party can go no further by its own efforts today, and halts for the night."
    turn.rule(RulingKind.WAIT, turn.rules.travel.longest_day, text, at=turn.party.believed_position)
    turn.stop(Stop.OUT_OF_MOVEMENT)


def _step(game: Srd5Game, gait: Gait, side: int, means: Means | None) -> Step | None:
    if means and means.fleet:
        return movement.step_by_vessel(game.rules, gait, means.speed)
    if means and not means.is_possible:
        return None
    return movement.step_through(game.rules, gait, game.world, game.party.position, side)


def _gallop(turn: Srd5Turn, most_seconds: int) -> int:
    """Gives the seconds that it saves."""
    rules = turn.rules.transport
    seconds = min(most_seconds, rules.gallop.hours * HOUR)
    turn.party.gallops += 1
    text = f"The party gallops for {duration(seconds)}, and covers twice the ground."
    turn.rule(Srd5RulingKind.PACE, rules.gallop, text, also=[rules.breathers])
    return seconds


def _blocked(turn: Srd5Turn, asked: Cell, left: int) -> None:
    turn.stop(Stop.BLOCKED)
    if turn.party.lost:
        rule = turn.rules.navigation.lost
        wasted = min(left, rule.hours * HOUR)
        text = f"Making for {label(asked)}, the party meets ground that it cannot cross, and wastes {duration(wasted)}."
        turn.rule(RulingKind.BLOCKED, rule, text, at=asked)
        lost.notice_being_lost(turn)
        hours.spend(turn, wasted)
    else:
        # Only fog lets a path get this far, and the party has now seen for itself.
        turn.see([asked])
        text = f"The party finds no way from {label(turn.party.position)} into {label(asked)}."
        turn.rule(RulingKind.BLOCKED, turn.rules.table.fog, text, at=asked)


def _enter(turn: Srd5Turn, asked: Cell, side: int, step: Step, seconds: int, means: Means | None) -> None:
    party, rules = turn.party, turn.rules.travel
    way = turn.world.ways_from(party.position).get(side)
    party.position, party.headway = turn.world.grid.neighbour(party.position, side), None
    turn.path = turn.path and turn.path[1:]
    if party.lost:
        party.reckoned = asked
    where = f"what it takes for {label(asked)}" if party.lost else named(party.position, turn.place)
    where += f": {spoken(turn.place.terrain)}"
    also = [*step.rules, rules.hex, *([rules.headway] if seconds < step.seconds else [])]
    if means and means.fleet:
        text = f"The party goes {PASSAGE_WORDS[means.stretch.passage]} to {where}, in {duration(seconds)}."
        also += [turn.rules.transport.shifts] if transport.is_under_way_in_shifts(turn) else []
        turn.rule(RulingKind.MOVE, turn.rules.transport.vessels, text, also=also, at=asked)
    else:
        how = f"follows the {spoken(way)} to" if way else "enters"
        text, slowest = f"The party {how} {where}, at a {step.pace} pace, in {duration(seconds)}.", None
        if step.pace is not movement.pace_wanted(turn):
            slowest, reason = movement.laggard(turn) or (None, None)
            text += f" {slowest.name} can go no faster." if slowest else " The ground allows no faster."
            also += [reason] if reason else []
        turn.rule(RulingKind.MOVE, rules.pace, text, also=[*also, rules.day], at=asked, member=slowest)
    if party.lost:
        lost.stray(turn, asked)
    turn.look_around()
    enter_hex(turn)
