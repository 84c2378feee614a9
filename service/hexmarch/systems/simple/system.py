"""A `System` with every hook filled in. A subclass overrides those in which its rules differ."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, ClassVar

from hexmarch.engine.actions import Action
from hexmarch.engine.dice import D20, Purpose
from hexmarch.engine.encounters import Injury
from hexmarch.engine.members import Condition, Member
from hexmarch.engine.party import Supplies
from hexmarch.engine.presentation import MOVEMENT, Show
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import Status, System
from hexmarch.engine.transport.followers import daily_rations
from hexmarch.engine.wording import spoken
from hexmarch.maps.grid import Cell
from hexmarch.models import name_of
from hexmarch.systems.simple.day import Camp, Travel, points_left
from hexmarch.systems.simple.planner import SimplePlanner
from hexmarch.systems.simple.state import SimpleGame, SimpleParty, SimpleRules, SimpleTurn


class SimpleStatus(Status):
    movement_left: Annotated[float, Show(MOVEMENT, "{} point(s) left")]
    """The points left of the day's."""


class SimpleSystem(System[SimpleRules, SimpleParty[Any]]):
    rules_model = SimpleRules
    party_model = SimpleParty[Member]
    status_model = SimpleStatus
    planner = SimplePlanner()
    actions: ClassVar[Sequence[type[Action]]] = (Travel, Camp)

    def status(self, game: SimpleGame) -> Status:
        party = game.party
        allowed = (
            each for each in self.actions if not (each.gm_only or (each.takes_time and party.pending_event))
        )
        return self.status_model(
            night=False,
            movement_left=float(points_left(game)),
            allowed_actions=tuple(map(name_of, allowed)),
            supplies=Supplies.of(party.person_days, len(party.living) + daily_rations(game)),
        )

    def fixed_dice(self, game: SimpleGame) -> Mapping[str, str]:
        weights = game.rules.day.weather.weights
        return {**dict.fromkeys(self.members_own_rolls, D20), Purpose.WEATHER: f"1d{sum(weights.values())}"}

    def sight(self, game: SimpleGame) -> Iterable[Cell]:
        return game.world.grid.within(game.party.position, 1)

    def starting_supplies(self, game: SimpleGame) -> int:
        return game.rules.day.rations.starting_days * len(game.party.living)

    def roll_weather(self, turn: SimpleTurn) -> None:
        party, rule = turn.party, turn.rules.day.weather
        party.weather, roll = turn.pick(Purpose.WEATHER, rule.weights.items())
        text = f"The weather on day {party.day}: {spoken(party.weather)}."
        turn.rule(RulingKind.WEATHER, rule, text, rolls=[roll])

    def close_day(self, turn: SimpleTurn) -> None:
        turn.party.spent = 0

    def clock_set(self, turn: SimpleTurn, *, new_day: bool) -> None:
        if new_day:
            self.close_day(turn)

    def admit(self, turn: SimpleTurn, member: Member, field: str) -> None:
        member.conditions = () if member.hit_points > 0 else (Condition.UNCONSCIOUS,)

    def hurt(self, turn: SimpleTurn, member: Member, injury: Injury) -> None:
        member.change_hit_points(-injury.lethal)
        self.admit(turn, member, "damage")
