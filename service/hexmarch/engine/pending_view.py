"""What a session shows of the action that waits for rolls."""

from hexmarch.engine.dice import KeptRoll, PendingRoll
from hexmarch.engine.party import Role
from hexmarch.engine.system import AnyGame
from hexmarch.engine.visibility import known_pending
from hexmarch.maps.models import Hex
from hexmarch.models import FrozenModel


class Pending(FrozenModel):
    """An action that has stopped for real dice. `giveRolls` takes them."""

    action: str
    """The name of the operation."""
    needed_rolls: tuple[PendingRoll, ...]
    """The rolls that are still missing."""
    kept_rolls: tuple[KeptRoll, ...]
    """The rolls that have been given. Players get only members' own."""
    remaining_path: tuple[Hex, ...]
    """What is left to travel. Players get a path of the GM's only as far as they know the map."""


def pending_view(game: AnyGame, role: Role) -> Pending | None:
    if (pending := known_pending(game, role)) is None:
        return None
    return Pending(
        action=pending.action,
        needed_rolls=tuple(
            PendingRoll(
                purpose=each.purpose, member=each.member, dice=each.dice, dc=each.dc, modifier=each.modifier
            )
            for each in pending.needed
        ),
        kept_rolls=pending.rolls,
        remaining_path=tuple(map(Hex.at, pending.path)),
    )
