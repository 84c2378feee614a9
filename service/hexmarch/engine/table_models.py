"""The GM's own tables, as clients write and read them. Players get nothing of one but what is rolled openly."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from hexmarch.maps.models import DICE_SUM_PATTERN, EncounterKind, NumberDice, Season
from hexmarch.metadata import Metadata
from hexmarch.models import FrozenModel, Key, Name, OpenEnum, Prose

MOST_TABLES = 200
MOST_ROWS = 1_000
LONGEST_TEXT = 2_000
MOST_TABLE_BYTES = 2_000_000
"""Of JSON, for all of a campaign's tables."""

TableKey = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$")]
Total = Annotated[int, Field(ge=-1_000, le=100_000)]
_Keys = Annotated[tuple[Key, ...], Field(max_length=200)]


class TableUse(StrEnum):
    """What the rules roll on a table for, in place of their own: ENCOUNTERS, or each dawn's WEATHER."""

    ENCOUNTERS = "ENCOUNTERS"
    WEATHER = "WEATHER"


TABLE_USES = OpenEnum(TableUse)
AnyTableUse = Annotated[str, TABLE_USES]


class TableRow(FrozenModel):
    """One result. A condition that is left out allows anything."""

    text: Annotated[str, Field(max_length=LONGEST_TEXT)] = ""
    """What comes up. It may be left out of a row that has `rollOn` or `nothing`."""
    low: Total | None = None
    """The least total that gives this row. Give it for every row of a table, or for none."""
    high: Total | None = None
    """The greatest. The same as `low` if left out."""
    weight: Annotated[int, Field(ge=1, le=1_000)] = 1
    """In a table without ranges: how many faces of its die give this row."""
    number_dice: NumberDice | None = None
    """How many there are, such as `2d6+1`, `1d6x10` or `3`. It is never less than 1."""
    kind: EncounterKind | None = None
    """Who is met. A monster, unless a row that led here says otherwise."""
    nothing: bool = False
    """True if nobody is met."""
    roll_on: TableKey | None = None
    """Another table, to roll on next."""
    sets_weather: Key | None = None
    """In a weather table: the ruleset's weather that this is, where `text` does not name one."""
    note: Prose | None = None
    """For the GM only, even when the roll is open."""
    terrains: _Keys = ()
    """Only in these terrains."""
    seasons: Annotated[tuple[Season, ...], Field(max_length=len(Season))] = ()
    """Only in these seasons."""
    weather: _Keys = ()
    """Only in this weather. At dawn that is still yesterday's."""
    night: bool | None = None
    """True for only by night, false for only by day."""
    metadata: Metadata | None = None
    """Your own data, up to 2,000 bytes of JSON. An Encounter from this row has it, for players too."""

    @property
    def span(self) -> tuple[int, int]:
        """For a row with a range."""
        assert self.low is not None
        return self.low, self.low if self.high is None else self.high

    @property
    def conditions(self) -> tuple[object, ...]:
        """Empty if it has none."""
        if not (self.terrains or self.seasons or self.weather) and self.night is None:
            return ()
        return frozenset(self.terrains), frozenset(self.seasons), frozenset(self.weather), self.night

    @property
    def weather_key(self) -> str:
        return self.sets_weather or "_".join(self.text.lower().rstrip(".").split())


class GmTable(FrozenModel):
    """A table to roll on, with rows by weight or by the range of a roll."""

    key: TableKey
    """What calls and other tables name it by."""
    name: Name | None = None
    """What it is called."""
    dice: Annotated[str, Field(pattern=f"^{DICE_SUM_PATTERN}$")] | None = None
    """For ranges: such as `2d6`, `d100` or `d12+d8`. `d44`, `d66`, `d88` and `d666` are read as digits.

    Without it, every total from the least to the greatest is as likely.
    """
    rows: Annotated[tuple[TableRow, ...], Field(min_length=1, max_length=MOST_ROWS)]
    """Its results."""
    use: AnyTableUse | None = None
    """What the rules roll on it for. Without one, only the GM and other tables do."""
    territories: Annotated[tuple[Key, ...], Field(max_length=1_000)] = ()
    """Where it is used. Everywhere if left out."""
    terrains: _Keys = ()
    """In which terrains it is used. All if left out."""

    @property
    def title(self) -> str:
        return self.name or self.key

    @property
    def has_ranges(self) -> bool:
        return self.rows[0].low is not None

    @property
    def bounds(self) -> tuple[int, int]:
        """The least and greatest totals of its ranges."""
        return min(row.span[0] for row in self.rows), max(row.span[1] for row in self.rows)

    @property
    def precedence(self) -> tuple[bool, bool]:
        """Of the tables for one use at a hex, that with the greatest is in force."""
        return bool(self.territories), bool(self.terrains)


GmTables = Annotated[tuple[GmTable, ...], Field(max_length=MOST_TABLES)]
