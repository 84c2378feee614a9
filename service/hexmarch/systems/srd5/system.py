"""Fifth edition, as the rest of the service sees it."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated

from hexmarch.engine import lost, seasonal_weather
from hexmarch.engine.dice import D20, PURPOSES, Purpose
from hexmarch.engine.effects import EFFECT_KINDS
from hexmarch.engine.encounters import Injury
from hexmarch.engine.members import CONDITIONS
from hexmarch.engine.presentation import MOVEMENT, SUPPLIES, Show
from hexmarch.engine.rulings import RULING_KINDS, RulingKind
from hexmarch.engine.system import Status, System
from hexmarch.maps.grid import Cell
from hexmarch.refusals import Code, Refusal, require_known
from hexmarch.systems.srd5 import (
    foraging,
    health,
    movement,
    navigation,
    night,
    provisions,
    searching,
    set_supplies,
    transport,
    travel,
)
from hexmarch.systems.srd5.party import Srd5Game, Srd5Member, Srd5Party, Srd5Turn
from hexmarch.systems.srd5.planner import Srd5Planner
from hexmarch.systems.srd5.ruleset import Srd5Rules
from hexmarch.systems.srd5.vocabulary import (
    GEAR,
    PACES,
    Pace,
    Srd5Condition,
    Srd5EffectKind,
    Srd5Purpose,
    Srd5RulingKind,
)

_MEMBERS_OWN = frozenset(
    {
        Purpose.FORAGE,
        Purpose.NAVIGATION,
        Purpose.SEARCH,
        Srd5Purpose.EXTENDED_TRAVEL,
        Srd5Purpose.HUNGER,
        Srd5Purpose.COLD,
        Srd5Purpose.HEAT,
    }
)


class Srd5Status(Status):
    movement_left: Annotated[float, Show(MOVEMENT, "{} hour(s) left")]
    """The hours left of the day's eight."""
    pace: Annotated[Pace | None, Show(MOVEMENT, "{} pace", detail=True)]
    """The pace that the party has set today."""
    hours_travelled: float
    """The hours of travel so far today."""
    water_gallons: Annotated[float, Show(SUPPLIES, "{} gallon(s) of water", detail=True)]
    """The water that the party carries. `supplies` is its food, at a pound to the person-day."""


class Srd5(System[Srd5Rules, Srd5Party]):
    key = "srd5"
    name = "Fifth edition"
    for_game = "SRD 5.2.1"
    blurb = "Set a pace, march past the eighth hour if you dare, and keep food and water ahead of exhaustion."
    main_fields = ("level", "constitution")
    sample_sheets = {
        "Isolde": {"survival": 5, "perception": 5, "equipment": ("bedroll", "campfire", "map")},
        "Bram": {"survival": 2, "perception": 2, "constitution_save": 5, "armoured": True},
        "Oriel": {"survival": 1, "perception": 1},
        "Tamsin": {"survival": 0, "perception": 4},
    }
    headlines = (*System.headlines, Srd5RulingKind.THIRST, RulingKind.HUNGER)
    rules_model = Srd5Rules
    party_model = Srd5Party
    status_model = Srd5Status
    planner = Srd5Planner()
    members_own_rolls = _MEMBERS_OWN
    actions = (
        travel.Travel,
        night.Forage,
        night.Camp,
        navigation.Navigate,
        night.Wait,
        searching.Search,
        health.RecordHealth,
        set_supplies.SetSupplies,
    )
    questions = (
        foraging.ForageDc,
        navigation.NavigationDc,
        seasonal_weather.WeatherRoll,
        transport.HarnessLoad,
    )
    vocabulary = {
        PURPOSES: Srd5Purpose,
        RULING_KINDS: Srd5RulingKind,
        EFFECT_KINDS: Srd5EffectKind,
        CONDITIONS: Srd5Condition,
    }

    def choices(self, game: Srd5Game) -> Mapping[str, Collection[str]]:
        return {**super().choices(game), "equipment": GEAR}

    def status(self, game: Srd5Game) -> Srd5Status:
        party = game.party
        return Srd5Status(
            night=party.night,
            movement_left=movement.in_hours(movement.seconds_left(game)),
            allowed_actions=_allowed(game),
            camped=party.camped,
            supplies=provisions.stores(game),
            pace=party.pace,
            hours_travelled=movement.in_hours(party.spent),
            water_gallons=provisions.cups_carried(game) / provisions.PARTS,
        )

    def fixed_dice(self, game: Srd5Game) -> Mapping[str, str]:
        return {
            # Those that can have advantage or disadvantage take one face or two, so are not known in advance.
            **dict.fromkeys((Srd5Purpose.EXTENDED_TRAVEL, Srd5Purpose.HUNGER, Srd5Purpose.STEALTH), D20),
            Purpose.VEER: lost.VEER_DICE,
            Purpose.WEATHER: seasonal_weather.weather_dice(game),
            Purpose.EVENT: f"1d{game.rules.encounters.checks.sides}",
        }

    def sight(self, game: Srd5Game) -> Iterable[Cell]:
        return game.world.grid.within(game.party.position, game.rules.travel.sight.radius)

    def starting_supplies(self, game: Srd5Game) -> int:
        return provisions.full_load(game)

    def roll_weather(self, turn: Srd5Turn) -> None:
        seasonal_weather.roll_weather(turn)

    def misfits(self, game: Srd5Game) -> Iterable[str]:
        return lost.misfits(game)

    def close_day(self, turn: Srd5Turn) -> None:
        turn.party.forget_day()

    def admit(self, turn: Srd5Turn, member: Srd5Member, field: str) -> None:
        for index, item in enumerate(member.equipment):
            require_known(item, GEAR, "equipment", f"{field}.equipment.{index}")
        if member.water_carried is None:
            member.water_carried = provisions.full_skins(turn, member)
        health.assess(turn, member)

    def hurt(self, turn: Srd5Turn, member: Srd5Member, injury: Injury) -> None:
        health.hurt(turn, member, injury.lethal)

    def placed(self, turn: Srd5Turn) -> None:
        turn.party.headway = None
        lost.end_being_lost(turn)

    def clock_set(self, turn: Srd5Turn, *, new_day: bool) -> None:
        if new_day:
            turn.party.forget_day()
        elif not turn.party.night:
            turn.party.forget_night()

    def reconcile(self, turn: Srd5Turn) -> None:
        for member in turn.party.members:
            health.assess(turn, member)

    def regroup(self, turn: Srd5Turn) -> None:
        turn.party.opened_ounces = 0

    def wait_a_while(self, turn: Srd5Turn) -> None:
        night.Camp().play(turn)

    def spend_hour(self, turn: Srd5Turn) -> None:
        night.spend_hour(turn)

    def merge(self, turn: Srd5Turn, other: Srd5Party) -> None:
        """The day goes on from wherever the party that has used more of it stands."""
        party = turn.party
        if party.eaten != other.eaten:
            message = "Only one of the two has had tonight's meal: have it finish the night first."
            raise Refusal(Code.OUT_OF_ORDER, message, "party")
        worked = max(each.spent - each.sailed for each in (party, other))
        if other.spent > party.spent:
            party.spent, party.checks_made = other.spent, other.checks_made
        party.sailed = party.spent - worked
        party.gallops = max(party.gallops, other.gallops)
        party.fastest_pace = max(
            filter(None, (party.fastest_pace, other.fastest_pace)), key=PACES.index, default=None
        )
        if party.headway != other.headway:
            party.headway = None


def _allowed(game: Srd5Game) -> tuple[str, ...]:
    party = game.party
    if party.pending_event:
        return ()
    able, by_day = party.anyone_able, party.anyone_able and not party.night
    longest_day = game.rules.travel.longest_day.hours * movement.HOUR
    allowed = {
        "travel": by_day and (party.spent < longest_day or transport.has_vessel(game)),
        "forage": able
        and foraging.has_time(game)
        and any(each.able and not each.foraged_today for each in party.members),
        "camp": True,
        "wait": True,
        "search": by_day and searching.has_time(game),
        "navigate": by_day and not party.navigation_rolled,
    }
    return tuple([name for name, is_allowed in allowed.items() if is_allowed])
