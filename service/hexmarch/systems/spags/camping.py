"""A camp: each member's duties, period by period, and the risk of disease at dawn."""

from typing import Annotated

from pydantic import Field

from hexmarch.engine.actions import PartyAction
from hexmarch.engine.members import LARGEST_PARTY
from hexmarch.engine.presentation import Ask, Offer
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.wording import listed
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.spags import clock, disease, foraging
from hexmarch.systems.spags.duties import Activity, Duty, Periods
from hexmarch.systems.spags.party import CampPlan, Encampment, SpagsTurn

_DOING = {
    Activity.REST: "resting",
    Activity.STUDY: "studying",
    Activity.FORAGE: "foraging",
    Activity.WATCH: "on watch",
}


class Camp(PartyAction):
    """Make camp. Sent again, or with no input, it takes up a camp that was interrupted."""

    offer = Offer(
        icon="camp",
        title="Make camp",
        hint="The camp lasts until dawn, or longer if the duties or a full rest need it.",
    )

    periods: Annotated[Periods | None, Ask("How many periods", blank="Until dawn", minor=True)] = None
    """How many periods. Left out: until dawn, but long enough for the duties and a full rest."""
    duties: Annotated[tuple[Duty, ...], Field(max_length=LARGEST_PARTY)] = ()
    """Who does what. Anyone not named rests."""
    alarm: Annotated[bool, Ask("An alarm guards the camp")] = False
    """Whether a warning system guards the camp."""
    light: Annotated[bool, Ask("There is light to forage by at night")] = False
    """Whether there is light to forage by at night."""

    def play(self, turn: SpagsTurn) -> None:
        _check_duties(turn, self)
        plan, under_way = self._plan, turn.party.camp
        if not under_way or plan not in (CampPlan(), under_way.plan):
            length = plan.periods or _default_length(turn, plan)
            turn.party.camp = Encampment(plan=plan, length=length)
        clock.close_open_period(turn)
        while turn.goes_on() and (under_way := turn.party.camp):
            _spend_period(turn, under_way)

    def remainder(self, turn: SpagsTurn) -> "Camp":
        # Someone with a duty may have collapsed since the camp was made.
        return Camp() if turn.party.camp and turn.party.camp.plan == self._plan else self

    @property
    def _plan(self) -> CampPlan:
        return CampPlan(periods=self.periods, duties=self.duties, alarm=self.alarm, light=self.light)


def _default_length(turn: SpagsTurn, plan: CampPlan) -> int:
    full_rest = turn.rules.camp.rest.periods
    needed = (_periods_needed(duty.activities, full_rest) for duty in plan.duties)
    return max(clock.whole_periods_to_dawn(turn), full_rest, *needed)


def _periods_needed(activities: tuple[Activity, ...], full_rest: int) -> int:
    """How many periods hold these activities and a full rest, which may be among them."""
    streak = 0
    for activity in activities:
        streak = streak + 1 if activity is Activity.REST else 0
        if streak == full_rest:
            return len(activities)
    return len(activities) + full_rest - streak


def _check_duties(turn: SpagsTurn, action: Camp) -> None:
    seen = set()
    for index, duty in enumerate(action.duties):
        field = f"duties.{index}"
        member = turn.party.member(duty.member, f"{field}.member")
        if member.id in seen:
            raise Refusal(
                Code.INVALID_CHOICE,
                f"{member.name} is given two duties: make them one list.",
                f"{field}.member",
            )
        seen.add(member.id)
        if set(duty.activities) - {Activity.REST}:
            turn.able_member(member.id, f"{field}.member")
        if action.periods and len(duty.activities) > action.periods:
            message = (
                f"{member.name} has {len(duty.activities)} activities, but `periods` is {action.periods}."
            )
            raise Refusal(Code.INVALID_CHOICE, message, f"{field}.activities")


def _spend_period(turn: SpagsTurn, under_way: Encampment) -> None:
    living, plan, spent = turn.party.living, under_way.plan, under_way.spent
    planned = {duty.member: duty.activities[spent] for duty in plan.duties if spent < len(duty.activities)}
    duties = {
        member.id: planned.get(member.id, Activity.REST) if member.able else Activity.REST
        for member in living
    }
    crews = {
        activity: [member for member in living if duties[member.id] is activity] for activity in Activity
    }
    told = [
        f"{listed(member.name for member in crew)} {_DOING[activity]}"
        for activity, crew in crews.items()
        if crew
    ]
    text = f"In camp: {'; '.join(told) or 'nobody stirs'}."
    turn.rule(RulingKind.CAMP, turn.rules.camp.duties, text, at=turn.party.believed_position)
    foraging.gather(turn, crews[Activity.FORAGE], light=plan.light)
    party = turn.party
    party.camp_save_due |= not party.periods_encamped
    party.periods_encamped += 1
    clock.end_period(turn, duties=duties)
    if party.period == 1:
        disease.risk_in_camp(turn)
    party.camp = under_way.replace(spent=spent + 1) if spent + 1 < under_way.length else None
