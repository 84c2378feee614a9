"""From what any reader found to checked tables."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from pydantic import ValidationError

from hexmarch.engine.formulas import formula
from hexmarch.engine.gm_tables.faults import faults_between, table_faults
from hexmarch.engine.gm_tables.reading.cells import dice_within, split_number
from hexmarch.engine.gm_tables.reading.models import Draft, DraftRow, Remarks, unreadable
from hexmarch.engine.table_models import MOST_ROWS, GmTable
from hexmarch.maps.readers.file_limits import at_most, quoted
from hexmarch.refusals import plain_words
from hexmarch.validation import validate_values

_ROLL_ON = re.compile(r"(?i)roll (?:again )?on (?:the )?(.{1,200}?)(?: table)?\.?")
_NOTHING = re.compile(r"(?i)(nothing( happens)?|none|nobody|no (encounter|event)|[-\u2013\u2014])\.?")
_USUAL_DICE = ("d66", "2d4", "2d6", "2d8", "2d10", "2d12", "3d6", "d44", "d88", "d666")


def key_for(name: str) -> str:
    """Dice in a title are no part of its key."""
    bare = re.sub(r"(?i)\b\d*d\d+\b", "", unicodedata.normalize("NFKD", name[:200]))
    return "-".join(re.findall(r"[a-z0-9]+", bare.encode("ascii", "ignore").decode().lower()))[:60].strip("-")


def built(drafts: Sequence[Draft], remarks: Remarks) -> tuple[GmTable, ...]:
    by_key: dict[str, Draft] = {}
    for draft in drafts:
        wanted = key_for(draft.name) or "table"
        free = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
        by_key[next(key for key in free if key not in by_key)] = draft
    tables = {key: _table(key, draft, by_key, remarks) for key, draft in by_key.items()}
    faults = (
        fault for each in (*map(table_faults, tables.values()), faults_between(tables)) for fault in each
    )
    if fault := next(faults, None):
        line = None if fault.row is None else by_key[fault.table.key].rows[fault.row].place
        raise unreadable(fault.as_error((), "file").message, line)
    return tuple(tables.values())


def _table(key: str, draft: Draft, others: Mapping[str, Draft], remarks: Remarks) -> GmTable:
    at_most(len(draft.rows), MOST_ROWS, "rows in one table")
    is_ranged = any((row.low, row.high) != (None, None) for row in draft.rows)
    dice = _dice(key, draft, remarks) if is_ranged else None
    _split_numbers(draft.rows)
    rows = [_row(row, dice, others, remarks) for row in draft.rows]
    try:
        return validate_values(
            GmTable, {"key": key, "name": draft.name[:200] or None, "dice": dice, "rows": rows}
        )
    except ValidationError as error:
        found = error.errors()[0]
        place = found["loc"]
        index = place[1] if len(place) > 2 and isinstance(place[1], int) else None
        field = place[0] if index is None else place[2]
        message = f"In '{key}', `{field}` is not valid: {plain_words(found['msg'])}."
        raise unreadable(message, None if index is None else draft.rows[index].place) from None


def _dice(key: str, draft: Draft, remarks: Remarks) -> str | None:
    ends = [end for row in draft.rows for end in (row.low, row.high) if end is not None]
    least, most, line = min(ends), max(ends), draft.rows[0].place
    stated = draft.dice or dice_within(draft.name)
    if stated == "1d66" and least == 11:
        stated = "d66"
    if stated and "x" not in stated:
        totals = formula(stated).totals()
        if not any((row.low or least) > totals[-1] or (row.high or most) < totals[0] for row in draft.rows):
            return stated
        remarks.assume(
            f"'{key}' has rows that {stated} cannot give, so it has no dice: read it at a total.", line
        )
        return None
    if least == 1 and most <= 1_000:
        guess: str | None = f"1d{most}"
    else:
        guess = next((each for each in _USUAL_DICE if _ends_of(each) == (least, most)), None)
    remarks.assume(
        f"'{key}' names no dice, so {f'it takes {guess}' if guess else 'each total is as likely'}.", line
    )
    return guess


def _ends_of(dice: str) -> tuple[int, int]:
    totals = formula(dice).totals()
    return totals[0], totals[-1]


def _split_numbers(rows: Sequence[DraftRow]) -> None:
    """A figure that begins a row is the number met only in a table whose other rows give dice for that."""
    unnumbered = [row for row in rows if "numberDice" not in row.values]
    gives_dice = any(split_number(row.text)[1] for row in unnumbered)
    for row in unnumbered:
        row.text, row.values["numberDice"] = split_number(row.text, or_count=gives_dice)


def _row(row: DraftRow, dice: str | None, tables: Mapping[str, Draft], remarks: Remarks) -> dict[str, Any]:
    values, text = dict(row.values), row.text
    if (row.low is None) != (row.high is None):
        least, most = _ends_of(dice) if dice else (100_000, 0)
        end = row.low or row.high or 0
        row.low, row.high = (min(least, end), end) if row.low is None else (end, max(most, end))
    written = _ROLL_ON.fullmatch(text)
    if target := row.leads_to or (written[1] if written else ""):
        keys = (key_for(target), key_for(f"{target} table"))
        if key := next((key for key in keys if key in tables), None):
            values["rollOn"], text = key, "" if written else text
        else:
            remarks.assume(
                f"The file has no table {quoted(target)}, so that roll is left as words.", row.place
            )
            text = text if written else " ".join(filter(None, [text, f"(roll on {target})"]))
    if "rollOn" not in values and _NOTHING.fullmatch(text):
        values["nothing"] = True
    return {**values, "text": text, "low": row.low, "high": None if row.high == row.low else row.high}
