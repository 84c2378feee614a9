"""Searching a hex, with some of the day's hours."""

from hexmarch.engine import searching
from hexmarch.engine.rulings import Modifier, modifier
from hexmarch.engine.wording import spoken
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.srd5 import hours, movement
from hexmarch.systems.srd5.d20_tests import edge_on, skill_bonus
from hexmarch.systems.srd5.movement import HOUR, duration
from hexmarch.systems.srd5.party import Srd5Game, Srd5Member, Srd5Turn
from hexmarch.systems.srd5.rule_schema import Duration
from hexmarch.systems.srd5.vocabulary import Skill


def has_time(game: Srd5Game) -> bool:
    return movement.seconds_left(game) >= game.rules.search.check.hours * HOUR


class Search(searching.Search):
    """Spend some of the day's hours of travel searching the hex for hidden sites."""

    def begin(self, turn: Srd5Turn) -> bool:
        hours.require_daylight(turn)
        if not has_time(turn):
            needed, left = self.rule(turn).hours * HOUR, movement.seconds_left(turn)
            message = f"A search takes {duration(needed)}, and the day has {duration(left)} left."
            raise Refusal(Code.NOT_ENOUGH_MOVEMENT, message)
        return True

    def rule(self, turn: Srd5Turn) -> Duration:
        return turn.rules.search.check

    def difficulty(self, turn: Srd5Turn) -> list[Modifier]:
        terrain = turn.place.terrain
        return [modifier(spoken(terrain), turn.rules.ground(terrain).search_dc, turn.rules.terrain.table)]

    def dice(self, turn: Srd5Turn) -> str:
        return edge_on(turn, Skill.PERCEPTION, None).dice

    def bonus(self, turn: Srd5Turn, member: Srd5Member) -> list[Modifier]:
        return skill_bonus(turn, member, Skill.PERCEPTION)

    def finish(self, turn: Srd5Turn) -> None:
        hours.spend(turn, self.rule(turn).hours * HOUR)
