"""Reads what is drawn over a Worldographer map's terrain: features, labels, notes and lines."""

import re
from collections import Counter
from html import unescape
from math import dist
from xml.etree.ElementTree import Element

from hexmarch.maps.grid import Cell, label
from hexmarch.maps.readers.builder import MapBuilder
from hexmarch.maps.readers.canvas import HEX_SIZE, Canvas, Point, Stroke
from hexmarch.maps.readers.file_limits import quoted
from hexmarch.maps.readers.lines import RIVER
from hexmarch.maps.readers.words import Certainty

_FARTHEST_POINT = 1e8
_LINE_BREAKS = re.compile(r"<(?:br|hr|/p|/div|/h\d|/li|/tr)\b[^<>]*>", re.IGNORECASE)
_MARKUP = re.compile(r"<(?:style|script)\b[^<>]*>[^<]*|<[a-z/!][^<>]*>|&#\d{8,};?", re.IGNORECASE)
_CATEGORY = re.compile(r"^(?:Settlement|Building|Military|Natural|Resource|Symbol) ")
_MOST_ANCHORS = 8


def stock_name(name: str) -> str:
    """`Classic/Flat Farmland` without the icon set that it comes from."""
    return name.rpartition("/")[2].strip()


class Overlays:
    def __init__(
        self, root: Element, level: str | None, canvas: Canvas, secret: set[Cell], builder: MapBuilder
    ) -> None:
        self._root, self._level, self._canvas, self._secret, self._builder = (
            root,
            level,
            canvas,
            secret,
            builder,
        )
        self._unseen_layers = {
            layer.get("name")
            for layer in root.iterfind("maplayer")
            if layer.get("isVisible") == "false" or layer.get("isGMOnly") == "true"
        }
        self._features: dict[str | None, Cell] = {}
        self._destinations: set[Cell] = set()
        self._anchors: dict[Cell, list[tuple[Point, float]]] = {}
        """Points that a way is meant to reach if it ends within some distance of them."""
        self._left_out: Counter[str] = Counter()

    def read(self) -> None:
        # A settlement's label has the first claim to name its hex.
        features = self._root.findall("features/feature")
        for feature in sorted(features, key=lambda each: "Settlement" not in each.get("type", "")):
            self._read_feature(feature)
        for free_label in self._root.iterfind("labels/label"):
            if (text := _text(free_label)) and (placed := self._place(free_label, text)):
                self._name(placed[0], text, self._is_secret(free_label, placed[0]))
        for note in self._root.iterfind("notes/note"):
            self._read_note(note)
        self._read_shapes()
        for what, count in self._left_out.items():
            self._builder.found.skipped.add(f"{what}: {count} left out.")

    def _is_secret(self, element: Element, cell: Cell | None = None) -> bool:
        if element.get("isGMOnly") == "true" or cell in self._secret:
            return True
        if unseen := (layer := element.get("mapLayer", "")) in self._unseen_layers:
            message = f"A {element.tag} on the hidden layer {quoted(layer)} was taken as GM-only."
            self._builder.found.assumptions.add(message, cell=cell)
        return unseen

    def _place(self, element: Element, what: str) -> tuple[Cell, Point] | None:
        location = next(element.iterfind("location"), element)
        return self._on_map(location.get("viewLevel"), _point(location.get("x"), location.get("y")), what)

    def _on_map(self, level: str | None, point: Point | None, what: str) -> tuple[Cell, Point] | None:
        if level not in (None, self._level):
            self._builder.found.skipped.add(f"{quoted(what)} is placed on another view level.")
        elif point and (cell := self._canvas.cell_at(point)) in self._builder.terrain:
            return cell, point
        else:
            self._builder.found.skipped.add(f"{quoted(what)} is not on a hex of the map.")
        return None

    def _name(self, cell: Cell, text: str, secret: bool) -> None:
        if secret:
            self._builder.site(cell, text, "label", hidden=True)
        else:
            self._builder.name(cell, text)

    def _read_feature(self, feature: Element) -> None:
        stock = stock_name(feature.get("type", ""))
        reading = self._builder.words.read(stock)
        caption = feature.find("label")
        text = "" if caption is None else _text(caption)
        scenery = reading.decoration or (reading.certainty is Certainty.NAMED and not _CATEGORY.match(stock))
        known = reading.settlement or reading.crossing or reading.site
        if scenery and not (known or text or feature.get("isGMOnly") == "true"):
            self._left_out[f"Scenery {quoted(stock)}"] += 1
            return
        if not (placed := self._place(feature, text or stock)):
            return
        cell, point = placed
        self._features[feature.get("uuid")] = cell
        self._destinations.add(cell)
        unnamed = _CATEGORY.sub("", stock)
        if self._is_secret(feature, cell):
            kind = reading.settlement or reading.crossing or reading.site
            self._builder.site(cell, text or unnamed, kind and kind.lower(), hidden=True)
            return
        secret_name = bool(text) and caption is not None and self._is_secret(caption, cell)
        shown = "" if secret_name else text
        if reading.settlement or reading.crossing:
            self._builder.mark(cell, reading, shown)
            self._anchor(cell, point, HEX_SIZE)
        else:
            self._builder.site(cell, shown or unnamed, reading.site)
        self._name(cell, text, secret_name)

    def _read_note(self, note: Element) -> None:
        title = note.get("title", "").strip()
        cell = self._features.get(note.get("parent", ""))
        if cell is None:
            level, x, y = [*note.get("key", "").split(","), "", ""][:3]
            what = f"Note {title}"
            placed = self._on_map(level, _point(x, y), what) if level else self._place(note, what)
            if not placed:
                return
            cell = placed[0]
        lines = unescape(_MARKUP.sub("", _LINE_BREAKS.sub("\n", "".join(note.itertext())))).splitlines()
        body = "\n".join(filter(None, map(str.strip, lines)))
        self._builder.note(cell, body if body.startswith(title) else f"{title}\n{body}")

    def _read_shapes(self) -> None:
        lines = []
        for shape in self._root.iterfind("shapes/shape"):
            tags, form = shape.get("tags", ""), shape.get("type", "")
            kind = self._builder.words.read(tags.strip() or shape.get("mapLayer", "")).line
            if shape.get("currentShapeViewLevel", self._level) != self._level:
                self._left_out["Shapes on another view level"] += 1
            elif not kind or form != "Path":
                self._left_out[f"{quoted(form)} shapes tagged {quoted(tags)}, not a way or a river"] += 1
            elif self._is_secret(shape):
                for stroke in self._strokes(shape):
                    self._hide(kind.lower(), self._canvas.cells_along(stroke))
            else:
                lines += [(kind, stroke, self._canvas.cells_along(stroke)) for stroke in self._strokes(shape)]
        ways = [(stroke, cells) for kind, stroke, cells in lines if kind != RIVER]
        for stroke, cells in ways:
            self._anchor(cells[0], stroke[0], HEX_SIZE / 2)
            self._anchor(cells[-1], stroke[-1], HEX_SIZE / 2)
        steps = {frozenset(cells[at : at + 2]) for _, cells in ways for at in range(len(cells) - 1)}
        for stroke, cells in ways:
            for end in (stroke[0], stroke[-1]):
                cells.reverse()
                self._close_gap(cells, end, steps)
        for kind, _, cells in lines:
            self._builder.chain(kind, cells)

    def _strokes(self, shape: Element) -> list[Stroke]:
        strokes: list[Stroke] = []
        for step in shape.iterfind("p"):
            end = _point(step.get("x"), step.get("y"))
            bends = [_point(step.get(f"cx{n}"), step.get(f"cy{n}")) for n in "12"]
            if end is None:
                self._left_out["Points of lines that are not numbers, or far off the map"] += 1
            elif not strokes or step.get("type") == "m":
                strokes.append([end])
            else:
                controls = [bend for bend in bends if bend] if step.get("type") == "c" and all(bends) else []
                strokes[-1] += list(self._canvas.flattened([strokes[-1][-1], *controls, end]))
        if not any(len(stroke) > 1 for stroke in strokes):
            self._left_out["Lines of one point"] += 1
        return [stroke for stroke in strokes if len(stroke) > 1]

    def _hide(self, kind: str, cells: list[Cell]) -> None:
        """Players see every way and river of a hex that they know, so a secret one must be a site."""
        if on_map := [cell for cell in cells if cell in self._builder.terrain]:
            self._builder.site(on_map[0], f"Secret {kind}", kind, hidden=True)
            self._builder.note(on_map[0], f"A secret {kind} runs through {'; '.join(map(label, on_map))}.")
            self._builder.found.assumptions.add(f"A GM-only {kind} became a hidden site.", cell=on_map[0])

    def _anchor(self, cell: Cell, point: Point, reach: float) -> None:
        if len(anchors := self._anchors.setdefault(cell, [])) < _MOST_ANCHORS:
            anchors.append((point, reach))

    def _close_gap(self, cells: list[Cell], end: Point, steps: set[frozenset[Cell]]) -> None:
        """Leads on a way that stops just short of a bridge, a settlement or another way's end."""
        last = cells[-1]
        if last in self._destinations:
            return
        near = [
            (dist(end, point) / reach, cell)
            for cell in self._builder.grid.neighbours(last)
            for point, reach in self._anchors.get(cell, ())
            if dist(end, point) <= reach and cell not in cells[-3:] and cell in self._builder.terrain
        ]
        if near and (step := frozenset((last, target := min(near)[1]))) not in steps:
            steps.add(step)
            cells.append(target)
            message = f"A way that stops just short of {label(target)} was led into it."
            self._builder.found.assumptions.add(message, cell=target)


def _text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def _point(x: str | None, y: str | None) -> Point | None:
    try:
        point = float(x or ""), float(y or "")
    except ValueError:
        return None
    return point if abs(point[0]) < _FARTHEST_POINT and abs(point[1]) < _FARTHEST_POINT else None
