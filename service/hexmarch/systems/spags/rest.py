"""Rest and study, and what going without does."""

from collections.abc import Mapping

from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.wording import counted, listed
from hexmarch.systems.spags import disease, health
from hexmarch.systems.spags.duties import Activity
from hexmarch.systems.spags.member import SpagsMember
from hexmarch.systems.spags.party import SpagsTurn


def count_period(turn: SpagsTurn, duties: Mapping[str, Activity]) -> None:
    for member in turn.party.members:
        activity = duties.get(member.id)
        if activity is Activity.REST:
            _rest(turn, member)
        elif activity is Activity.STUDY:
            member.study_streak = 1 if member.rest_streak else member.study_streak + 1
            member.rest_streak = 0
        elif member.rest_streak or member.study_streak:
            member.rest_streak = member.study_streak = 0


def _rest(turn: SpagsTurn, member: SpagsMember) -> None:
    rules = turn.rules.camp
    member.rested_today = True
    member.rest_streak += 1
    if member.rest_streak % rules.rest.periods:
        return
    camp_day = (turn.party.periods_encamped - 1) // turn.rules.periods_a_day + 1
    first_today, member.healed_on_camp_day = camp_day > member.healed_on_camp_day, camp_day
    gains = (
        _heal(turn, member, wounds=first_today or not rules.once_a_day.on)
        if turn.runs(Subsystem.HEALTH)
        else []
    )
    healed = f", and heals {listed(gains)}" if gains else ""
    if first_today or gains:
        rule, does = (rules.rest, "has a full rest") if first_today else (rules.once_a_day, "rests on")
        turn.rule(
            RulingKind.REST, rule, f"{member.name} {does}{healed}.", also=[rules.healing], member=member
        )
    if member.study_streak >= rules.study.periods:
        member.spells_ready = True
        turn.rule(
            RulingKind.REST,
            rules.study,
            f"{member.name} has studied and slept, and regains spells.",
            member=member,
        )
    member.study_streak, member.sleepless = 0, False
    health.assess(turn, member)


def _heal(turn: SpagsTurn, member: SpagsMember, *, wounds: bool) -> list[str]:
    healing, gains = turn.rules.camp.healing, []
    lost = member.max_hit_points - member.hit_points if wounds else 0
    if points := min(member.level * healing.hit_points_per_level, lost):
        member.change_hit_points(points)
        gains.append(counted(points, "hit point"))
    hours = turn.rules.camp.rest.periods * turn.rules.clock.day.hours_each
    healable = member.nonlethal - (member.deprivation if member.days_unfed else 0)
    if points := min(member.level * hours * healing.nonlethal_per_level_hour, healable):
        member.nonlethal -= points
        gains.append(f"{points} nonlethal damage")
    for damage in member.ability_damage if wounds else ():
        if points := min(healing.ability_points, damage.points):
            member.change_damage(damage.ability, -points)
            gains.append(f"{points} {damage.ability.title()}")
    return gains


def strike_camp(turn: SpagsTurn) -> None:
    """The party turns to something else."""
    end_encampment(turn)
    if turn.party.camp_save_due:
        disease.risk_in_camp(turn)


def end_encampment(turn: SpagsTurn) -> None:
    party = turn.party
    if party.periods_encamped:
        for member in party.members:
            member.rest_streak = member.study_streak = member.healed_on_camp_day = 0
    party.camp, party.periods_encamped = None, 0


def tire_the_sleepless(turn: SpagsTurn) -> None:
    rule = turn.rules.health.sleepless
    tired = [member for member in turn.party.living if not member.rested_today and not member.sleepless]
    if tired and rule.on and turn.runs(Subsystem.HEALTH):
        turn.rule(
            RulingKind.REST, rule, f"A day has passed with no rest for {listed(each.name for each in tired)}."
        )
        for member in tired:
            member.sleepless = True
            health.assess(turn, member)
