"""Tables from rows of cells, as in a CSV file or a Markdown table."""

from collections.abc import Iterator, Sequence

from hexmarch.engine.gm_tables.reading.cells import ANYTHING, dice_within, span_of, value_of
from hexmarch.engine.gm_tables.reading.headings import (
    MOST_COLUMNS,
    condition_of,
    is_header,
    result_columns,
    roles_of,
)
from hexmarch.engine.gm_tables.reading.models import Draft, DraftRow, Remarks, unreadable
from hexmarch.maps.models import EncounterKind
from hexmarch.maps.readers.containers.markdown import unmarked
from hexmarch.maps.readers.containers.sheets import Record, Row, Sheet, cell_text
from hexmarch.maps.readers.file_limits import at_most, quoted


def drafts_in(sheet: Sheet, title: str, remarks: Remarks) -> Iterator[Draft]:
    """A header begins a table, and a lone cell just above it is that table's title."""
    records = [_cleaned(record) for record in sheet if any(map(str.strip, record.cells))]
    starts = [index for index, record in enumerate(records) if is_header(record.cells)]
    if not starts:
        yield from _without_header(records, title, remarks)
        return
    titled = [start - 1 if start and _is_title(records[start - 1]) else start for start in starts]
    for record in records[: titled[0]]:
        remarks.skip(f"{quoted(' '.join(record.cells))} is above the header.", record.line)
    for first, start, end in zip(titled, starts, [*titled[1:], len(records)], strict=True):
        name = " ".join(filter(None, records[first].cells)) if first < start else title
        yield from _below(records[start], records[start + 1 : end], name, remarks)


def _cleaned(record: Record) -> Record:
    at_most(len(record.cells), MOST_COLUMNS, "columns")
    return record._replace(cells=[unmarked(cell.strip()) for cell in record.cells])


def _is_title(record: Record) -> bool:
    filled = [cell for cell in record.cells if cell]
    return len(filled) == 1 and not span_of(filled[0])


def _without_header(records: Sheet, title: str, remarks: Remarks) -> Iterator[Draft]:
    first = next((at for at, record in enumerate(records) if span_of(record.cells[0])), None)
    if first is None:
        raise unreadable(
            "No table was found: it needs a column of rolls, or a header such as `Weight, Result`."
        )
    for record in records[:first]:
        remarks.skip(f"{quoted(' '.join(record.cells))} is above the first roll.", record.line)
    remarks.assume(
        "No header is known, so the columns are taken as roll, result and notes.", records[first].line
    )
    header = ["roll", "result", *["note"] * (max(len(record.cells) for record in records) - 2)]
    yield from _below(Record(header), records[first:], title, remarks)


def _below(header: Record, records: Sheet, title: str, remarks: Remarks) -> Iterator[Draft]:
    headings, roles = header.cells, roles_of(header.cells)
    for record in records:
        if any(record.cells[len(headings) :]):
            raise unreadable(
                "The row has more cells than the header: put quotes round its text.", record.line
            )
    if roles.count("roll") > 1:
        yield from _side_by_side(header, records, roles, title, remarks)
        return
    dice = dice_within(headings[roles.index("roll")]) if "roll" in roles else None
    if not (results := result_columns(headings, roles)):
        raise unreadable("The header has no column for the result.", header.line)
    for at, heading in enumerate(headings):
        if heading and roles[at] is None and at not in results:
            remarks.assume(
                f"The column {quoted(heading)} is not known, so it goes into the notes.", header.line
            )
    columns = [(at, role) for at, role in enumerate(roles) if at not in results]
    runs = {
        result: [row for record in records if (row := _row(record, result, columns, headings, remarks))]
        for result in results
    }
    yield from _drafts_of(runs, header, Draft(title, [], dice), remarks)


def _drafts_of(
    runs: dict[int, list[DraftRow]], header: Record, blank: Draft, remarks: Remarks
) -> list[Draft]:
    """`runs` has the rows of each column of results."""
    conditions = {at: condition_of(header.cells[at]) for at in runs}
    if len(runs) > 1 and not all(conditions.values()):
        remarks.assume("No column is headed `Result`, so each is a table of its own.", header.line)
        return [
            Draft(f"{blank.name} {header.cells[at]}".strip(), rows, blank.dice) for at, rows in runs.items()
        ]
    if len(runs) > 1:
        remarks.assume("Each column's rows come up only at the time that heads it.", header.line)
        for at, rows in runs.items():
            for row in rows:
                row.values |= conditions[at]
    return [Draft(blank.name, [row for rows in runs.values() for row in rows], blank.dice)]


def _side_by_side(
    header: Record, records: Sheet, roles: Sequence[str | None], title: str, remarks: Remarks
) -> Iterator[Draft]:
    """A long table that is printed in two or more runs, or several tables next to each other."""
    edges = [at for at, role in enumerate(roles) if role == "roll"]
    runs = [
        [record._replace(cells=record.cells[start:end]) for record in (header, *records)]
        for start, end in zip([0, *edges[1:]], [*edges[1:], len(roles)], strict=True)
    ]
    drafts = [
        draft
        for run in runs
        for draft in _below(run[0], [each for each in run[1:] if any(each.cells)], title, remarks)
    ]
    firsts = [draft.rows[0].low for draft in drafts if draft.rows]
    if len(set(firsts)) == len(firsts):
        drafts = [Draft(title, [row for draft in drafts for row in draft.rows], drafts[0].dice)]
    yield from drafts


def _row(
    record: Record, result: int, columns: Sequence[tuple[int, str | None]], headings: Row, remarks: Remarks
) -> DraftRow | None:
    row, notes = DraftRow(record.line, cell_text(record.cells, result)), []
    cells = [(at, role, cell_text(record.cells, at)) for at, role in columns]
    roll = next((text for _, role, text in cells if role == "roll"), None)
    span = span_of(roll or "")
    is_a_sum = {row.text.lower(), (roll or "").lower()} & {"total", "totals", "sum"}
    if span is None and (
        is_a_sum or (_is_title(record) and any(role in ("roll", "weight") for _, role in columns))
    ):
        remarks.skip(f"{quoted(' '.join(record.cells))} is not a row of the table.", record.line)
        return None
    if roll is not None and span is None:
        message = f"{quoted(roll)} is not a roll such as 3 or 4-6. A spreadsheet may have made a date of it."
        raise unreadable(message if roll else "The row has no roll.", record.line)
    row.low, row.high = span or (None, None)
    for at, role, text in cells:
        if role == "roll" or not text or (role and role != "note" and text.lower() in ANYTHING):
            continue
        if role == "rollOn":
            row.leads_to = text
        elif role == "weight" and span:
            remarks.skip("The weight is not used, as the row has a roll.", record.line)
        elif role in (None, "note") or (
            role == "kind" and value_of(role, text, record.line) not in set(EncounterKind)
        ):
            notes.append(text if role == "note" or not headings[at] else f"{headings[at]}: {text}")
        elif role:
            row.values[role] = value_of(role, text, record.line)
    _join_hours(row)
    if notes:
        row.values["note"] = "\n".join(notes)
    return row


def _join_hours(row: DraftRow) -> None:
    """From columns of marks for Day and for Night. A row with both has no condition."""
    if row.values.pop("day", False):
        row.values["night"] = None if row.values.get("night") else False
