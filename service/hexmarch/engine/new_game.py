"""Sets a game up."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from hexmarch.engine.actions import GivenRollList
from hexmarch.engine.dice import seed_key
from hexmarch.engine.game import Game
from hexmarch.engine.gm.overrides import Skipped
from hexmarch.engine.gm.roster import enlist
from hexmarch.engine.house_rules import patched
from hexmarch.engine.members import LARGEST_PARTY, NewMember
from hexmarch.engine.questions import Seed
from hexmarch.engine.referee import start_turn
from hexmarch.engine.ruleset import Ruleset
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.state import Role
from hexmarch.engine.turn import AnyTurn, Turn
from hexmarch.engine.wording import listed, named, spoken
from hexmarch.maps.bundled import bundled_map, bundled_world
from hexmarch.maps.chart import Chart
from hexmarch.maps.faults import map_faults
from hexmarch.maps.grid import Cell, label
from hexmarch.maps.shapes import Hex, Map, Season
from hexmarch.maps.world import World
from hexmarch.refusals import Code, Refusal, UserError, refuse_any
from hexmarch.shapes import Id, JsonObject, Key, Shape
from hexmarch.systems import system_named


class CreateSession(Shape):
    """Start a game. The reply holds its two tokens, which cannot be shown again."""

    ruleset: Key
    """`spags` or `western_reaches`."""
    members: Annotated[tuple[NewMember, ...], Field(min_length=1, max_length=LARGEST_PARTY)]
    """The party."""
    map: Map | None = None
    """The map. The bundled one if left out."""
    start: Hex | None = None
    """Where the party begins. Left out: the first settlement, else the first hex of open ground."""
    season: Season = Season.SUMMER
    """The season."""
    seed: Seed | None = None
    """Any text. The same seed and actions give the same dice, so keep it from players. Random if left out."""
    skip: Skipped = ()
    """What this table runs by hand."""
    fog: bool | None = None
    """Whether players know only what the party has seen. Left out: off for SPAGS, on for Western Reaches."""
    real_dice: bool = False
    """True to stop before each member's check until the table gives its roll."""
    navigator: Id | None = None
    """Who navigates. The best if left out."""
    house_rules: JsonObject | None = None
    """A JSON merge patch on the ruleset's data."""
    rolls: GivenRollList = ()
    """Real dice for the first day's weather."""


def rules_for(ruleset: str, house_rules: JsonObject | None) -> Ruleset:
    published: Ruleset = system_named(ruleset).published_rules
    return patched(published, house_rules) if house_rules else published


def new_game(setup: CreateSession, seed: str, rules: Ruleset | None = None) -> AnyTurn:
    """`rules` spares a caller who has already built the setup's rules from building them again."""
    system = system_named(setup.ruleset)
    rules = rules or rules_for(setup.ruleset, setup.house_rules)
    world = _world(setup, rules)
    state = system.state_shape(
        season=setup.season,
        weather=rules.calm_weather,
        position=_start(setup, world, rules),
        members=[],
        skip=tuple(dict.fromkeys(setup.skip)),
        fog=rules.table.fog.on if setup.fog is None else setup.fog,
        real_dice=setup.real_dice,
        navigator=setup.navigator,
    )
    gathering: AnyTurn = Turn(Game[Any, Any](system, rules, world, Chart(), state, seed_key(seed)))
    for index, member in enumerate(setup.members):
        enlist(gathering, member, f"members.{index}")
    if setup.navigator:
        gathering.state.member(setup.navigator, "navigator")
    turn = start_turn(gathering.game, Role.GM, setup.rolls)
    party, where = listed(member.name for member in turn.state.members), named(state.position, turn.place)
    text = f"The journey of {party} begins at {where}, in {spoken(setup.season)}."
    turn.rule(RulingKind.START, rules.table.start, text, at=state.position)
    system.begin(turn)
    turn.look_around()
    return turn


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
    settled = (cell for cell, place in world.places.items() if place.settlement)
    open_ground = (cell for cell, place in world.places.items() if rules.is_open_ground(place.terrain))
    if start := next(settled, None) or next(open_ground, None):
        return start
    raise Refusal(
        Code.INVALID_MAP, "The map has no settlement or open ground to begin in: give `start`.", "start"
    )
