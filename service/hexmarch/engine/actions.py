"""What a party can do, and the fame that it earns. A system takes those that it has."""

from enum import StrEnum
from typing import Annotated, ClassVar

from pydantic import Field

from hexmarch.engine.dice import GivenRoll
from hexmarch.engine.members import LARGEST_PARTY, MOST_FAME, Harm, Renown
from hexmarch.maps.shapes import Hex
from hexmarch.shapes import Id, Key, Name, Prose, Shape, Value

LONGEST_PATH = 1_000
LONGEST_STAY = 60

GivenRollList = Annotated[tuple[GivenRoll, ...], Field(max_length=500)]
MemberIds = Annotated[tuple[Id, ...], Field(min_length=1, max_length=LARGEST_PARTY)]
Periods = Annotated[int, Field(ge=1, le=LONGEST_STAY)]
Fame = Annotated[int, Field(ge=0, le=MOST_FAME)]


class Request(Shape):
    """What comes with every change to a game."""

    gm_only: ClassVar[bool] = True

    expected_version: Annotated[int, Field(ge=0, lt=2**31)] | None = None
    """Refuse the action unless the session is at this version."""


class Action(Request):
    takes_time: ClassVar[bool] = False

    rolls: GivenRollList = ()
    """Real dice, in place of the service's. A player may give only members' own checks."""


class PartyAction(Action):
    """Something that the party spends time on, which a pending Encounter therefore holds up."""

    gm_only = False
    takes_time = True


class Travel(PartyAction):
    """Travel along a path, or by the fastest known way to a hex.

    It goes on until the party arrives, night falls or something happens. Send `remainingPath` to go on.
    """

    path: Annotated[tuple[Hex, ...], Field(min_length=1, max_length=LONGEST_PATH)] | None = None
    """The hexes to enter in order, each touching the one before, without the present one."""
    to: Hex | None = None
    """Where to go, in place of a path."""
    navigator: Id | None = None
    """Who makes a navigation roll, if one is due. Otherwise the session's navigator, or the best."""
    method: Key | None = None
    """Western Reaches: `walking`, `mounted` or `sailing`, chosen with the day's first travel."""
    push: bool | None = None
    """Western Reaches: whether to push, chosen with the day's first travel."""


class Navigate(PartyAction):
    """Make the day's navigation roll ahead of travelling."""

    navigator: Id | None = None
    """Who rolls. Otherwise the session's navigator, or the best."""


class Forage(PartyAction):
    """Hunt and gather. In SPAGS it takes a period; in the Western Reaches it is part of making camp."""

    foragers: MemberIds
    """Who forages. Each rolls once."""
    light: bool = False
    """SPAGS: whether there is light to forage by at night, such as a full moon or torches."""


class Wait(PartyAction):
    """Let time pass without camping, with every rule running."""

    periods: Periods | None = None
    """SPAGS: how many periods. Until dawn if left out."""


class Activity(StrEnum):
    """What a member does for a period in camp."""

    REST = "REST"
    STUDY = "STUDY"
    FORAGE = "FORAGE"
    WATCH = "WATCH"


class Duty(Value):
    """How one member spends a camp."""

    member: Id
    """Who."""
    activities: Annotated[tuple[Activity, ...], Field(max_length=LONGEST_STAY)]
    """One for each period, in order. They rest once the list runs out."""


class Camp(PartyAction):
    """Make camp. Sent again, or with no input, it takes up a camp that was interrupted."""

    periods: Periods | None = None
    """SPAGS: how many periods. Left out: until dawn, but long enough for the duties and a full rest."""
    duties: Annotated[tuple[Duty, ...], Field(max_length=LARGEST_PARTY)] = ()
    """SPAGS: who does what. Anyone not named rests."""
    alarm: bool = False
    """SPAGS: whether a warning system guards the camp."""
    light: bool = False
    """SPAGS: whether there is light to forage by at night."""
    foragers: Annotated[tuple[Id, ...], Field(max_length=LARGEST_PARTY)] = ()
    """Western Reaches: who forages before the party eats."""


class Search(PartyAction):
    """SPAGS: spend a period searching the hex for hidden sites."""

    searchers: MemberIds | None = None
    """Who searches. Everyone able if left out."""


class RollWeather(Action):
    """Roll today's weather afresh. It is rolled at each dawn unless the table runs it by hand."""


class DeedKind(StrEnum):
    """GLORY is for great deeds, NOTORIETY for crimes."""

    GLORY = "GLORY"
    NOTORIETY = "NOTORIETY"


class Deed(Value):
    """Something that the party becomes known for."""

    kind: DeedKind
    """Which kind of fame it earns."""
    amount: Annotated[int, Field(ge=-1_000, le=1_000)] = 1
    """How much. A negative amount takes fame away, down to 0."""
    description: Name | None = None
    """What the party did."""


class RecordDeed(Deed, Action):
    """SPAGS: record a deed, changing the party's Glory or Notoriety."""


class SetFame(Action):
    """Set the party's Glory and Notoriety (SPAGS), or a member's renown (Western Reaches)."""

    glory: Fame | None = None
    """SPAGS: the new Glory."""
    notoriety: Fame | None = None
    """SPAGS: the new Notoriety."""
    member: Id | None = None
    """Western Reaches: whose renown to set."""
    renown: Renown | None = None
    """Western Reaches: their new renown."""


class AdjustRenown(Action):
    """Western Reaches: raise or lower a member's renown, for one of the ruleset's reasons."""

    member: Id
    """Whose renown."""
    reason: Key
    """Why, such as `major_triumph` or `public_humiliation`."""


class RollReaction(Action):
    """Western Reaches: roll how someone reacts to a member."""

    gm_only = False

    member: Id
    """Who speaks for the party."""
    recognised: bool = False
    """Whether the member is likely to be known here, and so adds their renown bonus."""


class Carouse(Action):
    """Western Reaches: make a member's carousing event roll. The table reads the total on its own table."""

    gm_only = False

    member: Id
    """Who carouses."""
    gold: Annotated[int, Field(ge=0, le=1_000_000)]
    """The gold pieces spent, which set the tier."""


class PlaceQuest(Action):
    """SPAGS: place a quest marker by two rolls, one for its column and one for its row."""

    name: Name
    """What the quest is called."""
    hidden: bool = False
    """Whether the party must search for it."""
    note: Prose | None = None
    """For the GM only."""
    first: Hex | None = None
    """The least column and row that may be rolled. The map's if left out."""
    last: Hex | None = None
    """The greatest column and row that may be rolled. The map's if left out."""


class Injury(Value):
    """Damage that a member took."""

    member: Id
    """Who."""
    lethal: Harm = 0
    """Hit points lost."""
    nonlethal: Harm = 0
    """SPAGS: nonlethal damage taken."""


class ResolveEvent(Action):
    """Record how the pending Encounter went, so that the party can go on."""

    outcome: Name = "It is dealt with."
    """What happened, in a few words."""
    damage: Annotated[tuple[Injury, ...], Field(max_length=LARGEST_PARTY)] = ()
    """Who was hurt."""
    supplies: Annotated[int, Field(ge=-10_000, le=10_000)] = 0
    """Person-days of supplies gained, or lost if negative."""
    deed: Deed | None = None
    """SPAGS: fame earned by it."""
    note: Prose | None = None
    """For the GM only."""
