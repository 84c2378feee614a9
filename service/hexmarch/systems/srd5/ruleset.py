"""Fifth edition's whole ruleset, and what must hold between its rules."""

from collections.abc import Collection, Iterator

from hexmarch.engine.ruleset import Rule, house_fault, unknown_words
from hexmarch.engine.seasonal_weather import SeasonalRuleset, WeatherRules
from hexmarch.engine.tables import row_faults
from hexmarch.refusals import UserError
from hexmarch.systems.srd5 import rule_schema as schema
from hexmarch.systems.srd5.vocabulary import GEAR

DAY, NIGHT = 1, 2
"""The periods."""


class Srd5Rules(SeasonalRuleset):
    travel: schema.TravelRules
    terrain: schema.TerrainRules
    navigation: schema.NavigationRules
    forage: schema.ForageRules
    search: schema.SearchRules
    provisions: schema.ProvisionRules
    health: schema.HealthRules
    weather: WeatherRules
    environment: schema.EnvironmentRules
    encounters: schema.EncounterRules
    transport: schema.TransportRules

    @property
    def terrains(self) -> Collection[str]:
        return self.terrain.keys.counts_as

    @property
    def periods_a_day(self) -> int:
        return NIGHT

    def is_open_ground(self, terrain: str) -> bool:
        return terrain not in self.terrain.water.terrains

    def ground(self, terrain: str) -> schema.Ground:
        """The row of the terrain table that a map's terrain counts as."""
        return self.terrain.table.kinds[self.terrain.keys.counts_as[terrain]]

    def faults(self) -> Iterator[UserError]:
        terrain, environment, sources = self.terrain, self.environment, self.provisions.sources
        if not any(map(self.is_open_ground, self.terrains)):
            yield house_fault(terrain.water, "must leave some terrain that can be walked.")
        if self.travel.longest_day.hours < self.travel.day.hours:
            yield house_fault(self.travel.longest_day, "cannot be shorter than travel.day.")
        yield from self.weather.tables.faults()
        yield from self.navigation.faults(self)
        yield from row_faults(self, self.encounters.table, self.encounters.table.rows)
        yield from unknown_words(terrain.keys, terrain.keys.counts_as.values(), terrain.table.kinds, "kind")
        for listing in (terrain.skis, terrain.water, terrain.altitude):
            yield from unknown_words(listing, listing.terrains, self.terrains, "terrain")
        yield from unknown_words(sources, sources.dry_terrains, self.terrains, "terrain")
        weathers: list[tuple[Rule, Collection[str]]] = [
            (each, each.weather) for each in (environment.cold, environment.heat)
        ]
        weathers += [(sources, sources.weather), (environment.downpour, environment.downpour.weather)]
        headwind = self.transport.headwind
        weathers.append((headwind, headwind.weather))
        shelter = environment.shelter
        yield from unknown_words(shelter, shelter.on_the_march + shelter.in_camp, GEAR, "equipment")
        for rule, words in weathers:
            yield from unknown_words(rule, words, self.weathers, "weather")
