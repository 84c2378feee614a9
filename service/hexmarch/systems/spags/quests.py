"""Placing a quest by the dice."""

from hexmarch.engine import quests
from hexmarch.engine.ruleset import Rule
from hexmarch.maps.grid import Cell, opposite
from hexmarch.systems.spags.movement import leg_of
from hexmarch.systems.spags.party import SpagsTurn


class PlaceQuest(quests.PlaceQuest):
    def rules(self, turn: SpagsTurn) -> tuple[Rule, Rule]:
        return turn.rules.places.quest, turn.rules.places.quest_reroll

    def can_be_entered(self, turn: SpagsTurn, cell: Cell) -> bool:
        world = turn.world
        return cell == turn.party.position or any(
            near in world.places and leg_of(turn.rules.movement, world, near, opposite(side))
            for side, near in enumerate(world.grid.neighbours(cell))
        )
