"""A ruleset as clients read it."""

from typing import Any

from hexmarch.engine.game import System
from hexmarch.engine.ruleset import Origin, Rule, Ruleset
from hexmarch.shapes import JsonObject, Value


class RuleEntry(Value):
    """One rule."""

    id: str
    """What rulings cite it by, and its path in house rules."""
    origin: Origin
    """Where it comes from."""
    summary: str
    """What it says, in our words."""
    data: JsonObject
    """Its numbers and tables, which house rules can patch."""


class Rulebook(Value):
    """The rules of one system."""

    ruleset: str
    """The system's key."""
    name: str
    """The system's name."""
    terrains: tuple[str, ...]
    """The terrains that a map can use."""
    weathers: tuple[str, ...]
    """The kinds of weather."""
    rules: tuple[RuleEntry, ...]
    """Every rule."""


def rulebook(system: System[Any, Any], rules: Ruleset) -> Rulebook:
    return Rulebook(
        ruleset=system.key,
        name=system.name,
        terrains=tuple(rules.terrains),
        weathers=tuple(rules.weathers),
        rules=tuple(map(_entry, rules.all_rules())),
    )


def _entry(rule: Rule) -> RuleEntry:
    data = rule.model_dump(mode="json", exclude=set(Rule.model_fields))
    return RuleEntry(id=rule.id, origin=rule.origin, summary=rule.summary, data=data)
