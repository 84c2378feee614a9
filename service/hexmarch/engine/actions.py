"""What an action is. Each declares its input, its example and what it does, in one class."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from hexmarch.engine.dice import GivenRollList
from hexmarch.engine.members import MemberId
from hexmarch.engine.presentation import Offer
from hexmarch.maps.models import Hex
from hexmarch.models import Request

LONGEST_PATH = 1_000

Path = Annotated[tuple[Hex, ...], Field(min_length=1, max_length=LONGEST_PATH)]


class Change(Request):
    """What comes with every change to a game."""

    gm_only = True
    offer: ClassVar[Offer] = Offer()

    expected_version: Annotated[int, Field(ge=0, lt=2**31)] | None = None
    """Refuse the action unless the session is at this version."""


class Action(Change):
    """A change that the rules decide. One that gives no ruling must change nothing."""

    takes_time: ClassVar[bool] = False
    changes_sight: ClassVar[bool] = False
    """Whether it can change what the party sees from where it stands."""

    rolls: GivenRollList = ()
    """Real dice, in place of the service's. A player may give only members' own checks."""

    @property
    def is_large(self) -> bool:
        """Whether it can take more than a few milliseconds to play."""
        return False

    def play(self, turn: Any) -> None:
        """Changes the turn, or raises a `Refusal`."""
        raise NotImplementedError

    def sum_up(self, turn: Any) -> None:
        """Has the last word on what was played, whether that is all of it or only as far as a missing roll."""

    def remainder(self, turn: Any) -> "Action":
        """What to play once the rolls are given, now that the turn has stopped for them."""
        return self


class PartyAction(Action):
    """Something that the party spends time on, which a pending Encounter therefore holds up."""

    gm_only = False
    takes_time = True


class Travel(PartyAction):
    """Travel along a path, or by the fastest known way to a hex.

    It goes on until the party arrives, night falls or something happens. Send `remainingPath` to go on.
    """

    # Every system subclasses this. By the time that it is played, `to` has been turned into `path`.
    example = {"path": [{"col": 3, "row": 7}]}

    path: Path | None = None
    """The hexes to enter in order, each touching the one before, without the present one."""
    to: Hex | None = None
    """Where to go, in place of a path."""
    navigator: MemberId | None = None
    """Who makes a navigation roll, if one is due. Otherwise the session's navigator, or the best."""

    def remainder(self, turn: Any) -> Action:
        # The one named may have collapsed on the way.
        return self if turn.party.still_able([self.navigator]) else self.replace(navigator=None)
