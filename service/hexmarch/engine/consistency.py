"""Whether a game's party, map and rules fit one another."""

from collections.abc import Iterator

from hexmarch.engine.system import AnyGame
from hexmarch.maps.grid import label


def misfits(game: AnyGame) -> Iterator[str]:
    party, rules = game.party, game.rules
    for terrain in sorted(game.world.terrains.difference(rules.terrains)):
        yield f"The map has the terrain '{terrain}', which the rules must define."
    if party.weather not in rules.weathers:
        yield f"The weather is '{party.weather}', which the rules must define."
    if party.period > rules.periods_a_day:
        yield f"It is period {party.period}, which the day must have."
    if party.position not in game.world.places:
        yield f"The party is at {label(party.position)}, which is off the map."
    if not party.members or len({member.id for member in party.members}) < len(party.members):
        yield "A party needs at least one member, and each needs an id of their own."
    yield from game.system.misfits(game)
