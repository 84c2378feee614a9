"""Reads tables from CSV, Markdown, a numbered list or Foundry's RollTable JSON."""

import re
from collections.abc import Iterator
from itertools import islice

from hexmarch.engine.gm_tables.reading.building import built
from hexmarch.engine.gm_tables.reading.cells import span_of
from hexmarch.engine.gm_tables.reading.foundry import drafts_in_json
from hexmarch.engine.gm_tables.reading.headings import is_header
from hexmarch.engine.gm_tables.reading.lists import drafts_in_list, is_item
from hexmarch.engine.gm_tables.reading.models import (
    Draft,
    ImportedTables,
    Remarks,
    TableFormat,
    TableReport,
    unreadable,
)
from hexmarch.engine.gm_tables.reading.sheets import drafts_in
from hexmarch.engine.table_models import MOST_TABLE_BYTES, MOST_TABLES
from hexmarch.maps.readers.containers.delimited import SEPARATORS, first_rows, read_delimited
from hexmarch.maps.readers.containers.markdown import (
    Block,
    BlockKind,
    read_blocks,
    split_front_matter,
    unmarked,
)
from hexmarch.maps.readers.containers.sheets import Row
from hexmarch.maps.readers.containers.text import text_of
from hexmarch.maps.readers.containers.values import parse_json
from hexmarch.maps.readers.file_limits import at_most
from hexmarch.refusals import Code, Refusal

_WRAPPING = re.compile(r"(?m)\Asep=.$|^(?:```|~~~)\w*$")
"""Excel's line that names the separator, and the fence around pasted text. Neither is a title."""


def read_tables(data: bytes, name: str = "") -> ImportedTables:
    """`name` is for a table that the file does not name."""
    at_most(len(data), MOST_TABLE_BYTES, "bytes")
    remarks = Remarks()
    try:
        format_, found = _drafts(text_of(data), name, remarks)
        drafts = list(islice(found, MOST_TABLES + 1))
    except Refusal as refusal:
        if refusal.code is Code.UNREADABLE_MAP:  # The readers of text and JSON are those of maps.
            raise unreadable(refusal.errors[0].message) from None
        raise
    at_most(len(drafts), MOST_TABLES, "tables")
    for draft in drafts:
        if not draft.rows:
            remarks.skip(f"The table '{draft.name[:60]}' has no rows.")
    if not (tables := built([draft for draft in drafts if draft.rows], remarks)):
        raise unreadable(
            "No table was found. Give CSV, a Markdown table, a numbered list or a Foundry RollTable."
        )
    report = TableReport(
        format=format_,
        rows=sum(len(table.rows) for table in tables),
        skipped=tuple(remarks.skipped),
        assumptions=tuple(remarks.assumptions),
    )
    return ImportedTables(tables=tables, report=report)


def _drafts(text: str, name: str, remarks: Remarks) -> tuple[TableFormat, Iterator[Draft]]:
    if text.lstrip().startswith("{") or "".join(text[:200].split()).startswith("[{"):
        return TableFormat.FOUNDRY, drafts_in_json(parse_json(text), remarks)
    text = split_front_matter(text)[1]
    blocks = list(read_blocks(text)) if "|" in text else []
    if any(block.kind is BlockKind.TABLE for block in blocks):
        return TableFormat.MARKDOWN, _in_markdown(text.split("\n"), blocks, name, remarks)
    text = _WRAPPING.sub("", text)
    if separator := _separator(text):
        sheet = list(read_delimited(text, separator, _begins_with_a_roll, remarks.assume))
        return TableFormat.CSV, drafts_in(sheet, name, remarks)
    return TableFormat.LIST, drafts_in_list(enumerate(text.split("\n"), start=1), name, remarks)


def _begins_with_a_roll(row: Row) -> bool:
    return len(row) > 1 and span_of(row[0]) is not None


def _separator(text: str) -> str | None:
    """That under which the text has a header, or else the most rolls. None for a list, whatever its title."""
    likeness = {}
    for separator in SEPARATORS:
        rows = first_rows(text, separator)
        likeness[separator] = any(map(is_header, rows)), sum(map(_begins_with_a_roll, rows))
    best = max(likeness, key=likeness.__getitem__)
    has_header, rolls = likeness[best]
    lines = [line for line in text[:200_000].split("\n")[:200] if line.strip()]
    is_a_list = 2 * sum(map(is_item, lines)) >= len(lines) > 2 * rolls
    return best if (has_header or rolls) and not is_a_list else None


def _in_markdown(lines: list[str], blocks: list[Block], name: str, remarks: Remarks) -> Iterator[Draft]:
    """A table takes the name of the heading above it. What lies between tables may hold numbered lists."""
    title, read = name, 0
    for block in [*blocks, Block(BlockKind.HEADING, len(lines), len(lines))]:
        if block.kind in (BlockKind.HEADING, BlockKind.TABLE):
            yield from drafts_in_list(enumerate(lines[read : block.start], start=read + 1), title, remarks)
            read = block.end
        if block.kind is BlockKind.HEADING:
            title = unmarked(block.text)
        elif block.kind is BlockKind.TABLE:
            if is_header(block.rows[0].cells) or any(_begins_with_a_roll(each.cells) for each in block.rows):
                yield from drafts_in(block.rows, title, remarks)
            else:
                remarks.skip("This table has no column of rolls or weights.", block.start + 1)
