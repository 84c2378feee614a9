"""The look-up that times a path, by travelling it on a map made from its description."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from hexmarch.engine.actions import LONGEST_PATH
from hexmarch.engine.questions import LookUp
from hexmarch.engine.rulings import Ruling, RulingKind
from hexmarch.maps.models import Crossing, Hex, Map, MapHex, River, Way, WayKind
from hexmarch.maps.world import World
from hexmarch.models import FrozenModel
from hexmarch.refusals import Code, Refusal, require_known
from hexmarch.systems.spags import travel
from hexmarch.systems.spags.party import SpagsTurn
from hexmarch.systems.spags.vocabulary import SpagsRulingKind

_WAYS = {kind.lower(): kind for kind in WayKind}
_CROSSINGS = {kind.lower(): kind for kind in Crossing}


class PathTiming(FrozenModel):
    """How long a path takes."""

    periods: int
    """The period in which the last step is made, counted from 1."""
    step_periods: tuple[int, ...]
    """The period in which each step is made."""
    rulings: tuple[Ruling, ...]
    """Why. The steps are laid out down column 1, from row 1."""


class PathPeriods(LookUp):
    """The periods that a path takes, starting on open ground at the beginning of a period."""

    example = {"steps": ["road", "grassland river", "forest"]}

    steps: Annotated[
        tuple[Annotated[str, Field(min_length=1, max_length=100)], ...],
        Field(min_length=1, max_length=LONGEST_PATH),
    ]
    """Each hex entered, as words parted by spaces: a terrain (`grassland` if none), the `road`, `trail` or
    `path` that the step follows, `river` if one must be crossed to go on, and `ford` or `bridge`."""
    wilderness_stride: bool = False
    """Whether the whole party has Wilderness Stride."""

    def answer(self, turn: SpagsTurn) -> PathTiming:
        corridor = _corridor(turn, self.steps)
        turn.world = World.of(corridor)
        turn.party.members[0].wilderness_stride = self.wilderness_stride
        try:
            travel.Travel(path=tuple(Hex.at(each.cell) for each in corridor.hexes[1:])).play(turn)
        except Refusal as refusal:
            field = str(refusal.errors[0].field).replace("path", "steps")
            message = (
                "A step into or out of a mountain, or into water, must follow a way, as in `mountain trail`."
            )
            raise Refusal(refusal.code, message, field) from None
        while turn.path:
            turn.stopped = None
            travel.march(turn)
        moves = (RulingKind.MOVE, SpagsRulingKind.PORTAGE, SpagsRulingKind.CLIMB)
        rulings = tuple(ruling for ruling in turn.rulings if ruling.kind in moves)
        a_day = turn.rules.periods_a_day
        periods = tuple(
            (each.day - 1) * a_day + each.period for each in rulings if each.kind == RulingKind.MOVE
        )
        return PathTiming(periods=periods[-1], step_periods=periods, rulings=rulings)


def _corridor(turn: SpagsTurn, steps: Sequence[str]) -> Map:
    """One column of hexes, each as its step describes it, below a first hex of open ground."""
    terrains = turn.rules.terrains
    ground = next(filter(turn.rules.is_open_ground, terrains))
    hexes, ways, rivers = [MapHex(col=1, row=0, terrain=ground)], [], []
    for row, step in enumerate(steps, start=1):
        words, field = step.lower().split(), f"steps.{row - 1}"
        for word in words:
            require_known(word, [*terrains, *_WAYS, *_CROSSINGS, "river"], "terrain or feature", field)
        terrain, *others = [word for word in words if word in terrains] or [ground]
        if others:
            raise Refusal(
                Code.INVALID_CHOICE, f"A hex has one terrain, not both {terrain} and {others[0]}.", field
            )
        crossing = next((_CROSSINGS[word] for word in words if word in _CROSSINGS), None)
        hexes.append(MapHex(col=1, row=row, terrain=terrain, crossing=crossing))
        ways += [
            Way(kind=_WAYS[word], hexes=(Hex(col=1, row=row - 1), Hex(col=1, row=row)))
            for word in words
            if word in _WAYS
        ]
        if "river" in words or crossing:
            rivers.append(River(hexes=tuple(Hex(col=col, row=row) for col in range(3))))
    return Map(hexes=tuple(hexes), ways=tuple(ways), rivers=tuple(rivers))
