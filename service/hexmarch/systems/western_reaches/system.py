"""The Western Reaches, as the rest of the service sees it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar

from hexmarch.engine import actions as does
from hexmarch.engine import questions as asks
from hexmarch.engine.dice import D20, Purpose
from hexmarch.engine.game import System
from hexmarch.engine.situation import DayStep
from hexmarch.maps.grid import Cell
from hexmarch.shapes import Shape
from hexmarch.systems.western_reaches import (
    answers,
    health,
    night,
    rations,
    renown,
    sight,
    steps,
    travel,
    weather,
)
from hexmarch.systems.western_reaches.pace import ReachesGuide
from hexmarch.systems.western_reaches.ruleset import ReachesRules
from hexmarch.systems.western_reaches.state import Crawler, ReachesGame, ReachesState, ReachesTurn


class WesternReaches(System[ReachesRules, ReachesState]):
    key = "western_reaches"
    name = "Western Reaches"
    rules_shape = ReachesRules
    state_shape = ReachesState
    member_shape = Crawler
    guide = ReachesGuide()
    actions: ClassVar[Mapping[type[Shape], Callable[[Any, Any], None]]] = {
        does.Travel: travel.travel,
        does.Forage: night.forage,
        does.Camp: night.camp,
        does.Wait: night.wait,
        does.RollWeather: weather.roll_again,
        does.AdjustRenown: renown.adjust,
        does.SetFame: renown.set_fame,
        does.RollReaction: renown.roll_reaction,
        does.Carouse: renown.carouse,
    }
    answers: ClassVar[Mapping[type[Shape], Callable[[Any, Any], Shape]]] = {
        asks.ForageDc: answers.forage_dc,
        asks.NavigationDc: answers.navigation_dc,
        asks.WeatherRoll: answers.weather_roll,
        asks.RenownStanding: answers.renown_standing,
        asks.Reaction: answers.reaction,
    }

    def fixed_dice(self, game: ReachesGame) -> Mapping[Purpose, str]:
        return {
            Purpose.FORAGE: D20,
            Purpose.NAVIGATION: D20,
            Purpose.REACTION: game.rules.reaction.roll.dice,
            Purpose.CAROUSING: game.rules.carousing.roll.dice,
            Purpose.VEER: "1d6",
        }

    def begin(self, turn: ReachesTurn) -> None:
        turn.state.change_supplies(rations.full_load(turn))
        weather.open_day(turn)

    def status(self, game: ReachesGame) -> dict[str, Any]:
        state, step = game.state, steps.step_due(game)
        return {
            "night": state.night,
            "movement_left": float(steps.movement_left(game)),
            "allowed_actions": steps.allowed_actions(game),
            "camped": state.halt == "camp",
            "step": DayStep(number=step.value, key=step.name.lower()),
            "method": state.method,
            "pushing": state.pushing,
            "harsh": steps.harsh_here(game),
            "supplies": rations.stores(game),
        }

    def sight(self, game: ReachesGame) -> Iterable[Cell]:
        return sight.visible(game)

    def admit(self, turn: ReachesTurn, member: Crawler, field: str) -> None:
        if member.nonlethal:
            raise self.lacks("nonlethal damage", f"{field}.nonlethal")
        if member.diseases:
            raise self.lacks("diseases", f"{field}.diseases")
        renown.rank(turn, member)
        health.assess(turn, member)

    def hurt(self, turn: ReachesTurn, member: Crawler, lethal: int, nonlethal: int) -> None:
        if nonlethal:
            raise self.lacks("nonlethal damage: give it as `lethal`", "damage")
        health.hurt(turn, member, lethal)

    def placed(self, turn: ReachesTurn) -> None:
        """The day goes on from the same step: nothing in it belongs to a hex."""

    def clock_set(self, turn: ReachesTurn, *, new_day: bool) -> None:
        state = turn.state
        if new_day:
            state.yesterday = None
            state.forget_day()
        elif not state.night:
            state.forget_night()

    def reconcile(self, turn: ReachesTurn) -> None:
        state = turn.state
        if state.method and state.method not in turn.rules.movement.methods.points:
            state.method = turn.rules.day.choices.method
        for member in state.members:
            renown.rank(turn, member)
