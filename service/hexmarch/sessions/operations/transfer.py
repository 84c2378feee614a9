"""Exporting a campaign, and starting a new one from an export."""

from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path

import orjson

from hexmarch.engine.campaign import Game
from hexmarch.engine.gm import overrides
from hexmarch.engine.parties.upkeep import refitted
from hexmarch.engine.reporter import report_difference
from hexmarch.engine.turn import Turn
from hexmarch.models import JsonObject, Request, name_of
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.access import Access
from hexmarch.sessions.campaigns import Campaigns
from hexmarch.sessions.create_once import pack_once, store_once
from hexmarch.sessions.creation_receipts import fingerprint_of
from hexmarch.sessions.identities import Identity
from hexmarch.sessions.journal import read_entry, stored_batches
from hexmarch.sessions.large_input import LargeInput, checked
from hexmarch.sessions.new_session import NewSession, PackedSession, draft_session
from hexmarch.sessions.offload import offload
from hexmarch.sessions.operation import Call, Kind, Operation, Upload
from hexmarch.sessions.operations.undo import Redo
from hexmarch.sessions.record import FORMAT
from hexmarch.sessions.saved_game import PRODUCT, is_journal, read_saved_game, write_saved_game
from hexmarch.sessions.spool import Spool, temporary_folder

LARGEST_IN_GRAPHQL = 32_000_000
"""In bytes. GraphQL holds a reply whole, and this much still fits the body that imports it."""


class Export(Request):
    """The whole game as one versioned JSON file, secrets included and tokens left out.

    REST gives a game of any size, and GraphQL one of up to 32 MB.
    """

    gm_only = True


async def download_export(call: Call, _: Export) -> AsyncIterator[bytes]:
    access = await call.open()
    access.require_gm(name_of(Export))
    record = access.record
    return write_saved_game(
        record, lambda number: _journal_as_of(call.campaigns, Access(record, number, access.role))
    )


async def _journal_as_of(campaigns: Campaigns, access: Access) -> AsyncIterator[bytes]:
    """Play goes on during an export, and an undo or a redo rewrites the entry that it concerns."""
    followed = last = access.history.version
    was_undone: dict[int | None, bool] = {}
    async for batch in stored_batches(campaigns.store, access, range(1, last + 1)):
        latest = access.to(await campaigns.load(access.record.id)).history.version
        while followed < latest:
            later = await read_entry(campaigns.store, access, followed := followed + 1)
            for concerned in (later.concerns, *later.also_concerns):
                was_undone.setdefault(concerned, later.action == name_of(Redo))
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
            where = f"Get it from /v1/sessions/{(await call.open()).session_id}/export."
            raise Refusal(Code.TOO_LARGE, f"This export is over {LARGEST_IN_GRAPHQL:,} bytes. {where}")
    return orjson.Fragment(b"".join(pieces))


class ImportSession(Request):
    """Start a new session from an exported game, with a new id and new tokens. Undo starts afresh."""

    file: JsonObject
    """What `export` gave."""


async def _import(call: Call, given: ImportSession | LargeInput[ImportSession]) -> NewSession:
    async with call.campaigns.identities.reserve(call.idempotency_key) as identity:
        with temporary_folder() as folder:
            packed, journal = await offload(_read_export, given, folder, identity)
            return await store_once(call.campaigns, identity, packed, journal)


def _read_export(
    given: ImportSession | LargeInput[ImportSession], folder: Path, identity: Identity
) -> tuple[PackedSession, Spool[tuple[str, bytes]]]:
    request = checked(given)
    fingerprint = fingerprint_of(identity, request)  # First, because reading takes the file apart.
    read = read_saved_game(request.file, folder)
    first = min(read.campaign.parties)
    turn = Turn(Game(refitted(read.campaign, read.campaign.parties, look_around=False), first))
    overrides.record(turn, "imports the game", secret=True)
    report_difference(Game(read.campaign, first), turn)
    name, campaign_id = name_of(ImportSession), identity.campaign_id
    draft = partial(draft_session, turn, name, read.seed, read.journal_lengths, campaign_id, read.seating)
    return pack_once(identity, fingerprint, draft), read.entries


def _as_file(file: JsonObject) -> JsonObject:
    return {"file": file}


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
            {"product": PRODUCT, "format": FORMAT},
            long_lists=is_journal,
        ),
        takes_key=True,
        large=True,
    ),
)
