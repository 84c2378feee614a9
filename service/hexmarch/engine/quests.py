"""Placing a quest by the dice."""

from typing import Annotated, Any

from hexmarch.engine.actions import Action
from hexmarch.engine.dice import Purpose
from hexmarch.engine.found_sites import set_sites
from hexmarch.engine.presentation import Ask, Offer
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.sites import await_visit
from hexmarch.maps.grid import Cell, label
from hexmarch.maps.models import MOST_SITES, Hex, Site
from hexmarch.models import Name, Prose
from hexmarch.refusals import Code, Refusal

_MOST_QUEST_ROLLS = 100


class PlaceQuest(Action):
    """Place a quest marker by two rolls, one for its column and one for its row."""

    offer = Offer("Place a quest", "pin")
    example = {"name": "The lost bell", "hidden": True}

    name: Name
    """What the quest is called."""
    hidden: Annotated[bool, Ask("The party must search for it")] = False
    """Whether the party must search for it."""
    note: Prose | None = None
    """For the GM only."""
    first: Annotated[Hex | None, Ask("From hex", minor=True)] = None
    """The least column and row that may be rolled. The map's if left out."""
    last: Annotated[Hex | None, Ask("To hex", minor=True)] = None
    """The greatest column and row that may be rolled. The map's if left out."""

    def play(self, turn: Any) -> None:
        least, greatest = turn.world.bounds
        first, last = self.first.cell if self.first else least, self.last.cell if self.last else greatest
        if first[0] > last[0] or first[1] > last[1]:
            message = (
                f"The last column and row ({label(last)}) must not be less than the first ({label(first)})."
            )
            raise Refusal(Code.INVALID_CHOICE, message, "last")
        rule, reroll = self.rules(turn)
        for _ in range(_MOST_QUEST_ROLLS):
            column = turn.roll(Purpose.QUEST_COLUMN, f"1d{last[0] - first[0] + 1}")
            row = turn.roll(Purpose.QUEST_ROW, f"1d{last[1] - first[1] + 1}")
            cell = (first[0] + column.total - 1, first[1] + row.total - 1)
            if cell in turn.world.places:
                break
            text = f"{label(cell)} is not on the map, so the quest is rolled again."
            turn.rule(RulingKind.QUEST, reroll, text, rolls=[column, row], secret=True)
        else:
            message = f"{_MOST_QUEST_ROLLS} rolls found no hex of the map: narrow `first` and `last`."
            raise Refusal(Code.INVALID_CHOICE, message, "first")
        if len(turn.world.places[cell].sites) >= MOST_SITES:
            message = (
                f"The quest falls at {label(cell)},"
                f" which has all the {MOST_SITES} sites that a hex may: remove one."
            )
            raise Refusal(Code.INVALID_CHOICE, message, "first")
        warning = "" if self.can_be_entered(turn, cell) else " It cannot be reached on foot."
        quest = Site(name=self.name, kind="quest", hidden=self.hidden, note=self.note)
        set_sites(turn, cell, (*turn.world.places[cell].sites, quest))
        if not self.hidden:
            await_visit(turn, cell)
        text = f"The quest '{self.name}' lies at {label(cell)}."
        if turn.options.fog and not self.hidden:
            # The dice would give away the size of the map.
            turn.rule(
                RulingKind.QUEST,
                rule,
                f"The quest's hex is rolled.{warning}",
                rolls=[column, row],
                secret=True,
            )
            turn.rule(RulingKind.QUEST, rule, text, at=cell)
        else:
            turn.rule(
                RulingKind.QUEST, rule, text + warning, at=cell, rolls=[column, row], secret=self.hidden
            )

    def rules(self, turn: Any) -> tuple[Rule, Rule]:
        """For the roll, and for rolling again."""
        return turn.rules.table.quests, turn.rules.table.quests

    def can_be_entered(self, turn: Any, cell: Cell) -> bool:
        return cell == turn.party.position or bool(turn.rules.is_open_ground(turn.world.places[cell].terrain))
