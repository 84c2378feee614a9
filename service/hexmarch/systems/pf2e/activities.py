"""The day's activities: how many there are, the forced march that adds to them, and spending them."""

from collections.abc import Sequence

from hexmarch.engine.members import ability_modifier
from hexmarch.engine.ruleset import band_for
from hexmarch.engine.transport.followers import overwork
from hexmarch.engine.transport.outfit import outfit_of
from hexmarch.engine.wording import listed
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.pf2e import health, temperature
from hexmarch.systems.pf2e.party import ACTIVITY, Pf2eGame, Pf2eMember, Pf2eTurn
from hexmarch.systems.pf2e.ruleset import Pf2eRules
from hexmarch.systems.pf2e.vocabulary import Pf2eCondition, Pf2eRulingKind


def in_words(time: int) -> str:
    return "1 activity" if time == ACTIVITY else f"{round(time / ACTIVITY, 2):g} activities"


def party_speed(game: Pf2eGame) -> float:
    if (outfit := outfit_of(game)) and outfit.riding_speed:
        return outfit.riding_speed
    return min([member.speed for member in game.party.living], default=0)


def at_speed(rules: Pf2eRules, speed: float, *, pushing: bool) -> int:
    usual = round(band_for(rules.day.activities.bands, int(speed)).activities * ACTIVITY)
    if not pushing:
        return usual
    return usual + rules.day.forced_march.extra * ACTIVITY if usual >= ACTIVITY else ACTIVITY


def allowance(game: Pf2eGame, *, pushing: bool) -> int:
    return at_speed(game.rules, party_speed(game), pushing=pushing)


def time_left(game: Pf2eGame) -> int:
    return max(0, allowance(game, pushing=game.party.pushing) - game.party.spent)


def require_time(game: Pf2eGame, field: str | None = None) -> None:
    if not time_left(game):
        raise Refusal(Code.NOT_ENOUGH_MOVEMENT, "The day's activities are spent: send `camp`.", field)


def require_no_march(game: Pf2eGame) -> None:
    if game.party.pushing:
        raise Refusal(Code.OUT_OF_ORDER, "A forced march leaves the day for nothing but Travel.")


def spend(turn: Pf2eTurn, due: int, *, travelling: bool = False) -> int:
    """Pays as much as the day allows, and returns that. `expose` follows, once the ruling has been given."""
    party, time = turn.party, min(due, time_left(turn))
    party.spent, party.travelled, party.busy = party.spent + time, party.travelled + time * travelling, ()
    party.outdoors += time
    return time


def expose(turn: Pf2eTurn, time: int, *, travelling: bool = False) -> None:
    if time:
        temperature.expose(turn, time, allowance(turn, pushing=turn.party.pushing), travelling=travelling)


def tell_progress(turn: Pf2eTurn, time: int, towards: str, owed: int | None) -> None:
    rest = "" if owed is None else f", and needs {in_words(owed)} more"
    text = f"The party spends {in_words(time)} {towards}{rest}."
    turn.rule(Pf2eRulingKind.PROGRESS, turn.rules.day.carry_over, text, also=[turn.rules.day.activities])


def shares_latest(game: Pf2eGame, members: Sequence[Pf2eMember]) -> bool:
    """Whether these members were idle through the latest activity, which others spent singly."""
    busy = game.party.busy
    return bool(busy) and not any(member.id in busy for member in members)


def spend_singly(turn: Pf2eTurn, members: Sequence[Pf2eMember], towards: str) -> int | None:
    """The time that an activity for each of these members took. None if it is only part-paid."""
    party, time = turn.party, 0
    if not shares_latest(turn, members):
        time = spend(turn, max(1, ACTIVITY - party.errand_paid))
        party.errand_paid += time
        if party.errand_paid < ACTIVITY:
            tell_progress(turn, time, towards, ACTIVITY - party.errand_paid)
            expose(turn, time)
            return None
        party.errand_paid = 0
    present = {member.id for member in party.members}
    party.busy = (*(each for each in party.busy if each in present), *(member.id for member in members))
    return time


def bar_to_march(game: Pf2eGame) -> str | None:
    """Why the party cannot begin a forced march now, if it cannot."""
    if game.party.spent:
        return "A forced march is chosen before the day's first activity."
    living = game.party.living
    if tired := [
        each.name for each in living if each.overmarched or Pf2eCondition.FATIGUED in each.conditions
    ]:
        return f"There can be no forced march until {listed(tired)} can shake off fatigue."
    return None


def force_march(turn: Pf2eTurn, *, begins: bool) -> None:
    """Comes before any Travel, and does nothing on a day with no forced march."""
    if begins:
        _begin_march(turn)
    if turn.party.pushing:
        _count_march(turn)


def _begin_march(turn: Pf2eTurn) -> None:
    party, rule = turn.party, turn.rules.day.forced_march
    party.pushing = True
    text = f"The party makes a forced march, with {in_words(time_left(turn))} for Travel alone."
    turn.rule(Pf2eRulingKind.FORCED_MARCH, rule, text)


def _count_march(turn: Pf2eTurn) -> None:
    """The day counts once against each who marches in it, though they may have joined since it began."""
    rule = turn.rules.day.forced_march
    overwork(turn)
    for member in [each for each in turn.party.living if not each.marched_today]:
        member.marched_today = True
        member.days_marched += 1
        if member.days_marched > max(rule.least_safe_days, ability_modifier(member.constitution)):
            member.overmarched = True
            health.tire(turn, member, "march", rule, "by the march, until they rest for a whole day")
