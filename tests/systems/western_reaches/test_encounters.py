"""Encounters on the road and at rest."""

import pytest

from hexmarch.engine.encounters import ResolveEvent
from hexmarch.engine.party import Role
from hexmarch.systems.western_reaches.night import Camp
from support.reaches import PLAIN, reaches, refused
from support.table import die, east, of_kind, sketch

QUIET = [die("EVENT", 6)] * 2


@pytest.mark.rule("western_reaches:encounters.travelling", "western_reaches:encounters.timing")
@pytest.mark.parametrize(
    ("method", "push", "steps"),
    [("walking", False, [1, 3]), ("walking", True, [1, 4]), ("mounted", True, [1, 5])],
)
def test_checks_fall_on_the_first_step_and_the_one_that_passes_half(method, push, steps):
    table, checked = reaches(runs=["EVENTS"]), []
    while table.status.movement_left or not checked:
        step = table.party.position[0]
        turn = table.travel((step + 1, 1), method=method, push=push, rolls=QUIET)
        checked += [step] * len(of_kind(turn.rulings, "EVENT_CHECK"))
    assert checked == steps


@pytest.mark.rule("western_reaches:encounters.travelling")
@pytest.mark.parametrize(
    ("push", "face", "met"), [(False, 1, True), (False, 2, False), (True, 2, True), (True, 3, False)]
)
def test_pushing_doubles_the_chance_on_the_road(push, face, met):
    turn = reaches(runs=["EVENTS"]).travel((2, 1), (3, 1), push=push, rolls=[die("EVENT", face)])
    assert (turn.stopped, turn.path) == (("ENCOUNTER", ((3, 1),)) if met else ("ARRIVED", ()))


@pytest.mark.rule("western_reaches:encounters.resting")
def test_a_night_has_two_checks_that_pushing_leaves_alone():
    table = reaches(runs=["EVENTS"])
    table.travel((2, 1), push=True, rolls=QUIET)
    turn = table.do(Camp, rolls=[die("EVENT", 2)] * 3)
    assert (table.time, len(turn.given.unused)) == ((2, 1), 1)


@pytest.mark.rule("western_reaches:encounters.resting", "western_reaches:day.end")
def test_an_interrupted_camp_is_resumed_by_sending_it_again_and_nothing_happens_twice():
    table = reaches(runs=["EVENTS", "SUPPLIES"])
    for _ in range(2):
        assert table.do(Camp, foragers=["ana"], rolls=[die("EVENT", 1)]).stopped == "ENCOUNTER"
        with refused("ENCOUNTER_PENDING"):
            table.do(Camp)
        table.do(ResolveEvent)
    table.do(Camp, foragers=["ana"])
    counts = [len(of_kind(table.rulings, kind)) for kind in ("CAMP", "FORAGE", "SUPPLIES", "ENCOUNTER")]
    assert (table.time, counts) == ((2, 1), [1, 1, 1, 2])


@pytest.mark.rule("western_reaches:encounters.timing")
def test_a_check_held_up_by_an_encounter_is_made_before_camp():
    table = reaches(". f", runs=["EVENTS"], house_rules={"movement": {"methods": {"points": {"walking": 2}}}})
    table.travel((2, 1), rolls=[die("EVENT", 1)])
    table.do(ResolveEvent)
    table.do(Camp, rolls=[die("EVENT", 1)])
    assert (table.status.step.number, table.status.camped) == (6, False)


@pytest.mark.rule("western_reaches:encounters.safe")
@pytest.mark.parametrize(("place", "checks"), [("T", 0), ("C", 0), ("v", 3)])
def test_no_check_is_rolled_in_a_town_or_city(place, checks):
    table = reaches(f". {place}", runs=["EVENTS"])
    table.travel((2, 1), rolls=QUIET)
    table.do(Camp, rolls=QUIET)
    assert len(of_kind(table.rulings, "EVENT_CHECK")) == checks


@pytest.mark.rule("western_reaches:encounters.table")
def test_a_territorys_rows_replace_those_of_their_kind():
    rows = [{"kind": "MONSTER", "name": "Wolves"}, {"kind": "ENEMY", "name": "Robbers"}]
    own = {"kind": "MONSTER", "name": "Ash hounds", "weight": 2, "number": 6}
    met = []
    for face in (1, 2, 3):
        table = reaches(
            sketch(PLAIN, territory={"encounters": [own]}),
            runs=["EVENTS"],
            house_rules={"encounters": {"table": {"rows": rows}}},
        )
        table.travel((2, 1), rolls=[die("EVENT", 1), die("EVENT_ENTRY", face), die("NUMBER", 1)])
        met.append(table.party.pending_event.name)
    assert met == ["Ash hounds", "Ash hounds", "Robbers"]


@pytest.mark.rule("western_reaches:encounters.table")
def test_an_empty_table_brings_nobody():
    table = reaches(runs=["EVENTS"], house_rules={"encounters": {"table": {"rows": []}}})
    assert table.travel((2, 1), rolls=[die("EVENT", 1)]).stopped == "ARRIVED"


@pytest.mark.rule("western_reaches:encounters.checks")
def test_the_dice_of_an_encounter_are_the_gms():
    table = reaches(runs=["EVENTS"])
    with refused("FORBIDDEN", "rolls.0.purpose"):
        table.travel((2, 1), role=Role.PLAYER, rolls=QUIET)
    turn = table.travel(*east(2, 3), rolls=[die("EVENT", 1)])
    assert [ruling.secret for ruling in turn.rulings if ruling.rolls] == [True, True]
    assert not of_kind(turn.rulings, "ENCOUNTER")[0].secret
