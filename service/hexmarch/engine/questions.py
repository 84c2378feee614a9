"""What can be asked of the rules without changing anything. A system subclasses the questions that it answers."""

from typing import Annotated, Any, NamedTuple

from pydantic import Field

from hexmarch.engine.dice import Seed
from hexmarch.engine.rulings import Modifier, Ruling, modifier
from hexmarch.engine.wording import spoken
from hexmarch.maps.models import Season
from hexmarch.models import FrozenModel, Key, Request, fields_of


class Question(Request):
    """A read of one session. Its input, its example and its answer are declared in one class."""

    def answer(self, turn: Any) -> FrozenModel:
        """The turn is thrown away afterwards. A subclass's return annotation is the operation's output."""
        raise NotImplementedError


class Scene(NamedTuple):
    """The scratch game in which a look-up is answered: one traveller in one hex, with everything run by hand."""

    terrain: str | None = None
    season: Season = Season.SUMMER
    weather: str | None = None
    seed: str | None = None


class LookUp(Question):
    """A question that needs no session. It runs the code that an action would, on a scratch game."""

    @property
    def scene(self) -> Scene:
        return Scene()


class DicedLookUp(LookUp):
    seed: Seed | None = None
    """Any text, to get the same dice again. Random if left out."""
    faces: Annotated[tuple[Annotated[int, Field(ge=1, le=1_000_000)], ...], Field(max_length=2)] = ()
    """Real dice, in place of the service's."""

    @property
    def scene(self) -> Scene:
        return Scene(seed=self.seed)


class NavigationDc(LookUp):
    """The DC of the day's navigation roll."""

    example = {"night": True}

    weather: Key | None = None
    """The weather. Calm if left out."""
    night: bool = False
    """Whether it is night."""

    @property
    def scene(self) -> Scene:
        return Scene(weather=self.weather)


class Difficulty(FrozenModel):
    """A DC, and how it is made up."""

    dc: int
    """The total to meet."""
    modifiers: tuple[Modifier, ...]
    """Its parts, starting with the base."""


class ForageDc(LookUp):
    """The DC of foraging, and what a given total would yield."""

    example = {"terrain": "forest", "season": "FALL", "total": 20}

    terrain: Key = "grassland"
    """The terrain."""
    season: Season = Season.SUMMER
    """The season."""
    weather: Key | None = None
    """The weather. Calm if left out."""
    night: bool = False
    """Whether it is night."""
    total: Annotated[int, Field(ge=-1_000, le=1_000)] | None = None
    """The forager's die plus modifiers."""

    @property
    def scene(self) -> Scene:
        return Scene(self.terrain, self.season, self.weather)

    def without_effect(self, *names: str) -> list[Modifier]:
        """For fields that no rule of the system reads. To give one is no mistake, but the answer should say so."""
        given = {name: getattr(self, name) for name in names}
        return [
            modifier(f"{name if value is True else spoken(value)} (no effect)", 0)
            for name, value in given.items()
            if value != fields_of(ForageDc)[name].default
        ]


class ForageDifficulty(Difficulty):
    """The DC of foraging, and its yield."""

    person_days: int | None
    """What the given total yields."""


class WeatherRoll(DicedLookUp):
    """Roll a day's weather."""

    example = {"season": "SPRING"}

    season: Season = Season.SUMMER
    """The season."""

    @property
    def scene(self) -> Scene:
        return Scene(season=self.season, seed=self.seed)


class RolledWeather(FrozenModel):
    """A day's weather."""

    weather: str
    """Its key."""
    ruling: Ruling
    """The roll."""
