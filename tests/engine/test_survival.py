"""The default tables play well: thirty days on the bundled map, by sensible and by reckless parties.

Combat is the table's, so here a fight does d4 damage for each foe to someone, twice over on a surprise.
"""

import random
from contextlib import suppress
from statistics import median

import pytest

from hexmarch.engine.party import Role
from hexmarch.engine.visibility import known_game
from hexmarch.planning.routes import fastest_path
from hexmarch.refusals import Refusal
from support.table import EVERYTHING, Table, action_in, of_kind

PARTIES = 30
FULL_KIT = ["blanket", "campfire", "tent", "mosquito_netting"]


class Party:
    def __init__(self, ruleset, seed, equipment):
        sheet = {"level": 3, "fortitude": 3, "reflex": 2, "equipment": equipment}
        if ruleset == "srd5":
            sheet = {"level": 3, "constitutionSave": 3, "equipment": equipment[:3]}
        members = [
            {"id": name, "survival": survival, **sheet}
            for name, survival in zip("abcd", (8, 5, 3, 2), strict=True)
        ]
        self.table = Table(ruleset=ruleset, members=members, runs=EVERYTHING, seed=str(seed), fog=False)
        self.spags, self.fifth = ruleset == "spags", ruleset == "srd5"
        self.random, self.goal, self.suffered = random.Random(seed), None, False

    def play(self, days):
        while self.table.party.day <= days and self.able:
            if self.table.party.pending_event:
                self.fight()
            else:
                self.choose()
            self.suffered |= len(self.able) < 4
        return self

    @property
    def able(self):
        return [member.id for member in self.table.party.members if member.able]

    def fight(self):
        met = self.table.party.pending_event
        hostile = met.disposition == "HOSTILE" if self.spags else met.kind == "MONSTER"
        blows = met.number * (1 + met.surprised) if hostile else 0
        self.table.do(
            "resolveEvent",
            damage=[
                {"member": self.random.choice(self.able), "lethal": self.random.randint(1, 4)}
                for _ in range(blows)
            ],
        )

    def head_for(self, goals, **how):
        """Takes one step. Returns whether it could."""
        game = self.table.game
        if self.goal in (None, game.party.believed_position):
            self.goal = self.random.choice([goal for goal in goals if goal != game.party.believed_position])
        believed = known_game(game, Role.GM)
        with suppress(Refusal):
            self.table.travel(fastest_path(believed, self.goal, action_in(game, "travel", **how))[0], **how)
            return True
        self.goal = None
        return False

    def places(self, condition):
        world = self.table.game.world
        return [cell for cell, place in world.places.items() if condition(place, world.territory_at(cell))]


class Sensible(Party):
    """Goes between settlements by day, forages when low, and sleeps behind an alarm."""

    def choose(self):
        party, status = self.table.party, self.table.status
        goals = self.places(
            lambda place, land: place.settlement and place.settlement.supplies and land.danger_level <= 4
        )
        hurt = any(
            member.hit_points - (member.nonlethal if self.spags else 0) < member.max_hit_points / 2
            for member in party.living
        )
        hungry = party.person_days < 8 and not any(member.fed_today for member in party.members)
        if status.camped:
            self.table.do("camp")
        elif self.spags and hungry and not status.night:
            self.table.do("forage", foragers=self.able)
        elif status.night or hurt or not self.head_for(goals):
            foragers = self.able if "forage" in status.allowed_actions else []
            self.table.do("camp", **({"alarm": True} if self.spags else {"foragers": foragers}))


class Reckless(Party):
    """Makes for the worst country, day and night, with no gear, and never forages or camps."""

    def choose(self):
        goals = self.places(
            lambda place, land: land and land.danger_level >= 6 and place.terrain not in ("mountain", "water")
        )
        haste = {"pace": "fast", "extra_hours": 2} if self.fifth else {} if self.spags else {"push": True}
        if not self.head_for(goals, **haste):
            self.table.do("wait")


@pytest.mark.parametrize("ruleset", ["spags", "western_reaches", "srd5"])
def test_a_sensible_party_usually_survives_and_a_reckless_one_often_suffers(ruleset):
    sensible = [Sensible(ruleset, seed, FULL_KIT).play(30) for seed in range(PARTIES)]
    reckless = [Reckless(ruleset, seed, []).play(30) for seed in range(PARTIES)]
    whole = sum(len(party.able) == 4 for party in sensible)
    suffered = sum(party.suffered for party in reckless)
    print(
        f"{ruleset}: {whole} of {PARTIES} sensible parties ended whole; {suffered} reckless ones had someone fall"
    )
    assert whole >= 0.85 * PARTIES
    assert suffered >= 0.6 * PARTIES
    assert median(len(of_kind(party.table.rulings, "MOVE")) for party in sensible) > 60, (
        "they must really travel"
    )
