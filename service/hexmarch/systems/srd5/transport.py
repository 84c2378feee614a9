"""Fifth edition's rules for mounts, vehicles and vessels. The engine keeps track of which the party has."""

from typing import Annotated

from pydantic import Field

from hexmarch.engine.questions import LookUp
from hexmarch.engine.transport.followers import kind_of
from hexmarch.engine.transport.outfit import boats_of, outfit_of
from hexmarch.models import FrozenModel, Key
from hexmarch.refusals import Code, Refusal, require_known
from hexmarch.systems.srd5.party import Srd5Game, Srd5Turn


def has_vessel(game: Srd5Game) -> bool:
    return bool((outfit := outfit_of(game)) and outfit.fleets)


def is_under_way_in_shifts(game: Srd5Game) -> bool:
    """Whether the party is aboard, with crews who can work while it rests."""
    boats, least = boats_of(game), game.rules.transport.shifts.least_crew
    return bool(boats) and all(kind_of(game, boat).crew >= least for boat in boats)


def faces_headwind(game: Srd5Game) -> bool:
    party, rule = game.party, game.rules.transport.headwind
    if party.weather not in rule.weather:
        return False
    boats = boats_of(game) or [each.asset for each in party.left_assets if each.moored]
    return any(boat.kind in rule.vessels for boat in boats)


def can_gallop(game: Srd5Game) -> bool:
    outfit = outfit_of(game)
    in_harness = any(kind_of(game, asset).team for asset in game.party.assets)
    return bool(outfit and outfit.riding_speed and not in_harness)


def require_gallop(game: Srd5Game) -> None:
    if not can_gallop(game):
        message = "To gallop, everyone needs a mount that is not spent, and the party can have no vehicle."
        raise Refusal(Code.INVALID_CHOICE, message, "gallop")
    if game.party.gallops >= game.rules.transport.breathers.gallops_a_day:
        raise Refusal(
            Code.ALREADY_DONE, "The mounts can gallop no more until they have had a night's rest.", "gallop"
        )


class Haulage(FrozenModel):
    """What a team can draw."""

    pounds: int
    """The load, beside the vehicle's own weight."""


class HarnessLoad(LookUp):
    """The load that a team of animals can draw in a vehicle."""

    example = {"animals": ["draft_horse", "draft_horse"], "vehicle": "wagon"}

    animals: Annotated[tuple[Key, ...], Field(min_length=1, max_length=100)]
    """The kind of each animal in the team."""
    vehicle: Key
    """The kind of vehicle."""

    def answer(self, turn: Srd5Turn) -> Haulage:
        rule, kinds = turn.rules.transport.harness, turn.rules.table.assets.kinds
        require_known(self.vehicle, rule.weights, "vehicle", "vehicle")
        drawing = [key for key, kind in kinds.items() if kind.draws]
        for index, animal in enumerate(self.animals):
            require_known(animal, drawing, "animal", f"animals.{index}")
        drawn = rule.times * sum(kinds[animal].load for animal in self.animals)
        return Haulage(pounds=max(0, drawn - rule.weights[self.vehicle]))
