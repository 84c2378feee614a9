"""Joins roads and rivers that a file marks hex by hex into lines."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hexmarch.maps.grid import Cell, Grid, label
from hexmarch.maps.readers.file_limits import LONGEST_NAME, MOST_STEPS, at_most
from hexmarch.maps.readers.findings import Findings

RIVER = "RIVER"
_BEST_FIRST = (RIVER, "ROAD", "TRAIL", "PATH")
_POINTS = "n ne e se s sw w nw"
_SPELT = "north northeast east southeast south southwest west northwest"
DIRECTIONS = dict(zip(f"{_POINTS} {_SPELT}".split(), 2 * _POINTS.upper().split(), strict=True))
_SIDES = {True: ("N", "NE", "SE", "S", "SW", "NW"), False: ("NW", "NE", "E", "SE", "SW", "W")}


class Step(NamedTuple):
    kind: str
    """`RIVER`, or a `WayKind`."""
    name: str
    cell: Cell
    other: Cell
    guessed: bool
    """The file marks both hexes, and does not say that the line runs between them."""


class _Mark(NamedTuple):
    kind: str
    name: str
    towards: list[Cell | str]


class MarkedLines:
    def __init__(self, found: Findings) -> None:
        self._found = found
        self._marks: dict[bool, dict[Cell, _Mark]] = {False: {}, True: {}}
        """Of ways, and of rivers."""

    def mark(self, cell: Cell, kind: str, name: str = "", towards: Iterable[Cell | str] = ()) -> None:
        """`towards` are neighbours, or points of the compass."""
        marks = self._marks[kind == RIVER]
        old = marks.get(cell) or _Mark(kind, "", [])
        old.towards.extend(towards)
        best = min(old.kind, kind, key=_BEST_FIRST.index)
        marks[cell] = _Mark(best, old.name or " ".join(name.split())[:LONGEST_NAME], old.towards)

    def steps(self, grid: Grid) -> list[Step]:
        steps: list[Step] = []
        for marks in self._marks.values():
            steps += self._steps_among(marks, grid)
            at_most(len(steps), MOST_STEPS, "steps of ways and rivers")
        if any(step.guessed for step in steps):
            message = "Hexes that touch and both have a road, or both a river, were joined."
            self._found.assumptions.add(f"{message} To be exact, give directions such as `N, SE`.")
        return steps

    def _steps_among(self, marks: dict[Cell, _Mark], grid: Grid) -> Iterator[Step]:
        stated = [(cell, other, False) for cell in marks for other in self._targets(cell, marks[cell], grid)]
        vague = {cell for cell, mark in marks.items() if not mark.towards}
        guessed = [
            (cell, other, True)
            for cell in sorted(vague)
            for other in grid.neighbours(cell)[:3]
            if other in vague
        ]
        guessed.sort(key=lambda pair: marks[pair[0]][:2] != marks[pair[1]][:2])
        linked: defaultdict[Cell, set[Cell]] = defaultdict(set)
        for cell, other, guess in stated + guessed:
            # Three hexes that all touch are a bend or a fork, and not a ring.
            if other in linked[cell] or (guess and linked[cell] & linked[other]):
                continue
            linked[cell].add(other)
            linked[other].add(cell)
            here, there = marks[cell], marks.get(other, marks[cell])
            kind = max(here.kind, there.kind, key=_BEST_FIRST.index)
            name = here.name if there.name in ("", here.name) else "" if here.name else there.name
            yield Step(kind, name, cell, other, guess)
        for cell, mark in marks.items():
            if not linked[cell]:
                self._found.skipped.add(f"The {mark.kind.lower()} leads to no other hex.", cell=cell)

    def _targets(self, cell: Cell, mark: _Mark, grid: Grid) -> Iterator[Cell]:
        around = dict(zip(_SIDES[grid.flat_topped], grid.neighbours(cell), strict=True))
        for target in dict.fromkeys(mark.towards):
            other = around.get(target) if isinstance(target, str) else target
            if other and other in around.values():
                yield other
            elif other != cell:
                where = target if isinstance(target, str) else label(target)
                message = (
                    f"The {mark.kind.lower()} leads to {where}, but in {grid.layout} no neighbour lies there."
                )
                self._found.skipped.add(message, cell=cell)


def joined(steps: Iterable[Step]) -> Iterator[tuple[str, list[Cell], str]]:
    """The steps as lines, each with its kind and name."""
    networks: defaultdict[tuple[str, str], dict[Cell, list[Cell]]] = defaultdict(dict)
    for kind, name, cell, other, _ in steps:
        networks[kind, name].setdefault(cell, []).append(other)
        networks[kind, name].setdefault(other, []).append(cell)
    for (kind, name), links in networks.items():
        # Starting from ends and forks gives the fewest lines.
        for start in sorted(links, key=lambda cell: (len(links[cell]) % 2 == 0, cell)):
            while links[start]:
                cells = [start]
                while onward := links[cells[-1]]:
                    following = onward.pop()
                    links[following].remove(cells[-1])
                    cells.append(following)
                yield kind, cells, name
