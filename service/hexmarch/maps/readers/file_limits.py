"""How much a file may hold, and the two ways in which one is refused."""

from hexmarch.refusals import Code, Refusal

MOST_BYTES = 64 * 1024 * 1024
MOST_LINES = 1_000_000
MOST_CELLS = 10_000_000
"""Of a spreadsheet, or values of a JSON file."""
MOST_TAGS = 500_000
MOST_ATTRIBUTES = 2_000_000
MOST_WORKBOOK_TAGS = 4_000_000
MOST_YAML_VALUES = 2_000_000
MOST_MARKDOWN_PIECES = 500_000
MOST_FILES = 50_000
DEEPEST = 30
MOST_CHAINS = 20_000
MOST_STEPS = 500_000
"""Of all ways and rivers together."""
MOST_SITES = 100
MOST_LISTED = 1_000
LONGEST_NAME = 200
LONGEST_NOTE = 20_000
_LONGEST_QUOTE = 60


def quoted(text: str) -> str:
    short = " ".join(text[: 2 * _LONGEST_QUOTE].split())
    return f"'{short[:_LONGEST_QUOTE]}…'" if len(short) > _LONGEST_QUOTE else f"'{short}'"


def unreadable(message: str) -> Refusal:
    return Refusal(Code.UNREADABLE_MAP, message, "file")


def at_most(count: float, most: int, things: str) -> None:
    if count > most:
        raise Refusal(Code.TOO_LARGE, f"The file has more than {most:,} {things}.", "file")
