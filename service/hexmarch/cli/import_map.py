"""`hexmarch import`."""

import json
from pathlib import Path
from typing import Any

import click
from pydantic import ValidationError
from pydantic.alias_generators import to_camel

from hexmarch.cli.import_key import import_key
from hexmarch.maps.drawing import Overlay, draw
from hexmarch.maps.grid import Layout
from hexmarch.maps.readers import MOST_BYTES, ImportOptions, read_map
from hexmarch.maps.readers.key_layer import read_key
from hexmarch.maps.readers.key_laying import map_with_key
from hexmarch.maps.readers.models import CoordinateSystem
from hexmarch.models import to_json
from hexmarch.refusals import Refusal
from hexmarch.validation import validate_values

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("import")
@click.argument("file", type=_FILE)
@click.option("--key", "keys", type=_FILE, multiple=True, help="A hex key to lay over the map in FILE.")
@click.option("--svg", is_flag=True, help="Print a picture of the map, in place of the JSON.")
@click.option("--name", help="What to call the map. Without it, the file's name.")
@click.option(
    "--layout", type=click.Choice(Layout, case_sensitive=False), help="For a file that states none."
)
@click.option(
    "--coordinates",
    type=click.Choice(CoordinateSystem, case_sensitive=False),
    help="How a key numbers its hexes.",
)
@click.option(
    "--word", "words", multiple=True, metavar="WORD=TERRAIN", help="Add to the table of terrain words."
)
@click.option("--default-terrain", help="The terrain of a hex whose own is blank or unknown.")
@click.option("--game", metavar="ID", help="Lay the key in FILE over this running game's map, as one edit.")
@click.option("--dry-run", is_flag=True, help="With --game: print what would change, and change nothing.")
@click.option(
    "--remove-unlisted", is_flag=True, help="With --game: remove sites and notes that the key lacks."
)
@click.option("--url", default="http://127.0.0.1:8000", show_default=True, help="With --game: the service.")
@click.option("--token", envvar="GM_TOKEN", show_envvar=True, help="With --game: the GM's token.")
def import_map(
    file: Path,
    keys: tuple[Path, ...],
    svg: bool,
    words: tuple[str, ...],
    game: str | None,
    dry_run: bool,
    remove_unlisted: bool,
    url: str,
    token: str | None,
    **options: Any,
) -> None:
    """Read a map file, and print the map and a report as JSON. Nothing is stored, except with --game."""
    if mistaken := [word for word in words if "=" not in word]:
        raise click.BadParameter(f"'{mistaken[0]}' should look like moor=hills.", param_hint="--word")
    table = [dict(zip(("word", "terrain"), word.rsplit("=", 1), strict=True)) for word in words]
    given = {to_camel(name): value for name, value in options.items() if value is not None}
    given |= {"terrainWords": table, "fileName": click.format_filename(file, shorten=True)}
    if game:
        if keys or svg or given.keys() & {"name", "layout", "defaultTerrain"}:
            raise click.UsageError(
                "With --game, FILE is the key, and only --word and --coordinates bear on it."
            )
        if not token:
            raise click.UsageError("With --game, give the GM's token in GM_TOKEN or --token.")
        flags = {"dryRun": dry_run, "removeUnlisted": remove_unlisted}
        click.echo(to_json(import_key(url, game, token, _bytes_of(file), given, **flags)))
        return
    try:
        imported = _imported(file, keys, validate_values(ImportOptions, given))
    except ValidationError as error:
        raise click.UsageError(str(Refusal.of_invalid(error))) from None
    except Refusal as refusal:
        raise click.ClickException("\n".join(error.message for error in refusal.errors)) from None
    click.echo(draw(imported["map"], Overlay()).encode() if svg else to_json(_plain(imported)))


def _imported(file: Path, keys: tuple[Path, ...], options: ImportOptions) -> dict[str, Any]:
    imported = read_map(_bytes_of(file), options)
    result: dict[str, Any] = {"map": imported.map, "report": imported.report}
    for key in keys:
        told = options.replace(layout=imported.map.layout, file_name=click.format_filename(key, shorten=True))
        imported = map_with_key(imported.map, read_key(_bytes_of(key), told))
        result |= {"map": imported.map, "keyReports": [*result.get("keyReports", ()), imported.report]}
    return result


def _bytes_of(file: Path) -> bytes:
    with file.open("rb") as source:
        return source.read(MOST_BYTES + 1)


def _plain(result: dict[str, Any]) -> Any:
    return _without_nulls(json.loads(to_json(result)))


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return list(map(_without_nulls, value)) if isinstance(value, list) else value
