"""What holds in every game, and how often the dice give each result. All of it is seeded."""

from collections import Counter
from contextlib import suppress
from functools import reduce
from random import Random

import pytest

from hexmarch.engine.encounters import ResolveEvent
from hexmarch.engine.party import Role
from hexmarch.engine.referee import decide
from hexmarch.models import from_json, name_of
from hexmarch.refusals import Refusal
from hexmarch.systems.registry import system_named
from hexmarch.systems.western_reaches.movement import obstacle
from hexmarch.systems.western_reaches.night import Camp, Forage, Wait
from hexmarch.systems.western_reaches.social_rolls import Carouse, RollReaction
from hexmarch.systems.western_reaches.travel import Travel
from support.reaches import finish, reaches
from support.table import (
    ANA,
    BO,
    EVERYTHING,
    TERRAINS,
    build,
    east,
    hexes,
    of_kind,
    sketch,
    way,
    without_effects,
)

CENTRE = (5, 5)


def any_map(random):
    rows = (" ".join(random.choices([*TERRAINS, ".", ".", "h", "v"], k=9)) for _ in range(9))
    climate = {"harshInStorms": ["SUMMER"]} if random.random() < 0.3 else {}
    return sketch(
        "\n".join(rows), ways=[way("ROAD", *east(1, 9, 5))], rivers=[east(1, 9, 4)], territory=climate
    )


def wander(random, table, steps):
    path = [table.party.position]
    for _ in range(steps):
        path.append(random.choice(table.game.world.grid.neighbours(path[-1])))
    return path[1:]


def follow(table, path, stride, **choices):
    """Sends a path so many hexes at a time, camping when movement runs out, until it ends or is barred."""
    while path:
        if table.party.pending_event:
            table.do(ResolveEvent)
        try:
            turn = table.travel(*path[:stride], **choices)
        except Refusal as refusal:
            if refusal.code != "NOT_ENOUGH_MOVEMENT":
                raise
            finish(table, Camp)
        else:
            if of_kind(turn.rulings, "LOST")[1:]:
                return
            path = [*turn.path, *path[stride:]]


@pytest.mark.rule(
    "western_reaches:movement.spending", "western_reaches:encounters.timing", "western_reaches:sight.update"
)
@pytest.mark.parametrize("seed", range(40))
def test_a_path_sent_hex_by_hex_equals_the_path_sent_whole(seed):
    random = Random(seed)
    on = any_map(random)
    for hex_ in on["hexes"]:
        hex_["terrain"] = hex_["terrain"].replace("water", "swamp")
    switch = {"navigation": {"check": {"on": seed % 4 == 0}}}
    whole, piecemeal = (
        reaches(on, start=CENTRE, runs=EVERYTHING, seed=str(seed), house_rules=switch) for _ in range(2)
    )
    path = wander(random, whole, 14)
    path = path[: next((at for at, cell in enumerate(path) if cell not in whole.game.world.places), None)]
    choices = {"method": random.choice(["walking", "mounted"]), "push": random.random() < 0.5}
    follow(whole, path, len(path), **choices)
    follow(piecemeal, path, 1, **choices)
    assert of_kind(whole.rulings, "METHOD")
    assert without_effects(whole.rulings, "STATUS") == without_effects(piecemeal.rulings, "STATUS")
    assert whole.party == piecemeal.party
    assert set(whole.game.seen) == set(piecemeal.game.seen)


@pytest.mark.rule("western_reaches:movement.water")
@pytest.mark.parametrize("seed", range(10))
def test_a_boat_can_go_back_by_any_step_that_it_can_make(seed):
    game = reaches(any_map(Random(seed))).game
    world = game.world
    steps = {
        (origin, cell)
        for origin in world.places
        for cell in world.grid.neighbours(origin)
        if cell in world.places and not obstacle(game.rules, world, "sailing", origin, cell)
    }
    assert steps == {(cell, origin) for origin, cell in steps}


def any_action(random, table):
    if table.party.pending_event and random.random() < 0.7:
        return ResolveEvent()
    method = table.status.method or random.choice(["walking", "walking", "mounted", "sailing"])
    travel = build(Travel, path=hexes(*wander(random, table, random.randint(1, 8))), method=method)
    forage = Forage(foragers=(random.choice(["ana", "bo"]),))
    social = [RollReaction(member="ana"), Carouse(member="bo", gold=2_000)]
    return random.choice([travel] * 20 + [forage, Camp(), Camp(), Wait(), *social])


def play(random, table, actions):
    """Plays at random as a player, and returns the actions with all that a player is told of each."""
    told = []
    for action in actions or (any_action(random, table) for _ in range(30)):
        allowed = table.status.allowed_actions
        try:
            turn = decide(table.game, action, Role.PLAYER)
        except Refusal as refusal:
            told.append((action, refusal.errors))
            continue
        assert action.gm_only or name_of(type(action)) in allowed
        table.game = turn.game
        rulings = [ruling for ruling in turn.rulings if not ruling.secret]
        told.append((action, (rulings, turn.stopped, turn.path, table.status, set(turn.seen))))
    return told


@pytest.mark.rule(
    "western_reaches:sight.update", "western_reaches:sight.blocking", "western_reaches:day.steps"
)
@pytest.mark.parametrize("seed", range(40))
def test_hexes_that_the_party_never_saw_change_nothing_that_a_player_is_told(seed):
    random = Random(seed)
    on, other = any_map(random), any_map(random)
    switches = {
        "navigation": {"check": {"on": seed % 4 == 0}},
        "sight": {"radius": {"hexes": max(0, seed % 5 - 2)}},
    }
    setup = {"members": [ANA, BO], "start": CENTRE, "runs": EVERYTHING, "seed": str(seed)}
    table = reaches(on, house_rules=switches, **setup)
    told = play(random, table, None)
    pairs = zip(on["hexes"], other["hexes"], strict=True)
    mixed = [seen if (seen["col"], seen["row"]) in table.game.seen else unseen for seen, unseen in pairs]
    twin = reaches({**on, "hexes": mixed}, house_rules=switches, **setup)
    assert play(random, twin, [action for action, _ in told]) == told


def leaves(data, path=()):
    for key, value in data.items():
        if isinstance(value, dict):
            yield from leaves(value, (*path, key))
        if key not in ("id", "origin", "summary") and len(path) >= 2:
            yield (*path, key), value


def test_no_extreme_house_rule_crashes_a_game():
    random, played = Random(0), 0
    on = any_map(random)
    extremes = {int: [0, 1, 100, 1_000, -1_000], bool: [True, False], list: [[]], dict: [None], str: ["1d1"]}
    for path, value in leaves(system_named("western_reaches").published_rules.to_plain()):
        for extreme in extremes.get(type(value), ()):
            patch = reduce(lambda inner, key: {key: inner}, reversed(path), extreme)
            with suppress(Refusal):
                table = reaches(on, members=[ANA, BO], start=CENTRE, runs=EVERYTHING, house_rules=patch)
                play(random, table, None)
                assert from_json(type(table.party), table.party.to_json()) == table.party
                played += 1
    assert played > 100


def near(count, trials, chance):
    """Within four standard deviations."""
    return abs(count - trials * chance) < 4 * (trials * chance * (1 - chance)) ** 0.5


@pytest.mark.rule("western_reaches:weather.table", "western_reaches:weather.advantage")
def test_weather_matches_its_table():
    table, after = reaches(runs=["WEATHER"]), {True: Counter(), False: Counter()}
    for _ in range(4_000):
        favoured = table.party.weather == "excellent"
        table.do(Wait)
        after[favoured][table.party.weather] += 1
    for favoured, stormy, excellent in ((False, 1 / 6, 1 / 6), (True, 1 / 36, 11 / 36)):
        seen = after[favoured]
        assert near(seen["stormy"], seen.total(), stormy)
        assert near(seen["excellent"], seen.total(), excellent)


@pytest.mark.rule("western_reaches:encounters.travelling", "western_reaches:encounters.resting")
@pytest.mark.parametrize(("push", "chance"), [(False, 1 / 6), (True, 2 / 6)])
def test_encounters_match_their_chances(push, chance):
    table, days = reaches(". .", runs=["EVENTS"], fog=False), 700
    for _ in range(days):
        follow(table, [(2, 1), (1, 1)] * 2, 4, push=push)
        finish(table, Camp)
    periods = Counter(ruling.period for ruling in of_kind(table.rulings, "ENCOUNTER"))
    assert near(periods[1], 2 * days, chance)
    assert near(periods[2], 2 * days, 1 / 6)


@pytest.mark.rule("western_reaches:forage.check", "western_reaches:reaction.roll")
def test_foraging_and_reactions_match_their_dice():
    table, days = reaches(), 1_500
    for _ in range(days):
        table.do(RollReaction, member="ana")
        table.do(Camp, foragers=["ana"])
    assert near(sum(ruling.check.success for ruling in of_kind(table.rulings, "FORAGE")), days, 9 / 20)
    seen = Counter(ruling.outcome.result for ruling in of_kind(table.rulings, "REACTION"))
    for result, ways in {"hostile": 15, "suspicious": 11, "neutral": 4, "curious": 5, "friendly": 1}.items():
        assert near(seen[result], days, ways / 36)
