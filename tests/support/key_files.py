"""One hex key, written in each format that we read."""

import csv
import io
import json
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import yaml

HEADER = ["Hex", "Terrain", "Settlement", "Feature", "Region", "Danger", "Road", "Notes"]
ROWS = [
    ["0101", "Plains", "Élan's Rest", "", "Vale", "1", "yes", "A market, and a mill."],
    ["0102", "Forest", "", "Wolf den", "Vale", "1", "yes", "Six wolves."],
    ["0201", "Swamp", "", "", "Mire", "3", "", "Mist hides the stair."],
    ["0202", "Hills", "Kärnhof", "", "Vale", "1", "yes", ""],
]
_ODS = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def xlsx(*sheets, change=lambda sheet: None):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets, start=1):
        sheet = book.create_sheet(f"Sheet {number}")
        for row in rows:
            sheet.append([cell or None for cell in row])
        change(sheet)
    book.save(out)
    return out.getvalue()


def ods_row(row, attributes=""):
    cells = "".join(f"<table:table-cell><text:p>{escape(text)}</text:p></table:table-cell>" for text in row)
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    return f"<table:table-row {attributes}>{cells}{padding}</table:table-row>"


def ods(rows):
    padding = ods_row([], 'table:number-rows-repeated="1048000"')
    sheet = f'<office:spreadsheet><table:table table:name="Key">{"".join(rows)}{padding}</table:table>'
    content = f"<office:document-content {_ODS}><office:body>{sheet}</office:spreadsheet></office:body>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "content.xml": f"{content}</office:document-content>"})


def _objects(rows):
    return [{name.lower(): text for name, text in zip(HEADER, row, strict=True) if text} for row in rows]


def _fields(row, form):
    return "".join(form.format(*pair) for pair in list(zip(HEADER, row, strict=True))[1:-1] if pair[1])


def _csv(rows):
    out = io.StringIO()
    csv.writer(out).writerows([HEADER, *rows])
    return out.getvalue().encode()


def _each(rows, form, field):
    return "".join(form.format(row[0], _fields(row, field), row[-1]) for row in rows).encode()


WRITERS = {
    "key.csv": _csv,
    "table.md": lambda rows: "".join(
        f"| {' | '.join(row)} |\n" for row in [HEADER, ["---"] * 8, *rows]
    ).encode(),
    "headings.md": lambda rows: b"# Key\n\n" + _each(rows, "## Hex {}\n{}\n{}\n\n", "- **{}:** {}\n"),
    "items.md": lambda rows: _each(rows, "- **{}**\n{}  {}\n", "  - {}: {}\n"),
    "notes.zip": lambda rows: zipped(
        {f"Vault/{row[0]}.md": "---\n" + _fields(row, "{}: {}\n") + f"---\n{row[-1]}\n" for row in rows}
    ),
    "key.xlsx": lambda rows: xlsx([HEADER, *rows]),
    "key.ods": lambda rows: ods(map(ods_row, [HEADER, *rows])),
    "key.json": lambda rows: json.dumps(_objects(rows), indent=1).encode(),
    "key.yaml": lambda rows: yaml.dump(_objects(rows), Dumper=yaml.CSafeDumper, sort_keys=False).encode(),
}
