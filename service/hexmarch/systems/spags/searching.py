"""Searching a hex for hidden sites."""

from hexmarch.engine import searching
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import Modifier, modifier
from hexmarch.systems.spags import clock, health
from hexmarch.systems.spags.member import SpagsMember
from hexmarch.systems.spags.party import SpagsTurn, is_night


class Search(searching.Search):
    """Spend a period searching the hex for hidden sites."""

    def begin(self, turn: SpagsTurn) -> bool:
        clock.make_time(turn)
        return turn.goes_on()

    def rule(self, turn: SpagsTurn) -> Rule:
        return turn.rules.places.search

    def difficulty(self, turn: SpagsTurn) -> list[Modifier]:
        rule = turn.rules.places.search
        night = [modifier("night", rule.night, rule)] if is_night(turn) else []
        return [modifier("search", rule.dc, rule), *night]

    def bonus(self, turn: SpagsTurn, member: SpagsMember) -> list[Modifier]:
        return list(health.bonus(turn, member, turn.rules.places.search.skill))

    def finish(self, turn: SpagsTurn) -> None:
        clock.end_period(turn)
