"""Pathfinder 2e, as the rest of the service sees it."""

from collections.abc import Collection, Iterable, Mapping
from typing import get_args

from hexmarch.engine import lost, seasonal_weather
from hexmarch.engine.dice import D20, PURPOSES, Purpose
from hexmarch.engine.encounters import Injury
from hexmarch.engine.members import CONDITIONS
from hexmarch.engine.rulings import RULING_KINDS, RulingKind
from hexmarch.engine.system import System
from hexmarch.maps.grid import Cell
from hexmarch.refusals import require_known
from hexmarch.systems.pf2e import (
    encounters,
    exploring,
    health,
    hex_set,
    navigation,
    night,
    random_hex,
    rations,
    reputation,
    subsisting,
    temperature,
    travel,
)
from hexmarch.systems.pf2e.party import Pf2eGame, Pf2eMember, Pf2eParty, Pf2eTurn
from hexmarch.systems.pf2e.planner import Pf2ePlanner
from hexmarch.systems.pf2e.rule_schema import Gear
from hexmarch.systems.pf2e.ruleset import Pf2eRules
from hexmarch.systems.pf2e.status import Pf2eStatus, status_of
from hexmarch.systems.pf2e.vocabulary import Pf2eCondition, Pf2ePurpose, Pf2eRulingKind


class Pf2e(System[Pf2eRules, Pf2eParty]):
    key = "pf2e"
    name = "Pathfinder 2e"
    for_game = "Pathfinder, second edition"
    blurb = "A few activities a day. Travel, reconnoiter, map and subsist, and earn a name with each group."
    main_fields = ("level", "constitution")
    sample_sheets = {
        "Isolde": {"speed": 30, "survival": 11, "perception": 11, "crafting": 6},
        "Bram": {"speed": 30, "survival": 6, "perception": 8, "crafting": 5},
        "Oriel": {"speed": 30, "survival": 1, "perception": 6, "crafting": 10, "society": 8},
        "Tamsin": {"speed": 35, "survival": 5, "perception": 9, "society": 7},
    }
    headlines = (*System.headlines, Pf2eRulingKind.EXPOSURE, Pf2eRulingKind.THIRST, RulingKind.HUNGER)
    rules_model = Pf2eRules
    party_model = Pf2eParty
    status_model = Pf2eStatus
    planner = Pf2ePlanner()
    actions = (
        travel.Travel,
        exploring.Search,
        subsisting.Forage,
        exploring.MapArea,
        exploring.FortifyCamp,
        night.Camp,
        night.Wait,
        navigation.Navigate,
        reputation.AdjustReputation,
        reputation.SetFame,
        health.RecordHealth,
    )
    questions = (
        subsisting.ForageDc,
        navigation.NavigationDc,
        seasonal_weather.WeatherRoll,
        encounters.EncounterFlatCheck,
        temperature.TemperatureEffects,
        reputation.ReputationStanding,
        random_hex.RandomHex,
    )
    vocabulary = {PURPOSES: Pf2ePurpose, RULING_KINDS: Pf2eRulingKind, CONDITIONS: Pf2eCondition}
    members_own_rolls = frozenset({*System.members_own_rolls, Pf2ePurpose.FORTIFY, Pf2ePurpose.MAPPING})
    rulings_that_take_time = frozenset({RulingKind.CAMP, RulingKind.WAIT})

    def choices(self, game: Pf2eGame) -> Mapping[str, Collection[str]]:
        return {
            **super().choices(game),
            "travel_gear": get_args(Gear),
            "deed": game.rules.reputation.deeds.points,
        }

    def status(self, game: Pf2eGame) -> Pf2eStatus:
        return status_of(game)

    def fixed_dice(self, game: Pf2eGame) -> Mapping[str, str]:
        nature = game.rules.encounters.nature
        return {
            **dict.fromkeys((*self.members_own_rolls, Purpose.EVENT), D20),
            Purpose.VEER: lost.VEER_DICE,
            Purpose.WEATHER: seasonal_weather.weather_dice(game),
            Pf2ePurpose.EVENT_KIND: f"1d{nature.harmless + nature.hazard + nature.creature}",
        }

    def sight(self, game: Pf2eGame) -> Iterable[Cell]:
        return game.world.grid.within(game.party.position, game.rules.day.sight.hexes)

    def starting_supplies(self, game: Pf2eGame) -> int:
        return rations.full_load(game)

    def roll_weather(self, turn: Pf2eTurn) -> None:
        seasonal_weather.roll_weather(turn)

    def misfits(self, game: Pf2eGame) -> Iterable[str]:
        return lost.misfits(game)

    def close_day(self, turn: Pf2eTurn) -> None:
        night.close_day(turn)

    def open_day(self, turn: Pf2eTurn) -> None:
        encounters.check_the_day(turn)

    def admit(self, turn: Pf2eTurn, member: Pf2eMember, field: str) -> None:
        if member.travel_gear is None:
            member.travel_gear = turn.rules.checks.untrained.gear
        for index, gear in enumerate(member.travel_gear):
            require_known(gear, get_args(Gear), "gear", f"{field}.travelGear.{index}")
        health.assess(turn, member)

    def hurt(self, turn: Pf2eTurn, member: Pf2eMember, injury: Injury) -> None:
        health.wound(member, injury.lethal)
        turn.attribute_changes()
        health.assess(turn, member)

    def placed(self, turn: Pf2eTurn) -> None:
        lost.end_being_lost(turn)
        turn.party.leave_hex()

    def clock_set(self, turn: Pf2eTurn, *, new_day: bool) -> None:
        if new_day:
            turn.party.forget_day()

    def reconcile(self, turn: Pf2eTurn) -> None:
        reputation.rescore(turn)

    def wait_a_while(self, turn: Pf2eTurn) -> None:
        """A party that waits for another sleeps at night."""
        night.Camp().play(turn)

    def spend_hour(self, turn: Pf2eTurn) -> None:
        night.spend_hour(turn)

    def merge(self, turn: Pf2eTurn, other: Pf2eParty) -> None:
        """The day goes on from wherever the party that has used more of it stands."""
        party = turn.party
        party.spent, party.travelled = max(party.spent, other.spent), max(party.travelled, other.travelled)
        party.pushing, party.fortified = party.pushing or other.pushing, party.fortified or other.fortified
        party.outdoors, party.busy = max(party.outdoors, other.outdoors), ()
        party.encounters_due = max(party.encounters_due, other.encounters_due)
        if party.part_step != other.part_step:
            party.part_step = None
        party.reconnoitered = hex_set.union(party.reconnoitered, other.reconnoitered)
        party.mapped = hex_set.union(party.mapped, other.mapped)
        reputation.merge(turn, other.reputation)
