"""No input is ignored in silence: each one changes the answer, or is refused by name."""

from functools import partial

import pytest
from pydantic.alias_generators import to_camel

from hexmarch.planning.forecast import plan_trial
from hexmarch.planning.questions import FindRoute, MakeForecast, Reachable
from hexmarch.planning.reachable import reachable
from hexmarch.planning.routes import find_route
from hexmarch.planning.work import finish
from hexmarch.refusals import Refusal
from hexmarch.systems.registry import SYSTEMS
from support.reaches import answer, reaches, refused
from support.table import Table, build, hexes

GOAL = {"to": hexes((14, 1))[0]}
ORDERS = {"by_night": True, "method": "mounted", "push": True, "pace": "fast", "extra_hours": 4}
PLANS = [
    (find_route, FindRoute, GOAL),
    (reachable, Reachable, {"within": "DAY"}),
    (lambda game, question: (yield from plan_trial(game, question))[0], MakeForecast, GOAL),
]
SCENE = {
    "terrain": "desert",
    "season": "WINTER",
    "night": False,
    "light": True,
    "night_vision": "DARKVISION",
    "harsh": True,
    "total": 30,
}


def assert_heeded(ask, usual, name, value):
    try:
        heeded = ask(**usual | {name: value}) != ask(**usual)
    except Refusal as refusal:
        fault = refusal.errors[0]
        heeded = (fault.code, fault.field) == ("NOT_IN_THIS_SYSTEM", to_camel(name))
    assert heeded


@pytest.mark.parametrize("name", ORDERS)
@pytest.mark.parametrize(("plan", "question", "usual"), PLANS)
@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_every_order_is_heeded(ruleset, plan, question, usual, name):
    game = Table(". " * 14, ruleset=ruleset).game
    assert_heeded(lambda **asked: finish(plan(game, build(question, **asked))), usual, name, ORDERS[name])


@pytest.mark.parametrize("name", SCENE)
@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_all_that_a_forager_is_said_to_face_is_heeded(ruleset, name):
    assert_heeded(partial(answer, ruleset, "forageDc"), {"night": True}, name, SCENE[name])


@pytest.mark.parametrize(("name", "value"), [("season", "WINTER"), ("previous", "excellent")])
@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_all_that_a_weather_roll_is_told_is_heeded(ruleset, name, value):
    def twenty_days(**asked):
        return [answer(ruleset, "weatherRoll", random_seed=str(seed), **asked) for seed in range(20)]

    assert_heeded(twenty_days, {}, name, value)


@pytest.mark.parametrize(("name", "value"), [("method", "mounted"), ("push", True)])
def test_todays_reach_cannot_be_asked_for_under_other_choices_than_todays(name, value):
    table = reaches()
    table.travel((2, 1))
    with refused("OUT_OF_ORDER", name, "until tomorrow"):
        finish(reachable(table.game, Reachable(**{name: value})))


def test_a_forecast_along_a_given_path_has_no_route_to_prefer():
    with refused("INVALID_CHOICE", "prefer"):
        finish(plan_trial(reaches().game, build(MakeForecast, path=hexes((2, 1)), prefer="SAFEST")))
