"""What the headings of a table's columns mean."""

import re

from hexmarch.engine.gm_tables.reading.cells import dice_of, span_of, value_of
from hexmarch.maps.readers.containers.markdown import unmarked
from hexmarch.maps.readers.containers.sheets import Row

_HEADINGS = {
    "roll": "roll|range|die|dice|#|total|dice ?roll|die roll",
    "text": "text|results?|encounters?|name|entry|creatures?|monsters?|outcome|events?",
    "weight": "weight|frequency",
    "numberDice": "number( ?dice| appearing| met)?|(no|#) ?appearing|qty|quantity|how many|count",
    "kind": "kind",
    "note": "(gm )?notes?",
    "terrains": "terrains?",
    "seasons": "seasons?",
    "weather": "weather",
    "night": "night ?(time)?|time( of day)?|day/night",
    "day": "day ?(time)?",
    "rollOn": "roll ?on|sub-?table",
}
MOST_COLUMNS = 100
_ROLL_OR_NUMBER = ("#", "no", "no.")
"""After a column of rolls or weights, these head the number that is met."""
_SEASONS = ("spring", "summer", "autumn", "fall", "winter")


def _role(heading: str) -> str | None:
    words = " ".join(heading.lower().replace(".", "").replace("_", " ").split())
    named = next((role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, words)), None)
    bare = re.sub(r"\b(roll|result)\b|[()]", "", words)
    return named or ("roll" if "d" in bare and dice_of(bare) else None)


def roles_of(headings: Row) -> list[str | None]:
    """`Day` is an hour only beside `Night`. Alone, it may number the days of a journey."""
    roles = [_role(heading) for heading in headings]
    counts = [at for at, heading in enumerate(headings) if heading.lower() in _ROLL_OR_NUMBER]
    if any(role in ("roll", "weight") for role in roles[: min(counts, default=0)]):
        roles = ["numberDice" if at in counts else role for at, role in enumerate(roles)]
    return roles if "night" in roles else [None if role == "day" else role for role in roles]


def result_columns(headings: Row, roles: list[str | None]) -> list[int]:
    """Those that hold what comes up. Any further `Result` loses its role, and so goes into the notes."""
    if "text" in roles:
        first = roles.index("text")
        roles[first + 1 :] = [None if role == "text" else role for role in roles[first + 1 :]]
        return [first]
    if "day" in roles:
        return [at for at, role in enumerate(roles) if role in ("day", "night")]
    unknown = [at for at, role in enumerate(roles) if role is None and headings[at]]
    return unknown or [at for at, role in enumerate(roles) if role in ("weather", "terrains", "note")][:1]


def condition_of(heading: str) -> dict[str, object]:
    """For a column of results that is headed by an hour or a season."""
    if (role := _role(heading)) in ("day", "night"):
        return {"night": role == "night"}
    return {"seasons": value_of("seasons", heading, None)} if heading.lower() in _SEASONS else {}


def is_header(row: Row) -> bool:
    cells = [unmarked(cell.strip()) for cell in row[:MOST_COLUMNS] if cell.strip()]
    roles = set(roles_of(cells)) - {None}
    return (
        len(cells) > 1
        and not any(map(span_of, cells))
        and (len(roles) > 1 or _role(cells[0]) in ("roll", "weight", "text"))
    )
