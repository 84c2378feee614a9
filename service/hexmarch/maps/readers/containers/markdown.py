"""Reads Markdown, with Obsidian's wiki links and front matter, as a flat list of blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from hexmarch.maps.readers.containers.sheets import Record, Sheet
from hexmarch.maps.readers.file_limits import MOST_MARKDOWN_PIECES, at_most

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_FRONT_MATTER = re.compile(r"\s*+---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)")
_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]|\n]*+)(?:\|([^\[\]\n]*+))?\]\]")
_BARE_BAR = re.compile(r"(?<!\\)\|")
_COMMENT = re.compile(r"%%[^%]*+%%|<!--[^<>]*+-->")
_HIGHLIGHT = re.compile(r"==([^=]++)==")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_MARK = re.compile(r"[*`\[]|\b_|~~|==|%%|<!--|\\[^\w\s]")
_LONGEST_MARKED = 500


class BlockKind(Enum):
    HEADING = auto()
    ITEM = auto()
    """Of a list, with all that is nested in it."""
    PARAGRAPH = auto()
    TABLE = auto()
    FENCE = auto()


@dataclass(slots=True)
class Block:
    kind: BlockKind
    start: int
    """Its first line, counted from 0."""
    end: int
    text: str = ""
    """A heading's text, or what a fence holds."""
    level: int = 0
    language: str = ""
    rows: Sheet = field(default_factory=list)


def split_front_matter(text: str) -> tuple[str, str]:
    """The YAML, and the text with blank lines in its place."""
    if not (found := _FRONT_MATTER.match(text)):
        return "", text
    return found[1], "\n" * found[0].count("\n") + text[found.end() :]


def read_blocks(text: str, source: str | None = None) -> Iterator[Block]:
    """Headings, fences and tables at any depth, and the outermost paragraphs and items."""
    at_most(text.count("\n") + text.count("|"), MOST_MARKDOWN_PIECES, "lines and cells of Markdown")
    # The bar of `[[page|label]]` would end a table's cell.
    text = _WIKI_LINK.sub(lambda link: _BARE_BAR.sub(r"\\|", link[0]), text)
    tokens = _parser(inline=False).parse(text)
    table: Block | None = None
    for index, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        match token.type:
            case "heading_open":
                yield Block(BlockKind.HEADING, start, end, tokens[index + 1].content, int(token.tag[1]))
            case "fence":
                yield Block(BlockKind.FENCE, start, end, token.content, language=token.info.strip().lower())
            case "list_item_open" if token.level == 1:
                yield Block(BlockKind.ITEM, start, end)
            case "paragraph_open" | "code_block" | "blockquote_open" if token.level == 0:
                yield Block(BlockKind.PARAGRAPH, start, end)
            case "table_open":
                table = Block(BlockKind.TABLE, start, end)
            case "tr_open" if table:
                table.rows.append(Record([], start + 1, source))
            case "inline" if table:
                table.rows[-1].cells.append(_BREAK.sub("\n", token.content))
            case "table_close" if table:
                yield table
                table = None


def unmarked(text: str) -> str:
    """A name or number as it is shown: without emphasis, links, comments or what is struck out."""
    return _unmarked(text) if len(text) <= _LONGEST_MARKED and _MARK.search(text) else text


@lru_cache(maxsize=1024)
def _unmarked(text: str) -> str:
    text = _WIKI_LINK.sub(_shown, _HIGHLIGHT.sub(r"\1", _COMMENT.sub("", text)))
    pieces, struck = [], False
    for token in _parser(inline=True).parseInline(text)[0].children or ():
        struck = token.type == "s_open" or (struck and token.type != "s_close")
        if token.type in ("text", "code_inline", "softbreak") and not struck:
            pieces.append(token.content or " " * (token.type == "softbreak"))
    return "".join(pieces).strip()


def _shown(link: re.Match[str]) -> str:
    page, _, heading = link[2].rstrip("\\").partition("#")
    return "" if link[1] else link[3] or page.rpartition("/")[2] or heading


@cache
def _parser(*, inline: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    # People put `---` between entries, with no thought of making a heading of the line above.
    return parser if inline else parser.disable(["inline", "lheading", "reference"])
