"""One whole run, told on the terminal."""

import time
from random import Random

import click
import requests

from hexmarch.fuzzer.calls import BY_NAME
from hexmarch.fuzzer.games import Games
from hexmarch.fuzzer.hooks import GRAPHQL, REST
from hexmarch.fuzzer.rate_limits import waiting_out_limits
from hexmarch.fuzzer.run import Run


def fuzz_and_report(url: str, cases: int, seed: int, api_key: str | None, boundaries: bool) -> bool:
    """True if it found no fault, and every operation succeeded in both interfaces."""
    headers, began = {"X-API-Key": api_key} if api_key else {}, time.monotonic()
    waits: list[float] = []
    click.echo(f"Fuzzing {url} with seed {seed}.")
    try:
        with waiting_out_limits(waits), Games(url, headers, Random(seed)) as games:
            run = Run(games, headers, click.echo)
            run.play(cases, boundaries)
    except requests.RequestException as error:
        raise click.ClickException(str(error)) from None
    _print_successes(run)
    click.echo(f"Made and deleted {len(games.by_id):,} games. Waited out {len(waits):,} rate limits.")
    click.echo(f"{len(run.faults)} faults in {time.monotonic() - began:.0f} s.")
    return not (run.faults or run.unreached(REST) or run.unreached(GRAPHQL))


def _print_successes(run: Run) -> None:
    successes = run.tally.successes
    click.echo(f"\n{'successes':20}{REST.name:>8}{GRAPHQL.name:>8}")
    for name in BY_NAME:
        click.echo(f"{name:20}{successes[REST.name, name]:8,}{successes[GRAPHQL.name, name]:8,}")
    click.echo()
    for interface in REST, GRAPHQL:
        succeeded = sum(successes[interface.name, name] for name in BY_NAME)
        missed = ", ".join(run.unreached(interface))
        click.echo(
            f"{interface.name}: {run.tally.cases[interface.name]:,} cases, {succeeded:,} successes. "
            + (f"Never succeeded: {missed}." if missed else f"All {len(BY_NAME)} operations succeeded.")
        )
