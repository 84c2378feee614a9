"""The twin games of `test_secrets`, with real dice, from every kind of seat."""

import random

import pytest

from api.test_secrets import EVERY_SYSTEM, answer, country, every_read
from support.clients import Seat
from support.table import hexes, sketch


def seated(gm):
    """The shared token, two players and a spectator."""
    tokens = [
        gm.addSeat(name=name, members=members)["token"]
        for name, members in (("Kim", ["ana"]), ("Lee", ["bo"]), ("Max", []))
    ]
    return [gm.player, *(Seat(gm.client, gm.id, token) for token in tokens)]


def own_seats(seat):
    return [each | {"sessions": len(each["sessions"])} for each in seat.seats()["seats"]]


def players_move(table, pending):
    given = table.choice([{"faces": [table.randint(10, 20)], "bonus": table.randint(0, 2)}, {"total": 25}])
    if pending and table.random() < 0.7:
        needed = table.choice(pending["neededRolls"])
        return "giveRolls", {"rolls": [{"purpose": needed["purpose"], "member": needed["member"], **given}]}
    return table.choice(
        [
            ("forage", {"foragers": ["ana", "bo"]}),
            ("forage", {"foragers": ["ana", "bo"], "rolls": [{"purpose": "FORAGE", **given}]}),
            ("camp", {}),
            ("camp", {"foragers": ["ana", "bo"]}),
            ("travel", {"to": hexes((table.randint(-2, 2), table.randint(-2, 2)))[0]}),
            ("writeNote", {"text": "We go on.", "secret": table.random() < 0.3}),
            ("revokeSeat", {"seat": "seat-4"}),
        ]
    )


def hidden_move(gm, secrets):
    secrets.choice(
        [
            lambda: gm.writeNote(text=str(secrets.random()), secret=True),
            lambda: gm.editMap(
                hexes=[{"col": 7, "row": 7, "terrain": "swamp", "note": str(secrets.random())}]
            ),
        ]
    )()
    seat = gm.addSeat(name=str(secrets.random()), members=secrets.choice([[], ["ana"]]))["seat"]["id"]
    secrets.choice([lambda: gm.changeSeat(seat=seat, name="Zed"), lambda: gm.replaceSeatToken(seat=seat)])()
    gm.revokeSeat(seat=seat)


@EVERY_SYSTEM
def test_games_that_differ_only_in_secrets_give_every_seat_the_same_answers(api, ruleset):
    def play(secrets):
        table = random.Random(ruleset)
        gm = api.new_game(
            ruleset=ruleset,
            map=country(secrets),
            start=hexes((0, 0))[0],
            fog=True,
            realDice=True,
            skip=["WEATHER", "EVENTS", "NAVIGATION", "SUPPLIES", "DISEASE"],
        )
        seats, seen = seated(gm), []
        for _ in range(120):
            pending = gm.player.session()["pending"]
            name, fields = players_move(table, pending)
            seen.append(answer(getattr(table.choice(seats), name), **fields))
            if (chance := table.random()) < 0.3:
                hidden_move(gm, secrets)
            elif chance < 0.5:
                call = table.choice([gm.undo, gm.cancelPending, lambda: gm.giveRolls(rollTheRest=True)])
                answer(call)
        for seat in seats:
            seen += [*every_read(seat, [(7, 7)]), own_seats(seat), answer(seat.capabilities)]
        return seen, gm.journal(limit=500)["entries"]

    (first, first_truth), (second, second_truth) = play(random.Random(1)), play(random.Random(2))
    assert first == second
    assert first_truth != second_truth
    assert "giveRolls" in {each["action"] for each in first_truth if each["seat"]}


def twins(api, prepare, secrets):
    """What each seat gets in two games, and what their GMs see as pending."""
    told, truths = [], []
    for secret in secrets:
        gm = prepare(secret)
        told.append([every_read(seat, [(1, 1)]) for seat in seated(gm)])
        truths.append(gm.session()["pending"])
    assert told[0] == told[1]
    assert truths[0] != truths[1]
    return gm


def test_a_path_of_the_gms_is_told_only_as_far_as_players_know_the_map(api):
    def prepare(length):
        gm = api.new_game(map=sketch("f " * 9), fog=True, realDice=True, skip=["WEATHER", "EVENTS"])
        gm.travel(to={"col": length, "row": 1})
        return gm

    gm = twins(api, prepare, [8, 9])
    assert gm.player.session()["pending"]["remainingPath"] == hexes((2, 1))
    reply = gm.player.giveRolls(rolls=[{"purpose": "NAVIGATION", "total": 30}])
    known = [{"col": each["col"], "row": each["row"]} for each in gm.player.map()["hexes"]]
    assert reply["remainingPath"]
    assert all(step in known for step in reply["remainingPath"])


def test_the_gms_kept_dice_are_not_told(api):
    def prepare(veer):
        gm = api.new_game(map=sketch("f f"), realDice=True, skip=["WEATHER", "EVENTS"])
        gm.navigate(rolls=[{"purpose": "VEER", "faces": [veer]}])
        return gm

    gm = twins(api, prepare, [1, 2])
    assert gm.player.giveRolls(rolls=[{"purpose": "NAVIGATION", "total": 1}])["unusedRolls"] == []
    assert gm.journal()["entries"][-1]["rulings"][1]["rolls"][0]["givenBy"] == "the GM"


@pytest.mark.parametrize("total", [1, 30])
def test_a_lost_party_is_not_told_the_dc_of_ground_that_it_does_not_know(api, total):
    gm = api.new_game(map=sketch("f f"), realDice=True, skip=["WEATHER", "EVENTS"])
    gm.navigate(rolls=[{"purpose": "NAVIGATION", "total": total}])
    told, whole = (each.forage(foragers=["ana"])["session"]["pending"] for each in (gm.player, gm))
    assert whole["neededRolls"][0]["dc"] is not None
    assert (told["neededRolls"][0]["dc"] is None) == (total == 1)
