"""The look-ups. Each sets the scene on a scratch turn and runs the code that an action would."""

from hexmarch.engine import questions
from hexmarch.engine.actions import RollReaction
from hexmarch.engine.dice import GivenRolls, Purpose
from hexmarch.engine.members import NightVision
from hexmarch.engine.rulings import Ruling, modifier, total_of
from hexmarch.engine.wording import spoken
from hexmarch.refusals import require_known
from hexmarch.systems.western_reaches import foraging, navigation, renown, weather
from hexmarch.systems.western_reaches.ruleset import DAY, NIGHT
from hexmarch.systems.western_reaches.state import ReachesTurn


def forage_dc(turn: ReachesTurn, question: questions.ForageDc) -> questions.ForageDifficulty:
    turn.system.refuse_fields(question, "light")
    if question.night_vision is not NightVision.NONE:
        turn.system.refuse_fields(question, "night_vision")
    idle = [modifier(f"{words} (no effect)", 0) for words in _idle_circumstances(question)]
    parts = (*foraging.difficulty(turn, "weather", harsh=question.harsh), *idle)
    dc = total_of(parts)
    found = None if question.total is None else foraging.harvest(turn, question.total, dc)
    return questions.ForageDifficulty(dc=dc, modifiers=parts, person_days=found)


def _idle_circumstances(question: questions.ForageDc) -> list[str]:
    """What the asker has described that no rule here reads. It is no mistake, but the answer should say so."""
    given = question.model_dump(include={"terrain", "season", "night"}, exclude_defaults=True, by_alias=False)
    return [name if value is True else spoken(value) for name, value in given.items()]


def navigation_dc(turn: ReachesTurn, question: questions.NavigationDc) -> questions.Difficulty:
    turn.state.period = NIGHT if question.night else DAY
    parts = tuple(navigation.difficulty(turn))
    return questions.Difficulty(dc=total_of(parts), modifiers=parts)


def weather_roll(turn: ReachesTurn, question: questions.WeatherRoll) -> questions.RolledWeather:
    if question.previous:
        require_known(question.previous, turn.rules.weathers, "weather", "previous")
    turn.state.yesterday = question.previous
    turn.given = GivenRolls.of(Purpose.WEATHER, question.faces)
    weather.roll(turn)
    ruling = turn.rulings[0]
    if question.season is not questions.WeatherRoll().season:
        ruling = ruling.model_copy(update={"text": f"{ruling.text} The season has no effect on this roll."})
    return questions.RolledWeather(weather=turn.state.weather, ruling=ruling)


def renown_standing(turn: ReachesTurn, question: questions.RenownStanding) -> questions.Standing:
    member = turn.state.members[0]
    member.renown = question.renown
    band, origin = renown.rank(turn, member), turn.rules.renown.standing.origin
    return questions.Standing(key=band.key, bonus=band.bonus, text=band.text, origin=origin)


def reaction(turn: ReachesTurn, question: questions.Reaction) -> Ruling:
    member = turn.state.members[0]
    member.name, member.charisma, member.renown = "the speaker", question.charisma, question.renown
    turn.given = GivenRolls.of(Purpose.REACTION, question.faces)
    renown.roll_reaction(turn, RollReaction(member=member.id, recognised=question.recognised))
    return turn.rulings[0]
