"""The `hexmarch` command."""

import click

from hexmarch.cli.fuzz import fuzz
from hexmarch.cli.games import games
from hexmarch.cli.import_map import import_map
from hexmarch.cli.serve import serve


@click.group(commands=[serve, games, import_map, fuzz])
@click.version_option(package_name="hexmarch")
def main() -> None:
    """Hexmarch: the rules backend for hex-crawl travel."""
