"""The GM reads the weather of the days ahead, and plans it."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from hexmarch.engine.campaign import Game, Subsystem
from hexmarch.engine.dawn import dawn
from hexmarch.engine.presentation import Ask
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyCampaign, AnyGame, AnyTurn
from hexmarch.engine.turn import Turn
from hexmarch.engine.wording import spoken
from hexmarch.maps.models import Season
from hexmarch.models import Choices, FrozenModel, Key
from hexmarch.refusals import Code, Refusal, require_known

FARTHEST_DAY = 60
"""How many days ahead the weather can be read and planned."""


class DayOfWeather(FrozenModel):
    """What a coming dawn will bring."""

    day: int
    """The day."""
    season: Season
    """Its season."""
    weather: str
    """Its weather, as a key of the ruleset."""
    planned: bool
    """Whether `planWeather` chose it."""
    looks_rolled: bool
    """Whether players will be shown dice for it."""


class WeatherPlan(FrozenModel):
    """The weather that a coming day is to have."""

    day: Annotated[int, Field(ge=1, le=2_000_000)]
    """The day: after today, and at most 60 days ahead."""
    weather: Annotated[Annotated[Key, Choices("weather")] | None, Ask(blank="As the dice fall")] = None
    """A weather of the ruleset. Leave it out to give the day back to the dice."""


def coming_weather(game: AnyGame, days: int) -> list[DayOfWeather]:
    """Plays the dawns themselves on a copy, so that what is read cannot differ from what happens."""
    turn: AnyTurn = Turn(game)
    turn.options, coming = turn.options.replace(real_dice=False), []
    for _ in range(days):
        turn.rulings.clear()
        dawn(turn)
        day, weather = turn.party.day, turn.party.weather
        coming.append(
            DayOfWeather(
                day=day,
                season=turn.season,
                weather=weather,
                planned=turn.planned_weather.get(day) == weather,
                looks_rolled=any(each.rolls for each in turn.rulings if each.kind == RulingKind.WEATHER),
            )
        )
    return coming


def with_planned_weather(game: AnyGame, plans: Sequence[WeatherPlan]) -> AnyCampaign:
    campaign, fields = game.campaign, dict[int, str]()
    planned = dict(campaign.planned_weather)
    for index, plan in enumerate(plans):
        field = f"days.{index}"
        if plan.day in fields:
            raise Refusal(Code.INVALID_CHOICE, f"Day {plan.day} is named twice.", f"{field}.day")
        fields[plan.day] = field
        _require_coming(game, plan.day, f"{field}.day")
        if plan.weather:
            require_known(plan.weather, game.rules.weathers, "weather", f"{field}.weather")
            planned[plan.day] = plan.weather
        else:
            planned.pop(plan.day, None)
    # A day that was lived before the clock was turned back may be on record.
    recorded = {day: weather for day, weather in campaign.weather.items() if day not in fields}
    campaign = campaign.replace(planned_weather=planned, weather=recorded)
    if game.runs(Subsystem.WEATHER):
        for each in coming_weather(Game(campaign, game.party_number), max(fields) - game.party.day):
            if each.day in fields and not each.looks_rolled:
                message = (
                    f"No roll gives {spoken(each.weather)} on day {each.day}, in {spoken(each.season)}, so players"
                    " could tell. Use `setWeather` on the day."
                )
                raise Refusal(Code.INVALID_CHOICE, message, f"{fields[each.day]}.weather")
    return campaign


def _require_coming(game: AnyGame, day: int, field: str) -> None:
    today = game.party.day
    if not today < day <= today + FARTHEST_DAY:
        message = (
            f"Days {today + 1} to {today + FARTHEST_DAY} can be planned, not {day}."
            " For today, use `setWeather`, or `rollWeather` with a `result`."
        )
        raise Refusal(Code.INVALID_CHOICE, message, field)
    if any(party.day >= day for party in game.campaign.parties.values()):
        raise Refusal(Code.INVALID_CHOICE, f"Another party has already had the weather of day {day}.", field)
