"""Who is met, by the tables in force at a place and hour."""

from collections.abc import Collection, Sequence

from hexmarch.engine.dice import Purpose, Roll
from hexmarch.engine.formulas import formula
from hexmarch.engine.party import Encounter
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyGame, AnyTurn
from hexmarch.engine.tables import EncounterRow, encounters_here
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import EncounterKind


def kinds_met(
    game: AnyGame, rows: Sequence[EncounterRow], *, night: bool, travelled: bool, at: Cell | None = None
) -> set[EncounterKind]:
    """For a system that rolls the kind first: those for which `roll_encounter` has a table."""
    if _stands_alone(game, at or game.party.position):
        return set(EncounterKind)
    return {row.kind for row in encounters_here(game, rows, night=night, travelled=travelled, at=at)}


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
    fitting = encounters_here(turn, rows, night=night, travelled=travelled, at=at)
    if among and not _stands_alone(turn, at):
        fitting = [row for row in fitting if row.kind in among]
    if kind and not _stands_alone(turn, at):
        fitting, title = [row for row in fitting if row.kind is kind], f"The {kind.lower()} table"
    else:
        title = "The encounter table"
    if not fitting:
        text = "No row of the encounter table fits this place and hour, so nobody is met."
        turn.rule(RulingKind.EVENT_CHECK, rule, text, secret=True)
        return None
    row, roll = turn.pick(Purpose.EVENT_ENTRY, ((row, row.weight) for row in fitting))
    number, rolls = _number(turn, row.number_dice or f"1d{row.number}")
    text = f"{title}: {row.name}, {number} in number."
    turn.rule(RulingKind.EVENT_CHECK, rule, text, rolls=[roll, *rolls], secret=True)
    return Encounter(kind=row.kind, name=row.name, number=number, metadata=row.metadata)


def _number(turn: AnyTurn, dice: str) -> tuple[int, list[Roll]]:
    total, rolls = formula(dice).roll(turn, Purpose.NUMBER)
    return max(1, total), rolls


def _stands_alone(game: AnyGame, at: Cell) -> bool:
    territory = game.world.territory_at(at)
    return bool(territory and territory.encounters_alone and territory.encounters)
