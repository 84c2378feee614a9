"""What SPAGS's navigators roll, and against what."""

from collections.abc import Sequence

from hexmarch.engine import questions, wayfinding
from hexmarch.engine.rulings import Modifier, modifier, total_of
from hexmarch.systems.spags import health
from hexmarch.systems.spags.member import SpagsMember
from hexmarch.systems.spags.party import SpagsGame, SpagsTurn, is_night, set_hour


class SpagsWayfinder(wayfinding.Wayfinder):
    def skill(self, game: SpagsGame, member: SpagsMember) -> Sequence[Modifier]:
        return health.bonus(game, member, "survival")

    def difficulty(self, game: SpagsGame) -> Sequence[Modifier]:
        rules = game.rules.navigation
        base = modifier("navigation", rules.check.dc, rules.check)
        return [base, *rules.conditions.on(game, night=is_night(game))]


WAYFINDER = SpagsWayfinder()


class Navigate(wayfinding.Navigate):
    wayfinder = WAYFINDER


class NavigationDc(questions.NavigationDc):
    def answer(self, turn: SpagsTurn) -> questions.Difficulty:
        set_hour(turn, night=self.night)
        parts = tuple(WAYFINDER.difficulty(turn))
        return questions.Difficulty(dc=total_of(parts), modifiers=parts)
