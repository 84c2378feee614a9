"""The rules of food, health, rest and disease."""

from typing import Annotated

from pydantic import Field

from hexmarch.engine.dice import Dice
from hexmarch.engine.members import Ability
from hexmarch.engine.ruleset import (
    BySeason,
    ByWord,
    Count,
    Positive,
    Rule,
    Signed,
    Switch,
    Word,
    Words,
)
from hexmarch.models import FrozenModel
from hexmarch.systems.spags.rule_schema.travel import Dc


class FullSupplyRule(Rule):
    plain_total: bool


class Renewal(Rule):
    days: Positive


class SupplyRules(FrozenModel):
    full: FullSupplyRule
    meals: Rule
    settlement: Rule
    oasis: Rule
    oasis_renewal: Renewal


class ForageDcs(Rule):
    terrain: ByWord[Signed]
    other: Signed


class ForageModifiers(Rule):
    season: BySeason[Signed]
    weather: ByWord[Signed]
    night: Signed


class Darkness(Rule):
    light: Signed
    darkvision: Signed
    as_by_day: Signed


class Moonlight(Switch):
    weather: Words
    canopy: Words


class Harvest(Rule):
    person_days: Count
    points_per_extra: Positive


class ForageRules(FrozenModel):
    dc: ForageDcs
    modifiers: ForageModifiers
    darkness: Darkness
    moonlight: Moonlight
    harvest: Harvest
    surplus: Rule


class Deprivation(Dc):
    grace_hours: Count
    dc_per_check: Count


class ThirstDamage(Rule):
    damage: Dice
    hourly: bool
    hourly_damage: Dice


class Hunger(Deprivation):
    damage: Dice


class AbilityPenalty(Rule):
    points_per_penalty: Positive


class Fatigue(Rule):
    penalty: Count


class HealthRules(FrozenModel):
    checks: Rule
    thirst: Deprivation
    thirst_damage: ThirstDamage
    hunger: Hunger
    nonlethal: Rule
    ability_damage: AbilityPenalty
    fatigue: Fatigue
    sleepless: Switch


class PeriodsNeeded(Rule):
    periods: Annotated[int, Field(ge=1, le=24)]


class Healing(Rule):
    hit_points_per_level: Count
    ability_points: Count
    nonlethal_per_level_hour: Count


class CampRules(FrozenModel):
    duties: Rule
    rest: PeriodsNeeded
    healing: Healing
    once_a_day: Switch
    study: PeriodsNeeded
    surprise: Switch


class Protection(Rule):
    anywhere: Words
    infested: Words
    also_where_infested: Words
    unprotected: Words

    @property
    def gear(self) -> tuple[str, ...]:
        return self.anywhere + self.also_where_infested


class Disease(FrozenModel):
    dc: Signed
    onset_days: Dice
    abilities: dict[Ability, Dice] = {}
    nonlethal: Dice | None = None


class Diseases(Rule):
    kinds: ByWord[Disease]
    saves_to_cure: Positive


class DiseaseByTerrain(Rule):
    terrain: ByWord[Word]
    other: Word


class DiseaseRules(FrozenModel):
    protection: Protection
    settlement: Switch
    encampment: Rule
    course: Diseases
    source: DiseaseByTerrain
