"""Laying a hex key over the map of a running game."""

from anyio import to_thread

from hexmarch.engine.actions import Change
from hexmarch.engine.gm.cartography import EditMap
from hexmarch.engine.referee import decide
from hexmarch.engine.visibility import known_rulings
from hexmarch.maps.readers.file_limits import MOST_LISTED
from hexmarch.maps.readers.key_layer import KeyLayer
from hexmarch.maps.readers.key_laying import lay_key
from hexmarch.maps.readers.models import ImportReport, KeyChange
from hexmarch.maps.world import Changes
from hexmarch.models import fields_of, name_of
from hexmarch.sessions.access import Access
from hexmarch.sessions.changes import change
from hexmarch.sessions.drafts import Draft, no_write
from hexmarch.sessions.offload import offload
from hexmarch.sessions.operations.actions import permitted, written
from hexmarch.sessions.operations.importing import KeyFile, key_in
from hexmarch.sessions.views import Result, session_view
from hexmarch.store.base import Store


class ImportKey(Change):
    """Lay a hex key over this game's map, as one edit. What the key states wins."""

    example = {"hexKey": {"text": "Hex,Feature,Notes\n0307,Wolf den,Six wolves.\n"}}

    hex_key: KeyFile
    """The key."""
    remove_unlisted: bool = False
    """True to remove, from the key's hexes, the sites and notes that it lacks. Quests and cleared sites stay."""
    dry_run: bool = False
    """True to see what would change, and change nothing."""


class KeyResult(Result):
    """What a key changed, or in a dry run would change."""

    changes: tuple[KeyChange, ...]
    """The first 1,000 changes."""
    change_count: int
    """How many there are in all. With none, nothing is written."""
    report: ImportReport
    """What to check in the file."""


async def _import_key(_: Store, access: Access, request: ImportKey) -> Draft[KeyResult]:
    key = await offload(key_in, request.hex_key, access.game.world.grid.layout)
    return await to_thread.run_sync(_laid, access, key, request)


def _laid(access: Access, key: KeyLayer, request: ImportKey) -> Draft[KeyResult]:
    edit, changes, report = lay_key(access.game.world, key, remove_unlisted=request.remove_unlisted)
    write, rulings = no_write(access), []
    if changes:
        action = permitted(access, EditMap(**{name: getattr(edit, name) for name in fields_of(Changes)}))
        turn = decide(access.game, action, access.role, access.seat)
        rulings = turn.rulings
        write = write if request.dry_run else written(access, name_of(ImportKey), turn)
    result = KeyResult(
        session=session_view(access.to(write.record)),
        rulings=known_rulings(rulings, access.role),
        changes=tuple(changes[:MOST_LISTED]),
        change_count=len(changes),
        report=report,
    )
    return Draft(write, result)


OPERATIONS = (change(ImportKey, KeyResult, _import_key),)
