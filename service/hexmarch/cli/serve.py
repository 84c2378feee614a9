"""`hexmarch serve`."""

import asyncio
import os
import signal
import sqlite3
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import Any

import click
import uvicorn
from prometheus_client.multiprocess import mark_process_dead
from pydantic import ValidationError
from uvicorn.supervisors import Multiprocess

from hexmarch.api import protocols
from hexmarch.api.logs import LOGGING, Redactor
from hexmarch.refusals import Refusal
from hexmarch.settings import PREFIX, Settings
from hexmarch.store.opening import open_store


def _flag(setting: object) -> str:
    return f"--{str(setting).replace('_', '-')}"


_SWITCH: dict[str, Any] = {"flag_value": "true", "default": None}
_OPTIONS: list[click.Parameter] = [
    click.Option(
        [_flag(name)],
        help=f"{field.description}  [{PREFIX}{name.upper()}]",
        **_SWITCH if field.default is False else {"metavar": "VALUE"},
    )
    for name, field in Settings.model_fields.items()
]


@click.command(params=_OPTIONS)
def serve(**options: str | None) -> None:
    """Run the service."""
    # Workers are new processes, which read their settings from the environment.
    os.environ.update({PREFIX + name.upper(): value for name, value in options.items() if value is not None})
    try:
        settings = Settings()
    except ValidationError as error:
        faults = (": ".join([*map(_flag, each["loc"][:1]), each["msg"]]) for each in error.errors())
        raise click.UsageError("; ".join(faults)) from None
    if settings.ephemeral:
        folder = click.get_current_context().with_resource(TemporaryDirectory(prefix="hexmarch-ephemeral-"))
        os.environ[f"{PREFIX}DATA_DIR"] = folder
        click.echo("Nothing is kept: every game ends with this process, and its tokens are no secret.")
    else:
        asyncio.run(_prepare_store(settings))
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    click.echo(
        f"Hexmarch is at http://{host}:{settings.port} (GraphQL and GraphiQL at /graphql, REST at /v1)"
    )
    # Once it has stopped, uvicorn raises the signal again, which would otherwise count as a crash.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        _run(settings)


async def _prepare_store(settings: Settings) -> None:
    redact = Redactor(settings)
    try:
        store = open_store(settings)
    except (OSError, ValueError, sqlite3.Error) as error:
        raise click.ClickException(redact(f"The game store cannot be opened: {error}")) from None
    try:
        for warning in await store.inspect():
            click.echo(redact(f"Warning: {warning}"), err=True)
        await store.apply_lifetime()
    except Refusal as refusal:
        raise click.ClickException(redact(str(refusal))) from None
    finally:
        await store.close()
    click.echo(redact(f"Games are kept in {store.description}"))


def _run(settings: Settings) -> None:
    config = uvicorn.Config(
        "hexmarch.api.app:create_app",
        factory=True,
        host=settings.host,
        port=settings.port,
        workers=settings.workers,
        lifespan="on",
        http=protocols.Http,
        ws=protocols.WebSocket,
        ws_max_size=protocols.LARGEST_MESSAGE,
        # One read could inflate to hundreds of messages, and each socket would keep a compressor.
        ws_per_message_deflate=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=[str(network) for network in settings.trusted_proxies],
        log_config=LOGGING,
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=settings.stop_seconds,
        # A worker that is reading the largest upload is busy, not hung.
        timeout_worker_healthcheck=60,
    )
    if settings.workers == 1:
        uvicorn.Server(config).run()
    elif not settings.metrics_token:
        Multiprocess(config, [config.bind_socket()]).run()
    else:
        with TemporaryDirectory(prefix="hexmarch-metrics-") as folder:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
            _MeteredWorkers(config, [config.bind_socket()]).run()


class _MeteredWorkers(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        """The streams of a worker that has died must leave the count."""
        before = {worker.pid for worker in self.processes}
        super().keep_subprocess_alive()
        for pid in before - {worker.pid for worker in self.processes}:
            mark_process_dead(pid)  # type: ignore[no-untyped-call]
