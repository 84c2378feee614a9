"""Reads and writes a JSON document whose lists may be too long for memory. It knows nothing of what they hold."""

import asyncio
import codecs
import json
from collections.abc import AsyncIterator, Callable, Iterator
from itertools import islice
from pathlib import Path
from sys import intern
from time import perf_counter
from typing import Any, NamedTuple

import ijson  # type: ignore[import-untyped]
import orjson

from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.spool import Spool

LONGEST_LIST = 500_000
WIDEST_OBJECT = 10_000
DEEPEST = 200
MOST_SPOOLS = 5_000
_PIECE_BYTES = 64_000
_SECONDS_BETWEEN_PAUSES = 0.0001
"""Another request waits this long several times, as it needs several turns of the event loop."""

JsonPath = tuple[str | int, ...]
IsLong = Callable[[JsonPath], bool]
"""Whether the list at a path may be too long for memory."""
_Events = Iterator[tuple[str, Any]]


class Limits(NamedTuple):
    """Tokens are keys, plain values and brackets. Counting them bounds memory, which counting bytes does not."""

    file_bytes: int
    outline_bytes: int
    """The outline is everything but the items of long lists."""
    outline_tokens: int
    item_bytes: int = 32_000_000
    item_tokens: int = 1_000_000

    @classmethod
    def in_step_with(cls, largest_upload: int) -> "Limits":
        """A map that was uploaded compactly has since been edited, and may come back indented."""
        return cls(largest_upload * 64, largest_upload * 4, largest_upload // 5)


async def write_json(document: dict[str, Any]) -> AsyncIterator[bytes]:
    """Gives the document in pieces, with frequent turns for other requests.

    In it, bytes are JSON already, and an iterator of bytes, asynchronous or not, is a list.
    """
    piece, paused_at = bytearray(), perf_counter()
    async for part in _parts(document):
        piece += part
        if len(piece) >= _PIECE_BYTES:
            yield bytes(piece)
            piece.clear()
        if perf_counter() - paused_at > _SECONDS_BETWEEN_PAUSES:
            await asyncio.sleep(0)
            paused_at = perf_counter()
    yield bytes(piece)


async def _parts(value: Any) -> AsyncIterator[bytes]:
    separator = b""
    if isinstance(value, dict):
        yield b"{"
        for key, field in value.items():
            yield separator + orjson.dumps(key) + b":"
            separator = b","
            async for part in _parts(field):
                yield part
        yield b"}"
    elif isinstance(value, Iterator | AsyncIterator):
        yield b"["
        async for item in value if isinstance(value, AsyncIterator) else _one_by_one(value):
            if isinstance(item, bytes):
                yield separator + item
            else:
                yield separator
                async for part in _parts(item):
                    yield part
            separator = b","
        yield b"]"
    else:
        yield value if isinstance(value, bytes) else orjson.dumps(value)


async def _one_by_one(items: Iterator[Any]) -> AsyncIterator[Any]:
    for item in items:
        yield item


def read_json(file: Any, is_long: IsLong, limits: Limits, folder: Path) -> Any:
    """The document in a binary file, with a `Spool` of its items' JSON in place of each long list."""
    # Windows saves text as UTF-16, or as UTF-8 with a mark.
    text = codecs.getreader(json.detect_encoding(file.peek(4)[:4]))(file)
    try:
        return _Reader(text, is_long, limits, folder).document()
    except (ijson.JSONError, UnicodeError, orjson.JSONEncodeError) as error:
        reason = str(error).partition("\n")[0].rstrip(".")
        if reason.endswith("overflow"):
            raise Refusal(
                Code.INVALID_EXPORT, "The file holds a number too large for any game.", "file"
            ) from None
        message = (
            f"The file is not valid JSON: {reason}. If it is a map and not a saved game, use `importMap`."
        )
        raise Refusal(Code.MALFORMED_REQUEST, message) from None


class _Reader:
    def __init__(self, text: codecs.StreamReader, is_long: IsLong, limits: Limits, folder: Path) -> None:
        self._text, self._is_long, self._limits, self._folder = text, is_long, limits, folder
        self._position, self._spools = 0, 0
        self._end_of_part = limits.outline_bytes
        self._events: _Events = ijson.basic_parse(self, use_float=True)

    def read(self, size: int) -> bytes:
        """The parser's way to the file. It would gather a text of any length before it told of it."""
        chunk = self._text.read(size).encode() if size else b""
        self._position += len(chunk)
        if self._position > self._limits.file_bytes:
            raise _too_large(f"is over {self._limits.file_bytes:,} bytes")
        if self._position > self._end_of_part:
            raise self._part_too_large()
        return chunk

    def document(self) -> Any:
        events = islice(self._events, self._limits.outline_tokens)
        value = self._value(*next(events), events, (), 0)
        next(self._events, None)  # The parser refuses whatever follows the document.
        return value

    def _value(self, event: str, value: Any, events: _Events, path: JsonPath | None, depth: int) -> Any:
        """`path` is None within an item of a long list."""
        if depth > DEEPEST:
            message = f"The file is nested past the recursion limit of {DEEPEST} levels."
            raise Refusal(Code.MALFORMED_REQUEST, message)
        if event == "start_map":
            return self._object(events, path, depth + 1)
        if event != "start_array":
            return value
        if path is None or not self._is_long(path):
            return self._list(events, path, depth + 1)
        self._spools += 1
        if self._spools > MOST_SPOOLS:
            raise _too_large(f"has more than {MOST_SPOOLS:,} long lists")
        return Spool.of(self._long_list(depth + 1), self._folder)

    def _object(self, events: _Events, path: JsonPath | None, depth: int) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        key = ""
        for event, value in events:
            if event == "map_key":
                key = intern(value)
            elif value is not None or event == "null":
                fields[key] = value
            elif event != "end_map":
                fields[key] = self._value(event, value, events, None if path is None else (*path, key), depth)
            elif len(fields) > WIDEST_OBJECT:
                raise _too_large(f"has more than {WIDEST_OBJECT:,} fields in one object")
            else:
                return fields
        raise self._part_too_large()

    def _list(self, events: _Events, path: JsonPath | None, depth: int) -> list[Any]:
        items: list[Any] = []
        for event, value in events:
            if event == "end_array":
                return items
            if len(items) == LONGEST_LIST:
                raise _too_large(f"has more than {LONGEST_LIST:,} items in one list")
            items.append(
                self._value(event, value, events, None if path is None else (*path, len(items)), depth)
            )
        raise self._part_too_large()

    def _long_list(self, depth: int) -> Iterator[bytes]:
        left_for_the_outline = self._end_of_part - self._position
        self._end_of_part = self._position + self._limits.item_bytes
        for event, value in self._events:
            if event == "end_array":
                break
            events = islice(self._events, self._limits.item_tokens)
            yield orjson.dumps(self._value(event, value, events, None, depth))
            self._end_of_part = self._position + self._limits.item_bytes
        self._end_of_part = self._position + left_for_the_outline

    def _part_too_large(self) -> Refusal:
        limits = self._limits
        return _too_large(
            f"has an entry of over {limits.item_bytes:,} bytes or {limits.item_tokens:,} JSON tokens, or over"
            f" {limits.outline_bytes:,} bytes or {limits.outline_tokens:,} tokens beside its entries"
        )


def _too_large(how: str) -> Refusal:
    return Refusal(Code.TOO_LARGE, f"The file {how}.")
