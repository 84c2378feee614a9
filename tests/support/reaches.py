"""Plays the Western Reaches on little maps."""

from contextlib import contextmanager

import pytest

from hexmarch.engine.actions import ResolveEvent
from hexmarch.engine.gm.overrides import SetWeather
from hexmarch.refusals import Refusal
from support.table import Table, sketch

PLAIN = ". " * 14
HARSH = sketch(PLAIN, territory={"harshIn": ["SUMMER"]})


def reaches(on=PLAIN, *, weather=None, **setup):
    table = Table(on, ruleset="western_reaches", **setup)
    if weather:
        table.do(SetWeather, weather=weather)
    return table


def finish(table, action, **fields):
    """Sends a camp or a wait until the day is over, resolving each Encounter."""
    day = table.state.day
    while table.state.day == day:
        table.do(ResolveEvent) if table.state.pending_event else table.do(action, **fields)


@contextmanager
def refused(code, field=None, match=None):
    with pytest.raises(Refusal, match=match) as caught:
        yield
    assert (caught.value.code, caught.value.errors[0].field) == (code, field)
