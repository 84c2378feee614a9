"""Answers questions by playing them on a turn that is then thrown away, so that they run the actions' code."""

from typing import Any

from hexmarch.engine.game import Game
from hexmarch.engine.members import NewMember
from hexmarch.engine.new_game import CreateSession, new_game, rules_for
from hexmarch.engine.questions import Circumstances, ForageDc, Question
from hexmarch.engine.referee import name_of
from hexmarch.engine.state import Role, Subsystem
from hexmarch.engine.turn import Turn
from hexmarch.maps.shapes import Hex, Map, MapHex, Season
from hexmarch.refusals import Code, Refusal, require_known
from hexmarch.shapes import Shape


def ask(game: Game[Any, Any], question: Shape, role: Role) -> Shape:
    answer = game.system.answers.get(type(question))
    if answer is None:
        raise game.system.lacks(f"`{name_of(type(question))}` look-up")
    return answer(Turn(game, role), question)


def look_up(question: Question, seed: str) -> Shape:
    game = _scratch_game(question, seed)
    if isinstance(question, Circumstances) and question.weather:
        require_known(question.weather, game.rules.weathers, "weather", "weather")
        game.state.weather = question.weather
    try:
        return ask(game, question, Role.GM)
    except Refusal as refusal:
        if refusal.code is Code.INVALID_ROLL:
            raise Refusal(refusal.code, str(refusal), "faces") from None
        raise


def _scratch_game(question: Question, seed: str) -> Game[Any, Any]:
    """One traveller in one hex, with everything run by hand."""
    rules = rules_for(question.ruleset, question.house_rules)
    terrain = next(iter(rules.terrains))
    if isinstance(question, ForageDc):
        require_known(terrain := question.terrain, rules.terrains, "terrain", "terrain")
    setup = CreateSession(
        ruleset=question.ruleset,
        members=(NewMember(id="traveller", name="The traveller"),),
        map=Map(hexes=(MapHex(col=1, row=0, terrain=terrain),)),
        start=Hex(col=1, row=0),
        season=getattr(question, "season", Season.SUMMER),
        skip=tuple(Subsystem),
        fog=False,
    )
    return new_game(setup, seed, rules).game
