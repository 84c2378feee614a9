"""What a system's `Travel` calls, so that the party boards, lands and keeps to the ground that it can cross."""

from typing import NamedTuple

from hexmarch.engine.paths import Obstacle
from hexmarch.engine.ruleset import Passage
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyGame, AnyTurn
from hexmarch.engine.transport.followers import kind_of
from hexmarch.engine.transport.leaving import leave, look_for_assets, take, titles, with_stores
from hexmarch.engine.transport.outfit import Fleet, Outfit, Stretch, boat_trouble, boats_of, outfit_of
from hexmarch.engine.wording import spoken
from hexmarch.maps.grid import Cell, label

PASSAGE_WORDS = {
    Passage.WATER: "over the water",
    Passage.DOWNSTREAM: "downstream",
    Passage.UPSTREAM: "upstream",
    Passage.LAND: "through the air",
}
"""How boats make a step of each passage."""


class Means(NamedTuple):
    """How the party would make its next step."""

    outfit: Outfit
    stretch: Stretch
    fleet: Fleet | None
    """None if it goes overland."""

    @property
    def is_possible(self) -> bool:
        return bool(self.fleet or self.stretch.overland)

    @property
    def speed(self) -> float:
        """In the system's own unit. It is 0 on foot."""
        return self.fleet.speed(self.stretch) if self.fleet else self.outfit.riding_speed


def means_for(game: AnyGame, side: int, *, boats: bool = True) -> Means | None:
    """None if the party lists no transport, or the step leads off the map."""
    outfit = outfit_of(game, boats=boats)
    if outfit is None or (stretch := outfit.stretch(game.world, game.party.position, side)) is None:
        return None
    return Means(outfit, stretch, stretch.boats(outfit.fleet))


def check_moorings(turn: AnyTurn) -> None:
    """Comes before `means_for` in play, as another party may have taken the boats that this one counts on."""
    if turn.party.left_assets and not turn.party.reckoned:
        look_for_assets(turn, turn.party.position)


def set_off(turn: AnyTurn, means: Means | None) -> None:
    """Just before the party leaves its hex: it moors the boats that it does not use, and boards those that it does."""
    if means is None or (means.fleet and means.fleet == means.outfit.fleet):
        return
    party, rule = turn.party, turn.rules.table.boats
    here = party.believed_position
    waiting = [each.asset for each in party.left_assets if each.moored and each.hex.cell == here]
    if boats := boats_of(turn):
        stores = with_stores(leave(turn, boats, moored=True))
        text = f"The party moors {titles(boats)} at {label(here)}{stores}."
        turn.rule(RulingKind.TRANSPORT, rule, text, at=here)
    if means.fleet:
        stores = with_stores(take(turn, waiting))
        text = f"The party boards {titles(waiting)} at {label(here)}{stores}."
        turn.rule(RulingKind.TRANSPORT, rule, text, at=here)


def with_transport(game: AnyGame, on_land: Obstacle, *, boats: bool = True) -> Obstacle:
    """A system's obstacles, for `take_path`, less those that boats pass and with those that stop a vehicle."""
    if (outfit := outfit_of(game, boats=boats)) is None:
        return on_land
    start = game.party.believed_position
    # The boats with which the party reaches each hex, and finds again if the path comes back there.
    fleets = {start: outfit.fleet}

    def check(origin: Cell, target: Cell) -> str | None:
        side = game.world.grid.side_towards(origin, target)
        stretch = None if side is None else outfit.stretch(game.world, origin, side)
        assert stretch is not None
        # After a stretch of fog, the party may have any of its boats.
        held = [fleets[origin]] if origin in fleets else [None, *outfit.fleets]
        if fleet := next(filter(None, map(stretch.boats, held)), None):
            fleets[target] = fleet
            return None
        problem = on_land(origin, target) or (
            None if stretch.overland else _hindrance(game, outfit, stretch, target)
        )
        if problem is None:
            fleets.setdefault(target, None)
        elif stretch.passage is not Passage.LAND and boats and (own := boats_of(game)):
            return f"{problem} {boat_trouble(game, own) or 'The boats cannot make that step.'}"
        return problem

    return check


def _hindrance(game: AnyGame, outfit: Outfit, stretch: Stretch, target: Cell) -> str:
    ashore = [asset for asset in game.party.assets if asset not in boats_of(game)]
    if not outfit.lacks_a_team:
        stuck = [asset for asset in ashore if stretch.terrain in kind_of(game, asset).barred]
        problem = (
            f"{label(target)} is {spoken(stretch.terrain)}, which {titles(stuck)} can enter only by a way"
        )
    else:
        problem = (
            f"Too few animals are left to draw {titles(each for each in ashore if kind_of(game, each).team)}"
        )
    return f"{problem}: use `leaveAssets` to go on without."
