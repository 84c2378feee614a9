import pytest

from hexmarch.engine.dawn import RollWeather
from hexmarch.engine.gm.options import SetHouseRules
from hexmarch.engine.gm.overrides import SetWeather
from hexmarch.refusals import Refusal
from hexmarch.systems.spags.foraging import Forage
from support.table import Table, die, east, sketch, way

GLACIER = {
    "movement": {"terrain": {"going": {"glacier": "difficult"}}},
    "forage": {"dc": {"terrain": {"glacier": 40}}},
}
ON_ICE = {"hexes": [{"col": col, "row": 1, "terrain": "glacier"} for col in (1, 2, 3)]}


def test_a_house_rule_changes_a_number_and_rulings_say_so():
    table = Table(
        sketch(". " * 6, ways=[way("ROAD", *east(1, 6))]), house_rules={"movement": {"rates": {"easy": 4}}}
    )
    assert table.walk(*east(2, 6)) == [1, 1, 1, 1, 2]
    assert ("movement.rates", "HOUSE") in [(each.rule, each.origin) for each in table.rulings[-1].also]
    assert Table(".").game.rules.movement.rates.easy == 3


def test_a_patch_that_changes_nothing_leaves_the_origin():
    assert (
        Table(".", house_rules={"movement": {"rates": {"easy": 3}}}).game.rules.movement.rates.origin
        == "BOOK"
    )


def test_house_rules_add_terrain_and_weather():
    ash = {
        "weather": {"tables": {"seasons": {"SUMMER": {"ashfall": 10}}}},
        "forage": {"modifiers": {"weather": {"ashfall": 7}}},
    }
    table = Table(ON_ICE, house_rules=GLACIER)
    table.do(SetHouseRules, house_rules=ash)
    table.do(RollWeather, rolls=[die("WEATHER", 110)])
    assert table.walk(*east(2, 3)) == [1, 2]
    assert table.do(Forage, foragers=["ana"]).rulings[0].check.dc == 40 + 7


def test_a_portage_can_be_made_longer_or_free():
    drawn = sketch(". . .", rivers=[[(2, 0), (2, 1), (2, 2)]])
    for periods, expected in [(2, [1, 4]), (0, [1, 1])]:
        assert (
            Table(drawn, house_rules={"movement": {"portage": {"periods": periods}}}).walk(*east(2, 3))
            == expected
        )


@pytest.mark.parametrize(
    ("patch", "field", "advice"),
    [
        ({"forrage": {}}, "forrage", "Did you mean 'forage'?"),
        ({"movement": {"rate": {}}}, "movement.rate", "Did you mean 'rates'?"),
        ({"movement": {"rates": {"esy": 4}}}, "movement.rates.esy", "Did you mean 'easy'?"),
        ({"clock": {"day": {"hours_each": 3}}}, "clock.day.hours_each", "Did you mean 'hoursEach'?"),
        (
            {"clock": {"daylight": {"periods": {"summer": 5}}}},
            "clock.daylight.periods.summer",
            "Did you mean 'SUMMER'?",
        ),
        (
            {"events": {"mishaps": {"rows": [{"text": "Oh.", "wieght": 2}]}}},
            "events.mishaps.rows.0.wieght",
            "Did you mean 'weight'?",
        ),
        ({"forage": {"dc": {"terrain": {"dessert": 25}}}}, "forage.dc", "Did you mean 'desert'?"),
        ({"movement": {"rates": {"easy": 0}}}, "movement.rates.easy", "greater than or equal to 1"),
        ({"movement": {"rates": {"easy": "4"}}}, "movement.rates.easy", "valid integer"),
        ({"movement": {"rates": {"easy": None}}}, "movement.rates.easy", "required"),
        ({"movement": {"rates": 4}}, "movement.rates", "easy, regular, difficult"),
        ({"movement": {"trail": {"origin": "BOOK"}}}, "movement.trail.origin", "cannot be changed"),
        ({"movement": {"terrain": {"going": {"mountain": "easy"}}}}, "movement.mountain", "take it out of"),
        ({"health": {"hunger": {"damage": "2d6+1"}}}, "health.hunger.damage", "such as 2d6"),
        ({"movement": {"mixed": {"units": 8}}}, "movement.mixed.units", "has no settings"),
        ({"clock": {"day": {"periods": 3}}}, "clock.daylight", "the day's 3 periods"),
    ],
)
def test_a_faulty_patch_is_refused_with_its_path_and_what_would_work(patch, field, advice):
    with pytest.raises(Refusal) as refused:
        Table(".", house_rules=patch)
    assert (refused.value.code, refused.value.errors[0].field) == (
        "INVALID_HOUSE_RULE",
        f"houseRules.{field}",
    )
    assert advice in str(refused.value)


def test_house_rules_cannot_take_away_what_the_game_is_using():
    table = Table(ON_ICE, house_rules=GLACIER)
    with pytest.raises(Refusal, match="The map has the terrain 'glacier'"):
        table.do(SetHouseRules, house_rules={}, from_published=True)
    table.do(SetWeather, weather="heat_wave")
    gone = {
        "weather": {"tables": {"seasons": {"SUMMER": {"heat_wave": None}}}},
        "events": {"hazards": {"rows": []}},
    }
    with pytest.raises(Refusal, match="The weather is 'heat_wave'"):
        table.do(SetHouseRules, house_rules=gone)


def test_a_flood_of_faulty_rows_is_refused_at_its_first():
    with pytest.raises(Refusal) as refused:
        Table(".", house_rules={"events": {"mishaps": {"rows": [{}] * 40_000}}})
    assert [error.field for error in refused.value.errors] == ["houseRules.events.mishaps.rows.0.text"]
