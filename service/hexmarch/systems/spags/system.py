"""SPAGS, as the rest of the service sees it."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from hexmarch.engine import lost, seasonal_weather
from hexmarch.engine import system as shared
from hexmarch.engine.campaign import SUBSYSTEMS
from hexmarch.engine.dice import D20, D100, PURPOSES, Purpose
from hexmarch.engine.effects import EFFECT_KINDS
from hexmarch.engine.members import CONDITIONS
from hexmarch.engine.ruleset import ORIGINS
from hexmarch.engine.rulings import RULING_KINDS, RulingKind
from hexmarch.maps.banks import spread
from hexmarch.maps.grid import Cell
from hexmarch.refusals import require_known
from hexmarch.systems.spags import (
    camping,
    clock,
    cures,
    encounters,
    fame,
    foraging,
    health,
    navigation,
    oases,
    path_timing,
    quests,
    rest,
    searching,
    settlements,
    supplies,
    travel,
)
from hexmarch.systems.spags.member import SpagsMember
from hexmarch.systems.spags.movement import MovementState, Slope, dividing_rivers
from hexmarch.systems.spags.party import SpagsGame, SpagsParty, SpagsTurn
from hexmarch.systems.spags.planner import SpagsPlanner
from hexmarch.systems.spags.ruleset import SpagsRules
from hexmarch.systems.spags.status import Status, status_of
from hexmarch.systems.spags.vocabulary import (
    SpagsCondition,
    SpagsEffectKind,
    SpagsOrigin,
    SpagsPurpose,
    SpagsRulingKind,
    SpagsSubsystem,
)

_MEMBERS_OWN = frozenset(
    {
        Purpose.FORAGE,
        Purpose.NAVIGATION,
        Purpose.SEARCH,
        SpagsPurpose.THIRST,
        SpagsPurpose.HUNGER,
        SpagsPurpose.DISEASE,
        SpagsPurpose.HAZARD,
    }
)
_PERCENTAGES = (Purpose.EVENT, SpagsPurpose.RECOGNITION, SpagsPurpose.ALERTNESS, SpagsPurpose.DISPOSITION)
_FIXED_DICE: dict[str, str] = {
    **dict.fromkeys(_MEMBERS_OWN, D20),
    **dict.fromkeys(_PERCENTAGES, D100),
    Purpose.VEER: lost.VEER_DICE,
}


class Spags(shared.System[SpagsRules, SpagsParty]):
    key = "spags"
    name = "SPAGS"
    for_game = "Pathfinder"
    blurb = "Six periods to the day. Rivers to portage, weather to endure, and a real chance of getting lost."
    main_fields = ("level", "constitution")
    sample_sheets = {
        "Isolde": {"survival": 8, "perception": 7, "fortitude": 4, "reflex": 5},
        "Bram": {"survival": 4, "perception": 2, "fortitude": 6, "reflex": 2},
        "Oriel": {"survival": 2, "perception": 4, "fortitude": 1, "reflex": 3},
        "Tamsin": {"survival": 3, "perception": 6, "fortitude": 2, "reflex": 6},
    }
    origin_words = {SpagsOrigin.PATHFINDER: "from Pathfinder's open rules"}
    headlines = (
        *shared.System.headlines,
        SpagsRulingKind.EVENT,
        SpagsRulingKind.DISEASE,
        SpagsRulingKind.THIRST,
        RulingKind.HUNGER,
    )
    rules_model = SpagsRules
    party_model = SpagsParty
    status_model = Status
    planner = SpagsPlanner()
    members_own_rolls = _MEMBERS_OWN
    rulings_that_take_time = frozenset(
        {
            *shared.System.rulings_that_take_time,
            SpagsRulingKind.PORTAGE,
            SpagsRulingKind.CLIMB,
            RulingKind.SEARCH,
        }
    )
    actions = (
        travel.Travel,
        foraging.Forage,
        camping.Camp,
        navigation.Navigate,
        clock.Wait,
        searching.Search,
        fame.RecordDeed,
        fame.RecordCrime,
        fame.SetFame,
        quests.PlaceQuest,
        encounters.ResolveEvent,
        cures.RecordHealth,
    )
    questions = (
        foraging.ForageDc,
        path_timing.PathPeriods,
        navigation.NavigationDc,
        supplies.FullSupply,
        clock.Daylight,
        seasonal_weather.WeatherRoll,
        fame.FameEffects,
        fame.PresentFame,
        settlements.SettlementAt,
    )
    vocabulary = {
        PURPOSES: SpagsPurpose,
        RULING_KINDS: SpagsRulingKind,
        EFFECT_KINDS: SpagsEffectKind,
        CONDITIONS: SpagsCondition,
        ORIGINS: SpagsOrigin,
        SUBSYSTEMS: SpagsSubsystem,
    }

    def choices(self, game: SpagsGame) -> Mapping[str, Collection[str]]:
        diseases = game.rules.disease.course.kinds
        return {
            **super().choices(game),
            "equipment": self._gear(game),
            "disease": diseases,
            "crime": game.rules.fame.crimes.notoriety,
        }

    def _gear(self, game: SpagsGame) -> Collection[str]:
        """Published gear stays valid when house rules drop it, as members may still carry it."""
        return dict.fromkeys(
            self.published_rules.disease.protection.gear + game.rules.disease.protection.gear
        )

    def light_periods(self, game: SpagsGame) -> int:
        return game.rules.clock.daylight.periods[game.season]

    def fixed_dice(self, game: SpagsGame) -> Mapping[str, str]:
        return {**_FIXED_DICE, Purpose.WEATHER: seasonal_weather.weather_dice(game)}

    def starting_supplies(self, game: SpagsGame) -> int:
        return supplies.full_supply(game)

    def roll_weather(self, turn: SpagsTurn) -> None:
        seasonal_weather.roll_weather(turn)

    def close_day(self, turn: SpagsTurn) -> None:
        clock.close_day(turn)

    def open_day(self, turn: SpagsTurn) -> None:
        clock.open_day(turn)

    def status(self, game: SpagsGame) -> Status:
        return status_of(game)

    def misfits(self, game: SpagsGame) -> Iterator[str]:
        return lost.misfits(game)

    def sight(self, game: SpagsGame) -> Iterable[Cell]:
        return game.world.grid.within(game.party.position, game.rules.movement.sight.radius)

    def admit(self, turn: SpagsTurn, member: SpagsMember, field: str) -> None:
        gear = self._gear(turn)
        for index, item in enumerate(member.equipment):
            require_known(item, gear, "equipment", f"{field}.equipment.{index}")
        for index, illness in enumerate(member.diseases):
            require_known(
                illness.disease, turn.rules.disease.course.kinds, "disease", f"{field}.diseases.{index}"
            )
        health.assess(turn, member)

    def hurt(self, turn: SpagsTurn, member: SpagsMember, injury: encounters.Injury) -> None:
        health.hurt(turn, member, injury.lethal, injury.nonlethal)

    def placed(self, turn: SpagsTurn) -> None:
        party = turn.party
        party.movement = MovementState(party.movement.spent, party.movement.last_going)
        party.camp_save_due = False  # The save belongs to the terrain that has been left.
        rest.end_encampment(turn)
        lost.end_being_lost(turn)

    def clock_set(self, turn: SpagsTurn, *, new_day: bool) -> None:
        party = turn.party
        party.movement, party.dusk = party.movement.in_new_period(), False
        party.paused_wait = party.riskiest_hex_left = None
        rest.end_encampment(turn)
        if new_day:
            clock.open_day(turn)

    def regroup(self, turn: SpagsTurn) -> None:
        rest.end_encampment(turn)
        turn.party.paused_wait = None

    def is_behind(self, game: SpagsGame, day: int, period: int) -> bool:
        return (game.party.day, game.party.period) < (day, period)

    def wait_a_while(self, turn: SpagsTurn) -> None:
        if turn.party.movement.spent:
            clock.make_time(turn)
        else:
            clock.Wait(periods=1).play(turn)

    def rest_a_while(self, turn: SpagsTurn) -> None:
        if turn.party.movement.spent:
            clock.make_time(turn)
        else:
            camping.Camp(periods=clock.whole_periods_to_dawn(turn)).play(turn)

    def spend_hour(self, turn: SpagsTurn) -> None:
        clock.spend_hour(turn)

    def split(self, staying: SpagsParty, leaving: SpagsParty) -> None:
        oases.divide_uses(staying, leaving)

    def merge(self, turn: SpagsTurn, other: SpagsParty) -> None:
        """Both halves of a split keep the whole of its fame, so the greater stands, and not the sum."""
        party = turn.party
        party.glory, party.notoriety = max(party.glory, other.glory), max(party.notoriety, other.notoriety)
        if other.movement.spent > party.movement.spent:
            party.movement = party.movement._replace(
                spent=other.movement.spent, last_going=other.movement.last_going
            )
        party.camp_save_due |= other.camp_save_due
        oases.add_uses(turn, other.oases)

    def reconcile(self, turn: SpagsTurn) -> None:
        party, rules = turn.party, turn.rules.movement
        movement = party.movement
        in_pass = turn.place.terrain in rules.mountain.terrains and (
            rules.climb.periods or movement.slope is Slope.RIDGE
        )
        bank = spread(movement.bank, dividing_rivers(rules, turn.world, party.position))
        party.movement = movement._replace(bank=bank, slope=movement.slope if in_pass else Slope.LEVEL)
