"""A virtual tabletop that owns the sheets sends them whole."""

import random

import pytest

from hexmarch.systems.registry import SYSTEMS
from support.clients import BY_HAND, Seat, refusal
from support.parties import campaign, split

IN_EACH = pytest.mark.parametrize("ruleset", SYSTEMS)


def ana(gm):
    return gm.session()["members"][0]


@IN_EACH
def test_members_sent_as_either_interface_gave_them_change_nothing(api, rest, gql, ruleset):
    gm = api.new_game(ruleset=ruleset, skip=BY_HAND)
    hurts = {"hitPoints": 0, "abilityDamage": [{"ability": "WISDOM", "points": 2}]}
    gm.changeMember(member="ana", changes=hurts)
    before = gm.session()
    for client in (rest, gql):
        reply = gm.syncMembers(members=gm.through(client).session()["members"])
        assert (reply["session"], reply["rulings"]) == (before, [])


@IN_EACH
def test_a_party_read_from_one_game_can_be_synced_into_another(api, ruleset):
    source, gm = (
        api.new_game(ruleset=ruleset, members=[{"id": each}], skip=BY_HAND) for each in ("cy", "ana")
    )
    source.changeMember(
        member="cy", changes={"level": 4, "spellsReady": False, "otherConditions": ["cursed"]}
    )
    (cy,) = source.session()["members"]
    _, joined = gm.syncMembers(members=[cy])["session"]["members"]
    assert joined | {"key": None} == cy | {"key": None}


@IN_EACH
def test_undo_passes_over_a_sync_and_leaves_it_standing(api, ruleset):
    gm = api.new_game(ruleset=ruleset, skip=BY_HAND)
    gm.changeMember(member="ana", changes={"wisdom": 14, "hitPoints": 3})
    synced = gm.syncMembers(members=[ana(gm) | {"hitPoints": 5}, {"id": "cy"}])["session"]
    assert (synced["version"], synced["undoable"]) == (3, 1)
    members = gm.undo()["session"]["members"]
    assert (members[0]["wisdom"], members[0]["hitPoints"], members[-1]["id"]) == (10, 5, "cy")
    assert gm.syncMembers(members=[{"id": "ana", "strength": 7}])["session"]["redoable"] == 1
    gm.redo()
    assert [ana(gm)[name] for name in ("wisdom", "hitPoints", "strength")] == [14, 5, 7]


def test_undo_and_redo_still_add_and_remove_a_member_who_was_synced(api):
    def ids(reply):
        return [member["id"] for member in reply["session"]["members"]]

    gm = api.new_game(skip=BY_HAND)
    gm.addMember(member={"id": "cy"})
    gm.syncMembers(members=[{"id": "cy", "level": 3}, {"id": "di"}])
    gm.removeMember(member="di")
    assert [ids(step())[2:] for step in (gm.undo, gm.undo, gm.redo, gm.redo)] == [
        ["cy", "di"],
        ["di"],
        ["cy", "di"],
        ["cy"],
    ]
    assert gm.session()["members"][2]["level"] == 3


@pytest.mark.parametrize("seed", range(4))
def test_a_field_holds_its_latest_value_from_a_sync_or_an_action_still_in_force(rest, seed):
    dice, gm = random.Random(seed), rest.new_game(skip=BY_HAND)
    writes, done, undone = [("wisdom", 10), ("charisma", 10)], [], []
    for value in range(11, 60):
        write, step = (
            (dice.choice(["wisdom", "charisma"]), value),
            dice.choice(["sync", "change", "undo", "redo"]),
        )
        if step == "sync":
            gm.syncMembers(members=[{"id": "ana", write[0]: value}])
            writes.append(write)
        elif step == "change":
            gm.changeMember(member="ana", changes=dict([write]))
            writes, done, undone = (
                [each for each in (*writes, write) if each not in undone],
                [*done, write],
                [],
            )
        elif step == "undo" and done:
            gm.undo()
            undone.append(done.pop())
        elif step == "redo" and undone:
            gm.redo()
            done.append(undone.pop())
        expected = dict(each for each in writes if each not in undone)
        assert expected.items() <= ana(gm).items()


def test_an_undo_that_a_synced_sheet_would_not_fit_is_refused(api):
    gm = api.new_game(skip=BY_HAND)
    gm.changeMember(member="ana", changes={"maxHitPoints": 30})
    gm.syncMembers(members=[{"id": "ana", "hitPoints": 25}])
    assert "synced" in refusal(gm.undo).message
    assert ana(gm)["hitPoints"] == 25


def test_each_level_gained_brings_its_renown_once(api):
    gm = api.new_game(ruleset="western_reaches", skip=BY_HAND)
    sheet = ana(gm) | {"level": 3}
    gm.adjustRenown(member="bo", reason="major_triumph")
    assert [ruling["kind"] for ruling in gm.syncMembers(members=[sheet])["rulings"]] == ["OVERRIDE", "RENOWN"]
    gm.undo()
    gm = Seat.of(api, api.call("importSession", {"file": gm.export()}))
    assert (gm.syncMembers(members=[sheet])["rulings"], ana(gm)["renown"]) == ([], 2)
    for level, renown in ((2, 2), (3, 2), (4, 3)):
        gm.syncMembers(members=[sheet | {"level": level}])
        assert ana(gm)["renown"] == renown
    assert gm.syncMembers(members=[ana(gm)])["rulings"] == []
    gm.syncMembers(members=[sheet | {"level": 5}])
    assert ana(gm)["renown"] == 0


def test_a_sync_leaves_an_action_waiting_for_its_rolls(api):
    gm = api.new_game(skip=BY_HAND, realDice=True)
    gm.player.forage(foragers=["ana"])
    assert gm.syncMembers(members=[{"id": "ana", "survival": 9}])["session"]["pending"]["action"] == "forage"
    gm.player.giveRolls(rolls=[{"purpose": "FORAGE", "member": "ana", "faces": [10]}])
    session = gm.undo()["session"]
    assert (session["members"][0]["survival"], session["period"]) == (9, 1)


@pytest.mark.parametrize(
    ("sheet", "field"),
    [
        ({"id": "ana"}, "id"),
        ({"id": "bo", "renown": 3}, "renown"),
        ({"id": "bo", "level": 0}, "level"),
        ({"id": "bo", "hitPoints": 99}, "hitPoints"),
        ({"id": "cy", "equipment": ["piano"]}, "equipment.0"),
    ],
)
def test_a_faulty_sheet_is_refused_by_field_and_none_is_applied(api, sheet, field):
    gm = api.new_game(skip=BY_HAND)
    assert refusal(gm.syncMembers, members=[{"id": "ana", "level": 2}, sheet]).field == f"members.1.{field}"
    assert gm.session()["version"] == 1


def wisdom_of_bo(gm):
    return next(each["wisdom"] for each in gm.session()["members"] if each["id"] == "bo")


def test_a_member_is_taken_back_with_its_cache_key(gql):
    gm = gql.new_game()
    read = gql.query(
        "query($id: ID!) { session(id: $id) { members { id cacheKey level } } }", {"id": gm.id}, gm.token
    )
    assert gm.syncMembers(members=read["data"]["session"]["members"])["rulings"] == []


def test_undoing_a_split_or_a_merge_keeps_a_sync(rest):
    gm = rest.new_game(skip=BY_HAND)
    other = Seat(rest, gm.splitParty(members=["bo"], name="Scouts")["newSession"]["id"], gm.token)
    assert refusal(gm.syncMembers, members=[{"id": "bo", "wisdom": 13}]).field == "members.0.id"
    other.syncMembers(members=[{"id": "bo", "wisdom": 14}])
    gm.undo()
    assert wisdom_of_bo(gm) == 14
    gm.redo()
    assert wisdom_of_bo(other) == 14
    gm.mergeParty(party=other.id)
    gm.syncMembers(members=[{"id": "bo", "wisdom": 15}])
    gm.undo()
    assert wisdom_of_bo(other) == 15
    gm.redo()
    assert wisdom_of_bo(gm) == 15
    gm.undo()
    other.syncMembers(members=[{"id": "bo", "wisdom": 16}])
    gm.redo()
    assert wisdom_of_bo(gm) == 16


def on_the_roster(gm, member_id):
    return next(each for each in gm.campaign()["roster"] if each["id"] == member_id)


def test_a_party_that_an_undo_brings_back_keeps_the_sync_through_its_own_undo(rest):
    gm = campaign(rest)
    scouts = split(gm, "bo")
    scouts.setSupplies(personDays=1)
    gm.mergeParty(party=scouts.id)
    gm.syncMembers(members=[{"id": "bo", "wisdom": 15}])
    gm.undo()
    scouts.undo()
    assert wisdom_of_bo(scouts) == 15
    gm.undo()
    assert wisdom_of_bo(gm) == 15


def test_only_another_partys_action_on_the_bench_bars_an_undo(rest):
    gm = campaign(rest)
    scouts = split(gm, "di")
    gm.setParty(members=["ana"])
    gm.syncMembers(members=[{"id": "bo", "level": 4}])
    scouts.setParty(members=["di", "bo"])
    scouts.syncMembers(members=[{"id": "bo", "wisdom": 15}])
    assert "Another party's action has since changed the character 'bo'" in refusal(gm.undo).message
    scouts.undo()
    gm.undo()
    assert [on_the_roster(gm, "bo")[name] for name in ("party", "level", "wisdom")] == [gm.id, 4, 15]


def test_an_undo_does_not_sync_another_party_again(rest):
    gm = campaign(rest)
    scouts = split(gm, "di")
    gm.setSupplies(personDays=1)
    scouts.syncMembers(members=[{"id": "di", "hitPoints": 5}])
    scouts.changeMember(member="di", changes={"hitPoints": 2})
    gm.undo()
    assert on_the_roster(gm, "di")["hitPoints"] == 2


def test_a_sheet_on_the_bench_catches_up_with_an_award_and_can_then_lower_it(rest):
    gm = rest.new_game(ruleset="western_reaches", skip=BY_HAND)
    gm.setParty(members=["ana"])
    for sent, kept in (0, 1), (1, 1), (0, 0):
        gm.syncMembers(members=[{"id": "bo", "level": 2, "renown": sent}])
        assert on_the_roster(gm, "bo")["renown"] == kept


def test_a_sync_reaches_the_bench_in_secret_and_follows_a_member_back_to_it(rest):
    gm = rest.new_game(ruleset="western_reaches", skip=BY_HAND)
    gm.setParty(members=["ana"])
    gm.syncMembers(members=[{"id": "bo", "level": 2}])
    assert "Bo" not in str(gm.player.journal()["entries"][-1])
    assert gm.setParty(members=["ana", "bo"])["session"]["members"][1]["renown"] == 1
    gm.syncMembers(members=[{"id": "bo", "wisdom": 15}])
    gm.undo()
    gm.setParty(members=["bo"])
    assert wisdom_of_bo(gm) == 15
