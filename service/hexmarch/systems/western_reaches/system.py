"""The Western Reaches, as the rest of the service sees it."""

from collections.abc import Collection, Iterable, Mapping

from hexmarch.engine.dice import D20, PURPOSES, Purpose
from hexmarch.engine.encounters import Injury
from hexmarch.engine.rulings import RULING_KINDS
from hexmarch.engine.system import System
from hexmarch.engine.table_models import TABLE_USES
from hexmarch.maps.grid import Cell
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.western_reaches import (
    foraging,
    health,
    navigation,
    night,
    rations,
    renown,
    sight,
    social_rolls,
    travel,
    weather,
)
from hexmarch.systems.western_reaches.party import ReachesGame, ReachesMember, ReachesParty, ReachesTurn
from hexmarch.systems.western_reaches.planner import ReachesPlanner
from hexmarch.systems.western_reaches.ruleset import ReachesRules
from hexmarch.systems.western_reaches.status import ReachesStatus, status_of
from hexmarch.systems.western_reaches.vocabulary import ReachesPurpose, ReachesRulingKind, ReachesTableUse


class WesternReaches(System[ReachesRules, ReachesParty]):
    key = "western_reaches"
    name = "Western Reaches"
    for_game = "Shadowdark"
    blurb = "Eight steps from dawn to dark. Walk, ride or sail into the fog, count rations, and earn renown."
    main_fields = ("level", "constitution", "intelligence", "charisma")
    rules_model = ReachesRules
    party_model = ReachesParty
    status_model = ReachesStatus
    planner = ReachesPlanner()
    actions = (
        travel.Travel,
        night.Forage,
        night.Camp,
        night.Wait,
        weather.RollWeather,
        renown.AdjustRenown,
        renown.SetFame,
        social_rolls.RollReaction,
        social_rolls.Carouse,
    )
    questions = (
        foraging.ForageDc,
        navigation.NavigationDc,
        weather.WeatherRoll,
        renown.RenownStanding,
        social_rolls.Reaction,
    )
    vocabulary = {PURPOSES: ReachesPurpose, RULING_KINDS: ReachesRulingKind, TABLE_USES: ReachesTableUse}
    members_own_rolls = frozenset(
        {*System.members_own_rolls, ReachesPurpose.REACTION, ReachesPurpose.CAROUSING}
    )

    def choices(self, game: ReachesGame) -> Mapping[str, Collection[str]]:
        return {
            **super().choices(game),
            "method": game.rules.movement.methods.points,
            "renown_reason": game.rules.renown.reasons.changes,
        }

    def status(self, game: ReachesGame) -> ReachesStatus:
        return status_of(game)

    def fixed_dice(self, game: ReachesGame) -> Mapping[str, str]:
        return {
            Purpose.FORAGE: D20,
            Purpose.NAVIGATION: D20,
            Purpose.SEARCH: D20,
            Purpose.VEER: "1d6",
            ReachesPurpose.REACTION: game.rules.reaction.roll.dice,
            ReachesPurpose.CAROUSING: game.rules.carousing.roll.dice,
        }

    def sight(self, game: ReachesGame) -> Iterable[Cell]:
        return sight.visible(game)

    def starting_supplies(self, game: ReachesGame) -> int:
        return rations.full_load(game)

    def roll_weather(self, turn: ReachesTurn) -> None:
        weather.roll(turn)

    def close_day(self, turn: ReachesTurn) -> None:
        turn.party.yesterday = turn.party.weather
        turn.party.forget_day()

    def open_day(self, turn: ReachesTurn) -> None:
        sight.look_and_report(turn)

    def admit(self, turn: ReachesTurn, member: ReachesMember, field: str) -> None:
        renown.rank(turn, member)
        health.assess(turn, member)

    def gain_levels(
        self, turn: ReachesTurn, member: ReachesMember, levels: int, changed: Collection[str]
    ) -> None:
        if "renown" not in changed and turn.rules.renown.reasons.changes.get(renown.LEVEL_GAINED):
            renown.adjust(turn, member, renown.LEVEL_GAINED, levels)

    def hurt(self, turn: ReachesTurn, member: ReachesMember, injury: Injury) -> None:
        health.hurt(turn, member, injury.lethal)

    def clock_set(self, turn: ReachesTurn, *, new_day: bool) -> None:
        party = turn.party
        if new_day:
            party.yesterday = None
            party.forget_day()
        elif not party.night:
            party.forget_night()

    def wait_a_while(self, turn: ReachesTurn) -> None:
        (night.Camp() if turn.party.halt == "camp" else night.Wait()).play(turn)

    def rest_a_while(self, turn: ReachesTurn) -> None:
        (night.Wait() if turn.party.halt == "wait" else night.Camp()).play(turn)

    def spend_hour(self, turn: ReachesTurn) -> None:
        night.spend_hour(turn)

    def merge(self, turn: ReachesTurn, other: ReachesParty) -> None:
        """The day goes on from wherever the party that has used more of it stands."""
        party = turn.party
        if party.eaten != other.eaten:
            message = "Only one of the two has had tonight's meal: have it finish the night first."
            raise Refusal(Code.OUT_OF_ORDER, message, "party")
        if other.spent > party.spent:
            party.method, party.pushing, party.spent = other.method, other.pushing, other.spent
        party.halt, party.landed = party.halt or other.halt, party.landed or other.landed
        party.travelling_checks = max(party.travelling_checks, other.travelling_checks)
        party.resting_checks = max(party.resting_checks, other.resting_checks)

    def reconcile(self, turn: ReachesTurn) -> None:
        party = turn.party
        if party.method and party.method not in turn.rules.movement.methods.points:
            party.method = turn.rules.day.choices.method
        for member in party.members:
            renown.rank(turn, member)
