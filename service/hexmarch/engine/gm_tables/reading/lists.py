"""Tables from numbered lines, as pasted from a book or a blog."""

import re
from collections.abc import Iterable, Iterator

from hexmarch.engine.gm_tables.reading.cells import RANGE, dice_within, span_of
from hexmarch.engine.gm_tables.reading.models import Draft, DraftRow, Remarks
from hexmarch.maps.readers.containers.markdown import unmarked
from hexmarch.maps.readers.file_limits import quoted

_ITEM = re.compile(
    rf"(?:[-*•] +)?\**({RANGE})\**(?:[.):]\**\s*|\s+[-\u2013\u2014]\s+|\s+)(\S.*)", re.IGNORECASE
)


def is_item(line: str) -> bool:
    return bool(_ITEM.fullmatch(line.strip()))


def drafts_in_list(lines: Iterable[tuple[int, str]], title: str, remarks: Remarks) -> Iterator[Draft]:
    """Other lines are a title if a table begins right after them, and go on with an item that they touch."""
    draft, loose, touches = None, list[tuple[int, str, bool]](), False
    for number, line in lines:
        if not (text := line.strip()):
            touches = False
        elif found := _ITEM.fullmatch(text):
            row = DraftRow(number, unmarked(found[2]), *(span_of(found[1]) or (None, None)))
            if draft is None or _starts_again(draft, row, after_a_break=bool(loose)):
                name = unmarked(loose.pop()[1].strip("#: ")) if loose else title
                _settle(draft, loose, remarks)
                if draft:
                    yield _renumbered(draft, remarks)
                draft = Draft(name, [], dice_within(name))
            _settle(draft, loose, remarks)
            draft.rows.append(row)
            touches = True
        else:
            loose.append((number, text, touches and not text.startswith("#")))
    _settle(draft, loose, remarks)
    if draft:
        yield _renumbered(draft, remarks)


def _starts_again(draft: Draft, row: DraftRow, *, after_a_break: bool) -> bool:
    low, last = row.low or 0, draft.rows[-1].low or 0
    return low <= max(2, draft.rows[0].low or 0) and (low < last or (after_a_break and low == last))


def _settle(draft: Draft | None, loose: list[tuple[int, str, bool]], remarks: Remarks) -> None:
    wrapped = []
    for number, text, touches in loose:
        if touches and draft and draft.rows:
            wrapped.append(unmarked(text))
            remarks.assume(f"{quoted(text)} is taken to go on from the line above.", number)
        else:
            remarks.skip(f"{quoted(text)} has no number.", number)
    if draft and wrapped:
        draft.rows[-1].text = " ".join([draft.rows[-1].text, *wrapped])
    loose.clear()


def _renumbered(draft: Draft, remarks: Remarks) -> Draft:
    """Markdown lets every item be numbered 1."""
    if len(draft.rows) > 1 and all((row.low, row.high) == (1, 1) for row in draft.rows):
        remarks.assume("Every item is numbered 1, so they are counted in order.", draft.rows[0].place)
        for number, row in enumerate(draft.rows, start=1):
            row.low = row.high = number
    return draft
