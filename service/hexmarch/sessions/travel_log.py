"""The journal as Markdown."""

import re
from collections.abc import AsyncIterable, Sequence

from hexmarch.engine.rulings import RulingKind
from hexmarch.sessions.journal import BriefRuling

LONGEST_LOG = 8_000_000
"""In characters. A log ends with the action that takes it past this."""

_BOOKKEEPING = {
    RulingKind.UNDO,
    RulingKind.REDO,
    RulingKind.ROLL_NEEDED,
    RulingKind.EVENT_CHECK,
    RulingKind.CHANGE,
}
# Markup, and what renderers turn into links unasked.
_ACTIVE = re.compile(r"[\\`*_\[\]<>&|~#$@]|:(?=//)|(?<=www)\.")
# What a terminal obeys, and the two marks that show text in another order than it has.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202d\u202e]")


async def markdown(
    map_name: str, actions: AsyncIterable[tuple[int, Sequence[BriefRuling]]], latest: int
) -> str:
    """`actions` are versions with their rulings. If they stop short of `latest`, the log says where to go on."""
    parts, length, day, version = [f"# Travel log: {_plain(map_name)}\n"], 0, None, latest
    async for version, rulings in actions:  # noqa: B007  (the last version is used below)
        for ruling in rulings:
            if ruling.kind in _BOOKKEEPING:
                continue
            if ruling.day != day:
                day = ruling.day
                parts.append(f"\n## Day {day}\n\n")
            parts.append(_line(ruling))
            length += len(parts[-1])
        if length > LONGEST_LOG:
            break
    if version < latest:
        parts.append(f"\nThe log goes on: ask again with `after={version}`.\n")
    return "".join(parts)


def _line(ruling: BriefRuling) -> str:
    return f"- **Period {ruling.period}{', GM only' if ruling.secret else ''}.** {_plain(ruling.text)}\n"


def _plain(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", _CONTROL.sub("\N{REPLACEMENT CHARACTER}", " ".join(text.split())))
