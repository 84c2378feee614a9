"""Makes a system's cost model board and land as real travel does."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from hexmarch.engine.planner import CostModel, Progress, Step
from hexmarch.engine.transport.outfit import Fleet, Outfit, Stretch
from hexmarch.maps.grid import Cell
from hexmarch.maps.world import World


class AmphibiousCosts(CostModel[Progress, Step]):
    """Its `step_through` is the step overland, and its `least` allows for the fastest boat."""

    def step_by_boat(self, world: World, origin: Cell, side: int, speed: float) -> Step | None:
        raise NotImplementedError


class Choice(NamedTuple):
    stretch: Stretch
    steps: tuple[tuple[Fleet | None, Any], ...]
    """The system's step by each fleet that can make it, and by none if it can be made overland."""


Afloat = tuple[Any, Fleet | None]
"""The system's progress, and the boats that the party has with it."""


class TransportCosts(CostModel[Afloat, Choice]):
    def __init__(self, outfit: Outfit, own: AmphibiousCosts[Any, Any]) -> None:
        self.outfit, self.own = outfit, own
        self.key, self.start = (type(own), own.key, outfit), (own.start, outfit.fleet)
        self.least, self.unit, self.special_hexes = own.least, own.unit, outfit.mooring_hexes

    def step_through(self, world: World, origin: Cell, side: int) -> Choice | None:
        if (stretch := self.outfit.stretch(world, origin, side)) is None:
            return None
        steps: list[tuple[Fleet | None, Any]] = [
            (fleet, self.own.step_by_boat(world, origin, side, speed))
            for fleet in self.outfit.fleets
            if (speed := fleet.speed(stretch))
        ]
        if stretch.overland:
            steps.append((None, self.own.step_through(world, origin, side)))
        possible = tuple(each for each in steps if each[1] is not None)
        return Choice(stretch, possible) if possible else None

    def chosen(self, held: Fleet | None, choice: Choice) -> tuple[Any, Fleet | None]:
        """The system's step, if it can be made, and the boats that make it."""
        fleet = choice.stretch.boats(held)
        return dict(choice.steps).get(fleet), fleet

    def advance(self, progress: Afloat, step: Choice) -> tuple[int, Afloat] | None:
        own_step, fleet = self.chosen(progress[1], step)
        advanced = None if own_step is None else self.own.advance(progress[0], own_step)
        return advanced and (advanced[0], (advanced[1], fleet))

    def dominance(self, progress: Afloat) -> tuple[Hashable, int]:
        group, margin = self.own.dominance(progress[0])
        return (group, progress[1]), margin


def with_outfit(outfit: Outfit | None, own: AmphibiousCosts[Any, Any]) -> CostModel[Any, Any]:
    return TransportCosts(outfit, own) if outfit else own


def own_steps(costs: CostModel[Any, Any], steps: Sequence[Any]) -> Sequence[Any]:
    """The system's own steps, for those of a path under `with_outfit`."""
    if not isinstance(costs, TransportCosts):
        return steps
    fleet, found = costs.outfit.fleet, []
    for choice in steps:
        step, fleet = costs.chosen(fleet, choice)
        found.append(step)
    return found
