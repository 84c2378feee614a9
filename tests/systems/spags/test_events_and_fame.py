from collections import Counter

import pytest

from hexmarch.engine.gm.overrides import SetClock, SetWeather
from hexmarch.engine.lookups import ask
from hexmarch.engine.party import Role
from hexmarch.engine.referee import decide
from hexmarch.refusals import Refusal
from hexmarch.systems.spags.camping import Camp
from hexmarch.systems.spags.clock import Wait
from hexmarch.systems.spags.encounters import ResolveEvent
from hexmarch.systems.spags.fame import PresentFame, RecordDeed, SetFame
from hexmarch.systems.spags.foraging import Forage
from hexmarch.systems.spags.navigation import Navigate
from hexmarch.systems.spags.rule_schema.events import EventKind
from support.table import EVERYTHING, Table, die, east, of_kind, sketch

rule = pytest.mark.rule
EVENT = die("EVENT", 1)


def eventful(drawing=". . . .", danger=0, only=None, territory=None, **setup):
    """`only` makes every Event one of that kind."""
    if only:
        weights = {kind: int(kind == only) for kind in EventKind}
        setup["house_rules"] = {
            "events": {"kinds": {"weights": weights, "perDanger": {"MONSTER": 0, "ENEMY": 0}}}
        }
    return Table(
        sketch(drawing, territory={"dangerLevel": danger, **(territory or {})}), runs=EVERYTHING, **setup
    )


def many_periods(table, count, rolls=()):
    """Turns that each wait one period from the same game, on a different day's dice."""
    for day in range(1, count + 1):
        yield decide(decide(table.game, SetClock(day=day)).game, Wait(periods=1, rolls=rolls))


def encounters(table, count=1500):
    met = (turn.party.pending_event for turn in many_periods(table, count, [EVENT]))
    return [each for each in met if each]


def share(items, condition):
    return sum(map(bool, map(condition, items))) / len(items)


@rule("spags:events.check", "spags:places.safe")
@pytest.mark.parametrize(("place", "checks"), [(".", 3), ("o", 3), ("v", 3), ("T", 0), ("C", 0)])
def test_an_event_is_rolled_for_each_period_outside_a_safe_place(place, checks):
    table, calm = eventful(place), [die("EVENT", 100)]
    table.do(Wait, periods=1, rolls=calm)
    table.do(Camp, periods=1, rolls=calm)
    table.do(Forage, foragers=["ana"], rolls=calm)
    assert [(ruling.period, ruling.secret) for ruling in of_kind(table.rulings, "EVENT_CHECK")] == [
        (n + 1, True) for n in range(checks)
    ]


def test_a_village_marked_safe_is_safe():
    drawn = sketch("v")
    drawn["hexes"][0]["settlement"] = {"kind": "VILLAGE", "safe": True}
    assert not of_kind(Table(drawn, runs=["EVENTS"]).do(Wait).rulings, "EVENT_CHECK")


@rule("spags:events.chance")
@pytest.mark.parametrize(("danger", "chance"), [(0, 0.04), (5, 0.10), (10, 0.20)])
def test_events_come_as_often_as_the_danger_level_says(danger, chance):
    turns = list(many_periods(eventful(danger=danger), 3000))
    happened = share(turns, lambda turn: of_kind(turn.rulings, "EVENT_CHECK")[0].outcome.result == "event")
    assert happened == pytest.approx(chance, abs=3.5 * (chance / 3000) ** 0.5)


@rule("spags:events.kinds")
@pytest.mark.parametrize(
    ("danger", "monsters", "travellers"), [(0, 2 / 100, 28 / 100), (10, 92 / 220, 28 / 220)]
)
def test_monsters_are_rare_at_danger_0_and_common_at_10(danger, monsters, travellers):
    kinds = Counter(each.kind for each in encounters(eventful(danger=danger), 2000))
    assert kinds["MONSTER"] / 2000 == pytest.approx(monsters, abs=3.5 * (monsters / 2000) ** 0.5)
    assert kinds["TRAVELLER"] / 2000 == pytest.approx(travellers, abs=0.03)


@rule("spags:events.encounters")
def test_an_encounter_holds_the_party_until_the_gm_records_it():
    table = eventful("v . . .", only="MONSTER")
    turn = table.travel(*east(2, 4), rolls=[EVENT, die("EVENT_ENTRY", 1), die("NUMBER", 4)])
    assert (turn.stopped, turn.path) == ("ENCOUNTER", ((4, 1),))
    assert (table.party.pending_event.name, table.party.pending_event.number) == ("Wolves", 4)
    for action, fields in [(Wait, {}), (Camp, {}), (Forage, {"foragers": ["ana"]})]:
        with pytest.raises(Refusal, match="An Encounter is pending"):
            table.do(action, **fields)
    turn = table.do(
        ResolveEvent, outcome="Won.", supplies=-2, deed={"kind": "GLORY"}, note="They were driven here."
    )
    assert (table.party.person_days, table.party.glory, of_kind(turn.rulings, "NOTE")[0].secret) == (
        4,
        1,
        True,
    )
    assert table.travel((4, 1)).stopped == "ARRIVED"


def test_a_territorys_own_table_replaces_the_rows_of_its_kinds():
    met = encounters(
        eventful(danger=5, territory={"encounters": [{"kind": "MONSTER", "name": "Owlbears"}]}), 200
    )
    assert {each.name for each in met if each.kind == "MONSTER"} == {"Owlbears"}
    assert len({each.name for each in met if each.kind == "TRAVELLER"}) > 1


@rule("spags:events.mishaps")
def test_a_mishap_applies_itself_and_stops_travel():
    table = eventful("v . . .", only="MISHAP")
    turn = table.travel(*east(2, 4), rolls=[EVENT, die("EVENT_ENTRY", 5), die("NUMBER", 3)])
    assert (turn.stopped, table.party.person_days, table.party.pending_event) == ("EVENT", 3, None)


def test_getting_lost_is_a_mishap():
    table = eventful("v . . .", only="MISHAP")
    table.travel(*east(2, 4), rolls=[EVENT, die("EVENT_ENTRY", 1)])
    assert table.party.reckoned == (3, 1)
    with pytest.raises(Refusal, match="lost until"):
        table.do(Navigate)


@rule("spags:events.place")
def test_only_a_period_spent_wholly_in_safe_places_has_no_roll():
    assert not of_kind(eventful("T T T").travel(*east(2, 3)).rulings, "EVENT_CHECK")
    assert of_kind(eventful("T . T").travel(*east(2, 3)).rulings, "EVENT_CHECK")
    assert of_kind(eventful("T T .").travel(*east(2, 3)).rulings, "EVENT_CHECK")


@rule("spags:events.hazards")
@pytest.mark.parametrize(("save", "hit_points"), [(11, 3), (12, 8)])
def test_hazards_follow_the_weather(save, hit_points):
    table = eventful(only="HAZARD")
    assert not any("Lightning" in turn.rulings[-2].text for turn in many_periods(table, 50, [EVENT]))
    table.do(SetWeather, weather="lightning_storm")
    turn = table.do(
        Wait, periods=1, rolls=[EVENT, die("EVENT_ENTRY", 1), die("HAZARD", save), die("DAMAGE", 5)]
    )
    assert (of_kind(turn.rulings, "EVENT")[0].text, table.member().hit_points) == (
        "Lightning strikes close by.",
        hit_points,
    )


@rule("spags:events.discoveries")
def test_a_discovery_can_uncover_a_hidden_site_or_add_to_the_stores():
    table = eventful("?", only="DISCOVERY")
    table.do(Wait, periods=1, rolls=[EVENT, die("EVENT_ENTRY", 1)])
    assert not table.game.place.sites[0].hidden
    table.do(Wait, periods=1, rolls=[EVENT, die("EVENT_ENTRY", 1), die("NUMBER", 4)])
    assert table.party.person_days == 6 + 4


@rule("spags:fame.deeds")
def test_fame_starts_at_0_and_never_falls_below_it():
    table = Table(".")
    assert (table.party.glory, table.party.notoriety) == (0, 0)
    table.do(RecordDeed, kind="GLORY", amount=3)
    table.do(RecordDeed, kind="NOTORIETY", amount=1)
    table.do(RecordDeed, kind="NOTORIETY", amount=-5)
    assert (table.party.glory, table.party.notoriety, table.time) == (3, 0, (1, 1))


@rule("spags:fame.glory")
def test_glory_acts_on_the_encounters_rolled_as_the_query_says():
    seen = []
    for glory in (0, 10):
        table = eventful(danger=6)
        table.do(SetFame, glory=glory)
        effects = ask(table.game, PresentFame(), Role.PLAYER).glory
        enemies = [each for each in encounters(table, 2500) if each.kind == "ENEMY"]
        assert share(enemies, lambda each: each.recognised) == pytest.approx(
            effects.recognition / 100, abs=0.07
        )
        assert share(enemies, lambda each: each.alert) == pytest.approx(effects.alertness / 100, abs=0.07)
        assert share(enemies, lambda each: each.disposition == "HOSTILE") == pytest.approx(
            effects.attack_on_sight / 100, abs=0.07
        )
        assert min(each.number for each in enemies) == 1 + effects.guards
        seen.append(
            (len(enemies), effects.recognition, effects.alertness, effects.attack_on_sight, effects.guards)
        )
    assert all(obscure < famous for obscure, famous in zip(*seen, strict=True))


@rule("spags:fame.notoriety")
def test_notoriety_changes_the_nature_of_events_and_never_their_chance():
    honest, wanted = eventful(danger=4), eventful(danger=4)
    wanted.do(SetFame, notoriety=10)
    first_checks = [
        [of_kind(turn.rulings, "EVENT_CHECK")[0] for turn in many_periods(table, 1000)]
        for table in (honest, wanted)
    ]
    assert first_checks[0] == first_checks[1]
    assert any(check.outcome.result == "event" for check in first_checks[0])
    met_honest, met_wanted = (
        [each for each in encounters(table) if each.kind == "AUTHORITY"] for table in (honest, wanted)
    )
    assert len(met_wanted) > 2 * len(met_honest)
    assert share(met_honest, lambda each: each.disposition == "HOSTILE") == 0
    assert share(met_wanted, lambda each: each.disposition == "HOSTILE") == pytest.approx(0.8, abs=0.07)
