"""A ruleset as clients read it."""

from hexmarch.engine.ruleset import AnyOrigin, Rule, Ruleset
from hexmarch.engine.system import AnySystem
from hexmarch.models import FrozenModel, JsonObject, fields_of


class RuleEntry(FrozenModel):
    """One rule."""

    id: str
    """What rulings cite it by, and its path in house rules."""
    origin: AnyOrigin
    """Where it comes from."""
    summary: str
    """What it says, in our words."""
    data: JsonObject
    """Its numbers and tables, which house rules can patch."""


class Rulebook(FrozenModel):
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


def rulebook(system: AnySystem, rules: Ruleset) -> Rulebook:
    return Rulebook(
        ruleset=system.key,
        name=system.name,
        terrains=tuple(rules.terrains),
        weathers=tuple(rules.weathers),
        rules=tuple(map(_entry, rules.all_rules())),
    )


def _entry(rule: Rule) -> RuleEntry:
    data = {key: value for key, value in rule.to_plain().items() if key not in fields_of(Rule)}
    return RuleEntry(id=rule.id, origin=rule.origin, summary=rule.summary, data=data)
