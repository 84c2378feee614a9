"""Look-ups that need no session, for front ends that keep their own state."""

import secrets
from typing import Any

from hexmarch.engine import questions as asks
from hexmarch.engine.lookups import look_up
from hexmarch.engine.new_game import rules_for
from hexmarch.engine.rulebook import Rulebook, rulebook
from hexmarch.engine.rulings import Ruling
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.systems import system_named


class PublishedRules(asks.Question):
    """A system's rules as this release ships them, each with its origin. Also a way to try house rules out."""


async def _rules(_: Call, question: PublishedRules) -> Rulebook:
    return rulebook(system_named(question.ruleset), rules_for(question.ruleset, question.house_rules))


async def _look_up(_: Call, question: asks.Question) -> Any:
    seed = getattr(question, "seed", None)
    return look_up(question, secrets.token_hex() if seed is None else seed)


_QUESTIONS: tuple[tuple[type[asks.Question], Any, dict[str, Any]], ...] = (
    (asks.ForageDc, asks.ForageDifficulty, {"terrain": "forest", "season": "FALL", "total": 20}),
    (asks.PathPeriods, asks.PathTiming, {"steps": ["road", "grassland river", "forest"]}),
    (asks.NavigationDc, asks.Difficulty, {"weather": "cloudy"}),
    (asks.FullSupply, asks.Supplies, {"survival": [6, 3]}),
    (asks.Daylight, asks.DayLength, {"season": "WINTER"}),
    (asks.WeatherRoll, asks.RolledWeather, {"season": "SPRING"}),
    (asks.FameEffects, asks.Effects, {"glory": 6, "notoriety": 1}),
    (asks.RenownStanding, asks.Standing, {"renown": 8}),
    (asks.Reaction, Ruling, {"charisma": 14, "faces": [3, 4]}),
)

OPERATIONS = (
    Operation(Kind.LOOK_UP, PublishedRules, Rulebook, _rules, {"ruleset": "spags"}, alias="rulebook"),
    *(
        Operation(Kind.LOOK_UP, question, answer, _look_up, example)
        for question, answer, example in _QUESTIONS
    ),
)
