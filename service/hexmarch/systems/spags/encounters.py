"""An Encounter: how many are met, what they make of the party's fame, and how it ends."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from hexmarch.engine import encounters as shared
from hexmarch.engine.dice import D100
from hexmarch.engine.encounter_rolls import roll_encounter
from hexmarch.engine.members import LARGEST_PARTY, Harm
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import Outcome, RulingKind
from hexmarch.engine.wording import spoken
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import EncounterKind
from hexmarch.systems.spags import fame
from hexmarch.systems.spags.party import Disposition, Encounter, SpagsTurn, is_night
from hexmarch.systems.spags.vocabulary import SpagsPurpose


def meet_with(turn: SpagsTurn, rolled: EncounterKind, at: Cell, *, travelled: bool, surprised: bool) -> None:
    rules, glory, table = turn.rules, fame.glory_band(turn), turn.rules.events.encounters
    met = roll_encounter(
        turn, table, table.rows, night=is_night(turn), travelled=travelled, at=at, kind=rolled
    )
    if met is None:
        return
    kind = met.kind
    if guards := glory.guards if kind is EncounterKind.ENEMY else 0:
        text = f"There are {guards} more for the party's Glory."
        turn.rule(RulingKind.EVENT_CHECK, rules.fame.glory, text, secret=True)
    recognised = alert = None
    if kind not in (EncounterKind.MONSTER, EncounterKind.HAZARD):
        recognised = _chance(
            turn, SpagsPurpose.RECOGNITION, glory.recognition, rules.fame.glory, "Do they know the party"
        )
    if kind is EncounterKind.ENEMY:
        alert = _chance(
            turn, SpagsPurpose.ALERTNESS, glory.alertness, rules.fame.glory, "Do they see the party first"
        )
    encounter = Encounter(
        kind=kind,
        name=met.name,
        number=met.number + guards,
        surprised=surprised,
        metadata=met.metadata,
        disposition=None
        if kind is EncounterKind.HAZARD
        else _disposition(turn, kind, recognised=bool(recognised)),
        recognised=recognised,
        alert=alert,
    )
    shared.meet(turn, encounter, rules.events.encounters, *([rules.camp.surprise] if surprised else []))


def _chance(turn: SpagsTurn, purpose: SpagsPurpose, percent: int, rule: Rule, question: str) -> bool:
    roll = turn.roll(purpose, D100)
    answer = "yes" if roll.total <= percent else "no"
    text = f"{question}? {roll.total} against a {percent}% chance: {answer}."
    turn.rule(
        RulingKind.EVENT_CHECK,
        rule,
        text,
        rolls=[roll],
        outcome=Outcome(total=roll.total, result=answer),
        secret=True,
    )
    return roll.total <= percent


def _disposition(turn: SpagsTurn, kind: EncounterKind, *, recognised: bool) -> Disposition:
    rules, glory, notoriety = turn.rules, fame.glory_band(turn), fame.notoriety_band(turn)
    at_ease = Disposition.FRIENDLY if recognised else Disposition.NEUTRAL
    hostile, wary = Disposition.HOSTILE, Disposition.WARY
    odds: dict[EncounterKind, tuple[Rule, dict[Disposition, int], Disposition]] = {
        EncounterKind.MONSTER: (
            rules.events.encounters,
            {hostile: rules.events.encounters.monster_attacks},
            wary,
        ),
        EncounterKind.ENEMY: (rules.fame.glory, {hostile: glory.attack_on_sight}, wary),
        EncounterKind.AUTHORITY: (
            rules.fame.notoriety,
            {hostile: notoriety.arrest, wary: notoriety.suspicion},
            at_ease,
        ),
        EncounterKind.TRAVELLER: (rules.fame.notoriety, {wary: notoriety.arrest}, at_ease),
    }
    rule, limits, otherwise = odds[kind]
    roll = turn.roll(SpagsPurpose.DISPOSITION, D100)
    result = next((mood for mood, percent in limits.items() if roll.total <= percent), otherwise)
    table = ", ".join(f"{spoken(mood)} up to {percent}" for mood, percent in limits.items())
    text = f"They are {spoken(result)}: {roll.total}, with {table}."
    if result is Disposition.FRIENDLY:
        text += f" To them the party is {glory.honour}, fit for {glory.missions}."
    outcome = Outcome(total=roll.total, result=spoken(result))
    turn.rule(RulingKind.EVENT_CHECK, rule, text, rolls=[roll], outcome=outcome, secret=True)
    return result


class Injury(shared.Injury):
    nonlethal: Harm = 0
    """Nonlethal damage taken."""

    @property
    def amounts(self) -> Mapping[str, int]:
        return {**super().amounts, "nonlethal damage": self.nonlethal}


class ResolveEvent(shared.ResolveEvent):
    damage: Annotated[tuple[Injury, ...], Field(max_length=LARGEST_PARTY)] = ()
    """Who was hurt."""
    deed: fame.Deed | None = None
    """Fame earned by it."""

    def reward(self, turn: SpagsTurn) -> None:
        if self.deed:
            fame.record_deed(turn, self.deed)
