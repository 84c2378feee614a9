"""What a new game can start from."""

from functools import cache

from hexmarch.capabilities.schemas import Schemas
from hexmarch.engine.new_game import CreateSession, new_game
from hexmarch.engine.system import AnySystem
from hexmarch.models import FrozenModel, JsonObject, given_values
from hexmarch.systems.registry import SYSTEMS

_ADVENTURERS: dict[str, JsonObject] = {
    "Isolde": {"constitution": 12, "intelligence": 13},
    "Bram": {"constitution": 16, "charisma": 12},
    "Oriel": {"intelligence": 17},
    "Tamsin": {"constitution": 12, "charisma": 16},
}


class SystemSummary(FrozenModel):
    """A rule system."""

    ruleset: str
    """Its key, for `createSession`."""
    name: str
    """Its name."""
    game: str | None
    """The game that it is for."""
    blurb: str
    """What it is like to play."""
    sheet: JsonObject
    """The JSON Schema of one of `createSession`'s `members`."""
    sample_party: tuple[JsonObject, ...]
    """Ready `members`."""


class SystemList(FrozenModel):
    """The rule systems of this service."""

    systems: tuple[SystemSummary, ...]
    """Each of them."""


@cache
def system_list() -> SystemList:
    return SystemList(systems=tuple(map(_summary, SYSTEMS.values())))


def _summary(system: AnySystem) -> SystemSummary:
    members = tuple(
        system.new_member_model(
            **{"id": name.lower(), "name": name, "level": 3, **scores, **system.sample_sheets.get(name, {})}
        )
        for name, scores in _ADVENTURERS.items()
    )
    # A sheet's choices come from a game.
    game = new_game(system, CreateSession(ruleset=system.key, members=members), seed="").game
    return SystemSummary(
        ruleset=system.key,
        name=system.name,
        game=system.for_game or None,
        blurb=system.blurb,
        sheet=Schemas(game).of_input(system.new_member_model),
        sample_party=tuple(map(given_values, members)),
    )
