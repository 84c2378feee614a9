"""A whole game as one JSON file, to keep or to move to another instance."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, ValidationError
from pydantic_core import to_json

from hexmarch.engine.consistency import misfits
from hexmarch.engine.dice import seed_key
from hexmarch.engine.game import Game
from hexmarch.engine.gm import overrides
from hexmarch.engine.questions import Seed
from hexmarch.engine.referee import name_of
from hexmarch.engine.state import Role
from hexmarch.engine.turn import Turn
from hexmarch.maps.chart import Chart
from hexmarch.maps.faults import map_faults
from hexmarch.maps.shapes import FARTHEST, Map
from hexmarch.maps.world import World
from hexmarch.refusals import Code, Refusal, UserError, refuse_any
from hexmarch.sessions.journal import JournalEntry, read_entries
from hexmarch.sessions.operation import Call, Kind, Operation, Upload
from hexmarch.sessions.operations.lifecycle import NewSession, found_session
from hexmarch.sessions.record import FORMAT, require_format
from hexmarch.shapes import JsonObject, Key, Shape
from hexmarch.systems import system_named
from hexmarch.validation import validate_document

_Seen = Annotated[int, Field(ge=-2 * FARTHEST, le=2 * FARTHEST)]


class SavedGame(Shape):
    """Everything but the tokens and the frames that undo needs."""

    format: int = FORMAT
    product: Literal["hexmarch"] = "hexmarch"
    ruleset: Key
    seed: Seed
    state: JsonObject
    rules: JsonObject
    map: Map
    seen: list[tuple[_Seen, _Seen]]
    journal: Annotated[list[JournalEntry], Field(min_length=1)]


class Export(Shape):
    """The whole game as one versioned JSON file, secrets included and tokens left out."""

    gm_only: ClassVar[bool] = True


async def _export(call: Call, _: Export) -> JsonObject:
    access = await call.open()
    access.require_gm(name_of(Export))
    game, head = access.game, access.record.head
    journal = await read_entries(call.games.store, access.record.id, range(1, head.version + 1))
    saved = SavedGame(
        ruleset=head.ruleset,
        seed=head.seed,
        state=game.state.model_dump(mode="json"),
        rules=game.rules.model_dump(mode="json"),
        map=game.world.to_map(),
        seen=list(game.chart),
        journal=journal,
    )
    return saved.model_dump(mode="json", exclude_none=True)


class ImportSession(Shape):
    """Start a new session from an exported game, with a new id and new tokens. Undo starts afresh."""

    file: JsonObject
    """What `export` gave."""


async def _import(call: Call, request: ImportSession) -> NewSession:
    if request.file.get("product") != "hexmarch":
        raise Refusal(Code.INVALID_EXPORT, "This is not a game exported from Hexmarch.", "file")
    require_format(request.file.get("format"), "This export", "file.format")
    saved = _read(SavedGame, request.file, "file")
    for part in ("state", "journal"):
        if not _fits_graphql(request.file[part]):
            raise Refusal(
                Code.INVALID_EXPORT, f"The {part} holds a number too large for any game.", f"file.{part}"
            )
    turn = Turn(_game(saved))
    turn.system.reconcile(turn)
    overrides.record(turn, "imports the game", secret=True)
    entry = JournalEntry(
        version=len(saved.journal) + 1, action=name_of(ImportSession), by=Role.GM, rulings=tuple(turn.rulings)
    )
    return await found_session(call.games, turn.game, saved.seed, [*saved.journal, entry])


def _game(saved: SavedGame) -> Game[Any, Any]:
    system = system_named(saved.ruleset)
    rules, state = (
        _read(system.rules_shape, saved.rules, "file.rules"),
        _read(system.state_shape, saved.state, "file.state"),
    )
    refuse_any(rules.faults())
    refuse_any(map_faults(saved.map, rules.terrains, "file.map."))
    if [entry.version for entry in saved.journal] != list(range(1, len(saved.journal) + 1)):
        raise Refusal(
            Code.INVALID_EXPORT, "The journal must have one entry for each version, from 1.", "file.journal"
        )
    game = Game(system, rules, World.of(saved.map), Chart().marked(saved.seen), state, seed_key(saved.seed))
    refuse_any(
        UserError(code=Code.INVALID_EXPORT, message=problem, field="file.state") for problem in misfits(game)
    )
    return game


def _fits_graphql(value: Any) -> bool:
    if isinstance(value, dict | list):
        return all(map(_fits_graphql, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, int | float) or abs(value) < 2**31


def _read(shape: Any, data: JsonObject, field: str) -> Any:
    try:
        return validate_document(shape, to_json(data))
    except ValidationError as error:
        raise Refusal.of_invalid(error, Code.INVALID_EXPORT, field) from None


OPERATIONS = (
    Operation(Kind.READ, Export, JsonObject, _export),
    Operation(
        Kind.MAKE,
        ImportSession,
        NewSession,
        _import,
        path="/v1/imports",
        status=201,
        upload=Upload(
            "application/json",
            ("file",),
            lambda file: {"file": file},
            {"product": "hexmarch", "format": FORMAT},
        ),
        large=True,
    ),
)
