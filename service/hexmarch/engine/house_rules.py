"""Builds a ruleset from a system's data file, and patches one with house rules."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from hexmarch.engine.dice import DICE_PATTERN
from hexmarch.engine.ruleset import Origin, Ruleset
from hexmarch.models import JsonObject, to_json
from hexmarch.refusals import Code, Refusal, UserError, dotted, plain_words, refuse_any, suggestion
from hexmarch.validation import validate_document, validate_values

R = TypeVar("R", bound=Ruleset)

LARGEST_RULESET = 500_000
"""Bytes of JSON. Patches add up, and every worker that serves the game holds the result."""
_NOT_DATA = ("id", "origin", "summary")


def packaged_rules(model: type[R], package: str) -> R:
    shared, own = (
        tomllib.loads(file.read_text("utf-8"))
        for file in (files(__package__) / "table.toml", files(package) / "rules.toml")
    )
    data = _merged(shared, own)
    for group, rules in data.items():
        for name, rule in rules.items():
            rule["id"] = f"{group}.{name}"
    return validate_values(model, data)


def completed(saved: JsonObject, published: Ruleset) -> JsonObject:
    """A game keeps the rules that it was made with, and gains any rule that has been added since."""
    result = dict(saved)
    for group, rules in published.to_plain().items():
        if isinstance(kept := saved.get(group, {}), dict):
            result[group] = rules | kept
    return result


def patched(rules: R, patch: JsonObject) -> R:
    """Applies a JSON merge patch (RFC 7396). Each rule that it changes has the origin HOUSE."""
    before = rules.to_plain()
    refuse_any(_misplaced(before, patch))
    after = _merged(before, patch)
    for group, changed in patch.items():
        for name in changed:
            if after[group][name] != before[group][name]:
                after[group][name]["origin"] = Origin.HOUSE
    if len(document := to_json(after)) > LARGEST_RULESET:
        message = f"With these house rules the ruleset would pass {LARGEST_RULESET:,} bytes."
        raise Refusal(Code.INVALID_HOUSE_RULE, message, "houseRules")
    try:
        result = validate_document(type(rules), document)
    except ValidationError as error:
        raise Refusal.of([_explained(found, before) for found in error.errors()]) from None
    refuse_any(result.faults())
    return rules if result == rules else result


def _merged(target: Any, patch: Any) -> Any:
    if not isinstance(patch, dict):
        return patch
    result = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = _merged(result.get(key), value)
    return result


def _misplaced(data: JsonObject, patch: JsonObject, path: tuple[str, ...] = ()) -> Iterator[UserError]:
    """A patch may change what is inside a rule, but not which rules there are or what is said of them."""
    for key, value in patch.items():
        here = (*path, key)
        if len(path) == 2:
            if key in _NOT_DATA:
                yield _fault(here, "cannot be changed: house rules change a rule's numbers and tables.")
        elif key not in data:
            yield _fault(here, f"is unknown. {suggestion(key, data)}")
        elif isinstance(value, dict):
            yield from _misplaced(data[key], value, here)
        else:
            yield _fault(
                here, f"must be an object, with keys from: {', '.join(_data_keys(data[key])) or 'none'}."
            )


def _explained(error: ErrorDetails, data: JsonObject) -> UserError:
    path = [part for part in error["loc"] if part != "[key]"]
    if error["type"] == "extra_forbidden" or (error["type"] == "enum" and error["loc"][-1] == "[key]"):
        keys = _keys_at(data, path[:-1])
        return _fault(
            path, f"is unknown. {suggestion(str(path[-1]), keys) if keys else 'This rule has no settings.'}"
        )
    if error["type"] == "string_pattern_mismatch":
        is_dice = error["ctx"]["pattern"] == DICE_PATTERN
        return _fault(
            path, f"must be {'up to 20 dice, such as 2d6' if is_dice else 'a key such as lightning_storm'}."
        )
    return _fault(path, f"is not valid: {plain_words(error['msg'])}.")


def _keys_at(data: Any, path: list[str | int]) -> list[str]:
    """The keys that belong at this path. A new row or entry is like those already there."""
    for part in path:
        if isinstance(data, dict) and part in data:
            data = data[part]
        elif data:
            data = next(iter(data.values() if isinstance(data, dict) else data))
    return _data_keys(data) if isinstance(data, dict) else []


def _data_keys(data: JsonObject) -> list[str]:
    return [key for key in data if key not in _NOT_DATA]


def _fault(path: Any, problem: str) -> UserError:
    field = dotted(path)
    return UserError(code=Code.INVALID_HOUSE_RULE, message=f"{field} {problem}", field=f"houseRules.{field}")
