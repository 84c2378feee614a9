"""Collects what a reader finds into a map, within the limits of what a map may hold."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from unicodedata import normalize

from hexmarch.maps.crossings import missing_crossings
from hexmarch.maps.grid import GRIDS, Cell, Grid
from hexmarch.maps.models import (
    FARTHEST,
    MOST_HEXES,
    Crossing,
    Hex,
    Map,
    MapHex,
    Place,
    River,
    Settlement,
    SettlementKind,
    Site,
    Way,
    WayKind,
)
from hexmarch.maps.readers.file_limits import (
    LONGEST_NAME,
    LONGEST_NOTE,
    MOST_CHAINS,
    MOST_SITES,
    MOST_STEPS,
    at_most,
    quoted,
    unreadable,
)
from hexmarch.maps.readers.findings import Findings
from hexmarch.maps.readers.lines import RIVER, MarkedLines, joined
from hexmarch.maps.readers.models import AddedCrossing, ImportedMap, ImportOptions, MapFormat
from hexmarch.maps.readers.regions import Regions
from hexmarch.maps.readers.scattered import require_touching
from hexmarch.maps.readers.words import Certainty, Reading, Words
from hexmarch.maps.world import World

_BLANK = "(blank)"
_SETTLEMENTS = {kind: Settlement(kind=kind) for kind in SettlementKind}


def in_range(cell: Cell) -> bool:
    return abs(cell[0]) <= FARTHEST and abs(cell[1]) <= FARTHEST


@dataclass(slots=True)
class _Marks:
    name: str | None = None
    settlement: SettlementKind | None = None
    crossing: Crossing | None = None
    sites: list[Site] = field(default_factory=list)
    notes: dict[str, None] = field(default_factory=dict)


class MapBuilder:
    def __init__(self, format_: MapFormat, options: ImportOptions) -> None:
        self.words = Words(format_, options)
        self.found = Findings(format_, options)
        self.terrain: dict[Cell, Reading] = {}
        self.hidden: set[Cell] = set()
        self.guessed_sizes: set[Cell] = set()
        self.regions = Regions(self.found)
        self.lines = MarkedLines(self.found)
        self.options = options
        self.stated_name = ""
        self._marks: dict[Cell, _Marks] = {}
        self._chains: dict[tuple[str, str | None, tuple[Cell, ...]], None] = {}
        self._steps = 0

    @property
    def grid(self) -> Grid:
        return GRIDS[self.found.layout]

    def paint(self, cell: Cell, new: Reading, line: int | None = None, *, on_top: bool = False) -> None:
        """Gives a hex its terrain. The first that is not blank stays, unless this one is drawn `on_top`."""
        old = self.terrain.setdefault(cell, new)
        if old is new:
            at_most(len(self.terrain), MOST_HEXES, "hexes")
            return
        if new.certainty >= old.certainty if on_top else not old.certainty:
            self.terrain[cell] = new
        unsure = Certainty.UNKNOWN in (old.certainty, new.certainty) and old.text.lower() != new.text.lower()
        if old.certainty and new.certainty and (old.terrain != new.terrain or unsure):
            both, kept = f"{quoted(old.text)} and {quoted(new.text)}", quoted(self.terrain[cell].text)
            self.found.conflicts.add(f"The hex is both {both}. {kept} was kept.", line, cell)

    def mark(self, cell: Cell, reading: Reading, name: str = "") -> None:
        """Adds the settlement, crossing or site that some words stand for, in plain sight."""
        if reading.settlement:
            self.settle(cell, reading.settlement)
        if reading.crossing:
            self._at(cell).crossing = reading.crossing
        if reading.site:
            self.site(cell, name or reading.site.capitalize(), reading.site)

    def settle(self, cell: Cell, kind: SettlementKind) -> None:
        marks = self._at(cell)
        if marks.settlement not in (None, kind):
            message = f"The hex has both a {marks.settlement.lower()} and a {kind.lower()}."
            self.found.conflicts.add(f"{message} The larger was kept.", cell=cell)
        marks.settlement = max(kind, marks.settlement or kind, key=list(SettlementKind).index)

    def name(self, cell: Cell, name: str, line: int | None = None) -> None:
        if not (name := self._fitted(name, cell)):
            return
        marks = self._at(cell)
        if marks.name is None:
            marks.name = name
        elif marks.name.casefold() != name.casefold():
            message = f"The hex is already called {quoted(marks.name)}, so {quoted(name)} is a site in it."
            self.found.conflicts.add(message, line, cell)
            self.site(cell, name)

    def site(self, cell: Cell, name: str, kind: str | None = None, *, hidden: bool = False) -> None:
        self._add(cell, Site(name=self._fitted(name, cell) or "Site", kind=kind or "site", hidden=hidden))

    def note(self, cell: Cell, text: str) -> None:
        if text := text.strip():
            self._at(cell).notes[text] = None

    def chain(self, kind: str, cells: Iterable[Cell], name: str = "") -> None:
        """Adds a river or a way of some `WayKind`, through cells that touch."""
        kept = []
        for cell in cells:
            self._steps += 1
            at_most(self._steps, MOST_STEPS, "steps of ways and rivers")
            kept.append(cell)
        at_most(len(kept), MOST_HEXES, "steps in one way or river")
        if not all(map(in_range, kept)):
            self.found.skipped.add(f"A {kind.lower()} runs beyond column or row {FARTHEST:,}.")
        elif len(kept) < 2:
            self.found.skipped.add(f"A {kind.lower()} does not leave its hex.", cell=kept[0])
        else:
            self._chains[kind, self._fitted(name, kept[0]) or None, tuple(kept)] = None
            at_most(len(self._chains), MOST_CHAINS, "ways and rivers")

    def finish(self) -> ImportedMap:
        self.found.source = None
        require_touching(self.terrain.keys(), self.grid, self.found.format)
        for line in joined(self.lines.steps(self.grid)):
            self.chain(*line)
        title = (
            self.options.name or self.stated_name[:LONGEST_NAME] or self.options.file_stem or "Imported map"
        )
        hex_at = cache(Hex.at)
        ways, rivers = [], []
        for kind, name, cells in self._chains:
            if kind == RIVER:
                rivers.append(River(hexes=tuple(map(hex_at, cells)), name=name))
            else:
                ways.append(Way(kind=WayKind(kind), hexes=tuple(map(hex_at, cells)), name=name))
        riverside = {hex_.cell for river in rivers for hex_ in river.hexes if hex_.cell in self.terrain}
        places = {cell: self._ground(cell) for cell in riverside}
        world = World(title, self.grid, places, tuple(ways), tuple(rivers))
        for cell, crossing in missing_crossings(world).items():
            self._at(cell).crossing = crossing
            self.found.added_crossings.append(AddedCrossing(hex=hex_at(cell), crossing=crossing))
        return self.found.about(self.hexes_alone().replace(name=title, ways=world.ways, rivers=world.rivers))

    def hexes_alone(self) -> Map:
        """The hexes and their territories, without ways or rivers."""
        self.found.source = None
        if not self.terrain:
            first = self.found.skipped.listed[:1]
            raise unreadable(" ".join(["The file has no hexes.", *(each.message for each in first)]))
        self._count_words()
        territories, keys = self.regions.territories()
        return Map(layout=self.found.layout, hexes=tuple(self._hexes(keys)), territories=territories)

    def _at(self, cell: Cell) -> _Marks:
        return self._marks.get(cell) or self._marks.setdefault(cell, _Marks())

    def _add(self, cell: Cell, site: Site) -> None:
        sites = self._at(cell).sites
        if len(sites) == MOST_SITES:
            self.found.skipped.add(f"A hex holds {MOST_SITES} sites: {quoted(site.name)} is over.", cell=cell)
        elif site not in sites:
            sites.append(site)

    def _fitted(self, name: str, cell: Cell) -> str:
        """Accents are joined to their letters, as in a name that is typed to find this one."""
        name = " ".join(normalize("NFC", name).split())
        if len(name) > LONGEST_NAME:
            self.found.skipped.add(f"{quoted(name)} was cut to {LONGEST_NAME} characters.", cell=cell)
        return name[:LONGEST_NAME]

    def _ground(self, cell: Cell) -> Place:
        """As much of a hex as decides whether it gets a crossing."""
        marks = self._marks.get(cell) or _Marks()
        settlement = _SETTLEMENTS[marks.settlement] if marks.settlement else None
        return Place(terrain=self.terrain[cell].terrain, crossing=marks.crossing, settlement=settlement)

    def _count_words(self) -> None:
        for reading, count in Counter(self.terrain.values()).items():
            self.found.terrains[reading.text or _BLANK, reading.terrain] += count
            for word in reading.unknown if reading.certainty else (_BLANK,):
                self.found.unknown_words[word, reading.terrain] += count

    def _hexes(self, territories: Mapping[Cell, str]) -> Iterator[MapHex]:
        for cell in sorted(self.terrain):
            terrain, marks = self.terrain[cell].terrain, self._marks.get(cell)
            territory, hidden = territories.get(cell), cell in self.hidden
            if marks is None:
                yield MapHex(col=cell[0], row=cell[1], terrain=terrain, territory=territory, hidden=hidden)
                continue
            note = "\n\n".join(marks.notes)
            if len(note) > LONGEST_NOTE:
                self._continue_note(cell, note)
            yield MapHex(
                col=cell[0],
                row=cell[1],
                terrain=terrain,
                name=marks.name,
                crossing=marks.crossing,
                settlement=_SETTLEMENTS[marks.settlement] if marks.settlement else None,
                sites=tuple(marks.sites),
                note=note[:LONGEST_NOTE] or None,
                territory=territory,
                hidden=hidden,
            )

    def _continue_note(self, cell: Cell, note: str) -> None:
        message = f"The note is over {LONGEST_NOTE:,} characters, so it goes on in hidden sites."
        self.found.assumptions.add(message, cell=cell)
        for part, start in enumerate(range(LONGEST_NOTE, len(note), LONGEST_NOTE), start=2):
            rest = note[start : start + LONGEST_NOTE]
            self._add(cell, Site(name=f"Note, part {part}", kind="note", hidden=True, note=rest))
