"""The GM's key in play, in every system."""

import pytest

from hexmarch.engine.party import Role
from hexmarch.engine.visibility import known_rulings
from hexmarch.refusals import Refusal
from hexmarch.systems.registry import SYSTEMS
from support.table import Table, die, east, hexes, of_kind, sketch, swift

rule = pytest.mark.rule
every_system = pytest.mark.parametrize("ruleset", SYSTEMS)
RUIN = {"name": "Moss Abbey", "kind": "ruin"}
CRYPT = {"name": "The crypt", "hidden": True, "note": "A wight."}


def keyed(ruleset="spags", runs=("DISCOVERY",), setup=None, **second_hex):
    drawn = sketch(". . . .")
    drawn["hexes"][1] |= second_hex
    return Table(drawn, ruleset=ruleset, runs=runs, **(setup or {}))


def enter(table):
    """Steps into 2,1 from beside it, on a fresh day."""
    table.do("setPosition", position=hexes((1, 1))[0])
    table.do("setClock", day=table.party.day + 1)
    return table.travel((2, 1))


@rule("spags:table.key")
@every_system
@pytest.mark.parametrize("real_dice", [False, True])
def test_the_gm_alone_gets_the_key_and_players_cannot_tell_it_from_an_empty_hex(ruleset, real_dice):
    setup = {"real_dice": real_dice}
    secret, bare = keyed(ruleset, setup=setup, note="Wolves.", sites=[CRYPT]), keyed(ruleset, setup=setup)
    turn, plain = (each.travel(*east(2, 3)) for each in (secret, bare))
    [key] = of_kind(turn.rulings, "KEY")
    assert (key.secret, key.text) == (True, "The key to 2,1:\nWolves.\nThe crypt (site, hidden): A wight.")
    assert known_rulings(turn.rulings, Role.PLAYER) == known_rulings(plain.rulings, Role.PLAYER)
    assert (turn.stopped, secret.party) == (plain.stopped, bare.party)


@rule("spags:table.discoveries")
@every_system
def test_travel_stops_at_a_visible_site_the_first_time_only(ruleset):
    table = keyed(ruleset, sites=[RUIN, CRYPT])
    turn = table.travel(*east(2, 3))
    assert (turn.stopped, turn.path) == ("DISCOVERY", ((3, 1),))
    assert [each.text for each in of_kind(turn.rulings, "DISCOVERY")] == ["The party comes upon Moss Abbey."]
    assert enter(table).stopped == "ARRIVED"


@every_system
def test_a_marked_hex_stops_travel_every_time_unless_the_table_turns_that_off(ruleset):
    table = keyed(ruleset, stop=True)
    assert [enter(table).stopped for _ in range(2)] == ["DISCOVERY"] * 2
    assert enter(keyed(ruleset, runs=(), stop=True, sites=[RUIN])).stopped == "ARRIVED"


@pytest.mark.parametrize("site", [{**RUIN, "cleared": True}, {**RUIN, "kind": "label"}])
def test_a_cleared_site_or_a_label_stops_nobody(site):
    assert enter(keyed(sites=[site])).stopped == "ARRIVED"


def test_a_site_revealed_in_a_visited_hex_stops_travel_once():
    table = keyed(sites=[CRYPT])
    table.walk((2, 1), (1, 1))
    [told] = known_rulings(
        table.do("revealSite", site="the CRYPT", hex=hexes((2, 1))[0]).rulings, Role.PLAYER
    )
    assert (told.text, [each.kind for each in told.effects]) == ("The crypt, at 2,1, is revealed.", ["MAP"])
    assert [enter(table).stopped for _ in range(2)] == ["DISCOVERY", "ARRIVED"]


def test_a_site_is_cleared_by_its_id_and_twice_changes_nothing():
    table = keyed(sites=[RUIN, CRYPT])
    crypt = table.game.world.places[2, 1].sites[1]
    assert [len(table.do("clearSite", site=crypt.id).rulings) for _ in range(2)] == [1, 0]
    assert [(each.hidden, each.cleared) for each in table.game.world.places[2, 1].sites] == [
        (False, False),
        (False, True),
    ]
    with pytest.raises(Refusal, match="Moss Abbey"):
        table.do("clearSite", site="Moss Abey", hex=hexes((2, 1))[0])


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_a_path_through_sites_goes_the_same_hex_by_hex_and_no_slower_than_with_no_stops(ruleset):
    path = [(2, 1), (3, 1), (2, 1), (1, 1)]
    whole, by_hex, unstopped = (
        keyed(ruleset, runs, {"members": swift(ruleset)}, sites=[RUIN])
        for runs in (["DISCOVERY"], ["DISCOVERY"], [])
    )
    assert (
        whole.walk(*path)
        == [period for cell in path for period in by_hex.walk(cell)]
        == unstopped.walk(*path)
    )
    assert [each.text for each in whole.rulings] == [each.text for each in by_hex.rulings]
    assert len(of_kind(whole.rulings, "DISCOVERY")) == 1


@rule("western_reaches:table.quests")
@every_system
def test_every_system_places_a_quest_and_finds_it_by_searching(ruleset):
    table = Table(". .", ruleset=ruleset)
    table.do("placeQuest", name="The bell", hidden=True, rolls=[die("QUEST_COLUMN", 1)])
    found = of_kind(table.do("search", Role.PLAYER, rolls=[die("SEARCH", 20)]).rulings, "DISCOVERY")
    assert ([each.text for each in found], table.game.place.sites[0].hidden) == (
        ["The party finds The bell."],
        False,
    )


@rule("western_reaches:table.search")
def test_a_search_that_takes_no_time_is_made_once_a_day_in_a_hex():
    table = Table("? .", ruleset="western_reaches", members=[{"id": "ana", "wisdom": 14}])
    assert not of_kind(table.do("search", rolls=[die("SEARCH", 12)]).rulings, "DISCOVERY")
    with pytest.raises(Refusal, match="searched this hex today"):
        table.do("search")
    table.do("camp")
    assert of_kind(table.do("search", rolls=[die("SEARCH", 13)]).rulings, "DISCOVERY")


@rule("spags:fame.bases")
@pytest.mark.parametrize(("glory", "guards"), [(0, 6), (3, 9), (25, 24)])
def test_a_bases_guards_grow_with_glory_until_it_is_cleared(glory, guards):
    table = keyed(sites=[{"name": "Fort Grim", "kind": "base"}])
    table.do("setFame", glory=glory)
    [told] = of_kind(enter(table).rulings, "KEY")
    assert (told.secret, told.text) == (True, f"Fort Grim has {guards} guards, at Glory {glory}.")
    table.do("clearSite", site="Fort Grim")
    assert not of_kind(enter(table).rulings, "KEY")


@rule("spags:fame.crimes")
def test_a_crime_raises_notoriety_by_its_amount():
    table = Table(".")
    assert [table.do("recordCrime", crime=crime).party.notoriety for crime in ("theft", "murder")] == [2, 8]


@pytest.mark.parametrize(
    ("town", "territory", "said", "known"),
    [
        (None, None, None, False),
        (None, 8, None, True),
        (9, 8, None, False),
        (8, 20, None, True),
        (8, None, False, False),
        (9, None, True, True),
    ],
)
def test_the_map_says_who_is_recognised_unless_the_caller_does(town, territory, said, known):
    drawn = sketch("T", territory={"knownFrom": territory})
    drawn["hexes"][0]["settlement"] = {"kind": "TOWN", "knownFrom": town}
    table = Table(drawn, ruleset="western_reaches", members=[{"id": "ana", "renown": 8}])
    [reaction] = table.do("rollReaction", member="ana", recognised=said).rulings
    assert ("renown" in [each.name for each in reaction.outcome.modifiers]) is known
