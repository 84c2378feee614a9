"""Look-ups that need no session, and house rules that are refused."""

import pytest

from hexmarch.engine.gm.options import SetHouseRules
from support.reaches import answer, reaches, refused


def ask(question, **fields):
    return answer("western_reaches", question, **fields)


@pytest.mark.rule("western_reaches:forage.check")
def test_the_forage_dc_and_its_yield():
    ordinary, harsh = ask("forageDc", total=12), ask("forageDc", harsh=True, total=17, terrain="desert")
    assert (ordinary.dc, ordinary.person_days, harsh.dc, harsh.person_days) == (12, 1, 18, 0)
    with refused("INVALID_CHOICE", "weather", "no foraging"):
        ask("forageDc", harsh=True, weather="stormy")
    with refused("NOT_IN_THIS_SYSTEM", "nightVision"):
        ask("forageDc", night_vision="DARKVISION")


@pytest.mark.rule("western_reaches:navigation.dc")
def test_the_navigation_dc_follows_house_rules():
    harder = {"navigation": {"dc": {"darkness": 3, "weather": {"stormy": 2}}}}
    assert ask("navigationDc").dc == 12
    assert ask("navigationDc", night=True, weather="stormy", house_rules=harder).dc == 17


@pytest.mark.rule("western_reaches:weather.advantage")
def test_a_weather_roll_knows_yesterday():
    assert ask("weatherRoll", faces=[1]).weather == "stormy"
    assert ask("weatherRoll", faces=[1, 4], previous="excellent").weather == "fair"
    with refused("INVALID_ROLL", "faces", "2d6"):
        ask("weatherRoll", faces=[1], previous="excellent")


@pytest.mark.rule("western_reaches:renown.standing", "western_reaches:reaction.renown")
def test_standing_and_reaction():
    assert (ask("renownStanding", renown=8).bonus, ask("renownStanding", renown=8).origin) == (
        2,
        "BOOK",
    )
    # Charisma 18 gives +4, and so a renown of 4, which gives +1.
    assert ask("reaction", charisma=18, recognised=True, faces=[3, 4]).outcome.total == 12


@pytest.mark.parametrize(
    ("rule_id", "patch"),
    [
        ("day.choices", {"method": "flying"}),
        ("movement.water", {"methods": ["rowing"]}),
        ("movement.water", {"terrains": ["lava"]}),
        ("sight.radius", {"hexes": 9}),
        ("sight.radius", {"weather": {"hail": -1}}),
        ("weather.storm", {"kinds": ["hail"]}),
        ("encounters.travelling", {"pushing": 7}),
        ("encounters.table", {"rows": [{"kind": "MONSTER", "name": "Imps", "terrains": ["lava"]}]}),
    ],
)
def test_house_rules_that_contradict_the_rest_are_refused(rule_id, patch):
    group, name = rule_id.split(".")
    with refused("INVALID_HOUSE_RULE", f"houseRules.{rule_id}"):
        reaches(house_rules={group: {name: patch}})


@pytest.mark.rule("western_reaches:day.choices")
def test_a_party_whose_method_is_ruled_out_goes_on_by_the_usual_one():
    table = reaches()
    table.travel((2, 1), method="mounted")
    table.do(SetHouseRules, house_rules={"movement": {"methods": {"points": {"mounted": None}}}})
    assert (table.status.method, table.status.movement_left) == ("walking", 3)
