"""Who is met, by the tables in force at a place and hour."""

from collections.abc import Collection, Sequence

from hexmarch.engine.dice import Purpose
from hexmarch.engine.gm_tables.rolling import Circumstances, draw, roll_number, table_in_force, tell_notes
from hexmarch.engine.party import Encounter
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import Outcome, RulingKind
from hexmarch.engine.system import AnyGame, AnyTurn
from hexmarch.engine.table_models import GmTable, TableUse
from hexmarch.engine.tables import EncounterRow, encounters_here
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import EncounterKind

ROLLED_KINDS = tuple(kind for kind in EncounterKind if kind is not EncounterKind.HAZARD)


def _rolled_as(kind: EncounterKind) -> EncounterKind:
    """Where the kind is rolled first, a GM's hazard comes up among the monsters."""
    return EncounterKind.MONSTER if kind is EncounterKind.HAZARD else kind


def gms_table_stands_alone(game: AnyGame, at: Cell) -> bool:
    return _stands_alone(game, at) or _own_table(game, at) is not None


def kinds_met(
    game: AnyGame, rows: Sequence[EncounterRow], *, night: bool, travelled: bool, at: Cell | None = None
) -> set[EncounterKind]:
    """For a system that rolls the kind first: those for which `roll_encounter` has a table."""
    at = at or game.party.position
    if gms_table_stands_alone(game, at):
        return set(ROLLED_KINDS)
    return {
        _rolled_as(row.kind) for row in encounters_here(game, rows, night=night, travelled=travelled, at=at)
    }


def roll_encounter(
    turn: AnyTurn,
    rule: Rule,
    rows: Sequence[EncounterRow],
    *,
    night: bool,
    travelled: bool,
    at: Cell | None = None,
    kind: EncounterKind | None = None,
    among: Collection[EncounterKind] = (),
) -> Encounter | None:
    """Rolls in a secret ruling, and gives what to pass to `meet`. None if nobody is met after all.

    `rule` and `rows` are the system's own table, which serves where the GM has none. A `kind`, or those that it
    must be `among`, narrows that, but not a table of the GM's that stands alone.
    """
    at = at or turn.party.position
    if table := _own_table(turn, at):
        return _roll_own(turn, table, Circumstances.of(turn, night=night, at=at))
    fitting = encounters_here(turn, rows, night=night, travelled=travelled, at=at)
    if among and not _stands_alone(turn, at):
        fitting = [row for row in fitting if _rolled_as(row.kind) in among]
    if kind and not _stands_alone(turn, at):
        fitting, title = [row for row in fitting if _rolled_as(row.kind) is kind], f"The {kind.lower()} table"
    else:
        title = "The encounter table"
    if not fitting:
        text = "No row of the encounter table fits this place and hour, so nobody is met."
        turn.rule(RulingKind.EVENT_CHECK, rule, text, secret=True)
        return None
    row, roll = turn.pick(Purpose.EVENT_ENTRY, ((row, row.weight) for row in fitting))
    number, rolls = roll_number(turn, row.number_dice or f"1d{row.number}")
    text = f"{title}: {row.name}, {number} in number."
    turn.rule(RulingKind.EVENT_CHECK, rule, text, rolls=[roll, *rolls], secret=True)
    return Encounter(kind=row.kind, name=row.name, number=number, metadata=row.metadata)


def _roll_own(turn: AnyTurn, table: GmTable, now: Circumstances) -> Encounter | None:
    drawn = draw(turn, table, Purpose.EVENT_ENTRY, now)
    is_met = bool(drawn.rows) and not drawn.rows[-1].nothing
    text = f"{table.title}: {drawn.told if drawn.rows else 'no row fits this place and hour'}."
    text += "" if is_met else " Nobody is met."
    outcome = Outcome(total=drawn.total, result=drawn.result)
    turn.rule(
        RulingKind.EVENT_CHECK, turn.rules.table.tables, text, rolls=drawn.rolls, outcome=outcome, secret=True
    )
    tell_notes(turn, drawn)
    if not is_met:
        return None
    latest_first = drawn.rows[::-1]
    return Encounter(
        kind=next((row.kind for row in latest_first if row.kind), EncounterKind.MONSTER),
        name=drawn.result,
        number=drawn.number or 1,
        metadata=next((row.metadata for row in latest_first if row.metadata), None),
    )


def _own_table(game: AnyGame, at: Cell) -> GmTable | None:
    """A territory's rows that stand alone give way only to a table that names it."""
    table = table_in_force(game, TableUse.ENCOUNTERS, at)
    return table if table and (table.territories or not _stands_alone(game, at)) else None


def _stands_alone(game: AnyGame, at: Cell) -> bool:
    territory = game.world.territory_at(at)
    return bool(territory and territory.encounters_alone and territory.encounters)
