"""`hexmarch fuzz`."""

import secrets
import sys

import click


@click.command(context_settings={"show_default": True})
@click.argument("url")
@click.option("--cases", type=click.IntRange(1), default=5_000, help="Send at least this many cases.")
@click.option("--seed", type=int, help="Generate what an earlier run did. Random if left out.")
@click.option("--api-key", envvar="HEXMARCH_API_KEY", show_envvar=True, help="Sent as X-API-Key.")
@click.option(
    "--boundaries/--no-boundaries", default=True, help="Begin with every limit and wrong method in REST."
)
def fuzz(url: str, cases: int, seed: int | None, api_key: str | None, boundaries: bool) -> None:
    """Fuzz the Hexmarch at URL, in games that it makes and then deletes."""
    try:
        from hexmarch.fuzzer.report import fuzz_and_report
    except ModuleNotFoundError as error:
        message = f"Fuzzing needs {error.name}. Install Hexmarch with its extra, as `hexmarch[fuzz]`."
        raise click.ClickException(message) from None
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    passed = fuzz_and_report(url.rstrip("/"), cases, seed, api_key, boundaries)
    sys.exit(0 if passed else 1)
