"""Foundry's RollTable JSON: one table, or a list of them."""

import html
import re
from collections.abc import Iterator
from typing import Annotated, Any

import msgspec

from hexmarch.engine.gm_tables.reading.cells import dice_of
from hexmarch.engine.gm_tables.reading.models import Draft, DraftRow, Remarks, unreadable
from hexmarch.maps.readers.file_limits import quoted

_LINK = re.compile(r"(?:@|&(?:amp;)?)(\w{1,30})\[([^\[\]]*+)\](?:\{([^{}]*+)\})?")
_INLINE_ROLL = re.compile(r"\[\[(?:/\w++ )?([^\[\]#]*+)(?:#[^\[\]]*+)?\]\](?:\{([^{}]*+)\})?")
_BARE_ID = re.compile(r"@(?:UUID|Compendium)\[[^\[\]]*\.[A-Za-z0-9]{16}\](?!\{)")
_SECRET = re.compile(r'<section [^<>]{0,100}?class="secret"[^<>]*+>(.*?)(?:</section>|$)', re.DOTALL)
_BREAK = re.compile(r"</p>|</li>|</div>|<br ?/?>")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*+>")


class _Result(msgspec.Struct, rename="camel"):
    """Up to version 12 a result has `text` and `documentCollection`, and later the three after those.

    Before version 10, `documentCollection` was `collection`.
    """

    range: Annotated[tuple[int | None, ...], msgspec.Meta(max_length=2)] | None = None
    weight: int | None = None
    text: str | None = None
    document_collection: str | None = None
    name: str | None = None
    description: str | None = None
    document_uuid: str | None = None
    collection: str | None = None


class _RollTable(msgspec.Struct):
    name: str
    results: list[_Result]
    formula: str | None = None
    description: str | None = None
    replacement: bool = True


def drafts_in_json(value: Any, remarks: Remarks) -> Iterator[Draft]:
    try:
        tables = msgspec.convert(
            value if isinstance(value, list) else [value], list[_RollTable], strict=False
        )
    except msgspec.ValidationError as error:
        raise unreadable(f"The JSON is not a RollTable from Foundry: {str(error)[:200]}.") from None
    for table in tables:
        if table.description:
            remarks.skip(f"The description of {quoted(table.name)} is not kept.")
        if not table.replacement:
            remarks.assume(f"In {quoted(table.name)} a result can now come up more than once.")
        dice = dice_of(table.formula or "")
        if table.formula and not dice:
            remarks.skip(
                f"The formula {quoted(table.formula)} of {quoted(table.name)} cannot be rolled here."
            )
        yield Draft(table.name, _rows(table, remarks), dice)


def _rows(table: _RollTable, remarks: Remarks) -> list[DraftRow]:
    """Foundry gives every result whose range holds the roll, so those of one range become one row."""
    rows: dict[object, list[DraftRow]] = {}
    for index, result in enumerate(table.results):
        row = _row(result)
        if _BARE_ID.search(result.name or result.text or result.description or ""):
            remarks.assume(f"{quoted(row.text)} has a link with no label, so Foundry's id stands for it.")
        span = result.range or ()
        if is_ranged := len(span) == 2 and None not in span:
            row.low, row.high = span
        else:
            row.values["weight"] = result.weight or 1
        rows.setdefault(result.range if is_ranged else index, []).append(row)
    for first, *others in rows.values():
        if others:
            remarks.assume(f"The results at {first.low} in {quoted(table.name)} are joined as one.")
            texts = [first.text, *(row.text or f"roll on {row.leads_to}" for row in others)]
            first.text = ", and ".join(filter(None, texts))
            if notes := [row.values["note"] for row in (first, *others) if "note" in row.values]:
                first.values["note"] = "\n".join(notes)
    return [first for first, *_ in rows.values()]


def _row(result: _Result) -> DraftRow:
    """Players may be told a row's text, so what Foundry keeps secret goes into its note."""
    markups = [result.name or result.text or "", result.description or ""]
    shown = list(dict.fromkeys(filter(None, (_plain(_SECRET.sub(" ", each)) for each in markups))))
    secrets = [_plain(secret) for each in markups for secret in _SECRET.findall(each)]
    row = DraftRow(None, shown[0] if shown else "A secret" if secrets else "")
    if note := "\n".join([*shown[1:], *secrets]):
        row.values["note"] = note
    kinds = (result.collection, result.document_collection, *(result.document_uuid or "").split("."))
    if "RollTable" in kinds:
        row.leads_to, row.text = row.text, ""
    return row


def _link_words(link: re.Match[str]) -> str:
    """Without a label, an address such as `Compendium.world.beasts.Actor.Dire Wolf` ends in a name or an id."""
    kind, target, label = link.groups()
    return label or (re.split(r"\.(?=\S)", target)[-1] if kind in ("UUID", "Compendium") else target)


def _roll_words(roll: re.Match[str]) -> str:
    """A label such as `2d6 goblins` repeats the dice, and one such as `goblins` does not."""
    dice, label = roll[1].strip(), roll[2] or ""
    return label if any(map(str.isdigit, label)) else f"{dice} {label}".strip()


def _plain(markup: str) -> str:
    text = _LINK.sub(_link_words, _INLINE_ROLL.sub(_roll_words, markup))
    return " ".join(html.unescape(_TAG.sub("", _BREAK.sub(" ", text))).split())
