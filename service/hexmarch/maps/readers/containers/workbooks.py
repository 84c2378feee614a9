"""Reads the sheets of an XLSX or ODS workbook, with each cell as its owner sees it."""

import re
import warnings
from collections.abc import Callable, Iterator
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from hexmarch.maps.readers.containers.archives import Archive
from hexmarch.maps.readers.containers.merged_cells import Merge, fill_down
from hexmarch.maps.readers.containers.sheets import Budget, Record, Row, Sheet
from hexmarch.maps.readers.containers.xml import check_xml, parse_xml, whole_number
from hexmarch.maps.readers.file_limits import MOST_WORKBOOK_TAGS, at_most, unreadable
from hexmarch.refusals import Refusal

_LAST_ROW = 2**20
_ZEROS = re.compile(r"(0{1,9})(?:\.(0{1,9}))?")
_MERGE = re.compile(rb"""<(?:\w++:)?mergeCell ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})""")
_COMMENTS = "Comments on cells were left out. Move them to a `Notes` column to keep them."
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}


def read_workbook(archive: Archive, report: Callable[[str], None]) -> list[Sheet] | None:
    """None if the zip is not a workbook. `report` is told what is left out."""
    if "xl/workbook.xml" in archive.names:
        if any(name.startswith("xl/comments") for name in archive.names):
            report(_COMMENTS)
        return _read_xlsx(archive)
    if {"content.xml", "mimetype"} <= archive.names.keys():
        return _read_ods(archive, report)
    return None


def _read_xlsx(archive: Archive) -> list[Sheet]:
    from openpyxl.reader.excel import ExcelReader

    budget, checked = Budget(), _checked_parts(archive)
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which are not read.
            reader = ExcelReader(checked, read_only=True, data_only=True, keep_links=False)
            reader.read()
            parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
            sheets = []
            for sheet in reader.wb.worksheets:
                merges = _xlsx_merges(reader.archive.read(parts[sheet.title]))
                sheets.append(fill_down(list(_xlsx_records(sheet, budget)), merges, budget))
            return sheets
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no one error for a damaged file.
        raise unreadable("The workbook is damaged. Save it again, as XLSX or CSV.") from error


def _checked_parts(archive: Archive) -> BytesIO:
    """The workbook with only its XML, which has passed our limits."""
    checked, tags = BytesIO(), 0
    with ZipFile(checked, "w") as copy:
        for name, entry in archive.names.items():
            if name.endswith((".xml", ".rels")):
                part = archive.read(entry)
                at_most(tags := tags + part.count(b"<"), MOST_WORKBOOK_TAGS, "XML tags")
                check_xml(part.replace(b"\0", b"").decode("latin-1"), MOST_WORKBOOK_TAGS)
                copy.writestr(name, part)
    return checked


def _xlsx_records(sheet: Any, budget: Budget) -> Iterator[Record]:
    sheet.reset_dimensions()  # Programs misstate them.
    after_blank = False
    for line, cells in enumerate(sheet.iter_rows(), start=1):
        row = [_xlsx_text(cell) for cell in cells]
        at_most(line, _LAST_ROW, "rows")
        budget.spend(rows=any(row), cells=len(row) or 1, characters=sum(map(len, row)))
        if any(row) or not after_blank:
            yield Record(row, line, sheet.title)
        after_blank = not any(row)


def _xlsx_merges(part: bytes) -> Iterator[Merge]:
    """openpyxl gives merges only when it loads every cell, which no limit of ours could bound."""
    from openpyxl.utils import column_index_from_string

    for letters, first, last in _MERGE.findall(part):
        yield Merge(column_index_from_string(letters.decode()) - 1, int(first), int(last))


def _xlsx_text(cell: Any) -> str:
    """A format such as `00.00` is what tells hex 03.10 from hex 03.01."""
    if type(cell.value) in (int, float) and (zeros := _ZEROS.fullmatch(cell.number_format)):
        return f"{cell.value:0{len(zeros[0])}.{len(zeros[2] or '')}f}"
    return "" if cell.value is None else str(cell.value)


def _read_ods(archive: Archive, report: Callable[[str], None]) -> list[Sheet]:
    """The libraries for ODS expand a repeated row or cell in full before it can be counted."""
    root = parse_xml(archive.read(archive.names["content.xml"]).decode(errors="replace"), MOST_WORKBOOK_TAGS)
    if root.find(f".//{_OFFICE}annotation") is not None:
        report(_COMMENTS)
    budget = Budget()
    tables = root.iterfind(f"{_OFFICE}body/*/{_TABLE}table")
    return [_ods_sheet(table, budget) for table in tables]


def _ods_sheet(table: Element, budget: Budget) -> Sheet:
    sheet: Sheet = []
    merges: list[Merge] = []
    line, name = 1, table.get(f"{_TABLE}name")
    for element in table.iter(f"{_TABLE}table-row"):
        row, repeats = _ods_row(element, line, merges, budget), _repeats(element, "rows")
        copies = repeats if row else 1
        budget.spend(rows=copies, cells=copies * len(row), characters=copies * sum(map(len, row)))
        sheet += (Record(row, line + copy, name) for copy in range(copies))
        line += repeats
    return fill_down(sheet, merges, budget)


def _ods_row(element: Element, line: int, merges: list[Merge], budget: Budget) -> Row:
    """Adds to `merges` those that begin in the row."""
    row: Row = []
    column = 0
    for cell in element:
        repeats = _repeats(cell, "columns")
        if text := "\n".join(map(_ods_text, cell.iterfind(f"{_TEXT}p"))) or cell.get(f"{_OFFICE}value"):
            budget.spend(cells=column + repeats - len(row))
            row += [""] * (column - len(row)) + [text] * repeats
            if (height := whole_number(cell, f"{_TABLE}number-rows-spanned", 1)) > 1:
                merges.append(Merge(column, line, line + height - 1))
        column += repeats
    return row


def _ods_text(paragraph: Element) -> str:
    for element in paragraph.iter():
        element.text = _SPACES.get(element.tag, element.text)
    return "".join(paragraph.itertext())


def _repeats(element: Element, what: str) -> int:
    repeats = max(1, whole_number(element, f"{_TABLE}number-{what}-repeated", 1))
    at_most(repeats, 2**24, f"repeats of {what}")
    return repeats
