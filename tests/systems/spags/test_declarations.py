"""What SPAGS declares to the engine."""

import pytest

from hexmarch.engine.consistency import misfits
from hexmarch.engine.lookups import ask, look_up
from hexmarch.engine.party import Role
from hexmarch.engine.questions import LookUp
from hexmarch.engine.referee import decide
from hexmarch.refusals import Refusal
from hexmarch.systems.spags.system import Spags
from support.random_play import public_action
from support.table import ANA, BO, Table, build, die, hexes


@pytest.mark.parametrize("action", Spags.actions)
def test_each_actions_example_can_be_played(action):
    table = Table(members=[ANA, BO], runs=["EVENTS"])
    if action.__name__ == "ResolveEvent":
        table.travel((3, 7))
        table.do("wait", periods=1, rolls=[die("EVENT", 1), die("EVENT_KIND", 1)])
    assert table.do(action, **action.example).rulings


@pytest.mark.parametrize("model", Spags.questions)
def test_each_questions_example_gets_the_answer_that_it_declares(model):
    game, question = Table().game, build(model, **model.example)
    if isinstance(question, LookUp):
        answer = look_up(game.system, game.rules, question, "seed")
    else:
        answer = ask(game, question, Role.GM)
    assert type(answer) is model.answer.__annotations__["return"]


@pytest.mark.parametrize(
    ("name", "fields", "field"),
    [
        ("travel", {"path": hexes((2, 1)), "push": True}, "push"),
        ("camp", {"foragers": ["ana"]}, "foragers"),
        ("setFame", {"glory": 1, "renown": 2}, "renown"),
        ("changeMember", {"member": "ana", "changes": {"renown": 2}}, "changes.renown"),
    ],
)
def test_another_systems_field_is_refused(name, fields, field):
    with pytest.raises(Refusal) as refused:
        decide(Table(". .").game, public_action(name, **fields))
    assert (refused.value.code, refused.value.errors[0].field) == ("NOT_IN_THIS_SYSTEM", field)


def test_the_choices_of_gear_and_disease_follow_house_rules():
    patch = {
        "protection": {"anywhere": ["hammock"]},
        "course": {"kinds": {"ague": {"dc": 9, "onsetDays": "1d2"}}},
    }
    game = Table(".", house_rules={"disease": patch}).game
    choices = game.system.choices(game)
    assert set(choices["equipment"]) == {"blanket", "campfire", "tent", "mosquito_netting", "hammock"}
    assert set(choices["disease"]) == {"filth_fever", "malaria", "dysentery", "sleeping_sickness", "ague"}


def test_a_party_that_reckons_its_position_without_being_lost_does_not_fit():
    game = Table(". .").game
    assert not list(misfits(game))
    game.party.reckoned = (2, 1)
    assert list(misfits(game)) == ["A party's `lost` and `reckoned` go together."]
