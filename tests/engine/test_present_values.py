"""A VTT may mirror what it reads back at any time, and the game must not notice."""

from random import Random

import pytest

from hexmarch.engine.gm import overrides
from hexmarch.engine.gm.options import SetHouseRules, SetOptions
from hexmarch.engine.gm.roster import ChangeMember
from hexmarch.engine.referee import decide
from hexmarch.maps.models import Hex
from hexmarch.models import fields_of
from hexmarch.refusals import Refusal
from hexmarch.systems.registry import SYSTEMS
from support.random_maps import random_map
from support.random_play import random_action
from support.table import ANA, BO, EVERYTHING, Table, action_in, east, hexes, sketch, way

IN_EACH = pytest.mark.parametrize("ruleset", SYSTEMS)


def games_in_play(ruleset, seed):
    random = Random(seed)
    drawn, start = random_map(random)
    game = Table(drawn, ruleset=ruleset, runs=EVERYTHING, members=[ANA, BO], start=start, fog=True).game
    for _ in range(40):
        try:
            game = decide(game, random_action(random, game)).game
        except Refusal:
            continue
        yield game


def echoes(game):
    party, options, member = game.party, game.options, game.party.members[0]
    yield overrides.SetClock(day=party.day, period=party.period)
    yield overrides.SetClock(day=party.day)
    yield overrides.SetClock(period=party.period)
    if party.reckoned is None:
        yield overrides.SetPosition(position=Hex.at(party.position))
    yield overrides.SetSeason(season=game.season)
    yield overrides.SetWeather(weather=party.weather)
    yield overrides.SetSupplies(person_days=party.person_days)
    yield SetOptions(skip=options.skip, fog=options.fog, real_dice=options.real_dice, best_navigator=True)
    sheet = {name: getattr(member, name) for name in fields_of(game.system.member_changes_model)}
    reordered = {"equipment": sheet["equipment"][::-1]} if "equipment" in sheet else {}
    yield action_in(game, "changeMember", member=member.id, changes=sheet | reordered)
    if game.system.key == "spags":
        yield action_in(game, "setFame", glory=party.glory, notoriety=party.notoriety)
    elif game.system.key == "western_reaches":
        yield action_in(game, "setFame", member=member.id, renown=member.renown)


def assert_untouched(game, action):
    turn = decide(game, action)
    assert (turn.rulings, turn.party.to_json()) == ([], game.party.to_json()), action
    assert turn.rules is game.rules
    assert turn.seen is game.seen
    assert (turn.options, turn.recorded_weather) == (game.options, game.campaign.weather)


@IN_EACH
@pytest.mark.parametrize("seed", range(5))
def test_a_setter_given_the_present_value_changes_nothing(ruleset, seed):
    for game in games_in_play(ruleset, seed):
        for action in echoes(game):
            assert_untouched(game, action)


@IN_EACH
def test_house_rules_and_options_already_in_force_change_nothing(ruleset):
    patch = {"table": {"hitPoints": {"firstLevel": 12}}}
    game = Table(".", ruleset=ruleset, house_rules=patch, navigator="ana").game
    assert_untouched(game, SetHouseRules(house_rules=patch))
    assert_untouched(game, SetHouseRules(house_rules=patch, from_published=True))
    assert_untouched(game, SetOptions(skip=game.options.skip[::-1], navigator="ana"))


def test_a_vtt_that_mirrors_its_clock_and_token_pays_for_its_travel():
    table = Table(sketch(". . ^ . . .", ways=[way("ROAD", *east(1, 6))]))
    periods = []
    for cell in east(2, 5):
        periods += table.walk(cell)
        table.do(overrides.SetClock, day=table.party.day, period=table.party.period)
        table.do(overrides.SetPosition, position=hexes(cell)[0])
    assert periods == [1, 1, 3, 3]


@IN_EACH
def test_what_happens_while_the_clock_is_away_is_kept(ruleset):
    table = Table(".", ruleset=ruleset)
    table.do(overrides.SetClock, day=2)
    table.do(overrides.SetSupplies, person_days=77)
    table.do(overrides.SetClock, day=1)
    assert (table.time, table.party.person_days) == ((1, 1), 77)


def test_only_what_differs_is_told():
    table = Table(".")
    (ruling,) = table.do(ChangeMember, member="ana", changes={"survival": 6, "level": 2}).rulings
    assert ruling.text == "The GM changes Ana's level (now 2)."
