"""A system in tests/toy, which the service knows only by its entry point, is played in every way.

It moves 3 points a day. From Wrenmarket (2,7), the hexes 3,7, 4,7, 5,8 and 6,8 cost 1 point each.
"""

import os

import pytest
from playwright.sync_api import expect

from support.clients import GraphQLClient, RestClient, bearer, refusal
from support.processes import ROOT, Service

TOY = ROOT / "tests/toy"
MEMBERS = [{"id": "ana", "name": "Ana", "oil": 1}, {"id": "bo", "name": "Bo"}]
GOAL = {"col": 6, "row": 8}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("toy"), source=f"{ROOT / 'service'}{os.pathsep}{TOY}") as server:
        yield server
    assert "Traceback" not in server.output


@pytest.fixture
def game(rest):
    return rest.new_game(ruleset="lanterns", members=MEMBERS)


def light(game, bearer_id):
    url, fields = f"/v1/sessions/{game.id}/light-lantern", {"bearer": bearer_id}
    return game.client.http.post(url, json=fields, headers=bearer(game.player.token))


def test_through_rest(game):
    walked = game.travel(to=GOAL)
    assert (walked["stoppedBecause"], walked["remainingPath"]) == ("OUT_OF_MOVEMENT", [GOAL])
    assert refusal(game.travel, to=GOAL).code == "NOT_ENOUGH_MOVEMENT"
    assert [member["oil"] for member in light(game, "ana").json()["session"]["members"]] == [0, 2]
    assert light(game, "ana").json()["detail"] == "Ana has no oil left."
    assert game.travel(to=GOAL)["stoppedBecause"] == "ARRIVED"
    session = game.camp()["session"]
    assert (session["day"], session["movementLeft"], session["supplies"]["personDays"]) == (2, 3, 8)
    for _ in range(3):
        session = game.undo()["session"]
    assert session["members"][0]["oil"] == 1


def test_through_graphql(service, game):
    mutation = """mutation($id: ID!) { lightLantern(input: {sessionId: $id, bearer: "bo"}) {
        session { members { oil } } rulings { text } } }"""
    with GraphQLClient(service.url) as client:
        lit = client.query(mutation, {"id": game.id}, game.token)["data"]["lightLantern"]
        assert game.through(client).route(to=GOAL)["points"] == 4
    assert lit["session"]["members"] == [{"oil": 1}, {"oil": 1}]
    assert lit["rulings"][0]["text"] == "Bo lights a lantern."


def test_routes_and_forecasts(game):
    route = game.route(to=GOAL)
    assert (len(route["hexes"]), route["points"], route["arrival"]["day"]) == (4, 4, 2)
    assert game.forecast(to=GOAL, runs=10)["medianArrival"]["day"] == 2
    game.setSupplies(personDays=1)
    assert game.forecast(to=GOAL, runs=10)["runningOutOfFood"]["estimate"] == 1


def test_it_is_exported_and_imported(rest, game):
    light(game, "ana")
    assert rest.call("importSession", {"file": game.export()})["session"]["members"][0]["oil"] == 0


def test_other_systems_refuse_what_is_its_own(service):
    with RestClient(service.url) as client:
        assert refusal(client.new_game, ruleset="spags", members=MEMBERS).field == "members.0.oil"
        assert light(client.new_game(), "ana").json()["code"] == "NOT_IN_THIS_SYSTEM"


def test_on_the_page(tab):
    tab.start("Lanterns")
    tab.hex("6,8").click()
    expect(tab.plan.locator(".figures div")).to_have_text(["4hexes", "4points", "2days at best"])
    expect(tab.plan.get_by_label("The odds")).to_be_visible()
    tab.press("Set out")
    expect(tab.fact("Movement")).to_contain_text("0 points left")
    tab.press("Lantern")
    tab.field("Who carries it").select_option(label="Bram")
    tab.confirm("Light it")
    bram = tab.members.filter(has_text="Bram")
    expect(bram).to_contain_text("1 flask ·")
    tab.press("Set out")
    expect(tab.fact("Position")).to_contain_text("6,8")
    bram.click()
    tab.field("Flasks of oil").fill("9")
    tab.confirm("Save")
    expect(bram).to_contain_text("9 flasks")


def test_the_manual_shows_it_as_it_is():
    manual = (ROOT / "docs/adding-a-system.md").read_text("utf-8")
    assert (TOY / "lanterns/system.py").read_text("utf-8").partition("\n\n\n")[2] in manual
