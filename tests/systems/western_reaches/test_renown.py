"""Renown, reactions and carousing."""

import pytest

from hexmarch.engine.encounters import ResolveEvent
from hexmarch.engine.gm.options import SetHouseRules
from hexmarch.engine.party import Role
from hexmarch.systems.western_reaches.night import Camp, Wait
from hexmarch.systems.western_reaches.renown import AdjustRenown, SetFame
from hexmarch.systems.western_reaches.social_rolls import Carouse, RollReaction
from support.reaches import reaches, refused
from support.table import ANA, BO, die

GAINS = ["level_gained", "public_honour", "lavish_spending", "major_triumph"]
LOSSES = [
    "public_humiliation",
    "trouble_with_the_law",
    "fashion_mistake",
    "cultural_faux_pas",
    "offending_a_superior",
]


def ana(**sheet):
    return reaches("v .", members=[{**ANA, **sheet}, BO])


def outcome(table, action, roll, **fields):
    return table.do(action, member="ana", rolls=[roll], **fields).rulings[0].outcome


@pytest.mark.rule("western_reaches:renown.start", "western_reaches:health.modifiers")
@pytest.mark.parametrize(("charisma", "renown"), [(1, -4), (7, -2), (11, 0), (14, 2), (18, 4), (20, 4)])
def test_renown_starts_at_the_charisma_modifier(charisma, renown):
    assert ana(charisma=charisma).member().renown == renown


@pytest.mark.rule("western_reaches:renown.reasons")
@pytest.mark.parametrize("reason", GAINS + LOSSES)
def test_each_reason_moves_one_members_renown_by_a_point(reason):
    table = ana()
    table.do(AdjustRenown, member="ana", reason=reason)
    assert [member.renown for member in table.party.members] == [1 if reason in GAINS else -1, 0]


@pytest.mark.rule("western_reaches:renown.reasons")
def test_a_mistaken_reason_points_to_the_nearest():
    with refused("UNKNOWN_KEY", "reason", "public_honour"):
        ana().do(AdjustRenown, member="ana", reason="public_honor")


@pytest.mark.rule("western_reaches:renown.standing")
@pytest.mark.parametrize(
    ("renown", "bonus"), [(-9, 0), (3, 0), (4, 1), (7, 1), (8, 2), (11, 2), (12, 3), (99, 3)]
)
def test_renown_falls_in_four_bands(renown, bonus):
    table = ana()
    table.do(SetFame, member="ana", renown=renown)
    standing = ["unnoticed", "liked", "known", "celebrated"][bonus]
    assert (table.member().renown_bonus, table.member().standing) == (bonus, standing)


@pytest.mark.rule("western_reaches:renown.standing")
def test_new_bands_rank_the_members_again():
    table = ana()
    band = {"least": 0, "key": "adored", "bonus": 5, "text": "Loved by all."}
    table.do(SetHouseRules, house_rules={"renown": {"standing": {"bands": [band]}}})
    assert (table.member().renown_bonus, table.member().standing) == (5, "adored")


def test_setting_the_present_renown_gives_no_ruling():
    table = ana(renown=4)
    before = table.party
    assert (table.do(SetFame, member="ana", renown=4).rulings, table.party) == ([], before)


def test_setting_fame_needs_a_member_and_a_renown():
    with refused("INVALID_CHOICE", "renown"):
        ana().do(SetFame, member="ana")


@pytest.mark.rule("western_reaches:reaction.roll")
def test_a_reaction_is_2d6_plus_charisma():
    table = ana(charisma=12)
    results = [outcome(table, RollReaction, die("REACTION", 5, face)).result for face in range(1, 7)]
    assert results == ["suspicious", "suspicious", "neutral", "curious", "curious", "friendly"]
    assert outcome(table, RollReaction, die("REACTION", 4, 1)).result == "hostile"


@pytest.mark.rule("western_reaches:reaction.renown")
@pytest.mark.parametrize(("recognised", "total"), [(False, 7), (True, 9)])
def test_renown_helps_a_reaction_only_where_the_member_is_known(recognised, total):
    assert outcome(ana(renown=8), RollReaction, die("REACTION", 3, 4), recognised=recognised).total == total


@pytest.mark.rule("western_reaches:reaction.ones")
def test_double_ones_are_hostile_whatever_the_total():
    rolled = outcome(ana(charisma=18, renown=12), RollReaction, die("REACTION", 1, 1), recognised=True)
    assert (rolled.total, rolled.result) == (9, "hostile")


@pytest.mark.rule("western_reaches:carousing.roll", "western_reaches:carousing.renown")
def test_carousing_adds_the_tier_and_the_renown_bonus_to_a_d8():
    spent = (30, 99, 100, 300, 600, 900, 1200, 1800, 9000)
    totals = [outcome(ana(renown=4), Carouse, die("CAROUSING", 8), gold=gold).total for gold in spent]
    assert totals == [8 + 1 + tier for tier in (0, 0, 1, 2, 3, 4, 5, 6, 6)]
    with refused("INVALID_CHOICE", "gold", "at least 30 gp"):
        ana().do(Carouse, member="ana", gold=29)


@pytest.mark.rule("western_reaches:carousing.roll")
def test_a_table_can_supply_its_own_carousing_outcomes():
    rows = [{"least": 1, "result": "A sore head"}, {"least": 5, "result": "A new friend"}]
    table = reaches("v", house_rules={"carousing": {"roll": {"outcomes": rows}}})
    assert outcome(table, Carouse, die("CAROUSING", 5), gold=30).result == "A new friend"


@pytest.mark.rule("western_reaches:reaction.roll", "western_reaches:carousing.roll")
@pytest.mark.parametrize(
    ("action", "fields", "dice"), [(RollReaction, {}, "2d6"), (Carouse, {"gold": 30}, "1d8")]
)
def test_real_dice_name_the_roll_and_give_no_result(action, fields, dice):
    table = reaches("v", real_dice=True)
    table.do(action, Role.PLAYER, member="ana", **fields)  # Being asked uses up no roll.
    turn = table.do(action, Role.PLAYER, member="ana", **fields)
    assert (turn.needed_rolls[0].dice, [ruling.kind for ruling in turn.rulings]) == (dice, ["ROLL_NEEDED"])


@pytest.mark.rule("western_reaches:carousing.limits")
def test_nobody_carouses_in_open_country():
    table = reaches(". v")
    assert "carouse" not in table.status.allowed_actions
    with refused("INVALID_CHOICE", None, "village, town or city"):
        table.do(Carouse, Role.PLAYER, member="ana", gold=30)
    table.travel((2, 1))
    assert "carouse" in table.status.allowed_actions


@pytest.mark.rule("western_reaches:carousing.limits", "western_reaches:reaction.limits")
@pytest.mark.parametrize(
    ("action", "name", "fields"), [(Carouse, "carouse", {"gold": 30}), (RollReaction, "rollReaction", {})]
)
def test_each_member_has_one_roll_a_day(action, name, fields):
    table = ana()
    table.do(action, Role.PLAYER, member="ana", **fields)
    with refused("ALREADY_DONE", "member", "tomorrow"):
        table.do(action, Role.PLAYER, member="ana", **fields)
    table.do(action, Role.PLAYER, member="bo", **fields)
    assert name not in table.status.allowed_actions
    table.do(Camp)
    assert table.do(action, Role.PLAYER, member="ana", **fields).rulings[0].outcome


@pytest.mark.rule("western_reaches:reaction.limits")
@pytest.mark.parametrize("first", Role)
def test_players_cannot_roll_an_encounters_reaction_again(first):
    table = reaches(members=[ANA, BO], runs=["EVENTS"])
    table.do(RollReaction, Role.PLAYER, member="ana")
    for _ in range(2):
        table.do(Wait, rolls=[die("EVENT", 1)])
        table.do(RollReaction, first, member="ana")
        assert "rollReaction" not in table.status.allowed_actions
        with refused("ALREADY_DONE", None, "GM"):
            table.do(RollReaction, Role.PLAYER, member="bo")
        assert table.do(RollReaction, Role.GM, member="bo").rulings[0].outcome
        table.do(ResolveEvent)
    assert table.do(RollReaction, Role.PLAYER, member="bo").rulings[0].outcome


@pytest.mark.rule("western_reaches:carousing.limits", "western_reaches:reaction.limits")
def test_house_rules_can_lift_the_limits():
    table = reaches(house_rules={group: {"limits": {"on": False}} for group in ("carousing", "reaction")})
    for _ in range(3):
        table.do(Carouse, Role.PLAYER, member="ana", gold=30)
        table.do(RollReaction, Role.PLAYER, member="ana")
    assert {"carouse", "rollReaction"} <= set(table.status.allowed_actions)
