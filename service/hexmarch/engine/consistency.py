"""Whether a game's state, map and rules fit one another."""

from collections.abc import Iterator
from typing import Any

from hexmarch.engine.game import Game
from hexmarch.maps.grid import label


def misfits(game: Game[Any, Any]) -> Iterator[str]:
    state, rules = game.state, game.rules
    for terrain in sorted(game.world.terrains.difference(rules.terrains)):
        yield f"The map has the terrain '{terrain}', which the rules must define."
    if state.weather not in rules.weathers:
        yield f"The weather is '{state.weather}', which the rules must define."
    if state.period > rules.periods_a_day:
        yield f"It is period {state.period}, which the day must have."
    if state.position not in game.world.places:
        yield f"The party is at {label(state.position)}, which is off the map."
    if not state.members or len({member.id for member in state.members}) < len(state.members):
        yield "A party needs at least one member, and each needs an id of their own."
    if state.before_placing:
        yield from misfits(
            Game(game.system, rules, game.world, game.chart, state.before_placing, game.dice_key)
        )
