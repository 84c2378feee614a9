"""The whole ruleset, and what must hold between its rules."""

from collections.abc import Collection, Iterator
from functools import cached_property

from hexmarch.engine.ruleset import Ruleset, house_fault, unknown_words
from hexmarch.engine.tables import row_faults
from hexmarch.refusals import UserError
from hexmarch.systems.western_reaches import rule_schema

DAY, NIGHT = 1, 2
FARTHEST_SIGHT = 12
"""Lines of sight are traced at every step, at a cost that grows with the cube of the radius."""


class ReachesRules(Ruleset):
    day: rule_schema.DayRules
    weather: rule_schema.WeatherRules
    sight: rule_schema.SightRules
    movement: rule_schema.MovementRules
    navigation: rule_schema.NavigationRules
    encounters: rule_schema.EncounterRules
    forage: rule_schema.ForageRules
    rations: rule_schema.RationRules
    health: rule_schema.HealthRules
    renown: rule_schema.RenownRules
    reaction: rule_schema.ReactionRules
    carousing: rule_schema.CarousingRules

    @property
    def terrains(self) -> Collection[str]:
        return self.movement.terrain.going

    @cached_property
    def weathers(self) -> Collection[str]:
        table = self.weather.table
        return dict.fromkeys((table.calm, *(band.weather for band in table.bands)))

    @property
    def calm_weather(self) -> str:
        return self.weather.table.calm

    @property
    def periods_a_day(self) -> int:
        return NIGHT

    def is_open_ground(self, terrain: str) -> bool:
        return terrain not in self.movement.water.terrains and terrain not in self.sight.blocking.terrains

    def faults(self) -> Iterator[UserError]:
        if not any(map(self.is_open_ground, self.terrains)):
            yield house_fault(self.movement.terrain, "must leave some open terrain that can be walked.")
        radius = self.sight.radius
        aids = ([radius.darkness], radius.weather.values(), radius.terrain.values())
        if radius.hexes + sum(max([0, *aid]) for aid in aids) > FARTHEST_SIGHT:
            yield house_fault(radius, f"cannot add up to more than {FARTHEST_SIGHT} hexes.")
        travelling, resting = self.encounters.travelling, self.encounters.resting
        for checks, chance in (
            (travelling, max(travelling.chance, travelling.pushing)),
            (resting, resting.chance),
        ):
            if chance > checks.sides:
                yield house_fault(checks, f"cannot have a chance above the die's {checks.sides} sides.")
        yield from self._unknown_words()
        yield from row_faults(self, self.encounters.table, self.encounters.table.rows)

    def _unknown_words(self) -> Iterator[UserError]:
        weather, sight, water = self.weather, self.sight, self.movement.water
        known = {"terrain": self.terrains, "weather": self.weathers, "method": self.movement.methods.points}
        for rule, words, noun in (
            (self.day.choices, [self.day.choices.method], "method"),
            (water, water.methods, "method"),
            (water, water.terrains, "terrain"),
            (sight.radius, sight.radius.terrain, "terrain"),
            (sight.blocking, sight.blocking.terrains, "terrain"),
            (sight.radius, sight.radius.weather, "weather"),
            (weather.advantage, weather.advantage.after, "weather"),
            (weather.storm, weather.storm.kinds, "weather"),
            (self.navigation.dc, self.navigation.dc.weather, "weather"),
        ):
            yield from unknown_words(rule, words, known[noun], noun)
