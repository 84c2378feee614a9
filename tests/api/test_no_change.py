"""A setter that is given the present value."""

import pytest

from support.clients import RestClient, refusal
from support.processes import Service


@pytest.fixture(scope="module")
def other_worker(service, tmp_path_factory):
    url = service.env["HEXMARCH_REDIS_URL"]
    with Service(tmp_path_factory.mktemp("other"), redis_url=url) as other, RestClient(other.url) as client:
        yield client


@pytest.mark.parametrize("key", [None, "k"])
def test_it_adds_no_version_entry_or_undo_step_and_keeps_redo(api, key):
    gm = api.new_game(season="SUMMER")
    gm.writeNote(text="Taken back.")
    before = gm.undo()["session"]
    reply = gm.setSeason(season="SUMMER", key=key)
    assert (reply["session"], reply["rulings"], gm.session()) == (before, [], before)
    assert len(gm.journal()["entries"]) == 3
    assert gm.redo()["session"]["version"] == 4


def test_sent_again_with_its_key_it_does_not_undo_a_later_change(api):
    gm = api.new_game(season="SUMMER")
    first = gm.setSeason(season="SUMMER", key="k")
    gm.setSeason(season="FALL")
    assert gm.setSeason(season="SUMMER", key="k") == first
    assert gm.session()["season"] == "FALL"


@pytest.mark.parametrize("key", [None, "k"])
def test_the_present_value_is_the_stores_and_not_a_workers(rest, other_worker, key):
    gm = rest.new_game(season="SUMMER")
    gm.through(other_worker).setSeason(season="FALL")
    session = gm.setSeason(season="SUMMER", key=key)["session"]
    assert (session["version"], session["season"]) == (3, "SUMMER")


def test_a_token_replaced_on_another_worker_gets_no_reply_again(rest, other_worker):
    gm = rest.new_game(season="SUMMER")
    gm.setSeason(season="SUMMER", key="k")
    gm.through(other_worker).replaceToken(role="GM")
    assert refusal(gm.setSeason, season="SUMMER", key="k").code == "UNAUTHENTICATED"
