"""One navigation roll a day, for any system that picks it. To fail it is to be lost."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar

from hexmarch.engine.actions import PartyAction
from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.dice import D20, Purpose, Roll
from hexmarch.engine.lost import find_way, get_lost, side_taken
from hexmarch.engine.members import MemberId
from hexmarch.engine.navigator import choose_navigator
from hexmarch.engine.presentation import Ask, Offer
from hexmarch.engine.ruleset import ByWord, Passage, Rule, Ruleset, Signed, unknown_words
from hexmarch.engine.rulings import Check, Modifier, RulingKind, check_of, modifier, total_of
from hexmarch.engine.system import AnyGame, AnyTurn
from hexmarch.engine.transport.moving import means_for
from hexmarch.engine.wording import against, spoken
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import WayKind
from hexmarch.models import FrozenModel
from hexmarch.refusals import Code, Refusal, UserError


class Hindrances(Rule):
    weather: ByWord[Signed]
    night: Signed

    def on(self, game: AnyGame, *, night: bool) -> list[Modifier]:
        weather = game.party.weather
        parts = ((spoken(weather), self.weather.get(weather, 0)), ("night", self.night if night else 0))
        return [modifier(name, value, self) for name, value in parts if value]


class NavigationLandmarks(Rule):
    path: bool = True
    """A stored ruleset without this switch lets a path spare the roll."""


class WayfindingRules(FrozenModel):
    """A ruleset's `navigation` group. A subclass gives `check` its DCs."""

    check: Rule
    landmarks: NavigationLandmarks
    conditions: Hindrances
    lost: Rule
    found: Rule

    def faults(self, rules: Ruleset) -> Iterator[UserError]:
        return unknown_words(self.conditions, self.conditions.weather, rules.weathers, "weather")


class Wayfinder(ABC):
    """A system subclasses this to say what its navigators roll, and against what."""

    @abstractmethod
    def skill(self, game: Any, member: Any) -> Sequence[Modifier]: ...

    @abstractmethod
    def difficulty(self, game: Any) -> Sequence[Modifier]:
        """Players are told of it, so it must not depend on where a lost party truly is."""

    def check(self, turn: Any, navigator: Any) -> tuple[Roll, Check]:
        roll = turn.roll(Purpose.NAVIGATION, D20, navigator)
        return roll, check_of(roll, self.skill(turn, navigator), self.difficulty(turn))

    def is_way_plain(self, game: AnyGame) -> bool:
        """Whether a day's travel that begins here needs no roll."""
        if game.place.settlement or game.place.oasis:
            return True
        world, cell = game.world, game.party.position
        if not world.has_way(cell):
            return False
        if game.rules.navigation.landmarks.path or set(world.ways_from(cell).values()) - {WayKind.PATH}:
            return True
        # A way that is one hex long crosses no side, so `ways_from` does not list it.
        return any(
            way.kind is not WayKind.PATH and way.hexes[0].cell == cell for way in world.ways if way.hexes
        )

    def is_due(self, game: AnyGame, asked: Cell) -> bool:
        """Whether the course must be set before this step. Boats on a river cannot stray, so it waits for them."""
        if game.party.course_set:
            return False
        means = None if game.party.lost else means_for(game, side_taken(game, asked))
        return not (means and means.fleet and means.stretch.passage in (Passage.DOWNSTREAM, Passage.UPSTREAM))

    def set_course(self, turn: AnyTurn, navigator_id: str | None) -> None:
        """Settles navigation as the day's first travel begins."""
        turn.party.course_set = True
        if self.is_way_plain(turn):
            find_way(turn)
        elif turn.runs(Subsystem.NAVIGATION):
            # On a long path, the one named may have collapsed since it was checked.
            still_able = navigator_id and turn.party.still_able([navigator_id])
            self._roll(turn, self._navigator(turn, navigator_id if still_able else None))

    def take_bearings(self, turn: AnyTurn, navigator_id: str | None) -> None:
        party = turn.party
        if party.navigation_rolled:
            raise Refusal(
                Code.ALREADY_DONE, "Today's navigation roll has been made. The next is due after dawn."
            )
        navigator, plain = self._navigator(turn, navigator_id), self.is_way_plain(turn)
        settled = party.course_set and turn.runs(Subsystem.NAVIGATION)
        if party.lost and plain:
            find_way(turn)
        elif party.lost and settled:
            message = "The party is lost until it meets a way, a settlement or an oasis, or until a roll after dawn."
            raise Refusal(Code.ALREADY_DONE, message)
        elif plain or settled:
            text = "The party needs no navigation roll: its day's travel begins where the way is plain."
            turn.rule(RulingKind.NAVIGATION, turn.rules.navigation.landmarks, text)
        else:
            self._roll(turn, navigator)

    def _navigator(self, turn: AnyTurn, chosen: str | None) -> Any:
        return choose_navigator(turn, chosen, lambda member: total_of(self.skill(turn, member)))

    def _roll(self, turn: AnyTurn, navigator: Any) -> None:
        turn.party.course_set = turn.party.navigation_rolled = True
        roll, check = self.check(turn, navigator)
        result = "sets a true course for the day" if check.success else "cannot find the way"
        text = f"{navigator.name} navigates, {against(check)}, and {result}."
        rule = turn.rules.navigation.check
        turn.rule(RulingKind.NAVIGATION, rule, text, member=navigator, rolls=[roll], check=check)
        if check.success:
            find_way(turn)
        else:
            get_lost(turn)


class Navigate(PartyAction):
    """Make the day's navigation roll ahead of travelling."""

    wayfinder: ClassVar[Wayfinder]
    offer = Offer(icon="compass", title="Take bearings")
    example = {"navigator": "ana"}

    navigator: Annotated[MemberId | None, Ask(blank="The usual navigator")] = None
    """Who rolls. Otherwise the session's navigator, or the best."""

    def play(self, turn: AnyTurn) -> None:
        self.wayfinder.take_bearings(turn, self.navigator)
