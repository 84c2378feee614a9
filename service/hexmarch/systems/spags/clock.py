"""Time passes a period at a time, and every rule that runs on time runs from here."""

from collections.abc import Mapping
from math import ceil
from typing import Annotated

from hexmarch.engine.actions import PartyAction
from hexmarch.engine.dawn import dawn
from hexmarch.engine.lost import notice_being_lost
from hexmarch.engine.presentation import Ask, Offer
from hexmarch.engine.questions import LookUp
from hexmarch.engine.ruleset import AnyOrigin
from hexmarch.engine.rulings import RulingKind
from hexmarch.maps.models import Season
from hexmarch.models import FrozenModel
from hexmarch.systems.spags import deprivation, disease, events, rest, supplies
from hexmarch.systems.spags.duties import Activity, Periods
from hexmarch.systems.spags.movement import GOINGS, PERIOD
from hexmarch.systems.spags.party import PausedWait, SpagsGame, SpagsTurn, is_night


def end_period(
    turn: SpagsTurn,
    *,
    travelled: bool = False,
    duties: Mapping[str, Activity] | None = None,
    indoors: bool = False,
) -> None:
    """`duties` is what each member did, if the period was spent in camp."""
    party, was_night = turn.party, is_night(turn)
    if travelled:
        notice_being_lost(turn)
    rest.count_period(turn, duties or {})
    if not indoors:
        events.check(turn, travelled=travelled, duties=duties)
    deprivation.count_period(turn)
    party.movement = party.movement.in_new_period()
    party.paused_wait = party.riskiest_hex_left = None
    if party.period < turn.rules.periods_a_day:
        party.set_time(party.day, party.period + 1)
    else:
        dawn(turn)
    party.dusk = travelled and is_night(turn) and not was_night and turn.rules.clock.nightfall.on


def close_day(turn: SpagsTurn) -> None:
    supplies.eat_at_dawn(turn)
    deprivation.check_hunger(turn)
    rest.tire_the_sleepless(turn)
    disease.run_course(turn)


def open_day(turn: SpagsTurn) -> None:
    party = turn.party
    party.course_set = party.navigation_rolled = False
    for member in party.members:
        member.fed_today = member.rested_today = False


def close_open_period(turn: SpagsTurn) -> None:
    """Ends a period of travel that had movement left."""
    if turn.party.movement.spent:
        end_period(turn, travelled=True)


def make_time(turn: SpagsTurn) -> None:
    """Ends a camp or a period of travel, so that something else can begin."""
    rest.strike_camp(turn)
    close_open_period(turn)


def spend_hour(turn: SpagsTurn) -> None:
    """It takes its share of the period's movement. No Event is rolled for a period that saw no wild travel."""
    rest.strike_camp(turn)
    party = turn.party
    spent = party.movement.spent + ceil(PERIOD / turn.rules.clock.day.hours_each)
    if spent >= PERIOD:
        travelled = party.riskiest_hex_left is not None
        end_period(turn, travelled=travelled, indoors=not travelled)
    if spent := spent % PERIOD:
        # With no step made yet, no going may count as harder than the last.
        going = party.movement.last_going if party.movement.spent else len(GOINGS) - 1
        party.movement, party.paused_wait = party.movement._replace(spent=spent, last_going=going), None


def whole_periods_to_dawn(game: SpagsGame) -> int:
    """A period in which the party has already moved does not count."""
    return game.rules.periods_a_day - game.party.period + (0 if game.party.movement.spent else 1)


class Wait(PartyAction):
    """Let time pass without camping, with every rule running."""

    offer = Offer(icon="wait", hint="Time passes, and nobody rests.")

    periods: Annotated[Periods | None, Ask("How many periods", blank="Until dawn", initial=1)] = None
    """How many periods. Until dawn if left out."""

    def play(self, turn: SpagsTurn) -> None:
        paused, rules = turn.party.paused_wait, turn.rules.clock
        periods = (
            paused.left
            if paused and paused.asked == self.periods
            else self.periods or whole_periods_to_dawn(turn)
        )
        make_time(turn)
        for left in range(periods, 0, -1):
            turn.party.paused_wait = PausedWait(asked=self.periods, left=left)
            if not turn.goes_on():
                break
            turn.rule(
                RulingKind.WAIT,
                rules.wait,
                "The party waits out the period.",
                also=[rules.day, rules.numbering],
            )
            end_period(turn)
        turn.party.paused_wait = None


class DayLength(FrozenModel):
    """The periods of a day."""

    daylight_periods: int
    """Periods of light, from dawn."""
    night_periods: int
    """Periods of dark, after them."""
    origin: AnyOrigin
    """Where the rule comes from."""


class Daylight(LookUp):
    """How a season's day is split between light and dark."""

    example = {"season": "WINTER"}

    season: Season = Season.SUMMER
    """The season."""

    def answer(self, turn: SpagsTurn) -> DayLength:
        rule = turn.rules.clock.daylight
        light = rule.periods[self.season]
        return DayLength(
            daylight_periods=light, night_periods=turn.rules.periods_a_day - light, origin=rule.origin
        )
