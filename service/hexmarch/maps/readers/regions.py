"""Makes territories of the regions and danger levels that a key gives hex by hex."""

import re
from collections import Counter, defaultdict

from hexmarch.maps.grid import Cell
from hexmarch.maps.models import MOST_TERRITORIES, Territory
from hexmarch.maps.readers.file_limits import LONGEST_NAME, at_most, quoted
from hexmarch.maps.readers.findings import Findings
from hexmarch.maps.readers.words import folded, plain

_LEVEL = re.compile(r"(?:dl|level|danger)? ?0?(10|\d)(?:[.,]0+)?(?:e\+00)?(?: \(?[a-z ]+\)?)?", re.ASCII)
_WORDS = ("safe", "low unsafe", "medium moderate risky", "high dangerous", "deadly extreme")
_LEVELS = {word: level for level, words in enumerate(_WORDS) for word in words.split()}
_LONGEST_KEY = 50
UNNAMED = "The wilds"
"""What hexes with a danger level and no region are called."""


def key_for(name: str) -> str:
    return plain(name).replace(" ", "_")[:_LONGEST_KEY]


class Regions:
    def __init__(self, found: Findings) -> None:
        self._found = found
        self._keys: dict[Cell, str] = {}
        self._names: dict[str, str] = {}
        self._levels: dict[Cell, int] = {}
        self._words_told: set[str] = set()
        self.rated: set[str] = set()
        """The keys of the territories whose danger the file states."""

    def name(self, cell: Cell, name: str, line: int | None) -> None:
        name = " ".join(name.split())[:LONGEST_NAME]
        key = key_for(name)
        self._names.setdefault(key, name)
        if (kept := self._keys.setdefault(cell, key)) != key:
            message = f"The hex is already in {quoted(self._names[kept])}, so {quoted(name)} was left out."
            self._found.conflicts.add(message, line, cell)

    def rate(self, cell: Cell, text: str, line: int | None) -> bool:
        """False if the text is no level of danger."""
        word = folded(text)
        number = _LEVEL.fullmatch(word)
        if (level := int(number[1]) if number else _LEVELS.get(word)) is None:
            message = f"The danger {quoted(text)} is not a level from 0 to 10, so it went into the note."
            self._found.assumptions.add(message, line, cell)
            return False
        if not number and word not in self._words_told:
            self._words_told.add(word)
            self._found.assumptions.add(f"The danger {quoted(text)} was read as level {level}.", line)
        if (kept := self._levels.setdefault(cell, level)) != level:
            self._found.conflicts.add(f"The danger is both {kept} and {level}. {kept} was kept.", line, cell)
        return True

    def territories(self) -> tuple[tuple[Territory, ...], dict[Cell, str]]:
        """Also gives each hex's key. A territory has one level, so a region of several becomes several."""
        counts: defaultdict[str, Counter[int]] = defaultdict(Counter)
        for cell, level in self._levels.items():
            counts[self._keys.get(cell, "")][level] += 1
        usual = {region: levels.most_common(1)[0][0] for region, levels in counts.items() if region}
        made: dict[str, Territory] = {}
        keys = {}
        for cell in sorted(self._keys.keys() | self._levels.keys()):
            region = self._keys.get(cell, "")
            stated = self._levels.get(cell, usual.get(region))
            key = keys[cell] = (
                region if stated == usual.get(region) else f"{region}_danger_{stated}".lstrip("_")
            )
            if key not in made:
                made[key] = Territory(
                    key=key, name=self._names.get(region, UNNAMED), danger_level=stated or 0
                )
                at_most(len(made), MOST_TERRITORIES, "regions")
                self.rated.update([] if stated is None else [key])
                if key != region:
                    where = quoted(self._names[region]) if region else "no region"
                    self._found.assumptions.add(
                        f"Hexes of danger {stated} in {where} are the territory '{key}'."
                    )
        return tuple(made.values()), keys
