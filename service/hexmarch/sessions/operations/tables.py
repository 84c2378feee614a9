"""Reading the campaign's tables, and tables from a file."""

from hexmarch.engine.gm_tables.reading.models import ImportedTables
from hexmarch.engine.table_models import GmTable
from hexmarch.models import FrozenModel, Name, Request, name_of
from hexmarch.sessions.large_input import LargeInput, checked
from hexmarch.sessions.offload import offload
from hexmarch.sessions.operation import Call, Kind, Operation, Upload
from hexmarch.sessions.operations.importing import as_base64, bytes_of


class Tables(Request):
    """The campaign's own tables."""

    gm_only = True


class TableList(FrozenModel):
    """The GM's tables."""

    tables: tuple[GmTable, ...]
    """In the order of their keys."""


class ImportTables(Request):
    """Read tables from CSV, Markdown, a numbered list or Foundry's RollTable JSON. Nothing is stored."""

    example = {"name": "Omens"}

    name: Name | None = None
    """What to call a table that the file does not name."""
    text: str | None = None
    """The file, if it is text."""
    base64: str | None = None
    """The file's bytes in Base64, in place of `text`."""


async def _list(call: Call, _: Tables) -> TableList:
    access = await call.open()
    access.require_gm(name_of(Tables))
    return TableList(tables=tuple(access.game.tables.values()))


async def _import(_: Call, given: ImportTables | LargeInput[ImportTables]) -> ImportedTables:
    return await offload(_read, given)


def _read(given: ImportTables | LargeInput[ImportTables]) -> ImportedTables:
    from hexmarch.engine.gm_tables.reading.formats import read_tables

    request: ImportTables = checked(given)
    return read_tables(bytes_of(request), request.name or "")


_FILE = Upload(
    "application/octet-stream", ("text", "base64"), as_base64, "d4,Result\n1-3,2d6 crows\n4,A comet\n"
)

OPERATIONS = (
    Operation(Kind.READ, Tables, TableList, _list),
    Operation(
        Kind.MAKE, ImportTables, ImportedTables, _import, path="/v1/tables/import", upload=_FILE, large=True
    ),
)
