"""The journal as Markdown."""

import re
from collections.abc import Iterable
from itertools import groupby

from hexmarch.engine.rulings import Ruling, RulingKind
from hexmarch.sessions.journal import JournalEntry

_BOOKKEEPING = {RulingKind.UNDO, RulingKind.REDO, RulingKind.ROLL_NEEDED, RulingKind.EVENT_CHECK}
# Markup, and what renderers turn into links unasked.
_ACTIVE = re.compile(r"[\\`*_\[\]<>&|~#$@]|:(?=//)|(?<=www)\.")


def markdown(map_name: str, entries: Iterable[JournalEntry], next_after: int | None) -> str:
    rulings = (
        each
        for entry in entries
        if not entry.undone
        for each in entry.rulings
        if each.kind not in _BOOKKEEPING
    )
    blocks = [f"# Travel log: {_plain(map_name)}"]
    for day, of_the_day in groupby(rulings, lambda ruling: ruling.day):
        blocks += (f"## Day {day}", "\n".join(map(_line, of_the_day)))
    if next_after is not None:
        blocks.append(f"The log goes on: ask again with `after={next_after}`.")
    return "\n\n".join(blocks) + "\n"


def _line(ruling: Ruling) -> str:
    return f"- **Period {ruling.period}{', GM only' if ruling.secret else ''}.** {_plain(ruling.text)}"


def _plain(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", " ".join(text.split()))
