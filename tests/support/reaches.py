"""Plays the Western Reaches on little maps."""

from contextlib import contextmanager

import pytest

from hexmarch.engine.encounters import ResolveEvent
from hexmarch.engine.gm.overrides import SetWeather
from hexmarch.engine.lookups import look_up, own_question
from hexmarch.engine.new_game import rules_for
from hexmarch.engine.referee import decide
from hexmarch.models import name_of
from hexmarch.refusals import Refusal
from hexmarch.systems.registry import by_name, public_variant, system_named
from support.random_play import public_action
from support.table import Table, build, sketch

PLAIN = ". " * 14
HARSH = sketch(PLAIN, territory={"harshIn": ["SUMMER"]})
_PUBLIC_QUESTIONS = {
    name_of(question): question for question in map(public_variant, by_name(lambda system: system.questions))
}


def reaches(on=PLAIN, *, weather=None, **setup):
    table = Table(on, ruleset="western_reaches", **setup)
    if weather:
        table.do(SetWeather, weather=weather)
    return table


def send(table, name, **fields):
    """Tries an action as the contracts have it, which lets it hold another system's fields."""
    return decide(table.game, public_action(name, **fields))


def answer(ruleset, name, *, house_rules=None, random_seed="seed", **fields):
    """Likewise for a look-up, in any system."""
    system = system_named(ruleset)
    question = own_question(system, build(_PUBLIC_QUESTIONS[name], **fields))
    return look_up(system, rules_for(system, house_rules), question, random_seed)


def finish(table, action, **fields):
    """Sends a camp or a wait until the day is over, resolving each Encounter."""
    day = table.party.day
    while table.party.day == day:
        table.do(ResolveEvent) if table.party.pending_event else table.do(action, **fields)


@contextmanager
def refused(code, field=None, match=None):
    with pytest.raises(Refusal, match=match) as caught:
        yield
    assert (caught.value.code, caught.value.errors[0].field) == (code, field)
