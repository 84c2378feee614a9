"""The optional check to keep a course off the ways."""

from hexmarch.engine import questions
from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.dice import D20, Purpose
from hexmarch.engine.members import Ability
from hexmarch.engine.navigator import choose_navigator
from hexmarch.engine.rulings import Modifier, RulingKind, check_of, modifier, total_of
from hexmarch.engine.wording import against, spoken
from hexmarch.maps.grid import Cell, label
from hexmarch.systems.western_reaches import day, health, movement
from hexmarch.systems.western_reaches.party import ReachesGame, ReachesTurn
from hexmarch.systems.western_reaches.ruleset import DAY, NIGHT


def difficulty(game: ReachesGame) -> list[Modifier]:
    rule, party = game.rules.navigation.dc, game.party
    changes = (
        (spoken(party.weather), rule.weather.get(party.weather, 0)),
        ("darkness", rule.darkness if party.night else 0),
    )
    return [modifier("navigation", rule.dc, rule), *(modifier(name, by, rule) for name, by in changes if by)]


def heading(turn: ReachesTurn, asked: Cell, navigator_id: str | None) -> Cell:
    """The hex that the party makes for when it means to enter this one."""
    party, rule = turn.party, turn.rules.navigation.check
    if not (rule.on and turn.runs(Subsystem.NAVIGATION)) or movement.course(
        turn.rules, turn.world, day.method_of(turn), party.position, asked
    ):
        return asked
    navigator = choose_navigator(
        turn, navigator_id, lambda member: health.bonus(turn, member, Ability.INTELLIGENCE).value
    )
    roll = turn.roll(Purpose.NAVIGATION, D20, navigator)
    check = check_of(roll, [health.bonus(turn, navigator, Ability.INTELLIGENCE)], difficulty(turn))
    text = f"{navigator.name} navigates, {against(check)}, and {'holds' if check.success else 'loses'} the course."
    turn.rule(RulingKind.NAVIGATION, rule, text, member=navigator, rolls=[roll], check=check)
    if check.success:
        return asked
    veer = turn.roll(Purpose.VEER, "1d6")
    cell = turn.world.grid.neighbour(party.position, veer.total - 1)
    turn.rule(RulingKind.LOST, rule, f"The party wanders towards {label(cell)}.", rolls=[veer], secret=True)
    return cell


class NavigationDc(questions.NavigationDc):
    def answer(self, turn: ReachesTurn) -> questions.Difficulty:
        turn.party.period = NIGHT if self.night else DAY
        parts = tuple(difficulty(turn))
        return questions.Difficulty(dc=total_of(parts), modifiers=parts)
