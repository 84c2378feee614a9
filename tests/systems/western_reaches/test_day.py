"""The order of the day, and its weather."""

import pytest

from hexmarch.engine.encounters import ResolveEvent
from hexmarch.engine.gm.overrides import SetClock
from hexmarch.systems.western_reaches.night import Camp, Forage, Wait
from hexmarch.systems.western_reaches.weather import RollWeather
from support.reaches import reaches, refused, send
from support.table import die, east, of_kind


def due(table):
    return table.status.step.number, set(table.status.allowed_actions) - {"rollReaction", "carouse"}


@pytest.mark.rule("western_reaches:day.steps", "western_reaches:day.end", "western_reaches:encounters.checks")
def test_a_day_passes_through_its_steps_in_order():
    table = reaches(runs=["WEATHER", "EVENTS", "SUPPLIES"], rolls=[die("WEATHER", 3)])
    assert due(table) == (3, {"travel", "forage", "camp", "wait"})
    table.travel((2, 1), rolls=[die("EVENT", 2)])
    assert due(table) == (5, {"travel", "forage", "camp", "wait"})
    table.travel(*east(3, 5), rolls=[die("EVENT", 1)])
    assert due(table) == (6, set())
    table.do(ResolveEvent)
    table.travel((5, 1))
    assert due(table) == (7, {"forage", "camp", "wait"})
    table.do(Forage, foragers=["ana"])
    assert (due(table), table.status.camped, table.time) == ((7, {"camp"}), True, (1, 1))
    table.do(Camp, rolls=[die("EVENT", 1)])
    assert (due(table), table.status.night, table.time) == ((8, set()), True, (1, 2))
    table.do(ResolveEvent)
    assert due(table) == (8, {"camp"})
    table.do(Camp, rolls=[die("EVENT", 2), die("WEATHER", 3)])
    assert (due(table)[0], table.time, table.status.method) == (3, (2, 1), None)
    assert " ".join(ruling.kind for ruling in table.rulings if not ruling.secret) == (
        "START WEATHER SIGHT METHOD MOVE MOVE MOVE ENCOUNTER RESOLUTION MOVE"
        " CAMP FORAGE SUPPLIES ENCOUNTER RESOLUTION WEATHER SIGHT"
    )


@pytest.mark.rule("western_reaches:day.steps")
def test_an_action_out_of_order_is_refused_with_the_step_that_is_due():
    table = reaches(runs=["EVENTS"])
    table.travel((2, 1), rolls=[die("EVENT", 2)])
    with refused("OUT_OF_ORDER", match=r"Step 5 \(travelling\)"):
        table.do(RollWeather)
    table.do(Forage, foragers=["ana"])
    with refused("OUT_OF_ORDER", match=r"Step 7 \(resting\) is due: send `camp`"):
        table.travel((3, 1))
    with refused("OUT_OF_ORDER", match="Step 7"):
        table.do(Wait)


@pytest.mark.rule("western_reaches:day.end")
def test_an_interrupted_wait_cannot_become_a_camp():
    table = reaches(runs=["EVENTS"])
    table.do(Wait, rolls=[die("EVENT", 1)])
    table.do(ResolveEvent)
    with refused("OUT_OF_ORDER", match="Step 8"):
        table.do(Camp)
    table.do(Wait, rolls=[die("EVENT", 6)])
    assert table.time == (2, 1)


@pytest.mark.rule("western_reaches:day.choices")
def test_method_and_speed_hold_for_the_day():
    table = reaches()
    with refused("UNKNOWN_KEY", "method", "mounted"):
        table.travel((2, 1), method="mount")
    table.travel((2, 1), method="mounted", push=True)
    table.travel((3, 1))
    table.travel((4, 1), method="mounted", push=True)
    assert table.status.movement_left == 6
    with refused("OUT_OF_ORDER", "method", "Step 5"):
        table.travel((5, 1), method="walking")
    with refused("OUT_OF_ORDER", "push", "Step 5"):
        table.travel((5, 1), push=False)
    table.do(Camp)
    table.travel((5, 1))
    assert [getattr(table.status, key) for key in ("method", "pushing", "movement_left")] == [
        "walking",
        False,
        3,
    ]


@pytest.mark.rule("western_reaches:weather.daily", "western_reaches:weather.table")
@pytest.mark.parametrize(("face", "weather"), [(1, "stormy"), (2, "fair"), (5, "fair"), (6, "excellent")])
def test_dawn_rolls_the_weather_on_a_d6(face, weather):
    table = reaches(runs=["WEATHER"], rolls=[die("WEATHER", 3)])
    turn = table.do(Camp, rolls=[die("WEATHER", face)])
    assert (table.party.weather, of_kind(turn.rulings, "WEATHER")[0].rolls[0].dice) == (weather, "1d6")


@pytest.mark.rule("western_reaches:weather.advantage")
def test_the_day_after_a_six_takes_the_better_of_two_dice_even_when_rerolled():
    table = reaches(runs=["WEATHER"], rolls=[die("WEATHER", 6)])
    table.do(Camp, rolls=[die("WEATHER", 1, 6)])
    assert table.party.weather == "excellent"
    table.do(RollWeather, rolls=[die("WEATHER", 5, 1)])
    assert table.party.weather == "fair"
    table.do(Camp, rolls=[die("WEATHER", 1)])
    assert table.party.weather == "stormy"


@pytest.mark.rule("western_reaches:weather.table")
def test_skipped_weather_stays_fair():
    table = reaches()
    table.do(Camp)
    assert (table.party.weather, of_kind(table.rulings, "WEATHER")) == ("fair", [])


@pytest.mark.rule("western_reaches:day.steps")
def test_setting_a_new_day_starts_its_steps_afresh():
    table = reaches()
    table.travel(*east(2, 5), push=True)
    table.do(SetClock, day=9)
    assert (due(table)[0], table.status.movement_left, table.status.pushing) == (3, 4, False)


@pytest.mark.parametrize(
    ("action", "fields", "field"),
    [
        ("camp", {"periods": 2}, "periods"),
        ("camp", {"alarm": True}, "alarm"),
        ("camp", {"duties": [{"member": "ana", "activities": ["WATCH"]}]}, "duties"),
        ("wait", {"periods": 1}, "periods"),
        ("forage", {"foragers": ["ana"], "light": True}, "light"),
        ("setFame", {"glory": 0}, "glory"),
        ("recordCrime", {"crime": "theft"}, None),
        ("navigate", {}, None),
        ("recordDeed", {"kind": "GLORY"}, None),
    ],
)
def test_what_belongs_to_spags_is_refused(action, fields, field):
    with refused("NOT_IN_THIS_SYSTEM", field):
        send(reaches(), action, **fields)
