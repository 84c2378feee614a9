"""Lays a key over a map. What the key states wins, and all else stays, as do the sites that play has changed."""

from collections.abc import Sequence
from typing import NamedTuple

from hexmarch.maps.crossings import missing_crossings
from hexmarch.maps.grid import Cell, label
from hexmarch.maps.models import MOST_SITES, Hex, Map, MapHex, Place, River, Site, Territory, Way, WayKind
from hexmarch.maps.readers.cut_off import cut_off
from hexmarch.maps.readers.file_limits import MOST_LISTED, quoted, unreadable
from hexmarch.maps.readers.key_changes import described
from hexmarch.maps.readers.key_layer import KeyLayer
from hexmarch.maps.readers.lines import RIVER, Step, joined
from hexmarch.maps.readers.models import AddedCrossing, ImportedMap, ImportReport, KeyChange, Remark
from hexmarch.maps.readers.regions import UNNAMED, key_for
from hexmarch.maps.world import Changes, World, map_hex

_CONTINUED = "Note, part "


class LaidKey(NamedTuple):
    edit: Changes
    """Only what differs from the map."""
    changes: list[KeyChange]
    report: ImportReport


def lay_key(
    world: World, key: KeyLayer, *, keep_notes: bool = False, remove_unlisted: bool = False
) -> LaidKey:
    """With `keep_notes`, a note that the key replaces stays as a hidden site."""
    return _Laying(world, key, keep_notes, remove_unlisted).laid()


def map_with_key(source: Map, key: KeyLayer) -> ImportedMap:
    """The report has a conflict for each thing that the key replaces."""
    world = World.of(source)
    edit, changes, report = lay_key(world, key, keep_notes=True)
    result = world.changed(edit).to_map()
    replaced = [
        Remark(
            message=f"The key's {each.what} {quoted(each.after or '')} replaces the map's {quoted(each.before)}.",
            hex=each.hex,
        )
        for each in changes
        if each.before and each.what != "note"
    ]
    parts = [part.described() for part in cut_off(result)]
    return ImportedMap(map=result, report=_extended(report, conflicts=replaced, cut_off=parts))


def _extended(report: ImportReport, **lists: Sequence[object]) -> ImportReport:
    for name, more in lists.items():
        whole = (*getattr(report, name), *more)
        unlisted = report.unlisted + max(0, len(whole) - MOST_LISTED)
        report = report.replace(unlisted=unlisted, **{name: whole[:MOST_LISTED]})
    return report


class _Laying:
    def __init__(self, world: World, key: KeyLayer, keep_notes: bool, remove_unlisted: bool) -> None:
        self._world, self._key, self._keep_notes = world, key, keep_notes
        # A key with no notes at all, or no sites, is about something else and says nothing of them.
        self._removes_notes = remove_unlisted and any(each.note for each in key.source.hexes)
        self._removes_sites = remove_unlisted and any(
            _is_a_place(site) for each in key.source.hexes for site in each.sites
        )
        self._skipped: list[Remark] = []
        self._by_name = {key_for(each.name): each for each in reversed(list(world.territories.values()))}
        self._territories = {each.key: self._territory(each) for each in key.source.territories}

    def laid(self) -> LaidKey:
        world, places = self._world, self._places()
        steps = [step for step in self._key.steps if step.cell in places and self._is_new(step)]
        lines = [(kind, tuple(map(Hex.at, cells)), name or None) for kind, cells, name in joined(steps)]
        used = {place.territory for place in places.values()}
        edit = Changes(
            add_ways=tuple(
                Way(kind=WayKind(kind), hexes=at, name=name) for kind, at, name in lines if kind != RIVER
            ),
            add_rivers=tuple(River(hexes=at, name=name) for kind, at, name in lines if kind == RIVER),
            territories=tuple(
                {
                    each.key: each
                    for each in self._territories.values()
                    if each.key in used and each != world.territories.get(each.key)
                }.values()
            ),
        )
        added = self._add_crossings(places, edit, steps) if steps else []
        edit = edit.replace(hexes=self._changed(places))
        report = _extended(self._key.report, skipped=self._skipped, added_crossings=added)
        return LaidKey(edit, list(described(world, edit)), report)

    def _changed(self, places: dict[Cell, Place]) -> tuple[MapHex, ...]:
        before = self._world.places
        return tuple(map_hex(cell, place) for cell, place in places.items() if place != before.get(cell))

    def _places(self) -> dict[Cell, Place]:
        old, keyed = self._world.places, {hex_.cell: hex_ for hex_ in self._key.source.hexes}
        reached = self._reached(keyed)
        if not reached:
            example = f"Its first is {label(min(keyed))}, and the map's is {label(next(iter(old)))}."
            raise unreadable(
                f"No hex of the key is on the map. {example} Check that both are numbered alike."
            )
        for cell in sorted(keyed.keys() - reached):
            self._skip(
                "The hex is not on the map. To be added, it needs a terrain and a neighbour there.", cell
            )
        return {
            cell: self._merged(old.get(cell) or Place(terrain=keyed[cell].terrain), keyed[cell])
            for cell in sorted(reached)
        }

    def _reached(self, keyed: dict[Cell, MapHex]) -> set[Cell]:
        """The key's hexes that are on the map, or that extend it."""
        old, around = self._world.places, self._world.grid.neighbours
        new = {cell for cell in self._key.with_terrain if cell not in old}
        added = [cell for cell in new if any(near in old for near in around(cell))]
        new.difference_update(added)
        for cell in added:
            added += (beside := new.intersection(around(cell)))
            new -= beside
        return {cell for cell in keyed if cell in old}.union(added)

    def _merged(self, old: Place, new: MapHex) -> Place:
        settlement = old.settlement or new.settlement
        if settlement and new.settlement and new.cell not in self._key.guessed_sizes:
            settlement = settlement.replace(kind=new.settlement.kind)
        return old.replace(
            terrain=new.terrain if new.cell in self._key.with_terrain else old.terrain,
            name=old.name if not new.name or (old.name or "").casefold() == new.name.casefold() else new.name,
            territory=self._territory_of(old, new),
            crossing=new.crossing or old.crossing,
            settlement=settlement,
            sites=self._sites(old, new),
            note=new.note if self._removes_notes else new.note or old.note,
        )

    def _sites(self, old: Place, new: MapHex) -> tuple[Site, ...]:
        sites = list(old.sites)
        if self._removes_sites:
            listed = {site.name.casefold() for site in new.sites}
            sites = [each for each in sites if each.name.casefold() in listed or _is_beyond_a_key(each)]
        if new.note or self._removes_notes:
            parts = {(site.name, site.note) for site in new.sites}
            sites = [
                each
                for each in sites
                if not each.name.startswith(_CONTINUED) or (each.name, each.note) in parts
            ]
        names = {site.name.casefold() for site in sites}
        sites += [site for site in new.sites if site.name.casefold() not in names]
        if self._keep_notes and old.note and new.note not in (None, old.note):
            sites.append(Site(name="Earlier note", kind="note", hidden=True, note=old.note))
        for site in sites[MOST_SITES:]:
            self._skip(f"A hex holds {MOST_SITES} sites: {quoted(site.name)} is over.", new.cell)
        return tuple(sites[:MOST_SITES])

    def _territory(self, new: Territory) -> Territory:
        """One that the map has, by key or by name, keeps its climate and its tables."""
        old = self._world.territories.get(new.key) or self._by_name.get(new.key) or new
        return old.replace(danger_level=new.danger_level) if new.key in self._key.rated else old

    def _territory_of(self, old: Place, new: MapHex) -> str | None:
        if new.territory is None:
            return old.territory
        wanted, held = self._territories[new.territory], self._world.territories.get(old.territory or "")
        if held and wanted.name == UNNAMED != held.name:
            if held.danger_level != wanted.danger_level:
                self._skip(
                    f"The danger of {quoted(held.name)} stays. To change it, give the hex's region too.",
                    new.cell,
                )
            return held.key
        return (
            held.key
            if held and held.name == wanted.name and new.territory not in self._key.rated
            else wanted.key
        )

    def _is_new(self, step: Step) -> bool:
        """A mere `yes` says nothing of two hexes that the map already draws a line in."""
        world, side = self._world, self._world.grid.side_towards(step.cell, step.other)
        if step.kind == RIVER:
            sides, other = world.river_sides(step.cell), world.river_sides(step.other)
            return not (sides >> (side or 0) & 1 or (step.guessed and sides and other))
        drawn = world.has_way(step.cell) and world.has_way(step.other)
        return not (side in world.ways_from(step.cell) or (step.guessed and drawn))

    def _add_crossings(
        self, places: dict[Cell, Place], edit: Changes, steps: list[Step]
    ) -> list[AddedCrossing]:
        """Only along the new lines: elsewhere, a bridge may have been burnt."""
        along = {cell for step in steps for cell in (step.cell, step.other)}
        after = self._world.changed(edit.replace(hexes=self._changed(places)))
        missing = {cell: kind for cell, kind in missing_crossings(after).items() if cell in along}
        places.update({cell: after.places[cell].replace(crossing=kind) for cell, kind in missing.items()})
        return [AddedCrossing(hex=Hex.at(cell), crossing=kind) for cell, kind in missing.items()]

    def _skip(self, message: str, cell: Cell) -> None:
        self._skipped.append(Remark(message=message, hex=Hex.at(cell)))


def _is_a_place(site: Site) -> bool:
    """As against a label or a note, which no search would find."""
    return site.replace(hidden=True).findable


def _is_beyond_a_key(site: Site) -> bool:
    """Play has made it or dealt with it, or a key has no column for it."""
    return site.cleared or site.kind == "quest" or not _is_a_place(site)
