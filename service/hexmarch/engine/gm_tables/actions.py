"""The GM keeps tables in the campaign, and rolls on them."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated

from pydantic import Field

from hexmarch.engine.actions import Action
from hexmarch.engine.gm_tables.faults import Fault, faults_between, misfits, table_faults, weather_misfits
from hexmarch.engine.gm_tables.rolling import draw, tell_notes
from hexmarch.engine.presentation import Ask, Offer, Placement
from hexmarch.engine.rulings import Outcome, RulingKind
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.table_models import MOST_TABLES, GmTables, TableKey, Total
from hexmarch.engine.wording import listed
from hexmarch.models import Choices, Key
from hexmarch.refusals import Code, Refusal, refuse_any, require_known

_MOST_FAULTS = 20


class SetTables(Action):
    """Add, replace or remove the campaign's tables. Players are told nothing."""

    offer = Offer("Tables", "dice", confirm="Save", placement=Placement.CONTEXT)
    example = {
        "tables": [{"key": "omens", "rows": [{"text": "crows", "numberDice": "2d6"}, {"text": "A comet"}]}]
    }

    tables: GmTables = ()
    """Each replaces, whole, any that has its key."""
    remove: Annotated[tuple[TableKey, ...], Field(max_length=MOST_TABLES)] = ()
    """The keys of tables to take out. One that is not there is passed over."""

    @property
    def is_large(self) -> bool:
        return True

    def play(self, turn: AnyTurn) -> None:
        if not (self.tables or self.remove):
            raise Refusal(Code.INVALID_CHOICE, "Nothing would change: give `tables` or `remove`.", "tables")
        keys = [table.key for table in self.tables]
        for index, key in enumerate(keys):
            if key in keys[:index] or key in self.remove:
                raise Refusal(Code.INVALID_CHOICE, f"'{key}' is named twice.", f"tables.{index}.key")
        changed = {table.key: table for table in self.tables if table != turn.tables.get(table.key)}
        removed = [key for key in turn.tables if key in self.remove]
        if not (changed or removed):
            return
        tables = {
            key: table for key, table in turn.tables.items() if key not in changed and key not in removed
        }
        tables |= changed
        self._refuse(fault for table in changed.values() for fault in table_faults(table))
        self._refuse(faults_between(tables))
        self._refuse(fault for table in changed.values() for fault in misfits(turn, table))
        self._refuse(weather_misfits(turn, tables))
        turn.tables = dict(sorted(tables.items()))
        done = [f"{verb} {listed(each)}" for verb, each in (("sets", changed), ("removes", removed)) if each]
        text = f"Among the tables, the GM {', and '.join(done)}."
        turn.rule(RulingKind.OVERRIDE, turn.rules.table.tables, text, secret=True)

    def _refuse(self, faults: Iterable[Fault]) -> None:
        field = "tables" if self.tables else "remove"
        refuse_any(fault.as_error(self.tables, field) for fault in islice(faults, _MOST_FAULTS))


class RollTable(Action):
    """Roll on one of the campaign's tables, as things stand where the party is. It takes no time."""

    offer = Offer("Roll on a table", "dice", confirm="Roll")
    example = {"table": "omens"}

    table: Annotated[Key, Choices("table")]
    """The table's key."""
    secret: Annotated[bool, Ask("Keep it from the players")] = True
    """False to tell players the result and the dice. A row's note stays the GM's."""
    total: Annotated[Total | None, Ask("Or read it at", minor=True)] = None
    """For a table with ranges: a total to read in place of rolling. One beyond either end gives that end's row."""

    def play(self, turn: AnyTurn) -> None:
        if not turn.tables:
            raise Refusal(Code.UNKNOWN_KEY, "The campaign has no tables: add one with `setTables`.", "table")
        require_known(self.table, turn.tables, "table", "table")
        table = turn.tables[self.table]
        if self.total is not None and not table.has_ranges:
            raise Refusal(Code.INVALID_CHOICE, f"'{table.key}' goes by weight, and has no totals.", "total")
        drawn = draw(turn, table, total=self.total)
        text = f"{table.title}: {drawn.told if drawn.rows else 'no row fits this place and hour'}."
        outcome = Outcome(total=drawn.total, result=drawn.result if drawn.rows else None)
        rule = turn.rules.table.tables
        turn.rule(RulingKind.TABLE, rule, text, rolls=drawn.rolls, outcome=outcome, secret=self.secret)
        tell_notes(turn, drawn)
