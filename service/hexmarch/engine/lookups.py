"""Answers questions by playing them on a turn that is then thrown away, so that they run the actions' code."""

from hexmarch.engine.campaign import SUBSYSTEMS
from hexmarch.engine.new_game import new_game, setup_model
from hexmarch.engine.party import Role
from hexmarch.engine.questions import LookUp, Question, Scene
from hexmarch.engine.ruleset import Ruleset
from hexmarch.engine.system import AnyGame, AnySystem, AnyTurn
from hexmarch.engine.turn import Turn
from hexmarch.maps.models import Hex, Map, MapHex
from hexmarch.models import FrozenModel, JsonObject, Model, name_of
from hexmarch.refusals import Code, Refusal, require_known


def own_question(system: AnySystem, question: Question, beside: type[Model] = Model) -> Question:
    """A question in the public contract, as this system declares it."""
    name = name_of(type(question))
    for own in system.questions:
        if name_of(own) == name:
            return system.narrow(question, own, beside)
    raise system.lacks(f"`{name}` look-up")


def ask(game: AnyGame, question: Question, role: Role) -> FrozenModel:
    return own_question(game.system, question).answer(Turn(game, role))


def look_up(system: AnySystem, rules: Ruleset, question: LookUp, random_seed: str) -> FrozenModel:
    """`question` is the system's own. `random_seed` serves unless it has a seed."""
    turn = _scratch_turn(system, rules, question.scene, random_seed)
    try:
        return question.answer(turn)
    except Refusal as refusal:
        if refusal.code is Code.INVALID_ROLL:
            raise Refusal(refusal.code, str(refusal), "faces") from None
        raise


def _scratch_turn(system: AnySystem, rules: Ruleset, scene: Scene, random_seed: str) -> AnyTurn:
    terrain = scene.terrain or next(iter(rules.terrains))
    require_known(terrain, rules.terrains, "terrain", "terrain")
    traveller: JsonObject = {"id": "traveller", "name": "The traveller"}
    setup = setup_model(system)(
        ruleset=system.key,
        members=(system.new_member_model(**traveller),),
        map=Map(hexes=(MapHex(col=1, row=0, terrain=terrain),)),
        start=Hex(col=1, row=0),
        season=scene.season,
        skip=tuple(SUBSYSTEMS.enum),
        fog=False,
    )
    turn = Turn(new_game(system, setup, random_seed if scene.seed is None else scene.seed, rules).game)
    if scene.weather:
        require_known(scene.weather, rules.weathers, "weather", "weather")
        turn.party.weather = scene.weather
    return turn
