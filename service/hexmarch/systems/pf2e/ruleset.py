"""The whole ruleset, and what must hold between its rules."""

from collections.abc import Collection, Iterator

from hexmarch.engine.ruleset import house_fault, unknown_words
from hexmarch.engine.seasonal_weather import SeasonalRuleset, WeatherRules
from hexmarch.engine.tables import row_faults
from hexmarch.refusals import UserError
from hexmarch.systems.pf2e import rule_schema


class Pf2eRules(SeasonalRuleset):
    checks: rule_schema.CheckRules
    day: rule_schema.DayRules
    travel: rule_schema.TravelRules
    explore: rule_schema.ExploreRules
    subsist: rule_schema.SubsistRules
    rations: rule_schema.RationRules
    health: rule_schema.HealthRules
    weather: WeatherRules
    temperature: rule_schema.TemperatureRules
    navigation: rule_schema.NavigationRules
    encounters: rule_schema.EncounterRules
    generate: rule_schema.GenerateRules
    reputation: rule_schema.ReputationRules

    @property
    def terrains(self) -> Collection[str]:
        return self.travel.terrain.going

    @property
    def periods_a_day(self) -> int:
        return 1

    def is_open_ground(self, terrain: str) -> bool:
        return terrain not in self.travel.terrain.water

    def faults(self) -> Iterator[UserError]:
        if not any(map(self.is_open_ground, self.terrains)):
            yield house_fault(self.travel.terrain, "must leave some terrain that can be walked.")
        nature = self.encounters.nature
        if not nature.harmless + nature.hazard + nature.creature:
            yield house_fault(nature, "needs a weight above 0.")
        yield from self.weather.tables.faults()
        yield from self.navigation.faults(self)
        yield from self._unknown_words()
        for table in (self.encounters.table, self.encounters.hazards):
            yield from row_faults(self, table, table.rows)

    def _unknown_words(self) -> Iterator[UserError]:
        climate, bands, met = self.temperature.climate, self.temperature.bands, self.encounters.terrain
        standing, deeds = self.reputation.standing, self.reputation.deeds
        known: dict[str, Collection[str]] = {
            "terrain": self.terrains,
            "weather": self.weathers,
            "band": [band.key for band in bands.bands],
            "grade of damage": self.temperature.damage.dice,
            "terrain of encounters.check": self.encounters.check.dcs,
            "deed": deeds.points,
        }
        for rule, words, noun in (
            (self.travel.terrain, self.travel.terrain.water, "terrain"),
            (self.subsist.dc, self.subsist.dc.terrain, "terrain"),
            (self.rations.water, self.rations.water.dry, "terrain"),
            (self.navigation.check, self.navigation.check.terrain, "terrain"),
            (climate, [*climate.terrain, *climate.humid], "terrain"),
            (climate, [*climate.weather, *climate.wet, *climate.soaking], "weather"),
            (bands, [band.clothed for band in bands.bands if band.clothed], "band"),
            (bands, [band.damage for band in bands.bands if band.damage], "grade of damage"),
            (met, met.counts_as, "terrain"),
            (met, [met.otherwise, *met.counts_as.values()], "terrain of encounters.check"),
            (standing, [deed for band in standing.bands for deed in band.ignores], "deed"),
            (deeds, deeds.wipes, "deed"),
        ):
            yield from unknown_words(rule, dict.fromkeys(words), known[noun], noun)
