"""Tables of things that can happen in the wild, and which of their rows fit the place and the hour."""

from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import Field

from hexmarch.engine.game import Game
from hexmarch.engine.ruleset import Rule, Ruleset, Words, unknown_words
from hexmarch.maps.grid import Cell
from hexmarch.maps.shapes import EncounterEntry, Place, Season, SettlementKind
from hexmarch.refusals import UserError
from hexmarch.shapes import Value

Danger = Annotated[int, Field(ge=0, le=10)]
Kinds = Annotated[tuple[SettlementKind, ...], Field(max_length=len(SettlementKind))]


class Row(Value):
    """When a row is on its table. An empty list allows anything."""

    terrains: Words = ()
    weather: Words = ()
    seasons: Annotated[tuple[Season, ...], Field(max_length=len(Season))] = ()
    least_danger: Danger = 0
    most_danger: Danger = 10
    night: bool | None = None
    travelling: bool | None = None


class EncounterRow(EncounterEntry, Row):
    pass


class SafePlaces(Rule):
    kinds: Kinds

    def covers(self, place: Place) -> bool:
        return bool(place.settlement and (place.settlement.safe or place.settlement.kind in self.kinds))


RowT = TypeVar("RowT", bound=Row)


def fitting(
    game: Game[Any, Any], rows: Sequence[RowT], *, night: bool, travelled: bool, at: Cell | None = None
) -> list[RowT]:
    state, cell = game.state, at or game.state.position
    terrain, danger = game.world.places[cell].terrain, game.world.danger_at(cell)
    return [
        row
        for row in rows
        if row.least_danger <= danger <= row.most_danger
        and (not row.terrains or terrain in row.terrains)
        and (not row.weather or state.weather in row.weather)
        and (not row.seasons or state.season in row.seasons)
        and row.night in (None, night)
        and row.travelling in (None, travelled)
    ]


def encounters_here(
    game: Game[Any, Any],
    rows: Sequence[EncounterRow],
    *,
    night: bool,
    travelled: bool,
    at: Cell | None = None,
) -> list[EncounterEntry]:
    """The territory's own rows, then those of the ruleset for each kind that the territory does not list."""
    territory = game.world.territory_at(at or game.state.position)
    local = territory.encounters if territory else ()
    replaced = {row.kind for row in local}
    general = fitting(game, rows, night=night, travelled=travelled, at=at)
    return [*local, *(row for row in general if row.kind not in replaced)]


def row_faults(rules: Ruleset, table: Rule, rows: Collection[Row]) -> Iterator[UserError]:
    terrains = dict.fromkeys(terrain for row in rows for terrain in row.terrains)
    yield from unknown_words(table, terrains, rules.terrains, "terrain")
    weathers = dict.fromkeys(weather for row in rows for weather in row.weather)
    yield from unknown_words(table, weathers, rules.weathers, "weather")
