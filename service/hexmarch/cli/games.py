"""`hexmarch games`, for whoever can open the store. It commits as a worker does, so a service may be running."""

import asyncio
import sqlite3
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import click
from pydantic import ValidationError

from hexmarch.api.logs import Redactor
from hexmarch.engine.campaign import Game
from hexmarch.engine.party import Role
from hexmarch.engine.system import AnyGame
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.access import Local
from hexmarch.sessions.campaigns import Campaigns
from hexmarch.sessions.feeds import Feeds
from hexmarch.sessions.operation import Call
from hexmarch.sessions.operations.lifecycle import DELETE_SESSION, REPLACE_TOKEN, DeleteSession, ReplaceToken
from hexmarch.sessions.operations.transfer import Export, download_export
from hexmarch.sessions.record import Record, session_id_of
from hexmarch.settings import PREFIX, Settings
from hexmarch.store.opening import open_store

_game_id = click.argument("game_id", metavar="ID")


def _store_options(command: Callable[..., None]) -> Callable[..., None]:
    for name, kind in ("redis_url", click.STRING), ("data_dir", click.Path(path_type=Path)):
        about = f"As for `hexmarch serve`.  [{PREFIX}{name.upper()}]"
        command = click.option(f"--{name.replace('_', '-')}", type=kind, help=about)(command)
    return command


@click.group()
def games() -> None:
    """List, export and delete stored games, and replace a lost GM token."""


@games.command("list")
@_store_options
def list_games(**options: Any) -> None:
    """Print a line for each party of each game: its id, ruleset, version, day, map and members, parted by tabs."""

    async def work(call: Call) -> None:
        for game_id in sorted([each async for each in call.store.campaign_ids()]):
            try:
                click.echo(_summary(await call.campaigns.load(game_id)))
            except Refusal as refusal:
                if refusal.code is Code.UNSUPPORTED_FORMAT:
                    click.echo(f"{game_id}\t{refusal}")
                elif refusal.code is not Code.NOT_FOUND:  # That one has been deleted meanwhile.
                    raise
            except Exception as error:  # One damaged game must not hide the others, however it is damaged.
                click.echo(f"{game_id}\tThis game is damaged, and cannot be read ({type(error).__name__}).")

    _run(work, "", options)


def _summary(record: Record) -> str:
    return "\n".join(_line(record, Game(record.campaign, number)) for number in record.campaign.parties)


def _line(record: Record, game: AnyGame) -> str:
    party = ", ".join(member.name for member in game.party.members)
    columns = (
        session_id_of(record.id, game.party_number),
        record.head.ruleset,
        f"version {record.histories[game.party_number].version}",
        f"day {game.party.day}",
        game.world.name,
        f"{game.party.name}: {party}" if game.party.name else party,
    )
    # Names are users' text, and must not steer the terminal.
    return "\t".join("".join(each if each.isprintable() else " " for each in column) for column in columns)


@games.command("new-token")
@_game_id
@_store_options
def new_token(game_id: str, **options: Any) -> None:
    """Replace a game's GM token, and print the new one. The old one stops working at once."""

    async def work(call: Call) -> None:
        click.echo((await REPLACE_TOKEN.run(call, ReplaceToken(role=Role.GM))).token)

    _run(work, game_id, options)


@games.command()
@_game_id
@_store_options
def export(game_id: str, **options: Any) -> None:
    """Write a game's export to standard output."""

    async def work(call: Call) -> None:
        async for piece in await download_export(call, Export()):
            click.echo(piece, nl=False)

    _run(work, game_id, options)


@games.command()
@_game_id
@click.option("--yes", is_flag=True, help="Do not ask first. It asks only at a terminal.")
@click.option("--whole-campaign", is_flag=True, help="Needed if the game has several parties.")
@_store_options
def delete(game_id: str, yes: bool, whole_campaign: bool, **options: Any) -> None:
    """Delete a game, with its map and its journal. This cannot be undone."""

    async def work(call: Call) -> None:
        if not whole_campaign and not (await call.open()).game.is_alone:
            raise click.ClickException("This game has several parties: --whole-campaign deletes them all.")
        if not yes and sys.stdin.isatty():
            click.confirm(
                f"{_summary((await call.open()).record)}\nDelete it for good?", abort=True, err=True
            )
        await DELETE_SESSION.run(call, DeleteSession(whole_campaign=whole_campaign))
        click.echo(f"Deleted {game_id}.")

    _run(work, game_id, options)


def _run(work: Callable[[Call], Awaitable[None]], game_id: str, options: dict[str, Any]) -> None:
    given = {name: value for name, value in options.items() if value is not None}
    if "data_dir" in given:
        given.setdefault("redis_url", None)  # A folder that is named outright wins over the environment.
    try:
        settings = Settings(**given)
    except ValidationError as error:
        raise click.UsageError("; ".join(each["msg"] for each in error.errors())) from None
    if not settings.redis_url and not any(settings.data_dir.glob("*.sqlite3")):
        raise click.ClickException(
            f"No games are kept in {settings.data_dir}. Give --data-dir or --redis-url."
        )
    asyncio.run(_with_store(work, game_id, settings))


async def _with_store(work: Callable[[Call], Awaitable[None]], game_id: str, settings: Settings) -> None:
    redact = Redactor(settings)
    try:
        stored = Campaigns(open_store(settings))
    except (OSError, ValueError, sqlite3.Error) as error:
        raise click.ClickException(redact(f"The game store cannot be opened: {error}")) from None
    try:
        await work(Call(stored, Feeds(stored, 0, lambda _: None), Local.OPERATOR, game_id))
    except Refusal as refusal:
        raise click.ClickException(redact(f"{refusal} {getattr(refusal, 'reason', '')}".strip())) from None
    finally:
        await stored.store.close()
