"""A whole game as one JSON file, to keep or to move to another instance. Only this module knows its layout."""

import re
from collections.abc import AsyncIterator, Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

import orjson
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
from hexmarch.sessions.games import Games
from hexmarch.sessions.journal import JournalEntry, entry_name, read_entry, stored_batches
from hexmarch.sessions.json_stream import JsonPath, write_json
from hexmarch.sessions.large_input import LargeInput, checked
from hexmarch.sessions.new_session import NewSession, PackedSession, draft_session, store_packed
from hexmarch.sessions.offload import offload
from hexmarch.sessions.operation import Call, Kind, Operation, Upload
from hexmarch.sessions.operations.undo import Redo
from hexmarch.sessions.record import FORMAT, Record, require_format
from hexmarch.sessions.spool import Spool, temporary_folder
from hexmarch.shapes import JsonObject, Key, Shape
from hexmarch.systems import system_named
from hexmarch.validation import validate_document

LARGEST_IN_GRAPHQL = 32_000_000
"""In bytes. GraphQL holds a reply whole, and this much still fits the body that imports it."""

_TEN_DIGITS = re.compile(rb"[0-9]{10}")
_Seen = Annotated[int, Field(ge=-2 * FARTHEST, le=2 * FARTHEST)]


class SavedGame(Shape):
    """An export without its `journal`. The tokens, and the frames that undo needs, are never in one."""

    format: int = FORMAT
    product: Literal["hexmarch"] = "hexmarch"
    ruleset: Key
    seed: Seed
    state: JsonObject
    rules: JsonObject
    map: Map
    seen: list[tuple[_Seen, _Seen]]


class Export(Shape):
    """The whole game as one versioned JSON file, secrets included and tokens left out.

    REST gives a game of any size, and GraphQL one of up to 32 MB.
    """

    gm_only: ClassVar[bool] = True


async def download_export(call: Call, _: Export) -> AsyncIterator[bytes]:
    access = await call.open()
    access.require_gm(name_of(Export))
    game, head = access.game, access.record.head
    return write_json(
        {
            "format": FORMAT,
            "product": "hexmarch",
            "ruleset": head.ruleset,
            "seed": head.seed,
            "state": game.state.to_json(),
            "rules": game.rules.to_json(),
            "map": _map_to_write(game.world),
            "seen": (b"[%d,%d]" % cell for cell in game.chart),
            "journal": _journal_as_of(call.games, access.record),
        }
    )


def _map_to_write(world: World) -> JsonObject:
    return {
        "name": world.name,
        "layout": world.grid.layout,
        "hexes": (
            b'{"col":%d,"row":%d,%b' % (*cell, _without_nulls(place).removeprefix(b"{"))
            for cell, place in world.places.items()
        ),
        "ways": map(_without_nulls, world.ways),
        "rivers": map(_without_nulls, world.rivers),
        "territories": map(_without_nulls, world.territories.values()),
    }


def _without_nulls(shape: Shape) -> bytes:
    return shape.model_dump_json(exclude_none=True).encode()


async def _journal_as_of(games: Games, record: Record) -> AsyncIterator[bytes]:
    """Play goes on during an export, and an undo or a redo rewrites the entry that it concerns."""
    followed = last = record.head.version
    was_undone: dict[int | None, bool] = {}
    async for batch in stored_batches(games.store, record.id, range(1, last + 1)):
        latest = (await games.load(record.id)).head.version
        while followed < latest:
            later = await read_entry(games.store, record.id, followed := followed + 1)
            was_undone.setdefault(later.concerns, later.action == name_of(Redo))
        for version, stored in batch:
            if version in was_undone:
                yield orjson.dumps({**orjson.loads(stored), "undone": was_undone[version]})
            else:
                yield stored


async def _export(call: Call, request: Export) -> orjson.Fragment:
    pieces, size = [], 0
    async for piece in await download_export(call, request):
        pieces.append(piece)
        if (size := size + len(piece)) > LARGEST_IN_GRAPHQL:
            where = f"Get it from /v1/sessions/{(await call.open()).record.id}/export."
            raise Refusal(Code.TOO_LARGE, f"This export is over {LARGEST_IN_GRAPHQL:,} bytes. {where}")
    return orjson.Fragment(b"".join(pieces))


class ImportSession(Shape):
    """Start a new session from an exported game, with a new id and new tokens. Undo starts afresh."""

    file: JsonObject
    """What `export` gave."""


async def _import(call: Call, given: ImportSession | LargeInput[ImportSession]) -> NewSession:
    with temporary_folder() as folder:
        packed, journal = await offload(_read_export, given, folder)
        return await store_packed(call.games, packed, journal)


def _read_export(
    given: ImportSession | LargeInput[ImportSession], folder: Path
) -> tuple[PackedSession, Spool[tuple[str, bytes]]]:
    file = checked(given).file
    if file.get("product") != "hexmarch":
        raise Refusal(Code.INVALID_EXPORT, "This is not a game exported from Hexmarch.", "file")
    require_format(file.get("format"), "This export", "file.format")
    entries = file.pop("journal", None)
    saved = _read(SavedGame, to_json(file), "file")
    _require_small_numbers(saved.state, "state")
    turn = Turn(_game(saved))
    journal = Spool.of(_checked_entries(entries), folder)
    turn.system.reconcile(turn)
    overrides.record(turn, "imports the game", secret=True)
    entry = JournalEntry(
        version=len(journal) + 1, action=name_of(ImportSession), by=Role.GM, rulings=tuple(turn.rulings)
    )
    return PackedSession.of(draft_session(turn.game, saved.seed, entry)), journal


def _checked_entries(entries: object) -> Iterator[tuple[str, bytes]]:
    """Each entry as the shelf holds it, with its name there."""
    message = "The journal must have one entry for each version, from 1."
    if not isinstance(entries, Spool | list) or not entries:
        raise Refusal(Code.INVALID_EXPORT, message, "file.journal")
    documents: Iterable[bytes] = entries if isinstance(entries, Spool) else map(to_json, entries)
    for index, document in enumerate(documents):
        entry = _read(JournalEntry, document, f"file.journal.{index}")
        if entry.version != index + 1:
            raise Refusal(Code.INVALID_EXPORT, message, "file.journal")
        if _TEN_DIGITS.search(document):
            _require_small_numbers(orjson.loads(document), "journal")
        yield entry_name(entry.version), entry.to_json()


def _game(saved: SavedGame) -> Game[Any, Any]:
    system = system_named(saved.ruleset)
    rules, state = (
        _read(system.rules_shape, to_json(saved.rules), "file.rules"),
        _read(system.state_shape, to_json(saved.state), "file.state"),
    )
    refuse_any(rules.faults())
    refuse_any(map_faults(saved.map, rules.terrains, "file.map."))
    game = Game(system, rules, World.of(saved.map), Chart().marked(saved.seen), state, seed_key(saved.seed))
    refuse_any(
        UserError(code=Code.INVALID_EXPORT, message=problem, field="file.state") for problem in misfits(game)
    )
    return game


def _require_small_numbers(value: Any, part: str) -> None:
    """GraphQL could not give a larger one back."""
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            _require_small_numbers(each, part)
    elif isinstance(value, int | float) and abs(value) >= 2**31:
        raise Refusal(
            Code.INVALID_EXPORT, f"The {part} holds a number too large for any game.", f"file.{part}"
        )


def _read(shape: Any, document: bytes, field: str) -> Any:
    try:
        return validate_document(shape, document)
    except ValidationError as error:
        raise Refusal.of_invalid(error, Code.INVALID_EXPORT, field) from None


def _as_file(file: JsonObject) -> JsonObject:
    return {"file": file}


def _is_journal(path: JsonPath) -> bool:
    return path == ("journal",)


OPERATIONS = (
    Operation(Kind.READ, Export, JsonObject, _export, download=download_export),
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
            _as_file,
            {"product": "hexmarch", "format": FORMAT},
            long_lists=_is_journal,
        ),
        large=True,
    ),
)
