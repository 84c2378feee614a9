"""The questions that the rule systems answer: of a session, or with none, for front ends that keep their own state."""

from collections.abc import Iterable, Mapping
from typing import Any, get_type_hints

from hexmarch.annotations import with_fields
from hexmarch.composition import compose
from hexmarch.engine.lookups import ask, look_up, own_question
from hexmarch.engine.new_game import rules_for
from hexmarch.engine.questions import LookUp, Question
from hexmarch.engine.rulebook import Rulebook, rulebook
from hexmarch.engine.system import AnySystem
from hexmarch.models import FrozenModel, JsonObject, Key, ModelField, Request, derive, fields_of
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.sessions.randomness import random_text
from hexmarch.systems.registry import SYSTEMS, by_name, public_variant, system_named


class WhoseRules(FrozenModel):
    """What every look-up takes in place of a session."""

    ruleset: Key
    """Whose rules to ask."""
    house_rules: JsonObject | None = None
    """A JSON merge patch on those rules."""


def _whose_rules(systems: Iterable[AnySystem]) -> list[ModelField]:
    """Unless told otherwise, a look-up asks the first system that can answer it."""
    ruleset, house_rules = fields_of(WhoseRules).values()
    return [ruleset._replace(default=next(iter(systems)).key), house_rules]


@with_fields(_whose_rules(SYSTEMS.values()))
class PublishedRules(Request):
    """A system's rules as this release ships them, each with its origin. Also a way to try house rules out."""

    operation_name = "rulebook"


async def _rulebook(_: Call, question: Any) -> Rulebook:
    system = system_named(question.ruleset)
    return rulebook(system, rules_for(system, question.house_rules))


async def _look_up(_: Call, question: Any) -> FrozenModel:
    system = system_named(question.ruleset)
    rules, own = rules_for(system, question.house_rules), own_question(system, question, beside=WhoseRules)
    assert isinstance(own, LookUp)
    return look_up(system, rules, own, random_text())


async def _ask(call: Call, question: Question) -> FrozenModel:
    access = await call.open()
    return ask(access.game, question, access.role)


def _operation(variants: Mapping[AnySystem, type[Question]]) -> Operation:
    question = public_variant(variants)
    answers = {system.name: get_type_hints(own.answer)["return"] for system, own in variants.items()}
    answer = compose(answers, answers)
    needs_session = not issubclass(question, LookUp)

    async def run(call: Call, request: Question) -> Any:
        own = await (_ask if needs_session else _look_up)(call, request)
        return own if type(own) is answer else answer(**own.as_dict())

    if needs_session:
        return Operation(Kind.READ, question, answer, run)
    return Operation(Kind.LOOK_UP, derive(question, _whose_rules(variants)), answer, run)


OPERATIONS = (
    Operation(Kind.LOOK_UP, PublishedRules, Rulebook, _rulebook),
    *map(_operation, by_name(lambda system: system.questions)),
)
