"""Reads the words on a map through the table in words.toml."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from importlib.resources import files
from unicodedata import normalize

from hexmarch.maps.models import Crossing, SettlementKind
from hexmarch.maps.readers.file_limits import LONGEST_NAME
from hexmarch.maps.readers.models import ImportOptions, MapFormat

_WORD = re.compile(r"[^\W\d_]+")
_WORD_OR_NUMBER = re.compile(r"[^\W_]+")
_PARTS = re.compile(r"[/+,;&|(]|\b(?:with|and|or|near|by)\b", re.IGNORECASE)
_BESIDE = re.compile(r"(\w{3,}?)(?:side|lands?|edge|reach|vale|dale)")
_LONGEST_PHRASE = 4
_NOTHING = frozenset({"", "none", "no", "n a", "na", "null", "unnamed", "false"})

Meanings = dict[str, tuple[int, str]]
"""For each section of the table that lists a phrase, the entry's rank and key."""


class Certainty(IntEnum):
    BLANK = 0
    UNKNOWN = 1
    HINTED = 2
    NAMED = 3


@dataclass(frozen=True, slots=True, eq=False)
class Reading:
    """What some words say."""

    text: str
    terrain: str
    certainty: Certainty
    unknown: tuple[str, ...]
    settlement: SettlementKind | None
    crossing: Crossing | None
    site: str | None
    line: str | None
    decoration: bool

    @property
    def is_terrain(self) -> bool:
        return self.certainty >= Certainty.HINTED


def folded(text: str) -> str:
    """The same for text that differs only in letter case, width or how its accents are encoded."""
    return normalize("NFKC", text).casefold()


def plain(text: str) -> str:
    """Text without its letter case and punctuation."""
    return " ".join(_WORD_OR_NUMBER.findall(folded(text))) or text.strip()


def says_nothing(text: str) -> bool:
    return len(text) < 20 and plain(text.strip("-\u2013\u2014? ")) in _NOTHING


@cache
def _table() -> Mapping[str, Meanings]:
    table: dict[str, Meanings] = {}
    sections = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
    for section, entries in sections.items():
        keyed = entries if isinstance(entries, dict) else {section: entries}
        for rank, (key, phrases) in enumerate(keyed.items()):
            for phrase in phrases.split():
                table.setdefault(plain(phrase), {})[section] = (rank, key)
    return table


def known_terrains() -> set[str]:
    return {meanings["terrain"][1] for meanings in _table().values() if "terrain" in meanings}


class Words:
    """The built-in table, with the caller's words laid over it."""

    def __init__(self, format_: MapFormat, options: ImportOptions) -> None:
        self._default = options.default_terrain
        self._table = dict(_table())
        for phrase, meanings in _table().items():
            if own := meanings.get(format_.lower()):
                self._table[phrase] = {**meanings, "terrain": own}
        self._given = {plain(each.word): each.terrain for each in options.terrain_words}
        for phrase, terrain in self._given.items():
            self._table[phrase] = {**self._table.get(phrase, {}), "terrain": (-1, terrain)}
        self.read = lru_cache(maxsize=10_000)(self._read)

    def _read(self, *layers: str) -> Reading:
        """Each layer is a phrase of its own. Of a compound such as `hills / desert`, the first part wins."""
        layers = tuple(" ".join(layer[:LONGEST_NAME].split()) for layer in layers)
        text = " ".join(layers)[:LONGEST_NAME]
        found: dict[str, tuple[int, int, str]] = {}
        unknown = []
        for layer in layers:
            for part, meanings in self._meanings(layer):
                if not meanings and not says_nothing(layer):
                    unknown.append(layer)
                for section, entry in meanings.items():
                    found[section] = min(found.get(section, (part, *entry)), (part, *entry))
        best = {section: key for section, (_, _, key) in found.items()}
        if "terrain" not in best and (hint := next(filter(None, map(self._within, unknown)), None)):
            best.setdefault("hint", hint)
        if (given := self._given.get(plain(text))) is not None:
            best["terrain"], unknown = given, []
        if "terrain" in best or "hint" in best:
            certainty = Certainty.NAMED if "terrain" in best else Certainty.HINTED
        elif unknown or not (says_nothing(text) or best.keys() & {"settlement", "site", "crossing"}):
            certainty, unknown = Certainty.UNKNOWN, unknown or [text]
        else:
            certainty = Certainty.BLANK
        settled = "settlement" in best and best.get("site") != "ruin"
        return Reading(
            text=text,
            terrain=best.get("terrain") or best.get("hint") or self._default,
            certainty=certainty,
            unknown=tuple(dict.fromkeys(unknown)),
            settlement=SettlementKind(best["settlement"]) if settled else None,
            crossing=Crossing(best["crossing"]) if "crossing" in best else None,
            site=best.get("site"),
            line=best.get("line"),
            decoration="decoration" in best,
        )

    def _within(self, layer: str) -> str | None:
        """The terrain in a word such as `Briarwood` or `Fenside`."""
        for word in _WORD.findall(layer.casefold()):
            endings = [word[at:] for at in range(max(3, len(word) - 12), len(word) - 3)]
            beside = _BESIDE.fullmatch(word)
            for part in [*endings, *([beside[1]] if beside else [])]:
                terrain = self._longest_phrase([part])[1].get("terrain")
                if terrain and (part in endings or terrain[1] != "water"):
                    return terrain[1]
        return None

    def _meanings(self, layer: str) -> Iterator[tuple[int, Meanings]]:
        if (whole := plain(layer)) in self._given:
            yield 0, self._table[whole]
            return
        for index, part in enumerate(_PARTS.split(layer)):
            words = _WORD.findall(folded(part))
            while words:
                length, meanings = self._longest_phrase(words)
                yield index, meanings
                del words[:length]

    def _longest_phrase(self, words: list[str]) -> tuple[int, Meanings]:
        for length in range(min(len(words), _LONGEST_PHRASE), 0, -1):
            meanings: Meanings = {}
            for form in _forms(" ".join(words[:length])):
                meanings = self._table.get(form, {}) | meanings
            if meanings:
                return length, meanings
        return 1, {}


def _forms(phrase: str) -> Iterable[str]:
    """The phrase, and what its singular may be."""
    if not phrase.endswith("s"):
        return (phrase,)
    return phrase, phrase[:-1], re.sub("(?<=[hsxo])es$", "", phrase), re.sub("ies$", "y", phrase)
