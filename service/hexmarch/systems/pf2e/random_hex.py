"""The tables for a hex that the GM has not drawn yet."""

from hexmarch.engine.dice import GivenRoll, Purpose, Roll
from hexmarch.engine.given_rolls import GivenRolls
from hexmarch.engine.questions import DicedLookUp
from hexmarch.engine.ruleset import AnyOrigin
from hexmarch.models import FrozenModel
from hexmarch.systems.pf2e.party import Pf2eTurn


class RolledHex(FrozenModel):
    """A hex, by the dice."""

    terrain: str
    """Such as `plains`, or `previous` for the terrain of the hex before it."""
    feature: str
    """`landmark`, `secret`, `resource` or `nothing`."""
    rolls: tuple[Roll, ...]
    """The dice for each of the two."""
    origin: AnyOrigin
    """Where the tables come from."""


class RandomHex(DicedLookUp):
    """Roll a new hex's terrain, and then what it holds."""

    example = {"faces": [10, 4]}

    def answer(self, turn: Pf2eTurn) -> RolledHex:
        rule, purpose = turn.rules.generate.hex, Purpose.EVENT_ENTRY
        turn.given = GivenRolls([GivenRoll(purpose=purpose, faces=(face,)) for face in self.faces])
        terrain, first = turn.pick(purpose, rule.terrain.items())
        feature, second = turn.pick(purpose, rule.feature.items())
        return RolledHex(terrain=terrain, feature=feature, rolls=(first, second), origin=rule.origin)
