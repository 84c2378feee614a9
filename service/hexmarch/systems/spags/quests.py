"""Placing a quest by the dice."""

from typing import Annotated

from hexmarch.engine.actions import Action
from hexmarch.engine.found_sites import set_sites
from hexmarch.engine.presentation import Ask, Offer
from hexmarch.maps.grid import Cell, label, opposite
from hexmarch.maps.models import MOST_SITES, Hex, Site
from hexmarch.models import Name, Prose
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.spags.movement import leg_of
from hexmarch.systems.spags.party import SpagsTurn
from hexmarch.systems.spags.vocabulary import SpagsPurpose, SpagsRulingKind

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

    def play(self, turn: SpagsTurn) -> None:
        least, greatest = turn.world.bounds
        first, last = self.first.cell if self.first else least, self.last.cell if self.last else greatest
        if first[0] > last[0] or first[1] > last[1]:
            message = (
                f"The last column and row ({label(last)}) must not be less than the first ({label(first)})."
            )
            raise Refusal(Code.INVALID_CHOICE, message, "last")
        rule = turn.rules.places.quest
        for _ in range(_MOST_QUEST_ROLLS):
            column = turn.roll(SpagsPurpose.QUEST_COLUMN, f"1d{last[0] - first[0] + 1}")
            row = turn.roll(SpagsPurpose.QUEST_ROW, f"1d{last[1] - first[1] + 1}")
            cell = (first[0] + column.total - 1, first[1] + row.total - 1)
            if cell in turn.world.places:
                break
            text = f"{label(cell)} is not on the map, so the quest is rolled again."
            turn.rule(
                SpagsRulingKind.QUEST, turn.rules.places.quest_reroll, text, rolls=[column, row], secret=True
            )
        else:
            message = f"{_MOST_QUEST_ROLLS} rolls found no hex of the map: narrow `first` and `last`."
            raise Refusal(Code.INVALID_CHOICE, message, "first")
        if len(turn.world.places[cell].sites) >= MOST_SITES:
            message = (
                f"The quest falls at {label(cell)},"
                f" which has all the {MOST_SITES} sites that a hex may: remove one."
            )
            raise Refusal(Code.INVALID_CHOICE, message, "first")
        warning = "" if _can_be_entered(turn, cell) else " It cannot be reached on foot."
        quest = Site(name=self.name, kind="quest", hidden=self.hidden, note=self.note)
        set_sites(turn, cell, (*turn.world.places[cell].sites, quest))
        text = f"The quest '{self.name}' lies at {label(cell)}."
        if turn.options.fog and not self.hidden:
            # The dice would give away the size of the map.
            turn.rule(
                SpagsRulingKind.QUEST,
                rule,
                f"The quest's hex is rolled.{warning}",
                rolls=[column, row],
                secret=True,
            )
            turn.rule(SpagsRulingKind.QUEST, rule, text, at=cell)
        else:
            turn.rule(
                SpagsRulingKind.QUEST, rule, text + warning, at=cell, rolls=[column, row], secret=self.hidden
            )


def _can_be_entered(turn: SpagsTurn, cell: Cell) -> bool:
    world = turn.world
    return cell == turn.party.position or any(
        near in world.places and leg_of(turn.rules.movement, world, near, opposite(side))
        for side, near in enumerate(world.grid.neighbours(cell))
    )
