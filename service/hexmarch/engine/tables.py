"""Tables of things that can happen in the wild, and which of their rows fit the place and the hour."""

from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, TypeVar

from pydantic import Field

from hexmarch.engine.ruleset import Positive, Rule, Ruleset, Words, unknown_words
from hexmarch.engine.system import AnyGame
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import EncounterEntry, EncounterKind, NumberDice, Place, Season, SettlementKind
from hexmarch.metadata import Metadata
from hexmarch.models import FrozenModel, Name
from hexmarch.refusals import UserError

Danger = Annotated[int, Field(ge=0, le=10)]
Kinds = Annotated[tuple[SettlementKind, ...], Field(max_length=len(SettlementKind))]


class Row(FrozenModel):
    """When a row is on its table. An empty list allows anything."""

    terrains: Words = ()
    weather: Words = ()
    seasons: Annotated[tuple[Season, ...], Field(max_length=len(Season))] = ()
    least_danger: Danger = 0
    most_danger: Danger = 10
    night: bool | None = None
    travelling: bool | None = None


class EncounterRow(Row):
    """A ruleset's counterpart of a territory's `EncounterEntry`."""

    kind: EncounterKind
    name: Name
    weight: Positive = 1
    number: Positive = 1
    number_dice: NumberDice | None = None
    metadata: Metadata | None = None


class SafePlaces(Rule):
    kinds: Kinds

    def covers(self, place: Place) -> bool:
        return bool(place.settlement and (place.settlement.safe or place.settlement.kind in self.kinds))


RowT = TypeVar("RowT", bound=Row)


def fitting(
    game: AnyGame, rows: Sequence[RowT], *, night: bool, travelled: bool, at: Cell | None = None
) -> list[RowT]:
    party, cell = game.party, at or game.party.position
    terrain, danger = game.world.places[cell].terrain, game.world.danger_at(cell)
    return [
        row
        for row in rows
        if row.least_danger <= danger <= row.most_danger
        and (not row.terrains or terrain in row.terrains)
        and (not row.weather or party.weather in row.weather)
        and (not row.seasons or game.season in row.seasons)
        and row.night in (None, night)
        and row.travelling in (None, travelled)
    ]


def encounters_here(
    game: AnyGame,
    rows: Sequence[EncounterRow],
    *,
    night: bool,
    travelled: bool,
    at: Cell | None = None,
) -> list[EncounterEntry | EncounterRow]:
    """The territory's own rows, then those of the ruleset for each kind that the territory does not list."""
    territory = game.world.territory_at(at or game.party.position)
    local = territory.encounters if territory else ()
    if local and territory and territory.encounters_alone:
        return list(local)
    replaced = {row.kind for row in local}
    general = fitting(game, rows, night=night, travelled=travelled, at=at)
    return [*local, *(row for row in general if row.kind not in replaced)]


def row_faults(rules: Ruleset, table: Rule, rows: Collection[Row]) -> Iterator[UserError]:
    terrains = dict.fromkeys(terrain for row in rows for terrain in row.terrains)
    yield from unknown_words(table, terrains, rules.terrains, "terrain")
    weathers = dict.fromkeys(weather for row in rows for weather in row.weather)
    yield from unknown_words(table, weathers, rules.weathers, "weather")
