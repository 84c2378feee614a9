"""A VTT may mirror what it reads back at any time, and the game must not notice."""

from random import Random

import pytest

from hexmarch.engine.actions import SetFame
from hexmarch.engine.gm import overrides
from hexmarch.engine.gm.roster import ChangeMember, MemberChanges
from hexmarch.engine.referee import decide
from hexmarch.engine.state import Subsystem
from hexmarch.refusals import Refusal
from support.random_maps import random_map
from support.random_play import random_action
from support.table import ANA, BO, Table, east, hexes, sketch, way

SYSTEMS = pytest.mark.parametrize("ruleset", ["spags", "western_reaches"])


def games_in_play(ruleset, seed):
    random = Random(seed)
    drawn, start = random_map(random)
    game = Table(drawn, ruleset=ruleset, runs=Subsystem, members=[ANA, BO], start=start, fog=True).game
    for _ in range(40):
        try:
            game = decide(game, random_action(random, game)).game
        except Refusal:
            continue
        yield game


def echoes(game):
    state, member = game.state, game.state.members[0]
    yield overrides.SetClock(day=state.day, period=state.period)
    yield overrides.SetClock(day=state.day)
    yield overrides.SetClock(period=state.period)
    if state.reckoned is None:
        yield overrides.SetPosition(position=hexes(state.position)[0])
    yield overrides.SetSeason(season=state.season)
    yield overrides.SetWeather(weather=state.weather)
    yield overrides.SetSupplies(person_days=state.person_days)
    yield overrides.SetOptions(skip=state.skip, fog=state.fog, real_dice=state.real_dice, best_navigator=True)
    sheet = {name: getattr(member, name) for name in MemberChanges.model_fields}
    yield ChangeMember(member=member.id, changes=sheet | {"equipment": member.equipment[::-1]})
    if game.system.key == "spags":
        yield SetFame(glory=state.glory, notoriety=state.notoriety)
    else:
        yield SetFame(member=member.id, renown=member.renown)


def assert_untouched(game, action):
    turn = decide(game, action)
    assert (turn.rulings, turn.state.to_json()) == ([], game.state.to_json()), action
    assert turn.rules is game.rules
    assert turn.chart is game.chart


@SYSTEMS
@pytest.mark.parametrize("seed", range(5))
def test_a_setter_given_the_present_value_changes_nothing(ruleset, seed):
    for game in games_in_play(ruleset, seed):
        for action in echoes(game):
            assert_untouched(game, action)


@SYSTEMS
def test_house_rules_and_options_already_in_force_change_nothing(ruleset):
    patch = {"table": {"hitPoints": {"firstLevel": 12}}}
    game = Table(".", ruleset=ruleset, house_rules=patch, navigator="ana").game
    assert_untouched(game, overrides.SetHouseRules(house_rules=patch))
    assert_untouched(game, overrides.SetHouseRules(house_rules=patch, from_published=True))
    assert_untouched(game, overrides.SetOptions(skip=game.state.skip[::-1], navigator="ana"))


@SYSTEMS
@pytest.mark.parametrize("seed", range(5))
def test_setting_the_clock_or_position_there_and_back_changes_nothing(ruleset, seed):
    for game in games_in_play(ruleset, seed):
        state = game.state
        if state.before_placing:
            continue
        trips = [
            [overrides.SetClock(day=state.day + 1), overrides.SetClock(day=state.day, period=state.period)]
        ]
        if state.reckoned is None:
            trips.append([overrides.SetPosition(position=each) for each in hexes((1, 1), state.position)])
        for there, back in trips:
            away = decide(game, there).game
            away.state = type(state).model_validate_json(away.state.to_brief_json())
            assert decide(away, back).state.model_dump(exclude={"owed"}) == state.model_dump(exclude={"owed"})


def test_a_vtt_that_mirrors_its_clock_and_token_pays_for_its_travel():
    table = Table(sketch(". . ^ . . .", ways=[way("ROAD", *east(1, 6))]))
    periods = []
    for cell in east(2, 5):
        periods += table.walk(cell)
        table.do(overrides.SetClock, day=table.state.day, period=table.state.period)
        table.do(overrides.SetPosition, position=hexes(cell)[0])
    assert periods == [1, 1, 3, 3]


@SYSTEMS
def test_what_happens_while_the_clock_is_away_is_kept(ruleset):
    table = Table(".", ruleset=ruleset)
    table.do(overrides.SetClock, day=2)
    table.do(overrides.SetSupplies, person_days=77)
    table.do(overrides.SetClock, day=1)
    assert (table.time, table.state.person_days) == ((1, 1), 77)


def test_only_what_differs_is_told():
    table = Table(".")
    (ruling,) = table.do(ChangeMember, member="ana", changes={"survival": 6, "level": 2}).rulings
    assert ruling.text == "The GM changes Ana's level (now 2)."
