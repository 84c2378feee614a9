"""Reads a GM's own map. A reader sees only the bytes that it is given: it opens nothing that they name."""

from hexmarch.maps.readers.builder import MapBuilder
from hexmarch.maps.readers.file_limits import MOST_BYTES, MOST_LINES, at_most, unreadable
from hexmarch.maps.readers.hex_key import read_hex_key
from hexmarch.maps.readers.key_columns import find_table
from hexmarch.maps.readers.models import ImportedMap, ImportOptions, ImportReport, MapFormat, TerrainWord
from hexmarch.maps.readers.own_json import read_json
from hexmarch.maps.readers.text import text_of
from hexmarch.maps.readers.text_mapper import count_statements, read_text_mapper
from hexmarch.maps.readers.worldographer import read_worldographer

__all__ = ["MOST_BYTES", "ImportOptions", "ImportReport", "ImportedMap", "TerrainWord", "read_map"]

_XML_OPENINGS = ("<?xml", "<map", "<!DOCTYPE")


def read_map(data: bytes, options: ImportOptions) -> ImportedMap:
    """The map in a file of any format that we read, told from its content."""
    text = text_of(data)
    opening = text.lstrip()[:10]
    if opening.startswith("{"):
        return read_json(text, options)
    if opening.startswith(_XML_OPENINGS):
        builder = MapBuilder(MapFormat.WORLDOGRAPHER, options)
        read_worldographer(text.lstrip(), builder)
        return builder.finish()

    at_most(text.count("\n"), MOST_LINES, "lines")
    statements = count_statements(text)
    builder = MapBuilder(MapFormat.HEX_KEY, options)
    table = find_table(text, builder.words)
    if table and (table.header or table.keyed_rows > statements):
        read_hex_key(text, table, builder)
    elif statements:
        builder = MapBuilder(MapFormat.TEXT_MAPPER, options)
        read_text_mapper(text, builder)
    elif '"hexes"' in text:
        raise unreadable("The file looks like JSON with something before it. It must begin with `{`.")
    else:
        raise unreadable(
            "No hexes were found. Send Text Mapper text, a Worldographer .wxx file, a Hexmarch JSON map, "
            "or a CSV or TSV hex key with a `Hex` column of numbers such as 0101, or `x` and `y` columns."
        )
    return builder.finish()
