"""What can be wrong with a table, or between tables. Each fault names its row."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import chain, combinations
from typing import NamedTuple

from hexmarch.engine.formulas import formula
from hexmarch.engine.system import AnyGame
from hexmarch.engine.table_models import (
    MOST_TABLE_BYTES,
    MOST_TABLES,
    TABLE_USES,
    GmTable,
    TableRow,
    TableUse,
)
from hexmarch.models import to_json
from hexmarch.refusals import Code, Refusal, UserError, suggestion


class Fault(NamedTuple):
    table: GmTable
    row: int | None
    """Its index."""
    field: str
    problem: str

    def as_error(self, sent: Sequence[GmTable], field: str, code: Code = Code.INVALID_CHOICE) -> UserError:
        """`sent` is the list at `field`. The fault may be in a table that the campaign already has."""
        where, index = (
            f"'{self.table.key}'",
            next((at for at, each in enumerate(sent) if each is self.table), None),
        )
        if index is not None:
            field += f".{index}{'' if self.row is None else f'.rows.{self.row}'}.{self.field}"
        where = f"The table {where}" if self.row is None else f"Row {self.row + 1} of {where}"
        return UserError(code=code, message=f"{where} {self.problem}", field=field)


def checked_tables(tables: Sequence[GmTable], field: str, code: Code) -> dict[str, GmTable]:
    """A whole campaign's tables by key, or a refusal."""
    by_key = {table.key: table for table in sorted(tables, key=lambda table: table.key)}
    if len(by_key) < len(tables):
        raise Refusal(code, "Each table needs a key of its own.", field)
    if fault := next(chain(*map(table_faults, tables), faults_between(by_key)), None):
        raise Refusal.of([fault.as_error(tables, field, code)])
    return by_key


def table_faults(table: GmTable) -> Iterator[Fault]:
    faults = [
        Fault(table, index, field, problem)
        for index, row in enumerate(table.rows)
        for field, problem in _row_problems(row, ranged=table.has_ranges or bool(table.dice))
    ]
    if not table.use and (table.territories or table.terrains):
        faults.append(
            Fault(table, None, "use", "says where it is used, so it needs a `use`, such as ENCOUNTERS.")
        )
    if table.use == TableUse.WEATHER and (table.territories or table.terrains):
        faults.append(Fault(table, None, "use", "cannot be for some places only: a day has one weather."))
    yield from faults or (_range_faults(table) if table.has_ranges else ())


def _row_problems(row: TableRow, *, ranged: bool) -> Iterator[tuple[str, str]]:
    if not (row.text.strip() or row.roll_on or row.nothing or row.sets_weather):
        yield "text", "needs `text`, `rollOn` or `nothing`."
    if row.nothing and row.roll_on:
        yield "nothing", "cannot both give nothing and roll on another table."
    if ranged and row.low is None:
        yield "low", "needs `low`, as the table has dice or ranges."
    elif not ranged and (row.low, row.high) != (None, None):
        yield "low", "has a range, but the first row has no `low`: give it for every row or for none."
    elif ranged and row.weight != 1:
        yield "weight", "has both a range and a `weight`: leave one out."
    elif ranged and row.span[0] > row.span[1]:
        yield "high", f"runs backwards, from {row.low} to {row.high}."


def _range_faults(table: GmTable) -> Iterator[Fault]:
    totals = formula(table.dice).totals() if table.dice else range(table.bounds[0], table.bounds[1] + 1)
    covered, latest = 0, dict[object, tuple[int, int]]()
    """How many of the totals have a row, and under each set of conditions the highest so far with its row."""
    for index, row in sorted(enumerate(table.rows), key=lambda each: each[1].span):
        low, high = row.span
        first, end = bisect_left(totals, low), bisect_right(totals, high)
        if first == end:
            yield Fault(table, index, "low", f"has {_spanned(low, high)}, which {table.dice} cannot give.")
            continue
        if first > covered:
            gap = _spanned(totals[covered], totals[first - 1])
            yield Fault(table, index, "low", f"has a gap before it: no row has {gap}.")
        reached, other = latest.get(row.conditions, (0, 0))
        if first < reached:
            yield Fault(table, index, "low", f"overlaps row {other + 1}: both have {totals[first]}.")
        covered, latest[row.conditions] = max(covered, end), max((reached, other), (end, index))
    if covered < len(totals):
        last = max(range(len(table.rows)), key=lambda index: table.rows[index].span[1])
        gap = _spanned(totals[covered], totals[-1])
        yield Fault(
            table, last, "high", f"has a gap after it: no row has {gap}, which {table.dice} can give."
        )


def _spanned(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"


def faults_between(tables: Mapping[str, GmTable]) -> Iterator[Fault]:
    """A fault that several tables share is laid at the last of them."""
    if tables and (len(tables) > MOST_TABLES or len(to_json(tables)) > MOST_TABLE_BYTES):
        problem = (
            f"is too much: a campaign may have {MOST_TABLES} tables, of {MOST_TABLE_BYTES:,} bytes in all."
        )
        yield Fault([*tables.values()][-1], None, "rows", problem)
        return
    for table in tables.values():
        for index, row in enumerate(table.rows):
            if row.roll_on and row.roll_on not in tables:
                yield Fault(
                    table, index, "rollOn", f"rolls on '{row.roll_on}', and there would be no such table."
                )
    yield from _cycle(tables)
    used = [(table, set(table.territories), set(table.terrains)) for table in tables.values() if table.use]
    for (one, *ones_places), (other, *others_places) in combinations(used, 2):
        same_rank = (one.use, one.precedence) == (other.use, other.precedence)
        if same_rank and all(not a or a & b for a, b in zip(ones_places, others_places, strict=True)):
            yield Fault(other, None, "use", f"is for {other.use} in the same places as '{one.key}'.")


def _cycle(tables: Mapping[str, GmTable]) -> Iterator[Fault]:
    leads_to = {key: [row.roll_on for row in table.rows if row.roll_on] for key, table in tables.items()}
    try:
        TopologicalSorter(leads_to).prepare()
    except CycleError as error:
        ring: list[str] = error.args[1][:0:-1]
        at = ring.index(max(ring, key=list(tables).index))
        ring = [*ring[at:], *ring[: at + 1]]
        index = [row.roll_on for row in tables[ring[0]].rows].index(ring[1])
        yield Fault(tables[ring[0]], index, "rollOn", f"makes a cycle: {' to '.join(ring)}.")


def misfits(game: AnyGame, table: GmTable) -> Iterator[Fault]:
    """Words that this game does not know. One that it loses later only makes a row or a table go unused."""
    rules = game.rules
    terrains, weathers = set(rules.terrains), set(rules.weathers)
    if table.use and table.use not in (*TableUse, *game.system.vocabulary.get(TABLE_USES, ())):
        yield Fault(table, None, "use", f"is for {table.use}, which {game.system.name} does not have.")
    yield from _unknown(table, None, "territories", table.territories, game.world.territories)
    yield from _unknown(table, None, "terrains", table.terrains, terrains)
    for index, row in enumerate(table.rows):
        yield from _unknown(table, index, "terrains", row.terrains, terrains)
        yield from _unknown(table, index, "weather", row.weather, weathers)


def weather_misfits(game: AnyGame, tables: Mapping[str, GmTable]) -> Iterator[Fault]:
    """Each row at which a roll for the weather can end must be a weather of the rules."""
    reached = [key for key, table in tables.items() if table.use == TableUse.WEATHER]
    for key in reached:
        for index, row in enumerate(tables[key].rows):
            if not row.roll_on:
                yield from _unknown(tables[key], index, "setsWeather", [row.weather_key], game.rules.weathers)
            elif row.roll_on not in reached:
                reached.append(row.roll_on)


def _unknown(
    table: GmTable, row: int | None, field: str, words: Sequence[str], known: Collection[str]
) -> Iterator[Fault]:
    for word in words:
        if word not in known:
            yield Fault(
                table,
                row,
                field,
                f"has '{word[:64]}' for `{field}`, which is unknown. {suggestion(word[:64], known)}",
            )
