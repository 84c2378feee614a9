import pytest

from hexmarch.engine.gm.overrides import SetPosition
from hexmarch.engine.lookups import ask
from hexmarch.engine.party import Role
from hexmarch.maps.models import Hex
from hexmarch.refusals import Refusal
from hexmarch.systems.spags.navigation import Navigate
from hexmarch.systems.spags.quests import PlaceQuest
from hexmarch.systems.spags.searching import Search
from hexmarch.systems.spags.settlements import SettlementAt
from support.table import ANA, BO, Table, die, hexes, of_kind

rule = pytest.mark.rule


@rule("spags:places.city")
@pytest.mark.parametrize(
    ("drawn", "offer"), [("v", (True, False, None)), ("T", (True, True, None)), ("C", (True, True, 100))]
)
def test_what_a_settlement_offers(drawn, offer):
    answer = ask(Table(drawn).game, SettlementAt(), Role.PLAYER)
    assert (answer.supplies, answer.safe, answer.sells_under_gp) == offer


def test_a_player_cannot_ask_about_a_settlement_under_fog():
    with pytest.raises(Refusal, match="No settlement is known at 4,1"):
        ask(Table(". . . C", fog=True).game, SettlementAt(hex=Hex(col=4, row=1)), Role.PLAYER)


@rule("spags:places.quest", "spags:places.questReroll")
def test_a_quest_is_placed_by_column_then_row_and_again_if_that_is_off_the_map():
    table = Table(". . _\n. . .")
    rolls = [die("QUEST_COLUMN", 3), die("QUEST_ROW", 1), die("QUEST_COLUMN", 3), die("QUEST_ROW", 2)]
    placed = table.do(PlaceQuest, name="The bell", rolls=rolls).rulings[-1]
    assert (placed.hex.cell, [roll.dice for roll in placed.rolls], placed.secret) == (
        (3, 2),
        ["1d3", "1d2"],
        False,
    )
    assert [(site.name, site.kind) for site in table.game.world.places[3, 2].sites] == [("The bell", "quest")]


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize(("terrain", "unreachable"), [("^", True), ("~", True), ("f", False)])
def test_a_quest_stays_on_a_hex_that_cannot_be_reached_and_the_gm_is_told(terrain, unreachable, fog):
    table = Table(f". . . {terrain}", fog=fog)
    rulings = table.do(PlaceQuest, name="The bell", rolls=[die("QUEST_COLUMN", 4)]).rulings
    assert rulings[-1].hex.cell == (4, 1)
    assert [each.secret for each in rulings if "cannot be reached" in each.text] == [fog] * unreachable


def test_a_hidden_quest_is_secret_until_found():
    table = Table(".")
    assert all(ruling.secret for ruling in table.do(PlaceQuest, name="The bell", hidden=True).rulings)
    assert "The bell" in of_kind(table.do(Search, rolls=[die("SEARCH", 15)]).rulings, "DISCOVERY")[0].text


@rule("spags:places.search")
@pytest.mark.parametrize(("face", "hidden"), [(12, True), (13, False)])
def test_a_search_takes_a_period_and_any_success_finds_the_site(face, hidden):
    table = Table("?", members=[ANA, {**BO, "perception": 2}])
    table.do(Search, rolls=[die("SEARCH", 1, member="ana"), die("SEARCH", face, member="bo")])
    assert (table.game.place.sites[0].hidden, table.time) == (hidden, (1, 2))


def test_a_lost_partys_find_goes_on_the_map_only_when_it_knows_where_it_is():
    table = Table("? .", runs=["NAVIGATION"])
    table.do(Navigate, rolls=[die("NAVIGATION", 1)])
    assert of_kind(table.do(Search, rolls=[die("SEARCH", 20)]).rulings, "DISCOVERY")
    assert table.game.world.places[1, 1].sites[0].hidden
    table.do(PlaceQuest, name="Placed since", hidden=True, last=hexes((1, 1))[0])
    table.do(SetPosition, position=hexes((2, 1))[0])
    assert [site.hidden for site in table.game.world.places[1, 1].sites] == [False, True]


def test_no_search_reads_out_the_gms_labels():
    label = {"name": "The mayor is a vampire", "kind": "label", "hidden": True}
    table = Table(
        {
            "hexes": [
                {"col": 1, "row": 1, "terrain": "hills", "sites": [label, {"name": "a cave", "hidden": True}]}
            ]
        }
    )
    assert (
        of_kind(table.do(Search, rolls=[die("SEARCH", 20)]).rulings, "DISCOVERY")[0].text
        == "The party finds a cave."
    )
    assert [site.hidden for site in table.game.place.sites] == [True, False]
