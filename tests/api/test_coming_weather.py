"""The GM reads the weather of coming days, and plans it where players cannot tell."""

import pytest

from support.clients import Seat, refusal
from support.table import Table, sketch

WET = {"spags": "downpour", "western_reaches": "stormy", "srd5": "heavy_rain", "pf2e": "downpour"}
pytestmark = pytest.mark.parametrize("ruleset", WET)


def new_game(api, ruleset, skip=(), **setup):
    return api.new_game(ruleset=ruleset, map=sketch(". ."), skip=["EVENTS", "SUPPLIES", *skip], **setup)


def outlook(gm, days):
    return [each["weather"] for each in gm.comingWeather(days=days)["days"]]


def lived(gm, days):
    return [gm.wait()["session"]["weather"] for _ in range(days)]


def test_what_is_read_is_what_then_happens(api, ruleset):
    gm = new_game(api, ruleset)
    gm.planWeather(days=[{"day": day, "weather": WET[ruleset]} for day in (3, 9)])
    days = gm.comingWeather(days=12)["days"]
    assert [(each["day"], each["weather"]) for each in days if each["planned"]] == [
        (3, WET[ruleset]),
        (9, WET[ruleset]),
    ]
    assert lived(gm, 12) == [each["weather"] for each in days]
    assert len({each["weather"] for each in days}) > 1
    assert refusal(gm.player.comingWeather).code == "FORBIDDEN"


def test_players_get_just_what_a_game_whose_dice_fell_that_way_gives(rest, ruleset):
    def seen(gm):
        return gm.player.wait()["rulings"], gm.player.journal()["entries"][-1]["version"]

    planned = new_game(rest, ruleset)
    assert outlook(planned, 1) != [WET[ruleset]]
    planned.planWeather(days=[{"day": 2, "weather": WET[ruleset]}])
    weather, wanted = planned.session()["weather"], seen(planned)
    tables = (
        (seed, Table(".", ruleset=ruleset, runs=["WEATHER"], seed=seed)) for seed in map(str, range(5_000))
    )
    alike = (
        seed
        for seed, each in tables
        if (each.party.weather, each.do("wait").party.weather) == (weather, WET[ruleset])
    )
    assert any(seen(new_game(rest, ruleset, seed=seed)) == wanted for seed in alike)


def test_planning_shows_in_nothing_that_a_player_reads(rest, ruleset):
    def read(gm):
        tag = rest.send("session", {}, gm.id, gm.player.token).headers["etag"]
        return (
            tag,
            gm.player.session(),
            gm.player.journal(),
            gm.player.forecast(to={"col": 2, "row": 1}, runs=9),
        )

    gm = new_game(rest, ruleset)
    before, own_tag = read(gm), rest.send("session", {}, gm.id, gm.token).headers["etag"]
    gm.planWeather(days=[{"day": day, "weather": WET[ruleset]} for day in range(2, 9)])
    assert read(gm) == before
    assert rest.send("session", {}, gm.id, gm.token).headers["etag"] != own_tag


def test_a_plan_outlasts_undo_the_clock_and_an_export(api, ruleset):
    gm, wet = new_game(api, ruleset, seed="plans"), WET[ruleset]
    honest = outlook(gm, 3)
    gm.wait()
    gm.planWeather(days=[{"day": 3, "weather": wet}])
    gm.undo()
    assert lived(gm, 5)[1] == wet != honest[1]
    gm.setWeather(weather=honest[1])
    assert gm.setClock(day=3)["session"]["weather"] == wet
    gm.setClock(day=2)
    assert lived(Seat.of(api, api.call("importSession", {"file": gm.export()})), 1) == [wet]
    gm.planWeather(days=[{"day": 3}])
    assert not gm.comingWeather(days=1)["days"][0]["planned"]


def test_a_plan_replaces_what_was_set_before_the_clock_went_back(api, ruleset):
    gm = new_game(api, ruleset)
    (honest,) = lived(gm, 1)
    gm.setWeather(weather=WET[ruleset])
    gm.setClock(day=1)
    assert outlook(gm, 1) == [WET[ruleset]]
    gm.planWeather(days=[{"day": 2, "weather": honest}])
    assert lived(gm, 1) == [honest]


def test_a_table_that_runs_weather_by_hand_gets_what_is_planned(api, ruleset):
    gm = new_game(api, ruleset, skip=["WEATHER"])
    gm.planWeather(days=[{"day": 3, "weather": WET[ruleset]}])
    assert outlook(gm, 3) == [gm.session()["weather"], WET[ruleset], WET[ruleset]] == lived(gm, 3)


def test_todays_roll_can_be_told_what_to_show(api, ruleset):
    ruling = new_game(api, ruleset).rollWeather(result=WET[ruleset])["rulings"][0]
    assert (ruling["outcome"]["result"], [roll["given"] for roll in ruling["rolls"]]) == (
        WET[ruleset],
        [False],
    )


def test_a_faulty_plan_is_refused_by_field(api, ruleset):
    gm, good = new_game(api, ruleset, season="SUMMER"), {"day": 2, "weather": WET[ruleset]}
    before = outlook(gm, 2)
    faulty = [({"day": day}, "day") for day in (1, 2, 62)] + [({"day": 3, "weather": "frogs"}, "weather")]
    faulty += [({"day": 3, "weather": "blizzard"}, "weather")]
    for plan, field in faulty:
        assert refusal(gm.planWeather, days=[good, plan]).field == f"days.1.{field}"
    assert outlook(gm, 2) == before
