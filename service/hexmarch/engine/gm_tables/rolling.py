"""Which of the GM's tables is in force, and rolling on one."""

from typing import NamedTuple

from hexmarch.engine.dice import Purpose, Roll
from hexmarch.engine.formulas import formula
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyGame, AnyTurn
from hexmarch.engine.table_models import GmTable, TableRow
from hexmarch.maps.grid import Cell
from hexmarch.models import FrozenModel

_MOST_ATTEMPTS = 50
"""At a total whose rows all fail their conditions, the dice are rolled again."""


class Drawn(NamedTuple):
    rows: list[TableRow]
    """That of the first table, and then of each that it led to. Empty if a table had none that fits."""
    rolls: list[Roll]
    total: int
    """On the first table."""
    number: int | None = None

    @property
    def result(self) -> str:
        """The last row that has words."""
        return next((row.text for row in reversed(self.rows) if row.text), "nothing")

    @property
    def told(self) -> str:
        """Every row's words, with the number before the last."""
        *earlier, last = [row.text.rstrip(".") for row in self.rows if row.text] or [self.result]
        return "; ".join([*earlier, last if self.number is None else f"{self.number} {last}"])


class Circumstances(FrozenModel):
    """What a row's conditions are tested against."""

    terrain: str
    season: str
    weather: str
    night: bool

    @classmethod
    def of(cls, game: AnyGame, *, night: bool | None = None, at: Cell | None = None) -> "Circumstances":
        return cls(
            terrain=game.world.places[at or game.party.position].terrain,
            season=game.season,
            weather=game.party.weather,
            night=game.status.night if night is None else night,
        )

    def allow(self, row: TableRow) -> bool:
        return (
            (not row.terrains or self.terrain in row.terrains)
            and (not row.seasons or self.season in row.seasons)
            and (not row.weather or self.weather in row.weather)
            and row.night in (None, self.night)
        )


def table_in_force(game: AnyGame, use: str, at: Cell | None = None) -> GmTable | None:
    if not game.tables:
        return None
    place = game.world.places[at or game.party.position]
    here = (
        table
        for table in game.tables.values()
        if table.use == use
        and (not table.territories or place.territory in table.territories)
        and (not table.terrains or place.terrain in table.terrains)
    )
    return max(here, key=lambda table: table.precedence, default=None)


def draw(
    turn: AnyTurn,
    table: GmTable,
    purpose: str = Purpose.TABLE,
    circumstances: Circumstances | None = None,
    total: int | None = None,
) -> Drawn:
    """A `total` that was rolled elsewhere is read on the first table, if that has ranges."""
    now, rolls = circumstances or Circumstances.of(turn), list[Roll]()
    if total is None or not table.has_ranges:
        row, total = _roll_row(turn, table, purpose, now, rolls)
    else:
        least, most = table.bounds
        row = _row_at([row for row in table.rows if now.allow(row)], max(least, min(most, total)))
    rows = []
    while row and row.roll_on:
        rows.append(row)
        row, _ = _roll_row(turn, turn.tables[row.roll_on], purpose, now, rolls)
    if row is None:
        return Drawn([], rolls, total)
    rows.append(row)
    if dice := next((each.number_dice for each in reversed(rows) if each.number_dice), None):
        number, number_rolls = roll_number(turn, dice)
        return Drawn(rows, rolls + number_rolls, total, number)
    return Drawn(rows, rolls, total)


def roll_number(turn: AnyTurn, dice: str) -> tuple[int, list[Roll]]:
    total, rolls = formula(dice).roll(turn, Purpose.NUMBER)
    return max(1, total), rolls


def _roll_row(
    turn: AnyTurn, table: GmTable, purpose: str, now: Circumstances, rolls: list[Roll]
) -> tuple[TableRow | None, int]:
    """Adds its dice to `rolls`."""
    if not (fitting := [row for row in table.rows if now.allow(row)]):
        return None, 0
    if not table.has_ranges:
        picked, roll = turn.pick(purpose, ((row, row.weight) for row in fitting))
        rolls.append(roll)
        return picked, roll.total
    least, most = table.bounds
    dice = formula(table.dice or f"1d{most - least + 1}{least - 1:+}")
    for _ in range(_MOST_ATTEMPTS):
        total, made = dice.roll(turn, purpose)
        rolls += made
        if row := _row_at(fitting, total):
            break
    return row, total


def _row_at(fitting: list[TableRow], total: int) -> TableRow | None:
    """A row with conditions goes before one without."""
    rows = (row for row in fitting if row.span[0] <= total <= row.span[1])
    return max(rows, key=lambda row: bool(row.conditions), default=None)


def tell_notes(turn: AnyTurn, drawn: Drawn) -> None:
    for row in drawn.rows:
        if row.note:
            turn.rule(RulingKind.NOTE, turn.rules.table.tables, row.note, secret=True)
