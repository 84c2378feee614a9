"""How far the party sees, and what mountains hide."""

from functools import cache

from hexmarch.engine.rulings import Modifier, Outcome, modifier, total_of
from hexmarch.engine.wording import spoken
from hexmarch.maps.grid import GRIDS, Axial, Cell, Layout
from hexmarch.systems.western_reaches.party import ReachesGame, ReachesTurn
from hexmarch.systems.western_reaches.vocabulary import ReachesRulingKind

Line = frozenset[Axial]
"""The hexes that lie between the party and another, as offsets from the party."""

_NUDGE = 1e-6


def _parts(game: ReachesGame) -> list[Modifier]:
    rule, weather, terrain = game.rules.sight.radius, game.party.weather, game.place.terrain
    changes = (
        ("darkness", rule.darkness if game.party.night else 0),
        (spoken(weather), rule.weather.get(weather, 0)),
        (spoken(terrain), rule.terrain.get(terrain, 0)),
    )
    return [modifier("sight", rule.hexes, rule), *(modifier(name, by, rule) for name, by in changes if by)]


def radius(game: ReachesGame) -> int:
    return max(0, total_of(_parts(game)))


def look_and_report(turn: ReachesTurn) -> None:
    """Looks around, and tells the table how far the party sees."""
    rules, hexes = turn.rules.sight, radius(turn)
    reach = {0: "only its own hex", 1: "1 hex away"}.get(hexes, f"{hexes} hexes away")
    turn.rule(
        ReachesRulingKind.SIGHT,
        rules.radius,
        f"The party can see {reach}.",
        also=[rules.update, rules.blocking] if hexes > 1 else [rules.update],
        at=turn.party.position,
        outcome=Outcome(total=hexes, modifiers=tuple(_parts(turn))),
    )
    turn.look_around()


def visible(game: ReachesGame) -> list[Cell]:
    """A line passes only through hexes that are themselves seen, so no gap in the view betrays an unseen one."""
    grid, places, blocking = game.world.grid, game.world.places, game.rules.sight.blocking.terrains
    q, r = grid.axial(game.party.position)
    seen: list[Cell] = []
    clear: set[Axial] = set()
    for offset, (left, right) in _lines_within(radius(game)):
        if left <= clear or right <= clear:
            seen.append(cell := grid.cell((q + offset[0], r + offset[1])))
            if cell not in places or places[cell].terrain not in blocking:
                clear.add(offset)
    return seen


@cache
def _lines_within(hexes: int) -> list[tuple[Axial, tuple[Line, Line]]]:
    """Nearest first. A line that runs along an edge can pass on either side of it, so each hex has two."""
    grid, centre = GRIDS[Layout.EVEN_Q], (0, 0)
    around = sorted((grid.distance(centre, cell), grid.axial(cell)) for cell in grid.within(centre, hexes))
    return [(end, (_line(end, length, _NUDGE), _line(end, length, -_NUDGE))) for length, end in around]


def _line(end: Axial, length: int, nudge: float) -> Line:
    return frozenset(
        _nearest(end[0] * step / length + nudge, end[1] * step / length + 2 * nudge)
        for step in range(1, length)
    )


def _nearest(q: float, r: float) -> Axial:
    corners = ((int(q // 1) + across, int(r // 1) + down) for across in (0, 1) for down in (0, 1))
    return min(corners, key=lambda at: (q - at[0]) ** 2 + (q - at[0]) * (r - at[1]) + (r - at[1]) ** 2)
