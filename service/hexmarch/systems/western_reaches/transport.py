"""The methods that a party's mounts and boats allow. A kind's speed is its points of movement in a day."""

from math import ceil

from hexmarch.engine.transport.outfit import outfit_of
from hexmarch.engine.wording import spoken
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.western_reaches.party import ReachesGame
from hexmarch.systems.western_reaches.ruleset import ReachesRules


def is_afloat(rules: ReachesRules, method: str | None) -> bool:
    return method in rules.movement.water.methods


def allows_boats(rules: ReachesRules, method: str | None) -> bool:
    """A party that is told to go by land leaves its boats."""
    return bool(rules.movement.water.methods) and (method is None or is_afloat(rules, method))


def boat_method(rules: ReachesRules, asked: str | None) -> str:
    return asked or rules.movement.water.methods[0]


def land_method(game: ReachesGame, asked: str | None = None) -> str:
    """The one asked for, or else the fastest that the party's own animals allow."""
    rules = game.rules
    if asked and not is_afloat(rules, asked):
        return asked
    on_foot, points = rules.day.choices.method, rules.movement.methods.points
    if (outfit := outfit_of(game)) is None:
        return on_foot
    ridden = (each for each in points if not is_afloat(rules, each) and points[each] <= outfit.riding_speed)
    return max((on_foot, *ridden), key=points.__getitem__)


def require_means(game: ReachesGame, method: str) -> None:
    """Refuses a method that a party which lists its transport has not the means for."""
    if (outfit := outfit_of(game)) is None or method == game.party.method:
        return
    rules, points = game.rules, game.rules.movement.methods.points
    if is_afloat(rules, method):
        lacks = None if outfit.fleets else "boats that it can crew, with room for all"
    else:
        lacks = "a seat on a fresh mount for everyone" if points[method] > points[land_method(game)] else None
    if lacks:
        raise Refusal(Code.INVALID_CHOICE, f"To go {spoken(method)}, the party needs {lacks}.", "method")


def slowdown(rules: ReachesRules, method: str, speed: float) -> int:
    """How many times the usual points a step costs boats of this speed."""
    return max(1, ceil(rules.movement.methods.points[method] / speed))
