"""Calendars and happenings across parties, workers, undo and export."""

import pytest

from hexmarch.systems.registry import SYSTEMS
from support.clients import BY_HAND, Seat, refusal
from support.parties import campaign, split
from support.table import hexes, sketch

IN_EACH = pytest.mark.parametrize("ruleset", SYSTEMS)
LATE_WINTER = {"preset": "GREGORIAN", "start": {"year": 2024, "month": 2, "day": 26}}


def names(seat):
    return [each["name"] for each in seat.schedule()["happenings"]]


@IN_EACH
def test_each_party_has_its_own_date_and_meets_a_happening_on_its_own_day(api, ruleset):
    gm = campaign(api, ruleset=ruleset, calendar=LATE_WINTER)
    scouts = split(gm, "di")
    untouched = scouts.player.session()
    gm.scheduleHappening(name="The raid", date={"year": 2024, "month": 3, "day": 2}, secret=True)
    ahead = gm.downtime(days=20)
    assert (ahead["stoppedBecause"], ahead["session"]["day"], ahead["session"]["season"]) == (
        "HAPPENING",
        6,
        "SPRING",
    )
    assert (scouts.player.session(), untouched["season"]) == (untouched, "WINTER")
    assert (names(scouts), names(scouts.player)) == (["The raid"], [])
    later = scouts.player.downtime(days=20)
    assert later["session"]["date"] == ahead["session"]["date"]
    assert later["session"]["weather"] == ahead["session"]["weather"]
    assert "raid" not in str([later, scouts.player.journal(), gm.player.journal(), gm.player.capabilities()])


def test_scheduling_is_undone_unless_another_party_has_met_the_happening(rest):
    gm = campaign(rest)
    scouts = split(gm, "di")
    gm.scheduleHappening(name="The fair", day=3)
    assert scouts.player.journal()["entries"][-1]["action"] == "campaignChange"
    scouts.downtime(days=1)
    gm.undo()
    assert names(scouts) == []
    gm.redo()
    scouts.downtime(days=1)
    assert refusal(gm.undo).code == "BUILT_UPON"


def test_the_effects_carry_the_date_and_season(api):
    gm = campaign(api)
    for reply in (gm.setCalendar(calendar=LATE_WINTER), gm.downtime(days=9), gm.setCalendar(remove=True)):
        told = {}
        for effect in (effect for each in reply["rulings"] for effect in each["effects"]):
            told |= effect["now"] or {}
        assert (told["date"], told["season"]) == (reply["session"]["date"], reply["session"]["season"])


def test_the_calendar_and_schedule_survive_export_and_a_broken_one_is_refused(rest):
    gm = campaign(rest, calendar=LATE_WINTER)
    gm.scheduleHappening(name="Rent", day=5, every="MONTH", secret=True)
    file = gm.export()
    copy = Seat.of(rest, rest.look_up("importSession", file=file))
    assert (copy.schedule(), copy.session()["date"]) == (gm.schedule(), gm.session()["date"])
    file["options"]["calendar"]["start"]["month"] = 13
    assert refusal(rest.look_up, "importSession", file=file).code == "INVALID_EXPORT"


def test_routes_and_forecasts_know_that_winter_shortens_the_days(rest):
    def plans(**setup):
        gm, to = rest.new_game(map=sketch("f " * 13), skip=BY_HAND, **setup), hexes((13, 1))[0]
        return [gm.route(to=to)["arrival"], gm.forecast(to=to, runs=3)["route"]["arrival"]]

    months = [
        {"name": "Blaze", "days": 1, "season": "SUMMER"},
        {"name": "Rime", "days": 99, "season": "WINTER"},
    ]
    # Twelve hexes of forest take a period each. A summer day has four of light, and a winter day two.
    assert plans(season="SUMMER") == [{"day": 3, "period": 4}] * 2
    assert plans(calendar={"months": months}) == [{"day": 5, "period": 2}] * 2


def test_a_batch_cannot_pass_years_without_end(rest):
    gm = campaign(rest, ruleset="western_reaches", skip=BY_HAND)
    refused = refusal(gm.batch, actions=[{"name": "downtime", "input": {"days": 366}}] * 9)
    assert (refused.code, gm.session()["day"]) == ("TOO_LARGE", 1)


@IN_EACH
def test_a_route_names_the_happenings_that_will_stop_it(rest, ruleset):
    gm = rest.new_game(ruleset=ruleset, map=sketch(". " * 30), skip=BY_HAND, fog=False)
    gm.scheduleHappening(name="Market", day=1, everyDays=2)
    gm.scheduleHappening(name="The raid", day=2, secret=True)

    def first_days(route):
        return [stage["happenings"] for stage in route["itinerary"][:3]]

    (to,) = hexes((30, 1))
    assert first_days(gm.route(to=to)) == [[], ["The raid"], ["Market"]]
    assert first_days(gm.player.forecast(to=to, runs=1)["route"]) == [[], [], ["Market"]]
