"""Tells a file's format from its content, and hands it to the reader for that."""

import re
from typing import Any

from hexmarch.maps.models import MapHex
from hexmarch.maps.readers.builder import MapBuilder
from hexmarch.maps.readers.containers.archives import Archive, is_zip, path_of
from hexmarch.maps.readers.containers.markdown import BlockKind, read_blocks, split_front_matter
from hexmarch.maps.readers.containers.sheets import Budget, Sheet
from hexmarch.maps.readers.containers.text import gunzipped, text_of
from hexmarch.maps.readers.containers.values import json_as_typed, parse_json, yaml_as_typed
from hexmarch.maps.readers.containers.workbooks import read_workbook
from hexmarch.maps.readers.containers.xml import parse_xml
from hexmarch.maps.readers.file_limits import MOST_LINES, at_most, quoted, unreadable
from hexmarch.maps.readers.keys.columns import kind_of
from hexmarch.maps.readers.keys.delimited import delimited_sheet, find_dialect
from hexmarch.maps.readers.keys.lists import is_yaml, list_sheets
from hexmarch.maps.readers.keys.notes import Notes, is_markdown
from hexmarch.maps.readers.keys.sheets import read_sheets
from hexmarch.maps.readers.models import ImportedMap, ImportOptions, MapFormat
from hexmarch.maps.readers.own_json import read_own_json
from hexmarch.maps.readers.text_mapper import count_statements, read_text_mapper
from hexmarch.maps.readers.tiled import as_json, read_tiled
from hexmarch.maps.readers.words import Words
from hexmarch.maps.readers.worldographer import read_worldographer
from hexmarch.models import fields_of
from hexmarch.refusals import Code, Refusal

_JSON = re.compile(r'\s*+(?:\{|\[\s*+(?:[{\]]|\[\s*+"))')
_XML = re.compile(r"\s*+(?:<!--[^>]*+>\s*+)*+<(?:\?xml|map|!DOCTYPE)")
_SAVED_GAME = re.compile(rb'\s*+\{[^{]{0,200}?"product"\s*+:\s*+"hexmarch"')
_NOTES = (".md", ".markdown")
_READABLE = (
    *_NOTES,
    ".txt",
    ".csv",
    ".tsv",
    ".json",
    ".yaml",
    ".yml",
    ".tmx",
    ".tmj",
    ".wxx",
    ".xlsx",
    ".ods",
)
_A_SAVED_GAME = (
    "This is a saved game, not a map. Open it as a game, with `importSession` or POST /v1/imports."
)
_NO_HEXES = (
    "No hexes were found. Send a map from Text Mapper, Worldographer, Tiled or Hexmarch, or a key as CSV, "
    "a workbook, Markdown, JSON or YAML, with hex numbers such as 0101 under `Hex`, or with `x` and `y`."
)


def read_file(data: bytes, options: ImportOptions, *, as_key: bool = False) -> MapBuilder | ImportedMap:
    """Our own JSON needs no building. Of a note that holds both a map and a key, `as_key` takes the key."""
    if _SAVED_GAME.match(data):  # Before its size is held against it.
        raise unreadable(_A_SAVED_GAME)
    data = gunzipped(data)
    if is_zip(data):
        return _read_zip(Archive(data), options, as_key)
    return _read_text(text_of(data), options, as_key)


def _key(builder: MapBuilder, sheets: list[Sheet]) -> MapBuilder:
    read_sheets(sheets, builder)
    if not builder.terrain:
        raise unreadable(" ".join([_NO_HEXES, *(each.message for each in builder.found.skipped.listed[:1])]))
    return builder


def _read_text(text: str, options: ImportOptions, as_key: bool) -> MapBuilder | ImportedMap:
    if not text.strip():
        raise unreadable("The file is empty.")
    if _JSON.match(text):
        return _read_json(text, options)
    if _XML.match(text):
        root = parse_xml(text)
        if "orientation" in root.attrib:
            return _read_tiled(as_json(root), options)
        read_worldographer(root, builder := MapBuilder(MapFormat.WORLDOGRAPHER, options))
        return builder
    at_most(text.count("\n"), MOST_LINES, "lines")
    return _read_lines(text, options, as_key)


def _read_lines(text: str, options: ImportOptions, as_key: bool) -> MapBuilder:
    dialect = find_dialect(text, Words(MapFormat.HEX_KEY, options))
    statements = count_statements(text)
    fenced = text.lstrip().startswith("```")
    # The cells of a CSV file may hold Markdown or YAML.
    if fenced or not (dialect and len(dialect.header) > 1 and dialect.separator != "|"):
        if is_yaml(text) and not _has_body(text):
            builder = MapBuilder(MapFormat.LIST, options)
            return _key(builder, list_sheets(yaml_as_typed(text, Budget()), builder))
        if is_markdown(text, statements):
            try:
                return _read_markdown(text, options, as_key)
            except Refusal as refusal:
                # A table whose rule is narrower than its header is not Markdown, but still has rows and bars.
                if refusal.code is Code.TOO_LARGE or not (
                    dialect and dialect.header and dialect.separator == "|"
                ):
                    raise
    if dialect and (dialect.header or dialect.keyed_rows > statements):
        builder = MapBuilder(MapFormat.HEX_KEY, options)
        return _key(builder, [delimited_sheet(text, dialect, builder)])
    if statements:
        read_text_mapper(text, builder := MapBuilder(MapFormat.TEXT_MAPPER, options))
        return builder
    if re.search(r'"(?:hexes|hex|terrain)" *:', text):
        raise unreadable("The file looks like JSON with something before it. It must begin with `{` or `[`.")
    return _read_notes(text, options)


def _has_body(text: str) -> bool:
    """Whether it is a note with front matter, and not several YAML documents."""
    front_matter, body = split_front_matter(text)
    return bool(front_matter and body.strip()) and not is_yaml(body)


def _read_markdown(text: str, options: ImportOptions, as_key: bool) -> MapBuilder:
    blocks = list(read_blocks(text)) if "```" in text or "~~~" in text else []
    fences = [block for block in blocks if block.kind is BlockKind.FENCE]
    maps = [each for each in fences if each.language.replace("-", "") == "textmapper"]
    if as_key or not maps:
        try:
            return _read_notes(text, options)
        except Refusal:
            if as_key or not fences:
                raise
    fence = (maps or fences)[0]
    held = "\n" * (fence.start + 1) + re.sub(r"(?m)^\s*?(?:```|~~~).*", "", fence.text)
    if maps:
        read_text_mapper(held, builder := MapBuilder(MapFormat.TEXT_MAPPER, options))
    else:
        builder = _read_lines(held.replace("```", "").replace("~~~", ""), options, as_key)
    lines = text.split("\n")
    for block in blocks:
        if block is not fence:
            what = "Another fenced block" if block.kind is BlockKind.FENCE else quoted(lines[block.start])
            builder.found.skipped.add(f"{what} was left out: only the map's fence is read.", block.start + 1)
    return builder


def _read_notes(text: str, options: ImportOptions) -> MapBuilder:
    notes = Notes(builder := MapBuilder(MapFormat.MARKDOWN, options))
    notes.add(text, options.file_stem)
    return _key(builder, notes.sheets())


def _read_tiled(document: Any, options: ImportOptions) -> MapBuilder:
    read_tiled(document, builder := MapBuilder(MapFormat.TILED, options))
    return builder


def _read_json(text: str, options: ImportOptions) -> MapBuilder | ImportedMap:
    document = parse_json(text)
    if isinstance(document, dict):
        if document.get("product") == "hexmarch":
            raise unreadable(_A_SAVED_GAME)
        if {"orientation", "layers"} <= document.keys():
            return _read_tiled(document, options)
        if _is_ours(own := document.get("map", document)):
            return read_own_json(own, options)
    del document
    builder = MapBuilder(MapFormat.LIST, options)
    return _key(builder, list_sheets([json_as_typed(text)], builder))


def _is_ours(document: Any) -> bool:
    """A map of ours with a slip in it is refused, so a list must show by its headings that it is a key."""
    if not isinstance(document, dict) or not isinstance(hexes := document.get("hexes"), list):
        return False
    if document.keys() & {"ways", "rivers", "territories"} and all(
        isinstance(each, dict) and "col" in each for each in hexes[:1]
    ):
        return True
    keys = {key for each in hexes if isinstance(each, dict) for key in each}
    ours = {name for field in fields_of(MapHex).values() for name in (field.name, field.alias)}
    return not any(map(kind_of, keys - ours))


def _read_workbook(archive: Archive, options: ImportOptions) -> MapBuilder | None:
    builder = MapBuilder(MapFormat.WORKBOOK, options)
    sheets = read_workbook(archive, builder.found.skipped.add)
    return None if sheets is None else _key(builder, sheets)


def _read_zip(archive: Archive, options: ImportOptions, as_key: bool) -> MapBuilder | ImportedMap:
    if workbook := _read_workbook(archive, options):
        return workbook
    # Folders such as .obsidian and .trash are a program's own.
    shown = [
        entry
        for entry in archive.files
        if not any(part.startswith((".", "__MACOSX")) for part in path_of(entry).parts)
    ]
    readable = [entry for entry in shown if path_of(entry).suffix.lower() in _READABLE]
    if len(readable) == 1 == len(shown):
        data = gunzipped(archive.read(readable[0]))
        options = options.replace(file_name=path_of(readable[0]).name)
        if not is_zip(data):
            return _read_text(text_of(data), options, as_key)
        if workbook := _read_workbook(Archive(data), options):
            return workbook
        raise unreadable(_NO_HEXES)
    if not any(path_of(entry).suffix.lower() in _NOTES for entry in shown):
        raise unreadable(
            "The zip holds neither Markdown notes nor one map alone. Unpack it, and send the map's file."
        )
    notes = Notes(builder := MapBuilder(MapFormat.NOTES, options))
    if hidden := len(archive.files) - len(shown):
        builder.found.skipped.add(
            f"Files in hidden folders, such as .obsidian and .trash: {hidden} left out."
        )
    for entry in shown:
        path = path_of(entry)
        builder.found.source = str(path)
        if path.suffix.lower() not in _NOTES or any(part.lower() == "templates" for part in path.parts):
            builder.found.skipped.add("The file is not a Markdown note, or is a template.")
            continue
        try:
            notes.add(text_of(archive.read(entry)), path.stem)
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{quoted(path.name)}: {refusal}", "file") from refusal
    return _key(builder, notes.sheets())
