"""What an import of tables tells, and the form in which each reader hands a table on."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from hexmarch.engine.table_models import GmTable
from hexmarch.maps.readers.file_limits import MOST_LISTED
from hexmarch.maps.readers.models import Remark
from hexmarch.models import FrozenModel
from hexmarch.refusals import Code, Refusal


class TableFormat(StrEnum):
    """A kind of file with tables. CSV has any separator, LIST is numbered lines, and FOUNDRY is RollTable JSON."""

    CSV = "CSV"
    MARKDOWN = "MARKDOWN"
    LIST = "LIST"
    FOUNDRY = "FOUNDRY"


class TableReport(FrozenModel):
    """What to check. Each list has at most 1,000 entries."""

    format: TableFormat
    """What the file was read as."""
    rows: int
    """How many were read, in all tables."""
    skipped: tuple[Remark, ...]
    """What is in no table."""
    assumptions: tuple[Remark, ...]
    """What the file left open, and how it was taken."""


class ImportedTables(FrozenModel):
    """Tables for `setTables`."""

    tables: tuple[GmTable, ...]
    """In the file's order."""
    report: TableReport
    """What to check."""


@dataclass
class DraftRow:
    place: int | None
    """Its line, if the file has lines."""
    text: str
    low: int | None = None
    high: int | None = None
    """None beside a `low`, for a range with no upper end, and the other way round."""
    values: dict[str, Any] = field(default_factory=dict)
    """Other fields of a `TableRow`, by their names in JSON."""
    leads_to: str = ""
    """The name or key of the table that it rolls on."""


@dataclass
class Draft:
    name: str
    rows: list[DraftRow]
    dice: str | None = None


@dataclass
class Remarks:
    skipped: list[Remark] = field(default_factory=list)
    assumptions: list[Remark] = field(default_factory=list)

    def skip(self, message: str, line: int | None = None) -> None:
        if len(self.skipped) < MOST_LISTED:
            self.skipped.append(Remark(message=message, line=line))

    def assume(self, message: str, line: int | None = None) -> None:
        if len(self.assumptions) < MOST_LISTED:
            self.assumptions.append(Remark(message=message, line=line))


def unreadable(message: str, line: int | None = None) -> Refusal:
    return Refusal(Code.UNREADABLE_TABLE, f"Line {line}: {message}" if line else message, "file")
