"""The Foundry module as Foundry installs it, and the tables by which it reads each game system's actors."""

import tomllib
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from hexmarch.systems.registry import SYSTEMS

DESCRIPTION = "Hex-crawl travel by the book. Drag the party's token, and Hexmarch rules on the journey."
_NOT_KEPT = {"Cache-Control": "no-cache"}


class _Reading(msgspec.Struct, forbid_unknown_fields=True):
    """How a number on a member's sheet comes from an actor."""

    paths: list[str]
    """The first of these that holds a number is read, as a game system's versions differ."""
    times: int = 1
    plus: int = 0
    adding: dict[str, int] = {}
    """Other paths, each added this many times."""
    least: int | None = None


class _ActorTable(msgspec.Struct, forbid_unknown_fields=True, rename="camel"):
    """One section of the `foundry.toml` in a rule system's folder, named for a Foundry game system."""

    ruleset: str
    actor_type: str
    fields: dict[str, _Reading]
    written: dict[str, str]
    """For an effect's key, the path that its amount is added to."""
    statuses: dict[str, str] = {}
    """For a condition, its status in Foundry."""


@cache
def actor_tables() -> dict[str, _ActorTable]:
    tables = {}
    for key, system in SYSTEMS.items():
        package = type(system).__module__.rpartition(".")[0]
        if package and (file := files(package) / "foundry.toml").is_file():
            for name, table in tomllib.loads(file.read_text("utf-8")).items():
                tables[name] = msgspec.convert({**table, "ruleset": key}, _ActorTable)
    return tables


def _manifest(request: Request) -> dict[str, Any]:
    """The module takes the service's address from `manifest`."""
    return {
        "id": "hexmarch",
        "title": "Hexmarch",
        "description": f"{DESCRIPTION} This module has been tested only against a stand-in for Foundry.",
        "version": version("hexmarch"),
        "authors": [{"name": "Hexmarch"}],
        "compatibility": {"minimum": "13"},
        "esmodules": ["main.js"],
        "manifest": f"{request.base_url}foundry/module.json",
        "download": f"{request.base_url}foundry/module.zip",
    }


async def _serve_manifest(request: Request) -> Response:
    return JSONResponse(_manifest(request), headers=_NOT_KEPT)


def _serve_archive(request: Request) -> Response:
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        archive.writestr("module.json", msgspec.json.encode(_manifest(request)))
        for script in (files("hexmarch") / "web/vtt/foundry/module").iterdir():
            archive.writestr(script.name, script.read_bytes())
    return Response(content.getvalue(), media_type="application/zip", headers=_NOT_KEPT)


async def _serve_tables(_: Request) -> Response:
    return JSONResponse(msgspec.to_builtins(actor_tables()), headers=_NOT_KEPT)


ROUTES = [
    Route("/foundry/module.json", _serve_manifest),
    Route("/foundry/module.zip", _serve_archive),
    Route("/foundry/actors.json", _serve_tables),
]
