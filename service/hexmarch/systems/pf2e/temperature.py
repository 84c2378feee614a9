"""Heat, cold and wet, and what hours out in them do."""

from typing import Annotated

from pydantic import Field

from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.questions import LookUp
from hexmarch.engine.ruleset import AnyOrigin
from hexmarch.engine.wording import counted, spoken
from hexmarch.models import FrozenModel
from hexmarch.systems.pf2e import health
from hexmarch.systems.pf2e.party import Pf2eGame, Pf2eMember, Pf2eTurn
from hexmarch.systems.pf2e.rule_schema import TemperatureBand, TemperatureBands
from hexmarch.systems.pf2e.vocabulary import Pf2eRulingKind


def band_at(rule: TemperatureBands, degrees: int, *, humid: bool, soaked: bool) -> TemperatureBand:
    reached = [index for index, band in enumerate(rule.bands) if band.least + band.humid * humid <= degrees]
    return rule.bands[max(0, max(reached, default=0) - soaked)]


def band_here(game: Pf2eGame) -> TemperatureBand:
    climate, weather, terrain = game.rules.temperature.climate, game.party.weather, game.place.terrain
    degrees = climate.seasons[game.season] + climate.weather.get(weather, 0) + climate.terrain.get(terrain, 0)
    return band_at(
        game.rules.temperature.bands,
        degrees,
        humid=terrain in climate.humid,
        soaked=weather in climate.soaking,
    )


def _as_felt(rule: TemperatureBands, band: TemperatureBand, *, winter_gear: bool) -> TemperatureBand:
    """The band whose damage is taken."""
    return (
        next(each for each in rule.bands if each.key == band.clothed)
        if winter_gear and band.clothed
        else band
    )


def expose(turn: Pf2eTurn, time: int, day: int, *, travelling: bool) -> None:
    """The party has just spent this much more of a day's time out of doors."""
    if not turn.runs(Subsystem.HEALTH):
        return
    party, rules, band = turn.party, turn.rules.temperature, band_here(turn)
    if band.damage:
        until, since = (60 * rules.hours.hours * spent // day for spent in (party.spent, party.spent - time))
        for member in party.living:
            _harm(turn, member, band, since, until)
    shortened = party.weather in rules.climate.wet and rules.bands.wet_hours <= band.hours
    limit, cause = (rules.bands.wet_hours, party.weather) if shortened else (band.hours, band.key)
    if travelling and party.travelled * rules.hours.hours > limit * day:
        why = f"by over {counted(limit, 'hour')} of travel in the {spoken(cause)}"
        for member in party.living:
            health.tire(turn, member, "toil", rules.bands, why)


def _harm(turn: Pf2eTurn, member: Pf2eMember, band: TemperatureBand, since: int, until: int) -> None:
    """The times are minutes into the day."""
    rules = turn.rules.temperature
    felt = _as_felt(rules.bands, band, winter_gear=member.has("winter_gear"))
    times = until // felt.minutes - since // felt.minutes
    if felt.damage and times and member.hit_points:
        damage, rolls = health.roll_damage(turn, member, rules.damage.dice[felt.damage], times)
        text = f"{member.name} loses {counted(health.wound(member, damage), 'hit point')} to the {spoken(band.key)}."
        also = [rules.climate, rules.damage, rules.hours]
        turn.rule(Pf2eRulingKind.EXPOSURE, rules.bands, text, also=also, member=member, rolls=rolls)
        health.assess(turn, member)


class Exposure(FrozenModel):
    """What a temperature does."""

    key: str
    """Its band, such as `severe_cold`."""
    hours_to_fatigue: int
    """The hours of travel that can be borne."""
    damage: str | None
    """The dice of damage, if it does any."""
    every_minutes: int | None
    """How often that is taken."""
    origin: AnyOrigin
    """Where the band comes from."""


class TemperatureEffects(LookUp):
    """What a temperature does to those who are out in it."""

    example = {"fahrenheit": 5}

    fahrenheit: Annotated[int, Field(ge=-1_000, le=1_000)]
    """The temperature."""
    humid: bool = False
    """Whether the air is humid."""
    soaked: bool = False
    """Whether they are soaked."""
    winter_gear: bool = False
    """Whether they are dressed for the cold."""

    def answer(self, turn: Pf2eTurn) -> Exposure:
        rules = turn.rules.temperature
        band = band_at(rules.bands, self.fahrenheit, humid=self.humid, soaked=self.soaked)
        felt = _as_felt(rules.bands, band, winter_gear=self.winter_gear)
        return Exposure(
            key=band.key,
            hours_to_fatigue=band.hours,
            damage=felt.damage and rules.damage.dice[felt.damage],
            every_minutes=felt.minutes if felt.damage else None,
            origin=rules.bands.origin,
        )
