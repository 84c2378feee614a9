"""The end of the day: the party eats, and rests or stays awake."""

from math import ceil

from hexmarch.engine.actions import PartyAction
from hexmarch.engine.dawn import dawn
from hexmarch.engine.presentation import Offer
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.time.late_rest import sleep_past_dawn
from hexmarch.engine.wording import counted, named
from hexmarch.maps.grid import label
from hexmarch.systems.pf2e import activities, encounters, health, rations
from hexmarch.systems.pf2e.party import HOURS_A_DAY, Pf2eGame, Pf2eTurn


def _where(game: Pf2eGame) -> str:
    party = game.party
    return label(party.believed_position) if party.lost else named(party.position, game.place)


def _camp_length(game: Pf2eGame) -> str:
    """One of those able is awake at all times, unless they are alone."""
    watchers = sum(member.able for member in game.party.members)
    sleep = 60 * game.rules.health.watches.hours
    hours, minutes = divmod(sleep * watchers // (watchers - 1) if watchers > 1 else sleep, 60)
    return counted(hours, "hour") + (f" {counted(minutes, 'minute')}" if minutes else "")


class Camp(PartyAction):
    """Eat, and rest until dawn. With no activity spent, it is a whole day's rest."""

    offer = Offer(icon="camp", title="Make camp", hint="The party eats, rests and passes the night.")

    def play(self, turn: Pf2eTurn) -> None:
        if encounters.is_held_up(turn):
            return
        party, rules = turn.party, turn.rules.health
        whole_day = not (party.spent or party.pushing)
        does = "rests all day, and camps" if whole_day else "camps"
        text = f"The party {does} at {_where(turn)} for {_camp_length(turn)}."
        turn.rule(RulingKind.CAMP, rules.watches, text, also=[rules.rest], at=party.believed_position)
        rations.eat(turn)
        for member in party.living:
            health.rest(turn, member, whole_day=whole_day)
        awake = _hours_gone(turn)
        dawn(turn)
        sleep_past_dawn(turn, awake)


class Wait(PartyAction):
    """Let the day and the night pass without sleep, with every rule running."""

    offer = Offer(icon="wait", hint="Time passes until dawn, and nobody rests.")

    def play(self, turn: Pf2eTurn) -> None:
        if encounters.is_held_up(turn):
            return
        rule, text = turn.rules.health.rest, f"The party waits for dawn at {_where(turn)}."
        turn.rule(RulingKind.WAIT, rule, text, at=turn.party.believed_position)
        rations.eat(turn)
        for member in turn.party.living:
            health.tire(turn, member, "toil", rule, "by a night without sleep")
        dawn(turn)


def close_day(turn: Pf2eTurn) -> None:
    party = turn.party
    for member in party.members:
        member.days_marched *= member.marched_today
        member.setback_days = max(0, member.setback_days - 1)
    party.forget_day()


def _hours_gone(game: Pf2eGame) -> int:
    party, hours = game.party, game.rules.temperature.hours.hours
    day = activities.allowance(game, pushing=party.pushing)
    return party.hours_aside + min(hours, ceil(hours * party.outdoors / day))


def spend_hour(turn: Pf2eTurn) -> None:
    party, hours = turn.party, turn.rules.temperature.hours.hours
    day = activities.allowance(turn, pushing=party.pushing)
    # Each hour is the difference of two totals, so that rounding does not add up.
    due = ceil(day * party.hours_aside / hours) - ceil(day * (party.hours_aside - 1) / hours)
    party.spent, party.busy = party.spent + min(due, activities.time_left(turn)), ()
    if _hours_gone(turn) >= HOURS_A_DAY:
        party.encounters_due = 0  # What is met inside is the GM's to run.
        Wait().play(turn)
