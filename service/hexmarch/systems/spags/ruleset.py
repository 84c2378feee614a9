"""SPAGS's whole ruleset, and what must hold between its rules."""

from collections.abc import Collection, Iterator
from functools import cached_property

from hexmarch.engine.ruleset import (
    Rule,
    house_fault,
    unknown_words,
)
from hexmarch.engine.seasonal_weather import SeasonalRuleset, WeatherRules
from hexmarch.engine.tables import row_faults
from hexmarch.refusals import UserError
from hexmarch.systems.spags.rule_schema.events import EventRules, FameRules, PlaceRules
from hexmarch.systems.spags.rule_schema.survival import (
    CampRules,
    DiseaseRules,
    ForageRules,
    HealthRules,
    SupplyRules,
)
from hexmarch.systems.spags.rule_schema.travel import ClockRules, MovementRules, NavigationRules


class SpagsRules(SeasonalRuleset):
    clock: ClockRules
    movement: MovementRules
    navigation: NavigationRules
    supplies: SupplyRules
    forage: ForageRules
    health: HealthRules
    camp: CampRules
    disease: DiseaseRules
    weather: WeatherRules
    events: EventRules
    places: PlaceRules
    fame: FameRules

    @cached_property
    def terrains(self) -> Collection[str]:
        rules = self.movement
        named = (
            *rules.grassland.going,
            *rules.terrain.going,
            *rules.mountain.terrains,
            *rules.water.terrains,
        )
        return dict.fromkeys(named)

    @property
    def periods_a_day(self) -> int:
        return self.clock.day.periods

    def is_open_ground(self, terrain: str) -> bool:
        return terrain not in self.movement.mountain.terrains and terrain not in self.movement.water.terrains

    def faults(self) -> Iterator[UserError]:
        if not any(map(self.is_open_ground, self.terrains)):
            yield house_fault(self.movement.terrain, "must leave some terrain that can be walked.")
        for barrier in (self.movement.mountain, self.movement.water):
            for terrain in set(barrier.terrains) & {
                *self.movement.terrain.going,
                *self.movement.grassland.going,
            }:
                yield house_fault(
                    barrier, f"lists '{terrain}', so no class applies to it: take it out of `terrains`."
                )
        if max(self.clock.daylight.periods.values()) > self.periods_a_day:
            yield house_fault(
                self.clock.daylight, f"cannot be more than the day's {self.periods_a_day} periods."
            )
        yield from self.weather.tables.faults()
        yield from self._unknown_words()

    def _unknown_words(self) -> Iterator[UserError]:
        events, disease = self.events, self.disease
        terrains: list[tuple[Rule, Collection[str]]] = [
            (self.forage.dc, self.forage.dc.terrain),
            (disease.source, disease.source.terrain),
            (disease.protection, disease.protection.infested + disease.protection.unprotected),
        ]
        weathers: list[tuple[Rule, Collection[str]]] = [
            (self.forage.modifiers, self.forage.modifiers.weather),
            (self.navigation.conditions, self.navigation.conditions.weather),
        ]
        for table in (events.encounters, events.mishaps, events.hazards, events.discoveries):
            yield from row_faults(self, table, table.rows)
        for rule, words in terrains:
            yield from unknown_words(rule, words, self.terrains, "terrain")
        for rule, words in weathers:
            yield from unknown_words(rule, words, self.weathers, "weather")
        sources = (*disease.source.terrain.values(), disease.source.other)
        yield from unknown_words(disease.source, sources, disease.course.kinds, "disease")
