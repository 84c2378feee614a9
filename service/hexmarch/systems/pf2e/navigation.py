"""Sense Direction, as the day's navigation roll."""

from hexmarch.engine import questions, wayfinding
from hexmarch.engine.dice import Purpose, Roll
from hexmarch.engine.rulings import Check, Modifier, modifier, total_of
from hexmarch.engine.wording import spoken
from hexmarch.systems.pf2e import hex_set
from hexmarch.systems.pf2e.checks import attempt, skill
from hexmarch.systems.pf2e.party import Pf2eGame, Pf2eMember, Pf2eTurn


class SenseDirection(wayfinding.Wayfinder):
    def skill(self, game: Pf2eGame, member: Pf2eMember) -> list[Modifier]:
        rule = game.rules.navigation.check
        lack = [] if member.has("compass") else [modifier("no compass", rule.no_compass, rule)]
        return [skill(game, member, "survival"), *lack]

    def difficulty(self, game: Pf2eGame, *, night: bool = False) -> list[Modifier]:
        rules, party, terrain = game.rules, game.party, game.place.terrain
        rule = rules.navigation.check
        parts = [modifier(spoken(terrain), rule.terrain.get(terrain, rule.dc), rule)]
        if not party.lost and hex_set.holds(party.mapped, party.position):
            parts.append(modifier("a map of the area", rules.explore.map.navigation, rules.explore.map))
        return parts + rules.navigation.conditions.on(game, night=night)

    def check(self, turn: Pf2eTurn, navigator: Pf2eMember) -> tuple[Roll, Check]:
        tried = attempt(
            turn, Purpose.NAVIGATION, navigator, self.skill(turn, navigator), self.difficulty(turn)
        )
        return tried.roll, tried.check


WAYFINDER = SenseDirection()


class Navigate(wayfinding.Navigate):
    wayfinder = WAYFINDER


class NavigationDc(questions.NavigationDc):
    def answer(self, turn: Pf2eTurn) -> questions.Difficulty:
        parts = tuple(WAYFINDER.difficulty(turn, night=self.night))
        return questions.Difficulty(dc=total_of(parts), modifiers=parts)
