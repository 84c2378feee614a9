"""The optional check to keep a course off the ways."""

from hexmarch.engine.dice import D20, Purpose
from hexmarch.engine.members import Ability
from hexmarch.engine.navigator import choose_navigator
from hexmarch.engine.rulings import Modifier, RulingKind, check_of, modifier
from hexmarch.engine.state import Subsystem
from hexmarch.engine.wording import against, spoken
from hexmarch.maps.grid import Cell, label
from hexmarch.systems.western_reaches import health, movement, steps
from hexmarch.systems.western_reaches.state import ReachesGame, ReachesTurn


def difficulty(game: ReachesGame) -> list[Modifier]:
    rule, state = game.rules.navigation.dc, game.state
    changes = (
        (spoken(state.weather), rule.weather.get(state.weather, 0)),
        ("darkness", rule.darkness if state.night else 0),
    )
    return [modifier("navigation", rule.dc, rule), *(modifier(name, by, rule) for name, by in changes if by)]


def heading(turn: ReachesTurn, asked: Cell, navigator_id: str | None) -> Cell:
    """The hex that the party makes for when it means to enter this one."""
    state, rule = turn.state, turn.rules.navigation.check
    if not (rule.on and state.runs(Subsystem.NAVIGATION)) or movement.course(
        turn.rules, turn.world, steps.method_of(turn), state.position, asked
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
    cell = turn.world.grid.neighbour(state.position, veer.total - 1)
    turn.rule(RulingKind.LOST, rule, f"The party wanders towards {label(cell)}.", rolls=[veer], secret=True)
    return cell
