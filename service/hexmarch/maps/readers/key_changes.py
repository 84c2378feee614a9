"""What laying a key would change, as a list for the GM to read."""

from collections.abc import Iterator

from hexmarch.maps.grid import Cell, label
from hexmarch.maps.models import Hex, Place
from hexmarch.maps.readers.models import KeyChange
from hexmarch.maps.world import Changes, World

_LONGEST_SHOWN = 300
_REPLACEABLE = ("terrain", "name", "settlement", "crossing", "territory")


def described(world: World, edit: Changes) -> Iterator[KeyChange]:
    for territory in edit.territories:
        was = world.territories.get(territory.key)
        yield _change(
            None,
            "danger",
            f"{was.name}: {was.danger_level}" if was else None,
            f"{territory.name}: {territory.danger_level}",
        )
    for new in edit.hexes:
        if (old := world.places.get(new.cell)) is None:
            old = Place(terrain=new.terrain)
            yield _change(new.cell, "hex", None, new.terrain)
        for what in (*_REPLACEABLE, "note"):
            if (before := getattr(old, what)) != (after := getattr(new, what)):
                yield _change(new.cell, what, getattr(before, "kind", before), getattr(after, "kind", after))
        had, has = ({(site.name, site.note): site for site in place.sites} for place in (old, new))
        yield from (_change(new.cell, "site", name, None) for name, note in had if (name, note) not in has)
        for site in (site for identity, site in has.items() if identity not in had):
            yield _change(new.cell, "site", None, f"{site.name} (hidden)" if site.hidden else site.name)
    for what, chains in (("way", edit.add_ways), ("river", edit.add_rivers)):
        for chain in chains:
            yield _change(
                chain.hexes[0].cell, what, None, "; ".join(label(each.cell) for each in chain.hexes)
            )


def _change(cell: Cell | None, what: str, before: str | None, after: str | None) -> KeyChange:
    before, after = (text and str(text)[:_LONGEST_SHOWN] for text in (before, after))
    return KeyChange(hex=cell and Hex.at(cell), what=what, before=before, after=after)
