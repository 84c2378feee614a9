"""`hexmarch import`."""

from pathlib import Path
from typing import Any

import click
from pydantic import ValidationError
from pydantic.alias_generators import to_camel

from hexmarch.maps.drawing import Overlay, draw
from hexmarch.maps.grid import Layout
from hexmarch.maps.readers import MOST_BYTES, ImportOptions, read_map
from hexmarch.models import to_json
from hexmarch.refusals import Refusal
from hexmarch.validation import validate_values


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--svg", is_flag=True, help="Print a picture of the map, in place of the JSON.")
@click.option("--name", help="What to call the map.")
@click.option(
    "--layout", type=click.Choice(Layout, case_sensitive=False), help="For a file that states none."
)
@click.option(
    "--word", "words", multiple=True, metavar="WORD=TERRAIN", help="Add to the table of terrain words."
)
@click.option("--default-terrain", help="The terrain of a hex whose own is blank or unknown.")
def import_map(file: Path, svg: bool, words: tuple[str, ...], **options: Any) -> None:
    """Read a map file, and print the map and a report as JSON. Nothing is stored."""
    if mistaken := [word for word in words if "=" not in word]:
        raise click.BadParameter(f"'{mistaken[0]}' should look like moor=hills.", param_hint="--word")
    table = [dict(zip(("word", "terrain"), word.rsplit("=", 1), strict=True)) for word in words]
    given = {to_camel(name): value for name, value in options.items() if value is not None}
    try:
        with file.open("rb") as source:
            imported = read_map(
                source.read(MOST_BYTES + 1), validate_values(ImportOptions, {**given, "terrainWords": table})
            )
    except ValidationError as error:
        raise click.UsageError(str(Refusal.of_invalid(error))) from None
    except Refusal as refusal:
        raise click.ClickException("\n".join(error.message for error in refusal.errors)) from None
    click.echo(
        draw(imported.map, Overlay()).encode() if svg else to_json(_without_nulls(imported.to_plain()))
    )


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return list(map(_without_nulls, value)) if isinstance(value, list) else value
