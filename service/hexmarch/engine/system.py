"""What a rule system must provide. Its folder holds a subclass of `System` and a `rules.toml`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic

from hexmarch.annotations import describe
from hexmarch.composition import narrowed
from hexmarch.engine.actions import Action
from hexmarch.engine.campaign import Campaign, Game, P, R
from hexmarch.engine.dice import PURPOSES, Purpose
from hexmarch.engine.house_rules import packaged_rules
from hexmarch.engine.members import (
    Member,
    MemberChanges,
    NewMember,
    changes_model,
    new_member_model,
    shown_model,
)
from hexmarch.engine.party import Encounter, Supplies
from hexmarch.engine.planner import Planner
from hexmarch.engine.presentation import MOVEMENT, SUPPLIES, Show
from hexmarch.engine.questions import Question
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.turn import Turn
from hexmarch.maps.grid import Cell
from hexmarch.models import FrozenModel, M, Model, OpenEnum, fields_of, name_of
from hexmarch.refusals import Code, Refusal


class Status(FrozenModel):
    """The part of a session that its system works out, and adds its own fields to. Players get all of it."""

    night: bool
    """Whether it is night."""
    movement_left: Annotated[float, Show(MOVEMENT, "{} left")]
    """What is left of the party's movement for now, in the system's own units."""
    allowed_actions: tuple[str, ...]
    """The party's actions that the rules allow now, by operation name."""
    camped: bool = False
    """Whether a camp has been made and not yet finished."""
    supplies: Annotated[
        Supplies,
        Show(SUPPLIES, "{partyDays} day(s)"),
        Show(SUPPLIES, "{personDays} person-day(s)", detail=True),
    ]
    """The party's stores."""


class System(ABC, Generic[R, P]):
    """The engine knows a system only through this class. The public contracts are composed from its models."""

    key: ClassVar[str]
    name: ClassVar[str]
    rules_model: type[R]
    party_model: type[P]
    """Its `members` and `pending_event` give the system's own member and encounter."""
    status_model: type[Status]
    actions: ClassVar[Sequence[type[Action]]]
    """Its own, which include a `Travel`. One that has the name of a shared action takes its place."""
    questions: ClassVar[Sequence[type[Question]]] = ()
    vocabulary: ClassVar[Mapping[OpenEnum, type[StrEnum]]] = {}
    """What it adds to the roll purposes, ruling and effect kinds, conditions, origins and subsystems."""
    members_own_rolls: Collection[str] = frozenset({Purpose.FORAGE, Purpose.NAVIGATION, Purpose.SEARCH})
    """The purposes that players may give dice for, and that play stops for when real dice are on."""
    rulings_that_take_time: Collection[str] = frozenset(
        {RulingKind.MOVE, RulingKind.BLOCKED, RulingKind.FORAGE, RulingKind.CAMP, RulingKind.WAIT}
    )
    """When the clock moves, the TIME effect goes on the action's latest ruling of these kinds."""
    planner: Planner[R, P, Any]

    # The rest of these are for front ends.
    for_game: ClassVar[str] = ""
    blurb: ClassVar[str] = ""
    period_label: ClassVar[str] = "Period"
    main_fields: ClassVar[Collection[str]] = ("level",)
    """Those of the shared member's fields that a short form asks for, beside the system's own."""
    sample_sheets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    """What it adds to the sheets of the sample party, by member's name."""
    origin_words: ClassVar[Mapping[str, str]] = {}
    """How to cite each origin that it adds."""
    headlines: ClassVar[Sequence[str]] = (
        RulingKind.ENCOUNTER,
        RulingKind.LOST,
        RulingKind.HEALTH,
        RulingKind.DISCOVERY,
    )
    """The kinds of ruling that matter more than an action's own result, the gravest first."""

    @cached_property
    def published_rules(self) -> R:
        return packaged_rules(self.rules_model, type(self).__module__.rpartition(".")[0])

    @cached_property
    def purposes(self) -> frozenset[str]:
        return frozenset({*Purpose, *self.vocabulary.get(PURPOSES, ())})

    @cached_property
    def member_model(self) -> type[Member]:
        member: type[Member] = describe(fields_of(self.party_model)["members"].annotation).item
        return member

    @cached_property
    def encounter_model(self) -> type[Encounter]:
        encounter: type[Encounter] = describe(fields_of(self.party_model)["pending_event"].annotation).item
        return encounter

    @cached_property
    def new_member_model(self) -> type[NewMember]:
        return new_member_model(self.member_model)

    @cached_property
    def member_changes_model(self) -> type[MemberChanges]:
        return changes_model(self.member_model)

    @cached_property
    def shown_member_model(self) -> type[FrozenModel]:
        return shown_model(self.member_model)

    def lacks(self, what: str, field: str | None = None) -> Refusal:
        return Refusal(Code.NOT_IN_THIS_SYSTEM, f"{self.name} has no {what}.", field)

    def narrow(self, request: Model, own: type[M], beside: type[Model] = Model) -> M:
        """A request in the public contract, as this system's own model. The fields of `beside` are passed over."""
        return narrowed(request, own, self.name, beside)

    def choices(self, game: Game[R, P]) -> Mapping[str, Collection[str]]:
        """The values that a field marked with `Choices` can take in this game, by source."""
        party = game.party
        members = [member.id for member in party.members]
        return {
            "member": members,
            "character": [*members, *sorted(game.bench)],
            "asset": [asset.id for asset in party.assets],
            "left_asset": [
                each.asset.id for each in party.left_assets if each.hex.cell == party.believed_position
            ],
            "asset_kind": game.rules.table.assets.kinds,
            "terrain": game.rules.terrains,
            "weather": game.rules.weathers,
            "table": game.tables,
        }

    def light_periods(self, game: Game[R, P]) -> int:
        """How many of the day's periods are light. By default only the last is dark."""
        return max(1, game.rules.periods_a_day - 1)

    @abstractmethod
    def status(self, game: Game[R, P]) -> Status: ...

    @abstractmethod
    def fixed_dice(self, game: Game[R, P]) -> Mapping[str, str]:
        """The dice of each purpose for which they are known in advance, as every member's own must be."""

    @abstractmethod
    def sight(self, game: Game[R, P]) -> Iterable[Cell]:
        """What the party can see from where it stands."""

    @abstractmethod
    def starting_supplies(self, game: Game[R, P]) -> int:
        """In person-days."""

    @abstractmethod
    def roll_weather(self, turn: Turn[R, P]) -> None:
        """Rolls and sets the party's weather, and gives the ruling."""

    def misfits(self, game: Game[R, P]) -> Iterable[str]:
        """A sentence for each way in which the party's own fields contradict one another, as an import's may."""
        return ()

    def close_day(self, turn: Turn[R, P]) -> None:
        """Dawn, before the weather: the clock shows the new day, and the party is as the old one left it."""

    def open_day(self, turn: Turn[R, P]) -> None:
        """Dawn, after the weather. A game's first day is opened too."""

    def admit(self, turn: Turn[R, P], member: Any, field: str) -> None:
        """Checks a member whom the GM has added or changed, and fills in what follows from their sheet."""

    def gain_levels(self, turn: Turn[R, P], member: Any, levels: int, changed: Collection[str]) -> None:
        """A synced sheet has raised a member's level. The fields that it `changed` itself must stay as they are."""

    @abstractmethod
    def hurt(self, turn: Turn[R, P], member: Any, injury: Any) -> None:
        """Applies an `Injury`, or the system's own subclass of it."""

    def placed(self, turn: Turn[R, P]) -> None:
        """The GM has put the party in a hex."""

    def clock_set(self, turn: Turn[R, P], *, new_day: bool) -> None:
        """The GM has set the clock."""

    def reconcile(self, turn: Turn[R, P]) -> None:
        """The map or the rules have changed, and the party must fit them again."""

    def regroup(self, turn: Turn[R, P]) -> None:
        """Members are about to come or go, so whatever plan names them must end."""

    def is_behind(self, game: Game[R, P], day: int, period: int) -> bool:
        """Whether the party must wait before it can merge with one whose clock shows this."""
        return game.party.day < day

    def wait_a_while(self, turn: Turn[R, P]) -> None:
        """The shortest wait that there is. By default, the system's `wait` with no input, or else its `camp`."""
        self._play_first_of(turn, "wait", "camp")

    def rest_a_while(self, turn: Turn[R, P]) -> None:
        """`downtime` calls this over and over. It must take up a day at any point, and never go past the next dawn.

        By default, the system's `camp` with no input, or else its `wait`.
        """
        self._play_first_of(turn, "camp", "wait")

    def spend_hour(self, turn: Turn[R, P]) -> None:
        """An hour in a dungeon or town, which `party.hours_aside` already counts, with the day's earlier ones.

        By default the party waits a while whenever those hours fill a period.
        """
        if (hours := turn.party.hours_aside) >= 24 or hours % (24 // turn.rules.periods_a_day) == 0:
            self.wait_a_while(turn)

    def _play_first_of(self, turn: Turn[R, P], *names: str) -> None:
        own = {name_of(action): action for action in self.actions}
        next(own[name] for name in names if name in own)().play(turn)

    def split(self, staying: P, leaving: P) -> None:
        """Each has its own members and stores. All else is a copy, unless it is divided here."""

    def merge(self, turn: Turn[R, P], other: P) -> None:
        """Another party's members and stores have joined. Its own fields are dropped, unless taken over here."""


AnySystem = System[Any, Any]
AnyCampaign = Campaign[Any, Any, AnySystem]
AnyGame = Game[Any, Any, AnySystem]
AnyTurn = Turn[Any, Any, AnySystem]
