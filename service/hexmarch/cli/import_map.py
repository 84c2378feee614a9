"""`hexmarch import`."""

from pathlib import Path
from typing import Any

import click
from pydantic import ValidationError

from hexmarch.maps.drawing import Overlay, draw
from hexmarch.maps.grid import Layout
from hexmarch.maps.readers import MOST_BYTES, ImportOptions, read_map
from hexmarch.refusals import Refusal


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
    given = {name: value for name, value in options.items() if value is not None}
    try:
        with file.open("rb") as source:
            imported = read_map(
                source.read(MOST_BYTES + 1), ImportOptions.model_validate({**given, "terrain_words": table})
            )
    except ValidationError as error:
        raise click.UsageError(str(Refusal.of_invalid(error))) from None
    except Refusal as refusal:
        raise click.ClickException("\n".join(error.message for error in refusal.errors)) from None
    text = draw(imported.map, Overlay()) if svg else imported.model_dump_json(exclude_none=True)
    click.echo(text.encode())
