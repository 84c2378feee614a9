"""Each system is played at random for hundreds of actions."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from hexmarch.engine.consistency import misfits
from hexmarch.engine.referee import decide
from hexmarch.models import fields_of, from_json
from hexmarch.refusals import Refusal
from hexmarch.systems.registry import SYSTEMS
from hexmarch.validation import validate_document
from support.random_maps import random_map
from support.random_play import random_action
from support.table import ANA, BO, EVERYTHING, Table


class LongPlay(RuleBasedStateMachine):
    @initialize(random=st.randoms(use_true_random=True), bundled=st.booleans())
    def begin(self, random, bundled):
        drawn, start = (None, None) if bundled else random_map(random)
        members = [{**ANA, "level": 6}, {**BO, "level": 3}]
        if "equipment" in fields_of(SYSTEMS[self.ruleset].member_model):
            members[1]["equipment"] = []
        self.setup = {
            "on": drawn,
            "start": start,
            "members": members,
            "seed": str(random.random()),
            "runs": EVERYTHING,
        }
        self.table = Table(ruleset=self.ruleset, **self.setup)
        self.played, self.latest = [], self.table.time

    @rule(random=st.randoms(use_true_random=True))
    def act(self, random):
        game = self.table.game
        action, before = random_action(random, game), game.party.to_json()
        try:
            turn = decide(game, action)
        except Refusal:
            pass
        else:
            self.table.game = turn.game
            self.played.append((action, turn.rulings))
        assert game.party.to_json() == before, "the rules changed the game that they were given"

    @invariant()
    def the_stores_and_the_clock_are_sound(self):
        assert self.table.party.person_days >= 0
        assert self.table.time >= self.latest
        self.latest = self.table.time

    @invariant()
    def the_party_can_be_stored(self):
        party = self.table.party
        assert validate_document(type(party), party.to_json()) == party
        assert from_json(type(party), party.to_json()).to_json() == party.to_json()
        assert not list(misfits(self.table.game))

    def teardown(self):
        if hasattr(self, "played"):
            game = Table(ruleset=self.ruleset, **self.setup).game
            for action, rulings in self.played:
                turn = decide(game, action)
                assert turn.rulings == rulings
                game = turn.game
            assert game.party == self.table.party
            self.lengths.append(len(self.played))


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_long_play_never_crashes_and_replays_exactly(ruleset):
    machine = type("LongPlay", (LongPlay,), {"ruleset": ruleset, "lengths": []})
    run_state_machine_as_test(machine, settings=settings(max_examples=20, stateful_step_count=500))
    assert max(machine.lengths) >= 200
