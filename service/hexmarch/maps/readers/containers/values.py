"""Reads JSON and YAML with every number kept as it was typed, as `0101` and `3.10` are hex numbers."""

import json
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any

import orjson

from hexmarch.maps.readers.containers.sheets import Budget
from hexmarch.maps.readers.file_limits import (
    DEEPEST,
    MOST_CELLS,
    MOST_YAML_VALUES,
    at_most,
    quoted,
    unreadable,
)


def parse_json(text: str) -> Any:
    """With numbers as numbers."""
    at_most(text.count(",") + text.count("["), MOST_CELLS, "values")
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise unreadable(f"The JSON is cut short or damaged at line {error.lineno}: {error.msg}.") from error


def json_as_typed(text: str) -> Any:
    """Of text that `parse_json` has accepted."""
    try:
        return json.loads(text, parse_float=str, parse_int=str, object_pairs_hook=_mapping)
    except RecursionError as error:
        raise unreadable("The JSON is nested too deeply.") from error


def yaml_as_typed(text: str, budget: Budget) -> list[Any]:
    """Its documents. No tag is acted on."""
    import yaml

    try:
        _check_expansion(yaml.parse(text, _loader()), budget)
        return list(yaml.load_all(text, _loader()))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}" if mark else ""
        cause = getattr(error, "problem", None) or "it holds a character that YAML does not allow"
        raise unreadable(f"The YAML is cut short or damaged{where}: {cause}.") from error


def _mapping(pairs: list[tuple[Any, Any]]) -> dict[str, Any]:
    mapping = {key if isinstance(key, str) else str(key): value for key, value in pairs}
    if len(mapping) < len(pairs):
        key = Counter(str(key) for key, _ in pairs).most_common(1)[0][0]
        raise unreadable(f"{quoted(key)} is given twice in one object. Join the two, or remove one.")
    return mapping


@cache
def _loader() -> Any:
    import yaml

    class Loader(yaml.CBaseLoader):
        def construct_mapping(self, node: Any, deep: bool = False) -> Any:
            own = _mapping(self.construct_pairs(node, deep=True))
            merged = own.pop("<<", [])
            for base in merged if isinstance(merged, list) else [merged]:
                own = base | own if isinstance(base, dict) else own
            return own

    return Loader


def _check_expansion(events: Iterable[Any], budget: Budget) -> None:
    """Counts each alias at the size of what it stands for, before anything is built."""
    import yaml

    values = characters = 0
    sizes: dict[str | None, tuple[int, int]] = {}
    open_collections: list[tuple[str | None, int, int]] = []
    for event in events:
        if isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = 1, len(event.value)
            values, characters = values + 1, characters + len(event.value)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in sizes:
                raise unreadable(
                    f"The YAML alias {quoted(event.anchor or '')} names nothing that ends above it."
                )
            values, characters = values + sizes[event.anchor][0], characters + sizes[event.anchor][1]
        elif isinstance(event, yaml.CollectionStartEvent):
            open_collections.append((event.anchor, values, characters))
            at_most(len(open_collections), DEEPEST, "levels of nesting")
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, values_before, characters_before = open_collections.pop()
            sizes[anchor] = values - values_before, characters - characters_before
        at_most(values, MOST_YAML_VALUES, "YAML values, with its aliases written out")
    budget.spend(cells=values, characters=characters)
