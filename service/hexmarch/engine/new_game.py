"""Sets a game up."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated

from pydantic import Field

from hexmarch.annotations import with_fields
from hexmarch.engine.campaign import FIRST_PARTY, Campaign, Game, Options, Skipped
from hexmarch.engine.dawn import start_day
from hexmarch.engine.dice import GivenRollList, Seed, seed_key
from hexmarch.engine.gm.roster import enlist
from hexmarch.engine.house_rules import patched
from hexmarch.engine.members import LARGEST_PARTY, NewMember
from hexmarch.engine.party import Role
from hexmarch.engine.referee import start_turn
from hexmarch.engine.reporter import Reporter
from hexmarch.engine.ruleset import Ruleset
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyCampaign, AnySystem, AnyTurn
from hexmarch.engine.time.new_calendar import NewCalendar
from hexmarch.engine.turn import Turn
from hexmarch.engine.wording import listed, named, spoken
from hexmarch.maps.bundled import bundled_map, bundled_world
from hexmarch.maps.faults import map_faults
from hexmarch.maps.grid import Cell, label
from hexmarch.maps.models import Hex, Map, Season
from hexmarch.maps.seen import SeenHexes
from hexmarch.maps.walkable import default_start
from hexmarch.maps.world import World
from hexmarch.models import Id, JsonObject, Key, Request
from hexmarch.refusals import Code, Refusal, UserError, refuse_any


class CreateSession(Request):
    """Start a game. The reply holds its two tokens, which cannot be shown again."""

    ruleset: Key
    """The key of a rule system."""
    members: Annotated[tuple[NewMember, ...], Field(min_length=1, max_length=LARGEST_PARTY)]
    """The party."""
    map: Map | None = None
    """The map. The bundled one if left out."""
    start: Hex | None = None
    """Where the party begins. Left out: the first settlement, else open ground, in the largest walkable part."""
    season: Season = Season.SUMMER
    """The season, unless there is a calendar."""
    calendar: NewCalendar | None = None
    """Gives each day a date, and turns the seasons."""
    seed: Seed | None = None
    """Any text. The same seed and actions give the same dice, so keep it from players. Random if left out."""
    skip: Skipped = ()
    """What this table runs by hand."""
    fog: bool | None = None
    """Whether players know only what the party has seen. Left out: as the system's rule `table.fog` has it."""
    real_dice: bool = False
    """True to stop before each member's check until the table gives its roll."""
    player_dice: bool = True
    """False to let only the GM give real dice."""
    navigator: Id | None = None
    """Who navigates. The best if left out."""
    house_rules: JsonObject | None = None
    """A JSON merge patch on the ruleset's data."""
    rolls: GivenRollList = ()
    """Real dice for the first day's weather."""


@cache
def setup_model(system: AnySystem) -> type[CreateSession]:
    """With the system's own sheet in it."""
    return with_fields(members=system.new_member_model)(CreateSession)


def rules_for(system: AnySystem, house_rules: JsonObject | None) -> Ruleset:
    published: Ruleset = system.published_rules
    return patched(published, house_rules) if house_rules else published


def new_game(system: AnySystem, setup: CreateSession, seed: str, rules: Ruleset | None = None) -> AnyTurn:
    """`rules` spares a caller who has already built the setup's rules from building them again."""
    setup = system.narrow(setup, setup_model(system))
    gathering = Turn(
        Game(_empty_campaign(system, setup, seed, rules or rules_for(system, setup.house_rules)))
    )
    for index, member in enumerate(setup.members):
        enlist(gathering, member, f"members.{index}")
    if setup.navigator:
        gathering.party.member(setup.navigator, "navigator")
    reporter = Reporter(gathering.game, new_game=True)
    turn = start_turn(gathering.game, Role.GM, setup.rolls, reporter)
    party = turn.party
    names, where = listed(member.name for member in party.members), named(party.position, turn.place)
    text = f"The journey of {names} begins at {where}, in {spoken(turn.season)}."
    party.change_supplies(system.starting_supplies(turn))
    turn.rule(RulingKind.START, turn.rules.table.start, text, at=party.position)
    start_day(turn)
    turn.look_around()
    reporter.finish(turn)
    return turn


def _empty_campaign(system: AnySystem, setup: CreateSession, seed: str, rules: Ruleset) -> AnyCampaign:
    """A campaign whose one party has no members yet."""
    world = _world(setup, rules)
    party = system.party_model(
        weather=rules.calm_weather,
        position=_start(setup, world, rules),
        members=[],
        navigator=setup.navigator,
    )
    options = Options(
        season=setup.season,
        calendar=setup.calendar.built() if setup.calendar else None,
        skip=tuple(dict.fromkeys(setup.skip)),
        fog=rules.table.fog.on if setup.fog is None else setup.fog,
        real_dice=setup.real_dice,
        player_dice=setup.player_dice,
    )
    return Campaign(
        system=system,
        rules=rules,
        world=world,
        options=options,
        weather={},
        dice_key=seed_key(seed),
        parties={FIRST_PARTY: party},
        seen={FIRST_PARTY: SeenHexes()},
    )


def _world(setup: CreateSession, rules: Ruleset) -> World:
    if setup.map is None and bundled_world().terrains.issubset(rules.terrains):
        return bundled_world()
    source = setup.map or bundled_map()
    refuse_any([*map_faults(source, rules.terrains), *_start_faults(setup, source)])
    return World.of(source)


def _start_faults(setup: CreateSession, source: Map) -> Iterator[UserError]:
    if setup.start and not any(hex_.cell == setup.start.cell for hex_ in source.hexes):
        yield _off_map(setup.start.cell)


def _off_map(cell: Cell) -> UserError:
    return UserError(
        code=Code.INVALID_MAP, message=f"The start, {label(cell)}, is off the map.", field="start"
    )


def _start(setup: CreateSession, world: World, rules: Ruleset) -> Cell:
    if setup.start:
        if setup.start.cell not in world.places:
            raise Refusal.of([_off_map(setup.start.cell)])
        return setup.start.cell
    if start := default_start(world, rules.is_open_ground):
        return start
    raise Refusal(
        Code.INVALID_MAP, "The map has no settlement or open ground to begin in: give `start`.", "start"
    )
