"""A key in Markdown: tables, a heading or an item for each hex, or a whole note for one."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from hexmarch.maps.readers.builder import MapBuilder
from hexmarch.maps.readers.containers.markdown import (
    Block,
    BlockKind,
    read_blocks,
    split_front_matter,
    unmarked,
)
from hexmarch.maps.readers.containers.sheets import Budget, Pairs, Sheet, sheet_of
from hexmarch.maps.readers.containers.values import yaml_as_typed
from hexmarch.maps.readers.file_limits import MOST_MARKDOWN_PIECES, at_most, quoted
from hexmarch.maps.readers.keys.columns import ColumnKind, kind_of, parse_key
from hexmarch.maps.readers.keys.lists import LOCATING, pairs_of
from hexmarch.refusals import Refusal

_NUMBER = (
    r"(?:hex[ _#:-]*+(?P<named>-?\d{1,5}(?:[.-]|, ?)-?\d{1,5}|\d{3,6}|[a-z]{1,2}\d{1,3})"
    r"|(?P<bare>\d{6}|\d{4}|\d{2,3}\.\d{2,3}))(?![^\W_]|[-.,/]\d)"
)
_TITLE = re.compile(rf"[(\[#]?{_NUMBER}[)\]]?(?P<gap>[\s_:.|\u2013\u2014-]*+)(?P<rest>.*)", re.IGNORECASE)
_NUMBER_LAST = re.compile(r"(?P<rest>[^(\[]*+)[(\[]" + _NUMBER + r"[)\]]", re.IGNORECASE)
_SIGNS = re.compile(
    r"^ {0,3}(?:```|~~~|(?:> ?)?\|? *+:?-++:? *+\|[ :|-]*$|\| *+:?-++:? *+\|?$"
    rf"|(?:##++ ++|# (?=hex)|[-*+] ++|\d++[.)] ++|(?=[*\[]|hex|\d++(?::| [-\u2013\u2014] )))[*_\[(`]*+{_NUMBER}"
    r"|\d{4} ++(?-i:[A-Z])[^\"“#\n]*?[a-z][.!?](?: |$)"
    r"|#++ [^(\n]*+\((?:hex )?\d{4}\))",
    re.IGNORECASE | re.MULTILINE,
)
_BULLET = re.compile(r"^\s*+(?:[-*+]|\d++[.)])\s++(?:\[[ x]\]\s++)?")
_FIELD = re.compile(
    r"[\s>|]*+(?:[-*+] ++)?[*_]*+([^\W\d][\w #]{0,30}?)[*_ ]*+(?:::?|\|)(?:\*\*|__|\*(?= ))? *+(.*)"
)
_NEXT_FIELD = re.compile(r" (?=\*\*[\w ]{1,30}:\*\*)")
_END_OF_FIELDS = re.compile(r"#+ |```|~~~|%%|<!--|>\s*+\[!(?:secret|spoiler|[gd]m|hidden)", re.IGNORECASE)
# Players would see these, and after prose they may be about a person or a monster.
_ONLY_BEFORE_PROSE = (ColumnKind.NAME, ColumnKind.KIND)
_BOLD = re.compile(r"(\*\*|__)(.+?)\1[\s:.\u2013\u2014-]*+")
_CLAUSE_END = re.compile(r"[.:;,](?:\s+|$)|\s[-\u2013\u2014|]\s")
_TITLE_PARTS = re.compile(r"[()\[\]:]|\s[-\u2013\u2014|]\s")


class _Title(NamedTuple):
    number: str
    rest: str
    sure: bool
    """The number is no year or price: it follows `Hex`, or begins with 0."""
    set_off: bool


class _Entry(NamedTuple):
    pairs: Pairs
    line: int | None
    source: str | None
    sure: bool


def is_markdown(text: str, statements: int) -> bool:
    """`statements` is how many lines look like Text Mapper's, whose comments look like headings."""
    if "```" in text or split_front_matter(text)[0]:
        return True
    return 2 * sum(1 for _ in islice(_SIGNS.finditer(text), statements + 1)) > statements


class Notes:
    """Gathers one note or many."""

    def __init__(self, builder: MapBuilder) -> None:
        self._builder, self._budget = builder, Budget()
        self._pieces = 0
        self._entries: list[_Entry] = []
        self._tables: list[Sheet] = []

    def add(self, text: str, file_stem: str) -> None:
        self._pieces += text.count("\n") + text.count("|")
        at_most(self._pieces, MOST_MARKDOWN_PIECES, "lines and cells of Markdown")
        front_matter, text = split_front_matter(text)
        properties = self._properties(front_matter)
        lines, blocks = text.split("\n"), list(read_blocks(text, self._builder.found.source))
        titles = [_title(block.text) if block.kind is BlockKind.HEADING else None for block in blocks]
        own = _title(file_stem)
        if _places(properties) or (
            own and (own.sure or not _holds_a_key(blocks, titles)) and _one(own, titles)
        ):
            self._add_whole(own or _Title("", file_stem, True, True), properties, lines, blocks)
            return
        if properties:
            self._builder.found.skipped.add("The front matter names no hex, and was left out.", 1)
        at = 0
        while at < len(blocks):
            block, title = blocks[at], titles[at]
            at += 1
            if title is None:
                self._add_block(block, lines)
                continue
            while at < len(blocks) and not titles[at] and not 0 < blocks[at].level <= block.level:
                at += 1
            body = lines[block.end : blocks[at].start if at < len(blocks) else len(lines)]
            self._add_entry(title, self._body(body), block.start + 1)

    def sheets(self) -> list[Sheet]:
        return [sheet_of(entry[:3] for entry in self._believable()), *self._tables]

    def _properties(self, front_matter: str) -> Pairs:
        try:
            documents = yaml_as_typed(front_matter, self._budget) if front_matter else []
        except Refusal as refusal:
            self._builder.found.skipped.add(f"The front matter was left out. {refusal}", 1)
            return []
        return [pair for each in documents if isinstance(each, dict) for pair in pairs_of(each)]

    def _add_whole(self, title: _Title, properties: Pairs, lines: list[str], blocks: list[Block]) -> None:
        if blocks and blocks[0].level:
            heading, lines = unmarked(blocks[0].text), lines[blocks[0].end :]
            numbered = _title(heading)
            if numbered or blocks[0].level == 1:
                title = title._replace(rest=(numbered.rest if numbered else heading) or title.rest)
            else:
                lines = [f"{'#' * blocks[0].level} {heading}", *lines]
        if _places(properties):
            title = title._replace(number="", sure=True)
        self._add_entry(title, properties + self._body(lines), None)

    def _add_block(self, block: Block, lines: list[str]) -> None:
        own = lines[block.start : block.end]
        if block.kind is BlockKind.TABLE:
            self._tables.append(block.rows)
        elif block.kind is BlockKind.FENCE:
            self._builder.found.skipped.add("A fenced block is not part of the key.", block.start + 1)
        elif block.kind is BlockKind.HEADING:
            self._leave_out(own[0], block.start)
        else:
            self._add_lines(
                [_BULLET.sub("", own[0]), *own[1:]], block.start, item=block.kind is BlockKind.ITEM
            )

    def _add_lines(self, lines: list[str], first: int, *, item: bool) -> None:
        """An item is one hex. In a paragraph, each line may begin another."""
        starts = [
            (at, entry) for at, line in enumerate(lines[:1] if item else lines) if (entry := self._item(line))
        ]
        if not starts or starts[0][0]:
            self._leave_out(lines[0], first)
        for (at, (title, pairs)), end in zip(
            starts, [*(at for at, _ in starts[1:]), len(lines)], strict=False
        ):
            self._add_entry(
                title, pairs + self._body([line.strip() for line in lines[at + 1 : end]]), first + at + 1
            )

    def _item(self, line: str) -> tuple[_Title, Pairs] | None:
        """A line such as `**0101 Oakby**: Plains. A market town.`"""
        bold = _BOLD.match(line)
        if bold and (title := _title(bold[2])):
            rest = line[bold.end() :]
        elif title := _title(re.sub(r"^\[\[([^\[\]|]*+)\]\]|^`([^`]*+)`", r"\1\2", line), marked=False):
            title, rest = title._replace(rest=""), title.rest
        else:
            return None
        pairs: Pairs = []
        for _ in range(2):
            if not title.rest and (name := _BOLD.match(rest)):
                title, rest = title._replace(rest=unmarked(name[2]).rstrip(".:")), rest[name.end() :]
            clause, *after = _CLAUSE_END.split(rest, maxsplit=1)
            if not pairs and self._is_only_terrain(unmarked(clause)):
                pairs, rest = [("terrain", clause)], "".join(after)
        if not (title.sure or title.set_off or bold or pairs or rest[:1].isupper()):
            return None
        return title, pairs + self._body([rest])

    def _body(self, lines: list[str]) -> Pairs:
        """Fields such as `Terrain: hills`, and the rest as the note. Those below a subheading are not the hex's."""
        pairs: Pairs = []
        prose, in_head, told = [], True, False
        for line in lines:
            in_head = in_head and not _END_OF_FIELDS.match(line)
            if fields := _fields(line, _ONLY_BEFORE_PROSE if told else ()) if in_head else []:
                pairs += fields
            else:
                prose.append(line)
                told = told or any(map(str.isalpha, line))
        note = re.sub(r"(?:^|\n)-{3,}$", "", "\n".join(prose).strip()).strip()
        return [*pairs, ("note", note)] if note else pairs

    def _add_entry(self, title: _Title, pairs: Pairs, line: int | None) -> None:
        kinds = {kind_of(heading): unmarked(text).casefold() for heading, text in pairs}
        for part in filter(None, map(str.strip, _TITLE_PARTS.split(title.rest[:500]))):
            if ColumnKind.TERRAIN not in kinds and self._is_only_terrain(part):
                pairs.append(("terrain", part))
                kinds[ColumnKind.TERRAIN] = part.casefold()
            elif part.casefold() not in kinds.values():
                pairs.append(("note" if ColumnKind.NAME in kinds else "name", part))
                kinds.setdefault(ColumnKind.NAME, part.casefold())
        sure = title.sure or ColumnKind.TERRAIN in kinds
        # One heading for each thing lets notes that are written differently share a column.
        pairs = [("hex" if _is_number(*pair) else pair[0], pair[1]) for pair in pairs]
        numbered = [("hex", title.number), *pairs] if title.number else pairs
        self._entries.append(_Entry(numbered, line, self._builder.found.source, sure))

    def _believable(self) -> Iterator[_Entry]:
        """A bare `1204` with no terrain may be a year. Among surer hexes, it must lie beside another."""
        numbers = [parse_key(entry.pairs[0][1]) for entry in self._entries]
        known = set(numbers) | {
            parse_key(row.cells[0]) for table in self._tables for row in table if row.cells
        }
        fussy = 2 * sum(not entry.sure for entry in self._entries) < len(known)
        for entry, cell in zip(self._entries, numbers, strict=True):
            if fussy and not entry.sure and cell and known.isdisjoint(self._builder.grid.neighbours(cell)):
                self._builder.found.source = entry.source
                message = (
                    f"{entry.pairs[0][1]} may be a year or a sum. If it is a hex, write `Hex` before it."
                )
                self._builder.found.skipped.add(message, entry.line)
            else:
                yield entry

    def _is_only_terrain(self, text: str) -> bool:
        reading = self._builder.words.read(text)
        return reading.is_terrain and not reading.unknown and not re.search(r"(?i)^(the|an?) ", text)

    def _leave_out(self, text: str, index: int) -> None:
        self._builder.found.skipped.add(f"{quoted(text)} belongs to no hex.", index + 1)


def _fields(line: str, barred: tuple[ColumnKind, ...]) -> Pairs:
    """Empty unless the whole line is one field or several."""
    pairs = []
    for piece in _NEXT_FIELD.split(line):
        if piece.strip("-*+> "):
            field = _FIELD.fullmatch(piece)
            if not field or kind_of(field[1]) in (None, *LOCATING, *barred) or not field[2].strip(" |"):
                return []
            pairs.append((field[1], field[2].strip(" |")))
    return pairs


def _title(text: str, *, marked: bool = True) -> _Title | None:
    text = unmarked(text) if marked else text
    if not (found := _TITLE.fullmatch(text) or (_NUMBER_LAST.fullmatch(text) if marked else None)):
        return None
    number = found["named"] or found["bare"]
    set_off = bool(found.groupdict().get("gap", "").strip())
    return _Title(number, found["rest"].strip(" :"), bool(found["named"]) or number[0] == "0", set_off)


def _is_number(heading: str, text: str) -> bool:
    return kind_of(heading) in (ColumnKind.KEY, ColumnKind.ID) and bool(
        _title(text) or _is_key(heading, text)
    )


def _is_key(heading: str, text: str) -> bool:
    return kind_of(heading) is ColumnKind.KEY and parse_key(text) is not None


def _places(properties: Pairs) -> bool:
    kinds = {kind_of(heading) for heading, _ in properties}
    return {ColumnKind.COL, ColumnKind.ROW} <= kinds or any(_is_number(*pair) for pair in properties)


def _one(own: _Title, titles: list[_Title | None]) -> bool:
    """Whether the headings are about no hex but the one that the file is named for."""
    return all(parse_key(title.number) == parse_key(own.number) for title in titles if title and title.sure)


def _holds_a_key(blocks: list[Block], titles: list[_Title | None]) -> bool:
    headers = (block.rows[0].cells for block in blocks if block.rows)
    return sum(map(bool, titles)) > 1 or any(
        kind_of(text) is ColumnKind.KEY for row in headers for text in row
    )
