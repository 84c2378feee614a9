"""The odds of a journey, from playing it many times on fresh dice."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from hexmarch.engine.campaign import FIRST_PARTY, Campaign, Game, Options
from hexmarch.engine.dice import seed_key
from hexmarch.engine.planner import Orders
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyCampaign, AnyGame
from hexmarch.engine.table_models import GmTable
from hexmarch.maps.grid import Cell
from hexmarch.maps.seen import SeenHexes
from hexmarch.maps.world import World
from hexmarch.models import decoder_for, from_json, to_json
from hexmarch.planning.corridor import corridor_along
from hexmarch.planning.itinerary import route_along
from hexmarch.planning.playthrough import Playthrough, rehearsal
from hexmarch.planning.questions import (
    MOST_DAYS,
    ArrivalTime,
    Chance,
    Forecast,
    MakeForecast,
    Moment,
    Preference,
    Route,
)
from hexmarch.planning.routes import preferred_path, require_fit_party, require_known_origin, seek_path
from hexmarch.planning.work import Work, finish
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.registry import system_named

MOST_RUN_DAYS = 20_000
USUAL_RUNS = 400
USUAL_PARTY = 6
"""A bigger party takes longer to play, and is allowed fewer days in proportion."""
_REJOIN_WITHIN = 12
"""A party that has strayed makes for one of this many next hexes of its path."""
_Z_95 = 1.96


@dataclass(frozen=True)
class Trial:
    """All that the runs need, small enough to send to another process.

    The rules, tables, options and party go as JSON, since they can hold members of composed enums, which do not pickle.
    """

    system: str
    rules: bytes
    tables: bytes
    corridor: World
    options: bytes
    party: bytes
    orders: Orders
    forage_below_days: int
    path: tuple[Cell, ...]
    runs: int
    days: int
    seed: str


class RunOutcome(NamedTuple):
    arrival: tuple[int, int] | None
    """The day and period. None if it did not arrive in time."""
    lost: bool
    met: bool
    hungry: bool


def plan_trial(game: AnyGame, question: MakeForecast) -> Work[tuple[Route, Trial]]:
    if (question.to is None) == (question.path is None):
        raise Refusal(Code.INVALID_CHOICE, "Give either `path` or `to`, and not both.", "path")
    if question.path and question.prefer is not Preference.FASTEST:
        raise Refusal(
            Code.INVALID_CHOICE, "A `path` leaves no route to prefer: give `to` in its place.", "prefer"
        )
    orders = question.orders_in(game)
    field = "to" if question.to else "path"
    require_fit_party(game)
    require_known_origin(game, field)
    if question.to:
        path = yield from preferred_path(game, orders, question.to.cell, question.prefer)
    else:
        path = tuple(hex_.cell for hex_ in question.path or ())
    route = yield from route_along(game, orders, path, field)
    runs, days = _size(question, len(route.itinerary), len(game.party.members))
    corridor = yield from corridor_along(game.world, (game.party.believed_position, *path))
    return route, Trial(
        system=game.system.key,
        rules=game.rules.to_json(),
        tables=to_json(game.tables),
        corridor=corridor,
        options=game.options.to_json(),
        party=game.party.to_json(),
        orders=orders,
        forage_below_days=question.forage_below_days,
        path=path,
        runs=runs,
        days=days,
        seed=question.seed,
    )


def _size(question: MakeForecast, planned_days: int, members: int) -> tuple[int, int]:
    most = MOST_RUN_DAYS * USUAL_PARTY // max(members, USUAL_PARTY)
    days = question.days or min(3 * planned_days + 10, MOST_DAYS)
    runs = question.runs or min(USUAL_RUNS, most // days)
    if runs * days > most:
        message = (
            f"{runs:,} runs of {days:,} days are too many: runs times days may be {most:,} for this party."
            f" Ask for {most // days:,} runs, or for fewer `days`."
        )
        raise Refusal(Code.INVALID_CHOICE, message, "runs")
    return runs, days


def play_trial(trial: Trial) -> list[RunOutcome]:
    system = system_named(trial.system)
    campaign: AnyCampaign = Campaign(
        system=system,
        rules=from_json(system.rules_model, trial.rules),
        tables=decoder_for(dict[str, GmTable]).decode(trial.tables),
        world=trial.corridor,
        options=from_json(Options, trial.options),
        weather={},
        dice_key=b"",
        parties={FIRST_PARTY: from_json(system.party_model, trial.party)},
        seen={FIRST_PARTY: SeenHexes()},
    )
    return [_play(Game(campaign), trial, number) for number in range(trial.runs)]


def _play(game: AnyGame, trial: Trial, number: int) -> RunOutcome:
    # This key is longer than any game's, so no seed can give a game's own dice.
    dice_key = b"forecast" + seed_key(f"{number}:{trial.seed}")
    journey = Playthrough(
        rehearsal(game, dice_key, still_lost=True), trial.orders, trial.path, trial.forage_below_days
    )
    party, last_day = journey.game.party, game.party.day + trial.days - 1
    latest, lost, met, hungry = (party.day, party.period), journey.astray, False, False
    while journey.ahead and party.day <= last_day and party.living:
        unfed = {member.id: member.days_unfed for member in party.members}
        for ruling in journey.go_on():
            lost |= ruling.kind == RulingKind.LOST
            met |= ruling.kind == RulingKind.ENCOUNTER
            if ruling.kind in (RulingKind.MOVE, RulingKind.FOUND):
                latest = ruling.day, ruling.period
        party = journey.game.party
        hungry |= any(member.days_unfed > unfed[member.id] for member in party.members)
        if journey.astray and party.reckoned is None and not _rejoin(journey):
            break
    return RunOutcome(None if journey.ahead or latest[0] > last_day else latest, lost, met, hungry)


def _rejoin(journey: Playthrough) -> bool:
    """Makes for the nearest of the path's next hexes, and the furthest along of those that are as near."""
    game, ahead, world = journey.game, journey.ahead, journey.game.world
    distances = [max(1, world.grid.distance(game.party.position, cell)) for cell in ahead[:_REJOIN_WITHIN]]
    cost_model = game.system.planner.fastest(game, journey.orders)
    index = min(range(len(distances)), key=lambda index: (distances[index], -index))
    try:
        ahead[: index + 1] = finish(seek_path(game, cost_model, ahead[index]))
    except Refusal:
        return False
    journey.astray = False
    return True


def summary(route: Route, trial: Trial, runs: list[RunOutcome]) -> Forecast:
    arrivals, arrived, median = [], 0, None
    for (day, period), count in sorted(Counter(run.arrival for run in runs if run.arrival).items()):
        arrived += count
        chances = {"chance": chance(count, len(runs)), "by_then": chance(arrived, len(runs))}
        arrivals.append(ArrivalTime(day=day, period=period, **chances))
        if median is None and 2 * arrived >= len(runs):
            median = Moment(day=day, period=period)
    return Forecast(
        route=route,
        runs=len(runs),
        days=trial.days,
        arrivals=tuple(arrivals),
        median_arrival=median,
        arriving=chance(arrived, len(runs)),
        getting_lost=chance(sum(run.lost for run in runs), len(runs)),
        meeting_something=chance(sum(run.met for run in runs), len(runs)),
        running_out_of_food=chance(sum(run.hungry for run in runs), len(runs)),
    )


def chance(count: int, runs: int) -> Chance:
    """With its Wilson score interval."""
    share, pull = count / runs, _Z_95**2 / runs
    variance = share * (1 - share) / runs
    centre, reach = (share + pull / 2) / (1 + pull), _Z_95 * sqrt(variance + pull / (4 * runs)) / (1 + pull)
    return Chance(
        estimate=round(share, 4),
        standard_error=round(sqrt(variance), 4),
        low=round(max(0.0, centre - reach), 4),
        high=round(min(1.0, centre + reach), 4),
    )
