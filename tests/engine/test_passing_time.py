"""Downtime, happenings, and hours in a dungeon or town."""

from random import Random

import pytest

from hexmarch.engine.happening import Happening, Repeat
from hexmarch.engine.party import Role
from hexmarch.engine.time.new_calendar import CalendarPreset, NewCalendar
from hexmarch.engine.visibility import known_rulings
from hexmarch.refusals import Refusal
from hexmarch.systems.registry import SYSTEMS
from support.table import ANA, BO, EVERYTHING, Table, build, die, east, of_kind

in_each = pytest.mark.parametrize("ruleset", SYSTEMS)
GREGORIAN = {"preset": "GREGORIAN", "start": {"year": 2024, "month": 1, "day": 1}}
HURT = {**ANA, "level": 2, "maxHitPoints": 40, "hitPoints": 3}
UPKEEP = ["SUPPLIES", "WEATHER"]


def rest_until(table, day, most):
    while table.party.day < day or table.party.pending_event:
        if table.party.pending_event:
            table.do("resolveEvent")
        else:
            table.do("downtime", days=min(most, day - table.party.day))


def added_up(turn, kind):
    return sum(effect.amount for each in turn.rulings for effect in each.effects if effect.kind == kind)


@in_each
@pytest.mark.rule("spags:table.downtime")
def test_downtime_heals_and_eats_and_is_told_in_one_ruling(ruleset):
    table = Table(".", ruleset=ruleset, members=[HURT, BO], runs=UPKEEP)
    table.do("setSupplies", person_days=40)
    turn = table.do("downtime", Role.PLAYER, days=14)
    assert (table.time, table.party.person_days, turn.stopped) == ((15, 1), 12, None)
    healed = 28 if ruleset in ("spags", "pf2e") else 37
    assert (table.member().hit_points, added_up(turn, "HIT_POINTS")) == (3 + healed, healed)
    assert (added_up(turn, "SUPPLIES"), added_up(turn, "TIME")) == (-28, 14 * table.game.rules.periods_a_day)
    (summary,) = turn.rulings
    assert "from 40 to 12 person-days" in summary.text


@in_each
@pytest.mark.parametrize("seed", "abc")
def test_downtime_is_the_same_whole_as_in_pieces(ruleset, seed):
    def after(most):
        table = Table(
            ". .", ruleset=ruleset, members=[HURT, BO], runs=EVERYTHING, seed=seed, calendar=GREGORIAN
        )
        table.do("setSupplies", person_days=40)
        rest_until(table, 1, most)
        table.travel((2, 1))
        rest_until(table, 30, most)
        return table.party

    assert after(100) == after(1) == after(4)


@in_each
def test_an_encounter_stops_downtime_and_keeps_its_dice_for_the_gm(ruleset):
    table = Table(".", ruleset=ruleset, runs=["EVENTS"])
    rest_until(table, 1, 1)
    turn = table.do("downtime", days=366)
    assert (turn.stopped, table.party.day < 367) == ("ENCOUNTER", True)
    (met,) = of_kind(turn.rulings, "ENCOUNTER")
    assert "ENCOUNTER" in [effect.kind for effect in met.effects]
    assert {(each.day, each.period) for each in of_kind(turn.rulings, "EVENT_CHECK")} == {
        (met.day, met.period)
    }


@in_each
def test_a_year_of_starving_stops_at_each_fall_and_is_told_in_few_lines(ruleset):
    table = Table(".", ruleset=ruleset, members=[ANA, BO], runs=UPKEEP)
    turns = []
    while table.party.day < 367:
        turns.append(table.do("downtime", days=367 - table.party.day))
    # Each of the two can go unfed, fall and die once.
    assert (table.time, 2 < len(turns) <= 7, turns[-1].stopped) == ((367, 1), True, None)
    assert max(len(turn.rulings) for turn in turns) < 10
    assert {turn.stopped for turn in turns if of_kind(turn.rulings, "HEALTH")} == {"HARDSHIP"}


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_downtime_stops_at_the_first_dawn_of_hunger_and_goes_on_when_asked_again(ruleset):
    def with_food_for_three_days():
        table = Table(".", ruleset=ruleset, members=[{"id": "ana", "level": 20}], runs=["SUPPLIES"])
        table.do("setSupplies", person_days=3)
        return table

    table, day_by_day = with_food_for_three_days(), with_food_for_three_days()
    while not day_by_day.member().days_unfed:
        day_by_day.do("downtime", days=1)
    assert (table.do("downtime", days=30).stopped, table.member().days_unfed) == ("HARDSHIP", 1)
    assert table.party == day_by_day.party
    assert (table.do("downtime", days=2).stopped, table.member().days_unfed) == (None, 3)


@pytest.mark.parametrize("sent_again", [False, True])
@pytest.mark.parametrize(("action", "length"), [("downtime", {"days": 3}), ("spendHours", {"hours": 72})])
def test_real_dice_pause_it_and_it_still_ends_on_time(action, length, sent_again):
    table = Table(".", runs=["SUPPLIES"], real_dice=True, members=[{**ANA, "level": 20}])
    table.do("setSupplies", person_days=0)
    assert table.do("downtime", days=1).stopped == "HARDSHIP"
    turns = [table.do(action, **length)]
    while needed := turns[-1].needed_rolls:
        rolls = [die(each.purpose, 20, member=each.member) for each in needed]
        turns.append(
            table.do(action, **length, rolls=rolls) if sent_again else table.do("giveRolls", rolls=rolls)
        )
    assert (table.time, len(turns) > 2) == ((5, 1), True)
    assert sum(added_up(turn, "TIME") for turn in turns) == 18


@in_each
@pytest.mark.rule("spags:table.happenings")
def test_a_happening_stops_downtime_each_time_that_it_falls(ruleset):
    table = Table(".", ruleset=ruleset, calendar=GREGORIAN)
    table.do("scheduleHappening", name="Rent", date={"year": 2024, "month": 1, "day": 31}, every="MONTH")
    stops = [(table.do("downtime", days=60).stopped, table.game.date.text) for _ in range(3)]
    assert stops == [
        ("HAPPENING", "Wednesday, 31 January, year 2024"),
        ("HAPPENING", "Thursday, 29 February, year 2024"),
        ("HAPPENING", "Sunday, 31 March, year 2024"),
    ]
    table.do("cancelHappening", happening="Rent")
    assert table.do("downtime", days=60).stopped is None


def test_a_happening_stops_travel_at_dawn():
    table = Table(". " * 20)
    table.do("scheduleHappening", name="The comet", day=2)
    table.do("setClock", period=6)
    turn = table.travel(*east(2, 20))
    assert (turn.stopped, table.time, bool(turn.path)) == ("HAPPENING", (2, 1), True)


@in_each
def test_players_learn_of_secret_happenings_only_that_play_pauses(ruleset):
    def told(*secrets, openly=False):
        table = Table(".", ruleset=ruleset)
        for name in secrets:
            table.do("scheduleHappening", name=name, day=4, secret=True)
        if openly:
            table.do("scheduleHappening", name="The fair", day=4)
        turn = table.do("downtime", Role.PLAYER, days=9)
        assert (table.time, all(name in str(turn.rulings) for name in secrets)) == ((4, 1), True)
        return turn.stopped, known_rulings(table.rulings, Role.PLAYER)

    assert told("The raid") == told("The flood", "The plague")
    assert told("The raid", openly=True) == told(openly=True)


def test_the_next_day_of_a_happening_is_the_next_on_which_it_falls():
    random = Random(3)
    months = [
        {"name": "A", "days": 9, "season": "FALL"},
        {"name": "B", "days": 0, "leapDays": 2, "season": "FALL"},
    ]
    odd = build(NewCalendar, months=months, leap_years={"every": 2, "exceptEvery": 4}).built()
    for calendar in (odd, NewCalendar(preset=CalendarPreset.GREGORIAN).built()) * 60:
        repeat = random.choice([{}, {"every_days": 7}, {"every": Repeat.MONTH}, {"every": Repeat.YEAR}])
        happening, after = (
            Happening(id="x", name="x", day=random.randint(-30, 70), **repeat),
            random.randint(1, 99),
        )
        days = (day for day in range(after + 1, after + 400) if happening.falls_on(day, calendar))
        assert happening.next_day(after, calendar) == next(days, None)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({}, "day"),
        ({"day": 1}, "day"),
        ({"date": {"day": 5}}, "date"),
        ({"day": 5, "every": "YEAR"}, "every"),
    ],
)
def test_a_happening_that_could_never_fall_is_refused(fields, field):
    with pytest.raises(Refusal) as refused:
        Table(".").do("scheduleHappening", name="x", **fields)
    assert refused.value.errors[0].field == field


@pytest.mark.rule("spags:table.hours")
def test_hours_in_spags_take_their_share_of_a_period_and_roll_no_events():
    table = Table(".", runs=["SUPPLIES", "EVENTS"])
    stores = table.party.person_days
    table.do("spendHours", hours=6)
    assert (table.time, table.status.movement_left) == ((1, 2), 3)
    table.do("spendHours", hours=18)
    assert (table.time, table.party.person_days) == ((2, 1), stores - 1)
    assert not of_kind(table.rulings, "EVENT_CHECK")


@pytest.mark.rule("western_reaches:day.hours")
def test_hours_in_the_western_reaches_take_movement_then_daylight_then_a_meal():
    table = Table(". . .", ruleset="western_reaches", runs=["SUPPLIES", "EVENTS"], members=[HURT])
    stores, points = table.party.person_days, table.status.movement_left
    table.do("spendHours", hours=4)
    assert (table.status.movement_left, table.status.night) == (points / 2, False)
    table.do("spendHours", hours=8)
    assert (table.status.night, "travel" in table.status.allowed_actions) == (True, False)
    table.do("spendHours", hours=14)
    assert (table.time, table.party.person_days, table.member().hit_points) == ((2, 1), stores - 1, 3)
    assert table.status.movement_left == points * 3 / 4
    assert not of_kind(table.rulings, "EVENT_CHECK")


@in_each
def test_hours_are_the_same_whole_as_in_pieces(ruleset):
    def after(*pieces):
        table = Table(". .", ruleset=ruleset, runs=UPKEEP)
        table.travel((2, 1))
        for hours in pieces:
            table.do("spendHours", hours=hours)
        return table.party

    assert after(53) == after(*[1] * 53) == after(7, 30, 16)


@pytest.mark.parametrize("ruleset", ["western_reaches", "srd5", "pf2e"])
@pytest.mark.parametrize(("hours", "late"), [(16, 0), (20, 4), (22, 6)])
def test_a_camp_that_begins_late_takes_its_eight_hours_from_the_next_day(ruleset, hours, late):
    table = Table(". .", ruleset=ruleset, members=[HURT])
    whole_day = table.status.movement_left
    table.do("spendHours", hours=hours)
    table.do("camp")
    assert table.member().hit_points > 3
    assert table.party.day == 2
    assert table.status.movement_left == pytest.approx(whole_day * (8 - late) / 8, abs=0.01)
