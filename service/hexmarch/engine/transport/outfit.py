"""How a party's assets let it move. Nothing here changes a game, so travel and route-finding both run on it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hexmarch.engine.assets import Asset
from hexmarch.engine.ruleset import AssetRole, Passage
from hexmarch.engine.system import AnyGame
from hexmarch.engine.transport.followers import is_spent, kind_of
from hexmarch.maps.grid import Cell
from hexmarch.maps.world import World


class Fleet(NamedTuple):
    """Boats that go together, have their crews, and hold the whole party."""

    speeds: tuple[tuple[Passage, float], ...]
    """The slowest boat's, for each passage that all of them can make."""
    barred: frozenset[str]

    def speed(self, stretch: "Stretch") -> float:
        """In the system's own unit. It is 0 if the boats cannot make the step."""
        speeds = dict(self.speeds)
        afloat = 0 if stretch.passage is Passage.LAND else speeds.get(stretch.passage, 0)
        return 0 if stretch.terrain in self.barred else afloat or speeds.get(Passage.AIR, 0)


class Stretch(NamedTuple):
    """All that matters to transport about a step between two hexes. It can be part of a cost model's `Step`."""

    passage: Passage
    """What a boat would make of it. LAND if there is no water to follow."""
    terrain: str
    """Of the hex entered."""
    overland: bool
    """Whether the party's animals and vehicles can make it. The system's own obstacles still apply."""
    moored: Fleet | None
    """The boats that wait for the party in the hex that it leaves."""

    def boats(self, held: Fleet | None) -> Fleet | None:
        """The boats that make this step, and that the party has after it. None if it goes overland."""
        return next((fleet for fleet in (held, self.moored) if fleet and fleet.speed(self)), None)


class Outfit(NamedTuple):
    """It can be part of a cost model's `key`. The party's `Fleet` is then part of its `Progress`."""

    riding_speed: float
    """The slowest animal's or vehicle's, in the system's own unit. It is 0 unless everyone can ride."""
    barred: frozenset[str]
    """The terrains that the party can enter overland only along a way."""
    lacks_a_team: bool
    """Whether it has vehicles and too few animals to draw them, and so cannot go overland at all."""
    fleet: Fleet | None
    moorings: tuple[tuple[Cell, Fleet], ...]
    waters: frozenset[str]

    @property
    def mooring_hexes(self) -> frozenset[Cell]:
        """For a cost model's `special_hexes`."""
        return frozenset(cell for cell, _ in self.moorings)

    @property
    def fleets(self) -> list[Fleet]:
        """Every one that the party could come to use."""
        return [fleet for fleet in (self.fleet, *dict(self.moorings).values()) if fleet]

    @property
    def fastest_boat(self) -> float:
        return max((speed for fleet in self.fleets for _, speed in fleet.speeds), default=0)

    def stretch(self, world: World, origin: Cell, side: int) -> Stretch | None:
        """None if the step leads off the map."""
        if (place := world.places.get(world.grid.neighbour(origin, side))) is None:
            return None
        if place.terrain in self.waters or world.places[origin].terrain in self.waters:
            passage = Passage.WATER
        elif world.downstream_sides(origin) >> side & 1:
            passage = Passage.DOWNSTREAM
        else:
            passage = Passage.UPSTREAM if world.river_sides(origin) >> side & 1 else Passage.LAND
        fits = place.terrain not in self.barred or side in world.ways_from(origin)
        return Stretch(
            passage, place.terrain, fits and not self.lacks_a_team, dict(self.moorings).get(origin)
        )


def outfit_of(game: AnyGame, *, boats: bool = True) -> Outfit | None:
    """None for a party that lists no transport, and so moves as if there were no such rules.

    Without `boats` it keeps to the land.
    """
    party = game.party
    if not party.lists_transport:
        return None
    ashore = [(each, kind_of(game, each)) for each in party.assets if not is_boat(game, each)]
    moored = defaultdict(list)
    for left in party.left_assets if boats and not party.reckoned else ():
        if left.moored:
            moored[left.hex.cell].append(left.asset)
    team = sum(kind.team * each.count for each, kind in ashore)
    return Outfit(
        riding_speed=_riding_speed(game, [each for each, _ in ashore], team),
        barred=frozenset(terrain for _, kind in ashore for terrain in kind.barred),
        lacks_a_team=team > sum(each.count for each, kind in ashore if kind.draws),
        fleet=fleet_of(game, boats_of(game)) if boats else None,
        moorings=tuple((cell, fleet) for cell in sorted(moored) if (fleet := fleet_of(game, moored[cell]))),
        waters=frozenset(game.rules.table.boats.waters),
    )


def is_boat(game: AnyGame, asset: Asset) -> bool:
    return kind_of(game, asset).role is AssetRole.BOAT


def boats_of(game: AnyGame) -> list[Asset]:
    return [asset for asset in game.party.assets if is_boat(game, asset)]


def _hirelings(game: AnyGame) -> int:
    return sum(each.count for each in game.party.assets if kind_of(game, each).role is AssetRole.HIRELING)


def _riding_speed(game: AnyGame, assets: Iterable[Asset], team: int) -> float:
    """Animals in harness bear no rider, and those with the fewest seats are harnessed first."""
    seats, speeds = 0, []
    for asset in sorted(assets, key=lambda each: 0 if is_spent(game, each) else kind_of(game, each).seats):
        kind = kind_of(game, asset)
        harnessed = min(team, asset.count) if kind.draws else 0
        team -= harnessed
        seats += 0 if is_spent(game, asset) else kind.seats * (asset.count - harnessed)
        if kind.is_transport:
            speeds.append(kind.speeds.get(Passage.LAND, 0))
    return min(speeds, default=0) if seats >= len(game.party.living) + _hirelings(game) else 0


def boat_trouble(game: AnyGame, boats: Sequence[Asset]) -> str | None:
    """Why the party cannot put out in these boats, if it cannot."""
    kinds = [(kind_of(game, boat), boat.count) for boat in boats]
    crew, seats = sum(kind.crew * n for kind, n in kinds), sum(kind.seats * n for kind, n in kinds)
    members = len(game.party.living)
    if crew > (hands := members + _hirelings(game)):
        return f"The boats need a crew of {crew}, and the party has {hands}."
    cargo = (each for each in game.party.assets if not is_boat(game, each))
    if seats < (needed := members + sum(kind_of(game, each).size * each.count for each in cargo)):
        return f"The boats have room for {seats}, and the party needs {needed}: leave something behind."
    return None


def fleet_of(game: AnyGame, boats: Sequence[Asset]) -> Fleet | None:
    if not boats or boat_trouble(game, boats):
        return None
    kinds = [kind_of(game, boat) for boat in boats]
    speeds = ((each, min(kind.speeds.get(each, 0) for kind in kinds)) for each in Passage)
    barred = frozenset(terrain for kind in kinds for terrain in kind.barred)
    return Fleet(tuple(each for each in speeds if each[1]), barred)
