"""What fifth edition's navigators roll, and against what."""

from collections.abc import Sequence

from hexmarch.engine import questions, wayfinding
from hexmarch.engine.dice import Purpose, Roll
from hexmarch.engine.rulings import Check, Modifier, check_of, modifier, total_of
from hexmarch.engine.wording import spoken
from hexmarch.models import Key
from hexmarch.systems.srd5 import hours, movement
from hexmarch.systems.srd5.d20_tests import edge_on, skill_bonus
from hexmarch.systems.srd5.party import Srd5Game, Srd5Member, Srd5Turn
from hexmarch.systems.srd5.ruleset import DAY, NIGHT
from hexmarch.systems.srd5.vocabulary import Skill


class Srd5Wayfinder(wayfinding.Wayfinder):
    def skill(self, game: Srd5Game, member: Srd5Member) -> Sequence[Modifier]:
        rule = game.rules.navigation.map
        with_map = [modifier("map", rule.bonus, rule)] if "map" in member.equipment else []
        return [*skill_bonus(game, member, Skill.SURVIVAL), *with_map]

    def difficulty(self, game: Srd5Game) -> Sequence[Modifier]:
        rules, terrain = game.rules, game.place.terrain
        base = modifier(spoken(terrain), rules.ground(terrain).navigation_dc, rules.terrain.table)
        return [base, *rules.navigation.conditions.on(game, night=game.party.night)]

    def check(self, turn: Srd5Turn, navigator: Srd5Member) -> tuple[Roll, Check]:
        on_foot = movement.step_into(turn.rules, movement.gait_of(turn), turn.place.terrain, None)
        pace = on_foot.pace if turn.rules.is_open_ground(turn.place.terrain) else None
        roll = turn.roll(Purpose.NAVIGATION, edge_on(turn, Skill.SURVIVAL, pace).dice, navigator)
        return roll, check_of(roll, self.skill(turn, navigator), self.difficulty(turn))


WAYFINDER = Srd5Wayfinder()


class Navigate(wayfinding.Navigate):
    wayfinder = WAYFINDER

    def play(self, turn: Srd5Turn) -> None:
        hours.require_daylight(turn)
        super().play(turn)


class NavigationDc(questions.NavigationDc):
    terrain: Key | None = None
    """The terrain in which the day's travel begins. Grassland if left out."""

    @property
    def scene(self) -> questions.Scene:
        return questions.Scene(self.terrain or "grassland", weather=self.weather)

    def answer(self, turn: Srd5Turn) -> questions.Difficulty:
        turn.party.period = NIGHT if self.night else DAY
        parts = tuple(WAYFINDER.difficulty(turn))
        return questions.Difficulty(dc=total_of(parts), modifiers=parts)
