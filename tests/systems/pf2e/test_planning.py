"""Routes agree with play, and the default tables play well."""

from random import Random
from statistics import median

import pytest

from hexmarch.planning.itinerary import route_along
from hexmarch.planning.routes import fastest_path
from hexmarch.planning.work import finish
from hexmarch.refusals import Refusal
from support.hexploration import explorers
from support.random_games import small_random_map
from support.table import EVERYTHING, Table, action_in, of_kind

PARTIES = 30


def path_to(table, goal):
    return fastest_path(table.game, goal, action_in(table.game, "travel"))


def travel_for_a_day(table, path, *, push):
    try:
        return table.travel(*path, push=push or None)
    except Refusal as refusal:
        assert (refusal.errors[0].field, push) == ("push", True)  # noqa: PT017
        return table.travel(*path)


@pytest.mark.parametrize("seed", range(40))
def test_a_route_has_the_days_that_play_gives(seed):
    dice = Random(seed)
    sheet = {"speed": dice.choice([10, 25, 30, 45]), "constitution": dice.choice([10, 16])}
    table, push = explorers(small_random_map(dice, 7), sheet, start=(4, 4)), dice.random() < 0.6
    if kind := dice.choice([None, "horse", "rowboat"]):
        table.do("setAsset", id="ours", kind=kind)
    game = table.game
    paths = []
    for goal in dice.sample(sorted(game.world.places), 6):
        try:
            paths.append(path_to(table, goal))
        except Refusal as refusal:
            assert refusal.code == "NO_ROUTE"  # noqa: PT017
    path = max(paths, key=len)
    route = finish(route_along(game, game.system.planner.orders_model(push=push), path, "to"))
    while path := travel_for_a_day(table, path, push=push).path:
        table.do("camp")
    played = [(move.day, move.hex) for move in of_kind(table.rulings, "MOVE")]
    assert played == [(stage.day, hex_) for stage in route.itinerary for hex_ in stage.hexes]


class Expedition:
    """Thirty days on the bundled map. A creature does d4 damage to someone for each of its number."""

    def __init__(self, seed, *, sensible):
        gear = ["compass", "winter_gear"] if sensible else []
        members = [
            {"id": name, "level": 3, "speed": 30, "survival": survival, "travelGear": gear}
            for name, survival in zip("abcd", (11, 6, 5, 1), strict=True)
        ]
        season = ("SPRING", "SUMMER", "FALL", "WINTER")[seed % 4]
        self.table = Table(
            ruleset="pf2e", members=members, runs=EVERYTHING, seed=str(seed), fog=False, season=season
        )
        self.sensible, self.dice, self.goal, self.suffered = sensible, Random(seed), None, False
        world = self.table.game.world
        self.goals = [
            cell
            for cell, place in world.places.items()
            if (
                place.settlement and place.settlement.supplies and world.danger_at(cell) <= 4
                if sensible
                else world.danger_at(cell) >= 6 and place.terrain != "water"
            )
        ]
        while self.table.party.day <= 30 and self.able:
            self.act()
            self.suffered |= len(self.able) < 4

    @property
    def able(self):
        return [member.id for member in self.table.party.members if member.able]

    def act(self):
        table, party, status = self.table, self.table.party, self.table.status
        hurt = any(member.hit_points < member.max_hit_points / 2 for member in party.living)
        if met := party.pending_event:
            blows = range(0 if met.nature == "HARMLESS" else met.number)
            damage = [
                {"member": self.dice.choice(self.able), "lethal": self.dice.randint(1, 4)} for _ in blows
            ]
            table.do("resolveEvent", damage=damage)
        elif not status.movement_left or (self.sensible and (hurt or "severe" in status.temperature_band)):
            table.do("camp" if self.sensible else "wait")
        elif self.sensible and party.person_days < 8 and not party.spent:
            table.do("forage", foragers=self.able)
        else:
            if self.goal in (None, party.believed_position):
                self.goal = self.dice.choice([goal for goal in self.goals if goal != party.believed_position])
            try:
                table.travel(path_to(table, self.goal)[0])
            except Refusal:
                self.goal = None
                table.do("camp" if self.sensible else "wait")


def test_a_sensible_party_usually_survives_and_a_reckless_one_suffers():
    sensible = [Expedition(seed, sensible=True) for seed in range(PARTIES)]
    whole = sum(len(each.able) == 4 for each in sensible)
    suffered = sum(Expedition(seed, sensible=False).suffered for seed in range(PARTIES))
    hexes = median(len(of_kind(each.table.rulings, "MOVE")) for each in sensible)
    print(
        f"{whole} of {PARTIES} sensible parties ended whole, after {hexes} hexes; {suffered} reckless had someone fall"
    )
    assert whole >= 0.85 * PARTIES
    assert suffered >= 0.6 * PARTIES
    assert hexes > 30, "they must really travel"
