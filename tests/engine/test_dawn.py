"""A date has one weather, whichever party lives through it, and however often."""

import pytest

from hexmarch.engine.campaign import FIRST_PARTY, Game
from hexmarch.engine.gm.overrides import SetClock, SetWeather
from hexmarch.systems.registry import SYSTEMS
from support.table import Table, of_kind

pytestmark = pytest.mark.parametrize("ruleset", SYSTEMS)


def weather_of_the_next_days(table, days):
    turns = [table.do("wait") for _ in range(days)]
    return [(each.day, each.outcome) for turn in turns for each in of_kind(turn.rulings, "WEATHER")]


def test_days_that_are_lived_again_have_the_same_weather(ruleset):
    table = Table(".", ruleset=ruleset, runs=["WEATHER"])
    weather = table.party.weather
    first = weather_of_the_next_days(table, 10)
    table.do(SetClock, day=1)
    table.do(SetWeather, weather=weather)
    assert weather_of_the_next_days(table, 10) == first
    assert len({outcome.total for _, outcome in first}) > 2


@pytest.mark.rule("spags:table.weather")
def test_a_party_that_comes_later_to_a_day_has_the_weather_that_the_gm_set_for_it(ruleset):
    table = Table(".", ruleset=ruleset, runs=["WEATHER"])
    behind = table.party
    table.do("wait")
    chosen = next(each for each in table.game.rules.weathers if each != table.party.weather)
    table.do(SetWeather, weather=chosen)

    campaign, second = table.game.campaign, FIRST_PARTY + 1
    parties, seen = {**campaign.parties, second: behind}, {**campaign.seen, second: table.game.seen}
    table.game = Game(campaign.replace(parties=parties, seen=seen), second)
    (ruling,) = of_kind(table.do("wait").rulings, "WEATHER")
    assert (table.time, table.party.weather, ruling.rule, ruling.rolls) == (
        (2, 1),
        chosen,
        "table.weather",
        (),
    )
