"""SPAGS, as the rest of the service sees it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar

from hexmarch.engine import actions as does
from hexmarch.engine import questions as asks
from hexmarch.engine.dice import D20, D100, MEMBERS_OWN, Purpose
from hexmarch.engine.game import System
from hexmarch.maps.banks import spread
from hexmarch.maps.grid import Cell
from hexmarch.refusals import require_known
from hexmarch.shapes import Shape
from hexmarch.systems.spags import (
    answers,
    camping,
    clock,
    fame,
    foraging,
    health,
    navigation,
    places,
    rest,
    supplies,
    travel,
    weather,
)
from hexmarch.systems.spags.movement import PERIOD, Footing, Slope, dividing_rivers, in_units
from hexmarch.systems.spags.pace import SpagsGuide
from hexmarch.systems.spags.ruleset import SpagsRules
from hexmarch.systems.spags.state import Adventurer, SpagsGame, SpagsState, SpagsTurn, is_night

_PERCENTAGES = (Purpose.EVENT, Purpose.RECOGNITION, Purpose.ALERTNESS, Purpose.DISPOSITION)
_FIXED_DICE = {**dict.fromkeys(MEMBERS_OWN, D20), **dict.fromkeys(_PERCENTAGES, D100), Purpose.VEER: "1d2"}


class Spags(System[SpagsRules, SpagsState]):
    key = "spags"
    name = "SPAGS"
    rules_shape = SpagsRules
    state_shape = SpagsState
    member_shape = Adventurer
    guide = SpagsGuide()
    actions: ClassVar[Mapping[type[Shape], Callable[[Any, Any], None]]] = {
        does.Travel: travel.travel,
        does.Navigate: navigation.navigate,
        does.Forage: foraging.forage,
        does.Camp: camping.camp,
        does.Wait: clock.wait,
        does.Search: places.search,
        does.RollWeather: weather.roll_weather,
        does.RecordDeed: fame.record_deed,
        does.SetFame: fame.set_fame,
        does.PlaceQuest: places.place_quest,
    }
    answers: ClassVar[Mapping[type[Shape], Callable[[Any, Any], Shape]]] = {
        asks.ForageDc: answers.forage_dc,
        asks.NavigationDc: answers.navigation_dc,
        asks.PathPeriods: answers.path_periods,
        asks.FullSupply: answers.full_supply,
        asks.Daylight: answers.daylight,
        asks.WeatherRoll: answers.weather_roll,
        asks.FameEffects: answers.fame_effects,
        asks.PresentFame: lambda turn, _: fame.effects(turn),
        asks.SettlementAt: places.settlement_offer,
    }

    def fixed_dice(self, game: SpagsGame) -> Mapping[Purpose, str]:
        weights = game.rules.weather.tables.seasons[game.state.season]
        return {**_FIXED_DICE, Purpose.WEATHER: f"1d{sum(weights.values())}"}

    def begin(self, turn: SpagsTurn) -> None:
        turn.state.change_supplies(supplies.full_supply(turn))
        weather.roll_at_dawn(turn)

    def status(self, game: SpagsGame) -> dict[str, Any]:
        state = game.state
        return {
            "night": is_night(game),
            "movement_left": in_units(PERIOD - state.footing.spent),
            "allowed_actions": _allowed(state),
            "camped": state.camp is not None,
            "full_supply_days": supplies.full_supply_days(
                game.rules, [member.survival for member in state.living]
            ),
            "glory": state.glory,
            "notoriety": state.notoriety,
        }

    def sight(self, game: SpagsGame) -> Iterable[Cell]:
        return game.world.grid.within(game.state.position, game.rules.movement.sight.radius)

    def admit(self, turn: SpagsTurn, member: Adventurer, field: str) -> None:
        if member.renown is not None:
            raise self.lacks("renown: its fame is the party's Glory and Notoriety", f"{field}.renown")
        protection = turn.rules.disease.protection
        gear = {*self.published_rules.disease.protection.gear, *protection.gear}
        for index, item in enumerate(member.equipment):
            require_known(item, gear, "equipment", f"{field}.equipment.{index}")
        for index, illness in enumerate(member.diseases):
            require_known(
                illness.disease, turn.rules.disease.course.kinds, "disease", f"{field}.diseases.{index}"
            )
        health.assess(turn, member)

    def hurt(self, turn: SpagsTurn, member: Adventurer, lethal: int, nonlethal: int) -> None:
        health.hurt(turn, member, lethal, nonlethal)

    def placed(self, turn: SpagsTurn) -> None:
        state = turn.state
        state.footing = Footing(state.footing.spent, state.footing.last_going)
        state.camp_save_due = False  # The save belongs to the terrain that has been left.
        rest.end_encampment(turn)
        navigation.end_being_lost(turn)

    def clock_set(self, turn: SpagsTurn, *, new_day: bool) -> None:
        state = turn.state
        state.footing, state.dusk = state.footing.in_new_period(), False
        state.vigil = state.riskiest_hex_left = None
        rest.end_encampment(turn)
        if new_day:
            clock.begin_day(turn)

    def reconcile(self, turn: SpagsTurn) -> None:
        state, rules = turn.state, turn.rules.movement
        footing = state.footing
        in_pass = turn.place.terrain in rules.mountain.terrains and (
            rules.climb.periods or footing.slope is Slope.RIDGE
        )
        bank = spread(footing.bank, dividing_rivers(rules, turn.world, state.position))
        state.footing = footing._replace(bank=bank, slope=footing.slope if in_pass else Slope.LEVEL)


def _allowed(state: SpagsState) -> tuple[str, ...]:
    if state.pending_event:
        return ()
    if not state.anyone_able:
        return ("camp", "wait")
    always = ("travel", "forage", "camp", "wait", "search")
    return always if state.navigation_rolled else (*always, "navigate")
