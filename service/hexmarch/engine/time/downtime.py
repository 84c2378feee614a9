"""Days pass in one call, by the system's own rules for rest, and are told in a few lines."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from hexmarch.engine.actions import PartyAction
from hexmarch.engine.presentation import Ask, Offer
from hexmarch.engine.rulings import Ruling, RulingKind, Stop
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.wording import counted, listed, named, spoken
from hexmarch.maps.grid import label

LONGEST_DOWNTIME = 366
"""In days."""


class Downtime(PartyAction):
    """Rest where the party is, with every rule running, until dawn that many days on. A summary tells of it.

    It stops early for an Encounter, a happening or real dice, and at dawn if someone has begun to go unfed or has
    fallen. Send it again to go on.
    """

    offer = Offer("Downtime", "camp", confirm="Pass the days", hint="The party rests, eats and heals.")
    example = {"days": 3}

    days: Annotated[int, Field(ge=1, le=LONGEST_DOWNTIME), Ask("How many days", initial=7)]
    """How many dawns. The first is the next one."""

    @property
    def is_large(self) -> bool:
        return self.days > 1

    def play(self, turn: AnyTurn) -> None:
        last_day = self._last_day(turn)
        turn.is_reporting = False
        day, hardships = turn.party.day, _hardships(turn)
        while turn.goes_on() and turn.party.day < last_day:
            turn.system.rest_a_while(turn)
            if turn.party.day != day:
                day, earlier, hardships = turn.party.day, hardships, _hardships(turn)
                if hardships - earlier:
                    turn.stop(Stop.HARDSHIP)

    def remainder(self, turn: AnyTurn) -> "Downtime":
        return self.replace(days=max(1, self._last_day(turn) - turn.party.day))

    def _last_day(self, turn: AnyTurn) -> int:
        day: int = turn.before.party.day
        return day + turn.still_to_do("days", self.days)

    def sum_up(self, turn: AnyTurn) -> None:
        """The net effects of all the days go on the summary, and what stopped them comes after it."""
        played, turn.is_reporting = turn.rulings, True
        if not played:
            return
        encounter, turn.party.pending_event = turn.party.pending_event, None
        kept = _worth_keeping(turn, played)
        stop = next((index for index, each in enumerate(kept) if each.kind in _STOPS), len(kept))
        turn.rulings = kept[:stop]
        text = " ".join(_summary(turn, played))
        turn.rule(RulingKind.DOWNTIME, turn.rules.table.downtime, text, at=turn.party.believed_position)
        turn.party.pending_event = encounter
        turn.rulings += kept[stop:]


def _hardships(turn: AnyTurn) -> set[tuple[str, str]]:
    return {
        (member.id, hardship)
        for member in turn.party.members
        for hardship, holds in (
            ("unfed", member.days_unfed),
            ("down", not member.able),
            ("dead", not member.alive),
        )
        if holds
    }


_STOPS = (RulingKind.ENCOUNTER, RulingKind.HAPPENING)


def _worth_keeping(turn: AnyTurn, played: Sequence[Ruling]) -> list[Ruling]:
    """Why it stopped, every real roll, and the latest news of each kind for each member. No more days add to these."""
    news = {*turn.system.headlines, RulingKind.HUNGER, RulingKind.SEASON}
    latest = {
        (each.kind, each.member, each.secret): index
        for index, each in enumerate(played)
        if each.kind in news or (each.secret and each.kind != RulingKind.EVENT_CHECK)
    }
    newest = set(latest.values())
    met_at = {(each.day, each.period) for each in played if each.kind == RulingKind.ENCOUNTER}
    return [
        each
        for index, each in enumerate(played)
        if index in newest
        or each.kind in _STOPS
        or (each.secret and (each.day, each.period) in met_at)
        or any(roll.given for roll in each.rolls)
    ]


def _summary(turn: AnyTurn, played: Sequence[Ruling]) -> Iterator[str]:
    before, party = turn.before.party, turn.party
    days = party.day - before.day
    where = f"near {label(party.reckoned)}" if party.reckoned else f"at {named(party.position, turn.place)}"
    length = counted(days, "day") if days else "part of a day"
    until = f"dawn on day {party.day}" if party.period == 1 and days else party.clock
    yield f"The party rests {where} for {length}, until {until}{f' ({turn.date.text})' if turn.date else ''}."
    told = [each for each in played if not each.secret]
    if days:
        kinds = Counter([before.weather, *turn.weather_at_dawns[: days - 1]]).most_common()
        spells = listed(f"{spoken(kind)} on {counted(count, 'day')}" for kind, count in kinds)
        yield f"The weather was {spells}. Today: {spoken(party.weather)}."
    if party.person_days != before.person_days:
        yield f"The stores go from {before.person_days} to {counted(party.person_days, 'person-day')}."
    for then, now in zip(before.members, party.members, strict=False):
        if change := now.hit_points - then.hit_points:
            yield f"{now.name} {'heals' if change > 0 else 'loses'} {counted(abs(change), 'hit point')}."
    if hungry := [each.name for each in party.living if each.days_unfed]:
        yield f"Going hungry: {listed(hungry)}."
    news = Counter(each.kind for each in told if each.kind in turn.system.headlines)
    if repeated := [f"{spoken(kind)} ({count})" for kind, count in news.items() if count > 1]:
        yield f"Only the latest rulings are shown of {listed(repeated)}."
