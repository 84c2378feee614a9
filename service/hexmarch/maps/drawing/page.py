"""The paper around the map: its frame, title and legend."""

from collections.abc import Iterator
from math import ceil

from hexmarch.maps.drawing.surface import Surface
from hexmarch.maps.drawing.svg import INK, PAPER, at, folded, group, moved, path, plain, stroke, xy
from hexmarch.maps.drawing.territories import held_cells, skulls, tint

_MARGIN, _HEADING = 44, 52
_COLUMN, _ROW = 200, 36
_FONT = "Palatino,'Palatino Linotype','Book Antiqua',Georgia,serif"

Entry = tuple[str, str]
"""A sample and its meaning."""


def page(surface: Surface, art: str, *, legend: bool) -> str:
    width, height = surface.size.real, surface.size.imag
    parts = [art]
    if legend:
        width = max(width, 2 * _COLUMN)
        key, key_height = _legend(surface, width)
        parts = [
            _title(surface.world.name, width),
            moved(art, complex((width - surface.size.real) // 2, _HEADING)),
            moved(key, (_HEADING + height) * 1j),
        ]
        height += _HEADING + key_height
    size = complex(width + 2 * _MARGIN, height + 2 * _MARGIN)
    defs = "".join(f'<g id="hx-{symbol.key}">{symbol.art}</g>' for symbol in surface.symbols.values())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {xy(size)}" role="img" '
        f'width="{size.real:.0f}" height="{size.imag:.0f}" aria-label="{plain(surface.world.name)}" '
        f'font-family="{_FONT}" text-anchor="middle" stroke-linejoin="round"><defs>{defs}</defs>'
        + _box(size, 0, f'fill="{PAPER}"')
        + _box(size, 9, stroke(INK, 2))
        + _box(size, 14, stroke(INK, 0.6))
        + moved("".join(parts), complex(_MARGIN, _MARGIN))
        + "</svg>"
    )


def _box(size: complex, inset: float, paint: str) -> str:
    return path(f"M{inset} {inset}H{size.real - inset:.0f}V{size.imag - inset:.0f}H{inset}Z", paint)


def _title(name: str, width: float) -> str:
    words = "".join(folded(name, int(width / 10), 1))
    size = min(34, int(width / (0.7 * len(words) + 1)))
    rule = path("M-130 0h118M12 0h118", stroke(INK, 0.8)) + path("M0-4l6 4l-6 4l-6-4z", f'fill="{INK}"')
    text = f'<text {at(width / 2 + 18j)} font-size="{size}" fill="{INK}">{plain(words)}</text>'
    return text + moved(rule, width / 2 + 36j)


def _legend(surface: Surface, width: float) -> tuple[str, float]:
    columns = int(width // _COLUMN)
    parts, top = [], 18
    for entries in (_hex_entries(surface), _mark_entries(surface), list(_territory_entries(surface))):
        if not entries:
            continue
        parts.append(path(f"M0 {top}h{width:.0f}", stroke(INK, 0.5, 'stroke-opacity=".5"')))
        for index, (sample, meaning) in enumerate(entries):
            row, column = divmod(index, columns)
            words = "".join(folded(meaning, 26, 1))
            text = f'<text x="26" y="4">{plain(words[:1].upper() + words[1:])}</text>'
            parts.append(
                moved(sample + text, complex(22 + column * (width // columns), top + 23 + row * _ROW))
            )
        top += ceil(len(entries) / columns) * _ROW + 12
    return group(f'font-size="13" text-anchor="start" fill="{INK}"', parts), top - 18


def _hex_entries(surface: Surface) -> list[Entry]:
    # A terrain has up to three tiles, and the one with the most art stands for it.
    tiles = sorted(
        (symbol for symbol in surface.symbols.values() if symbol.hex_sized), key=lambda tile: len(tile.art)
    )
    fullest = {tile.meaning: tile for tile in tiles}
    return [(moved(surface.use(tile), 0, 0.42), meaning) for meaning, tile in sorted(fullest.items())]


def _mark_entries(surface: Surface) -> list[Entry]:
    marks = [symbol for _, symbol in sorted(surface.symbols.items()) if not symbol.hex_sized]
    return [(pen.trace("M-17 3q9-9 17-3t17-3"), pen.meaning) for pen in surface.pens] + [
        (moved(surface.use(mark), 2j, 0.8), mark.meaning) for mark in marks
    ]


def _territory_entries(surface: Surface) -> Iterator[Entry]:
    for territory, _ in held_cells(surface):
        shield = path("M-10-11h20v11q0 9-10 13q-10-4-10-13z", f'fill="{tint(territory)}"')
        level = territory.danger_level
        figure = f'<text y="4" text-anchor="middle" font-weight="bold" fill="#fff">{level}</text>'
        caption = f'<text x="26" y="15" font-size="9" font-style="italic">danger {level}</text>'
        caption += moved(skulls(territory), 74 + 11.5j)
        yield shield + figure + caption, territory.name
