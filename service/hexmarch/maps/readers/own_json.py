"""Reads our own JSON, which is checked and never changed."""

from collections.abc import Iterable
from itertools import islice

from pydantic import ValidationError

from hexmarch.maps.faults import map_faults
from hexmarch.maps.models import MOST_HEXES, EncounterEntry, Hex, Map, MapHex, River, Site, Territory, Way
from hexmarch.maps.readers.file_limits import at_most, unreadable
from hexmarch.maps.readers.findings import Findings
from hexmarch.maps.readers.models import ImportedMap, ImportOptions, MapFormat
from hexmarch.maps.readers.words import known_terrains
from hexmarch.models import JsonObject, Model, fields_of
from hexmarch.refusals import MOST_FAULTS, Code, Refusal, UserError
from hexmarch.validation import adapter_for

_MOST_KEYS = 30
_LISTS: dict[type[Model], dict[str, type[Model]]] = {
    Map: {"hexes": MapHex, "ways": Way, "rivers": River, "territories": Territory},
    MapHex: {"sites": Site},
    Way: {"hexes": Hex},
    River: {"hexes": Hex},
    Territory: {"encounters": EncounterEntry},
}


def read_own_json(document: JsonObject, options: ImportOptions) -> ImportedMap:
    found = Findings(MapFormat.JSON, options)
    at_most(len(document["hexes"]), MOST_HEXES, "hexes")
    source = _validated(document)
    if "layout" in document:
        found.state_layout(source.layout)
    name = source.name if "name" in document else options.file_stem or source.name
    source = source.replace(name=options.name or name, layout=found.layout)
    found.terrains.update((hex_.terrain, hex_.terrain) for hex_ in source.hexes)
    # A house rule may define any terrain, so one that we do not know is reported and kept.
    terrains = {terrain for terrain, _ in found.terrains}
    for terrain in sorted(terrains - known_terrains()):
        found.unknown_words[terrain, terrain] = found.terrains[terrain, terrain]
    if faults := list(islice(map_faults(source, terrains, prefix=""), MOST_FAULTS)):
        raise _refusal(f"{fault.field}: {fault.message}" for fault in faults)
    return found.about(source)


def _validated(document: JsonObject) -> Map:
    """Each list gives only its first faulty item, because a list of millions of faults fills memory."""
    _prepare(Map, document, "")
    try:
        source: Map = adapter_for(Map, fail_fast=True).validate_python(document)
    except ValidationError as error:
        raise _refusal(each.message for each in Refusal.of_invalid(error).errors) from error
    return source


def _prepare(model: type[Model], value: object, path: str) -> None:
    """Refuses what is too large to validate, and respells a key such as `danger_level` as `dangerLevel`."""
    if not isinstance(value, dict):
        return
    if any(isinstance(each, dict) and len(each) > _MOST_KEYS for each in (value, *value.values())):
        raise unreadable(f"{path.rstrip('.') or 'The map'} has many keys that a map does not have.")
    fields = fields_of(model)
    for key in [key for key in value if key in fields and fields[key].alias not in value]:
        value[fields[key].alias] = value.pop(key)
    for key, inner in _LISTS.get(model, {}).items():
        if isinstance(items := value.get(key), list):
            at_most(len(items), MOST_HEXES, f"items in {path}{key}")
            for index, item in enumerate(items):
                _prepare(inner, item, f"{path}{key}.{index}.")


def _refusal(messages: Iterable[str]) -> Refusal:
    return Refusal.of([UserError(code=Code.UNREADABLE_MAP, message=each, field="file") for each in messages])
