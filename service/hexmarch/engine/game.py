"""A game as the rules see it, and what a rule system must provide."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from hexmarch.engine.dice import Purpose
from hexmarch.engine.house_rules import packaged_rules
from hexmarch.engine.members import Member
from hexmarch.engine.ruleset import Ruleset
from hexmarch.engine.state import Role, State
from hexmarch.maps.chart import Chart
from hexmarch.maps.grid import Cell
from hexmarch.maps.shapes import Place
from hexmarch.maps.world import World
from hexmarch.refusals import Code, Refusal
from hexmarch.shapes import Shape

if TYPE_CHECKING:
    from hexmarch.engine.pace import Guide
    from hexmarch.engine.turn import Turn

R = TypeVar("R", bound=Ruleset)
S = TypeVar("S", bound=State[Any])


@dataclass(eq=False)
class Game(Generic[R, S]):
    """Never changed once made: an action works on a `Turn`, which begins as a copy."""

    system: "System[R, S]"
    rules: R
    world: World
    chart: Chart
    state: S
    dice_key: bytes

    @property
    def place(self) -> Place:
        """What is underfoot."""
        return self.world.places[self.state.position]

    def is_known(self, cell: Cell, role: Role) -> bool:
        return role is Role.GM or not self.state.fog or cell in self.chart


class System(ABC, Generic[R, S]):
    """A rule system. Its folder holds a subclass and a `rules.toml`."""

    key: ClassVar[str]
    name: ClassVar[str]
    rules_shape: type[R]
    state_shape: type[S]
    member_shape: type[Member]
    actions: ClassVar[Mapping[type[Shape], Callable[[Any, Any], None]]]
    """What each of its own actions does to a turn."""
    answers: ClassVar[Mapping[type[Shape], Callable[[Any, Any], Shape]]]
    """How each question that it knows is answered, given a turn that is then thrown away."""
    guide: "Guide[R, S]"
    """What routes and forecasts are worked out from."""

    @cached_property
    def published_rules(self) -> R:
        return packaged_rules(self.rules_shape, type(self).__module__.rpartition(".")[0])

    def lacks(self, what: str, field: str | None = None) -> Refusal:
        return Refusal(Code.NOT_IN_THIS_SYSTEM, f"{self.name} has no {what}.", field)

    def refuse_fields(self, given: Shape, *names: str) -> None:
        """Refuses input that belongs to another system, which would otherwise be ignored in silence."""
        for name in names:
            if (value := getattr(given, name)) not in (None, ()) and value is not False:
                alias = type(given).model_fields[name].alias
                raise self.lacks(f"use for `{alias}` here: leave it out", alias)

    @abstractmethod
    def fixed_dice(self, game: Game[R, S]) -> Mapping[Purpose, str]:
        """The dice of each purpose for which they are known in advance, as every member's own are."""

    @abstractmethod
    def begin(self, turn: "Turn[R, S]") -> None:
        """Sets up a new game's supplies and first day."""

    @abstractmethod
    def status(self, game: Game[R, S]) -> dict[str, Any]:
        """The fields of `Situation` that this system has. Players get them all."""

    @abstractmethod
    def sight(self, game: Game[R, S]) -> Iterable[Cell]:
        """What the party can see from where it stands."""

    @abstractmethod
    def admit(self, turn: "Turn[R, S]", member: Any, field: str) -> None:
        """Checks a member whom the GM has added or changed, and fills in what follows from their sheet."""

    @abstractmethod
    def hurt(self, turn: "Turn[R, S]", member: Any, lethal: int, nonlethal: int) -> None: ...

    @abstractmethod
    def placed(self, turn: "Turn[R, S]") -> None:
        """The GM has put the party in a hex."""

    @abstractmethod
    def clock_set(self, turn: "Turn[R, S]", *, new_day: bool) -> None:
        """The GM has set the clock."""

    @abstractmethod
    def reconcile(self, turn: "Turn[R, S]") -> None:
        """The map or the rules have changed, and the state must fit them again."""
