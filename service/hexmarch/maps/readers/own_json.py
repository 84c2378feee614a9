"""Reads our own JSON, which is checked and never changed."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

import orjson
from pydantic import ValidationError

from hexmarch.maps.faults import map_faults
from hexmarch.maps.readers.file_limits import MOST_CELLS, at_most, unreadable
from hexmarch.maps.readers.findings import Findings
from hexmarch.maps.readers.shapes import ImportedMap, ImportOptions, MapFormat
from hexmarch.maps.readers.words import known_terrains
from hexmarch.maps.shapes import MOST_HEXES, EncounterEntry, Hex, Map, MapHex, River, Site, Territory, Way
from hexmarch.refusals import MOST_FAULTS, Code, Refusal, UserError
from hexmarch.shapes import Value

_Shape = TypeVar("_Shape", bound=Value)
_MOST_KEYS = 30
_LISTS: dict[type[Value], dict[str, type[Value]]] = {
    Map: {"hexes": MapHex, "ways": Way, "rivers": River, "territories": Territory},
    MapHex: {"sites": Site},
    Way: {"hexes": Hex},
    River: {"hexes": Hex},
    Territory: {"encounters": EncounterEntry},
}


def read_json(text: str, options: ImportOptions) -> ImportedMap:
    found = Findings(MapFormat.JSON, options)
    source = _parsed(text)
    if "layout" in source.model_fields_set:
        found.state_layout(source.layout)
    source = source.model_copy(update={"name": options.name or source.name, "layout": found.layout})
    found.terrains.update((hex_.terrain, hex_.terrain) for hex_ in source.hexes)
    # A house rule may define any terrain, so one that we do not know is reported and kept.
    terrains = {terrain for terrain, _ in found.terrains}
    for terrain in sorted(terrains - known_terrains()):
        found.unknown_words[terrain, terrain] = found.terrains[terrain, terrain]
    if faults := list(islice(map_faults(source, terrains, prefix=""), MOST_FAULTS)):
        raise _refusal(f"{fault.field}: {fault.message}" for fault in faults)
    return found.about(source)


def _parsed(text: str) -> Map:
    at_most(text.count(",") + text.count("["), MOST_CELLS, "values")
    try:
        document = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise unreadable(f"The JSON is cut short or damaged at line {error.lineno}: {error.msg}.") from error
    document = document.get("map", document)
    if not isinstance(document, dict) or not isinstance(hexes := document.get("hexes"), list):
        raise unreadable("The JSON is not a Hexmarch map, which has a list of `hexes`.")
    at_most(len(hexes), MOST_HEXES, "hexes")
    return _built(Map, document, "")


def _built(shape: type[_Shape], value: object, path: str) -> _Shape:
    """Validates item by item and stops at the first faulty one. A list of millions of faults fills memory."""
    if isinstance(value, dict):
        if any(isinstance(each, dict) and len(each) > _MOST_KEYS for each in (value, *value.values())):
            raise unreadable(f"{path.rstrip('.') or 'The map'} has many keys that a map does not have.")
        for key, inner in _LISTS.get(shape, {}).items():
            if isinstance(items := value.get(key), list):
                at_most(len(items), MOST_HEXES, f"items in {path}{key}")
                for index, item in enumerate(items):
                    items[index] = _built(inner, item, f"{path}{key}.{index}.")
    try:
        return shape.model_validate(value)
    except ValidationError as error:
        faults = Refusal.of_invalid(error).errors
        raise _refusal(f"{path}{'' if each.field else ' '}{each.message}" for each in faults) from error


def _refusal(messages: Iterable[str]) -> Refusal:
    return Refusal.of([UserError(code=Code.UNREADABLE_MAP, message=each, field="file") for each in messages])
