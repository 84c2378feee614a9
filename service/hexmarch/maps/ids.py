"""Ids for sites, ways and rivers.

One that has none gets a digest of what players see of it. So a map stored without ids gives the same ones at every
load, and unlike a serial number, an id tells nothing of what else the map holds.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from hexmarch.maps.chains import C
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Place, Site
from hexmarch.models import digest


def with_site_ids(cell: Cell, place: Place, replaced: Place | None = None) -> Place:
    """A site keeps an id of this hex's. One with none takes that of a site like it in the place that is replaced."""
    if not place.sites:
        return place
    prefix, taken = f"{cell[0]}_{cell[1]}_", set[str]()
    kept = [_claim([site.id] if (site.id or "").startswith(prefix) else [], taken) for site in place.sites]
    if all(kept):
        return place

    def candidates(site: Site) -> Iterator[str | None]:
        alike = [
            old
            for old in (replaced.sites if replaced else ())
            if (old.name, old.kind) == (site.name, site.kind)
        ]
        yield from (old.id for old in sorted(alike, key=lambda old: old.hidden != site.hidden))
        # Hidden sites are counted apart, so that one leaves no gap among visible sites of the same name.
        yield from (prefix + digest(site.name, site.kind, site.hidden, twin) for twin in count())

    sites = (
        site.replace(id=own or _claim(candidates(site), taken))
        for site, own in zip(place.sites, kept, strict=True)
    )
    return place.replace(sites=tuple(sites))


def cell_of_site(site_id: str) -> Cell | None:
    """None if the text is no site's id."""
    found = re.fullmatch(r"(-?[0-9]{1,5})_(-?[0-9]{1,5})_[0-9a-f]{12}", site_id)
    return (int(found[1]), int(found[2])) if found else None


def with_chain_ids(chains: Sequence[C], beside: Iterable[C] = ()) -> tuple[C, ...]:
    """A chain keeps its id unless an earlier one has it, or one of those `beside` them."""
    if not chains:
        return ()
    taken = {chain.id for chain in beside if chain.id}
    kept = [_claim([chain.id], taken) for chain in chains]
    twins: dict[str, Iterator[int]] = {}

    def fresh(chain: C) -> C:
        content = digest(getattr(chain, "kind", None), chain.name, [hex_.cell for hex_ in chain.hexes])
        ids = (f"{content}-{twin}" if twin else content for twin in twins.setdefault(content, count()))
        return chain.replace(id=_claim(ids, taken))

    return tuple([chain if own else fresh(chain) for chain, own in zip(chains, kept, strict=True)])


def _claim(candidates: Iterable[str | None], taken: set[str]) -> str | None:
    """The first that is free, which is then taken."""
    for candidate in candidates:
        if candidate and candidate not in taken:
            taken.add(candidate)
            return candidate
    return None
