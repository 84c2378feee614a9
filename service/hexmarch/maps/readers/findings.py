"""Gathers the report while a file is read."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

from hexmarch.maps.grid import Cell, Layout
from hexmarch.maps.models import Hex, Map
from hexmarch.maps.readers.cut_off import Part, cut_off
from hexmarch.maps.readers.file_limits import MOST_LISTED
from hexmarch.maps.readers.models import (
    AddedCrossing,
    ImportedMap,
    ImportOptions,
    ImportReport,
    MapFormat,
    Remark,
    WordCount,
)

_Entry = TypeVar("_Entry")


class Remarks:
    """One list of the report, which only counts what it has no room for."""

    def __init__(self, source: Callable[[], str | None]) -> None:
        self._source = source
        self.listed: list[Remark] = []
        self.unlisted = 0

    def add(self, message: str, line: int | None = None, cell: Cell | None = None) -> None:
        if len(self.listed) < MOST_LISTED:
            source = self._source()
            remark = Remark(
                message=message, line=line, hex=cell and Hex.at(cell), source=source and source[-200:]
            )
            self.listed.append(remark)
        else:
            self.unlisted += 1


class Findings:
    def __init__(self, format_: MapFormat, options: ImportOptions) -> None:
        self.format = format_
        self._asked_layout = options.layout
        self.layout = options.layout or Layout.EVEN_Q
        self._layout_assumed = options.layout is None
        self.terrains: Counter[tuple[str, str]] = Counter()
        self.unknown_words: Counter[tuple[str, str]] = Counter()
        self.source: str | None = None
        """The sheet, or the file in a zip, that is being read."""
        self.conflicts, self.skipped, self.assumptions = (Remarks(lambda: self.source) for _ in range(3))
        self.includes: list[str] = []
        self.added_crossings: list[AddedCrossing] = []
        self._unlisted = 0

    def state_layout(self, layout: Layout) -> None:
        if self._asked_layout not in (None, layout):
            self.conflicts.add(f"The file states the layout {layout}, so {self._asked_layout} was not used.")
        self.layout, self._layout_assumed = layout, False

    def about(self, result: Map) -> ImportedMap:
        return ImportedMap(map=result, report=self.report(len(result.hexes), cut_off(result)))

    def report(self, hexes: int, parts: Sequence[Part] = ()) -> ImportReport:
        remarks = (self.conflicts, self.skipped, self.assumptions)
        return ImportReport(
            format=self.format,
            layout=self.layout,
            layout_assumed=self._layout_assumed,
            hexes=hexes,
            terrains=self._counts(self.terrains),
            unknown_words=self._counts(self.unknown_words),
            conflicts=tuple(self.conflicts.listed),
            skipped=tuple(self.skipped.listed),
            includes=self._first(self.includes),
            assumptions=tuple(self.assumptions.listed),
            added_crossings=self._first(self.added_crossings),
            cut_off=tuple(part.described() for part in self._first(parts)),
            unlisted=self._unlisted + sum(each.unlisted for each in remarks),
        )

    def _counts(self, words: Counter[tuple[str, str]]) -> tuple[WordCount, ...]:
        listed = self._first(words.most_common())
        return tuple(WordCount(word=word, count=count, terrain=terrain) for (word, terrain), count in listed)

    def _first(self, entries: Sequence[_Entry]) -> tuple[_Entry, ...]:
        self._unlisted += max(0, len(entries) - MOST_LISTED)
        return tuple(entries[:MOST_LISTED])
