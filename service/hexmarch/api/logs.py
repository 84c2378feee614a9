"""The log: one JSON object a line on standard error, with no secret in it."""

import asyncio
import logging
import re
import sys
from contextvars import ContextVar
from datetime import UTC, datetime
from time import time
from typing import Any
from urllib.parse import unquote

import orjson

from hexmarch.settings import Settings

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_TOKEN_PREFIX = "hx_"
_PASSWORDS = (r"://[^:/]*:(.+)@", r"://[^:/]*:([^/?#]+)[/?#].*@", r"password=([^&]+)")
_WHOLE_WRITE = 4_096
"""A pipe takes this much in one piece, so the lines of several workers do not mingle."""
_FLUSH_SECONDS = 0.05


class Redactor:
    def __init__(self, settings: Settings) -> None:
        url = settings.redis_url or ""
        # A password with a bare `/` in it cuts the URL short, and its start is then quoted as a bad port.
        passwords = [each for form in _PASSWORDS for each in re.findall(form, url)]
        keys = [key.get_secret_value() for key in (settings.api_key, settings.metrics_token) if key]
        secrets = list(dict.fromkeys((*keys, *passwords, *map(unquote, passwords))))
        self._signs = (_TOKEN_PREFIX, *secrets)
        self._pattern = re.compile("|".join([*map(re.escape, secrets), rf"{_TOKEN_PREFIX}[\w-]+"]))

    def __call__(self, text: str) -> str:
        for sign in self._signs:
            if sign in text:
                return self._pattern.sub("[secret]", text)
        return text


def _line(at: float, own_id: str | None, level: str, message: str, **more: object) -> bytes:
    fields = {
        "time": datetime.fromtimestamp(at, UTC),
        "level": level,
        "message": message,
        "requestId": own_id,
    }
    return orjson.dumps(fields | more, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_UTC_Z)


class JsonFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__()
        self._redact = Redactor(Settings())

    def format(self, record: logging.LogRecord) -> str:
        more = {"exception": self._clean(self.formatException(record.exc_info))} if record.exc_info else {}
        level, message = record.levelname.lower(), self._clean(record.getMessage())
        return _line(time(), request_id.get(), level, message, logger=record.name, **more).decode().rstrip()

    def _clean(self, text: str) -> str:
        return self._redact(text).encode(errors="replace").decode().strip()


LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": f"{__name__}.JsonFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    # Below this level uvicorn logs each WebSocket's query string.
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"hexmarch": {"level": "INFO"}},
}


class RequestLog:
    """Writes in batches and passes `logging` by, which would cost a good part of a whole request."""

    def __init__(self, settings: Settings) -> None:
        self._redact = Redactor(settings)
        self._waiting: list[tuple[Any, ...]] = []

    def add(
        self,
        method: str,
        path: str,
        operation: str,
        status: int,
        code: str | None,
        seconds: float,
        client: str,
    ) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_later(_FLUSH_SECONDS, self.flush)
        self._waiting.append(
            (time(), request_id.get(), method, path, operation, status, code, seconds, client)
        )

    def flush(self) -> None:
        waiting, self._waiting, lines = self._waiting, [], bytearray()
        for at, own_id, method, path, operation, status, code, seconds, client in waiting:
            line = _line(
                at,
                own_id,
                "error" if status >= 500 else "info",
                "request",
                method=method,
                path=self._redact(path)[:200],
                operation=operation,
                status=status,
                code=code,
                ms=int(seconds * 100_000) / 100,
                client=self._redact(client)[:50],
            )
            if len(lines) + len(line) > _WHOLE_WRITE:
                _write(lines)
                lines = bytearray()
            lines += line
        if lines:
            _write(lines)


def _write(lines: bytearray) -> None:
    sys.stderr.buffer.write(lines)
    sys.stderr.buffer.flush()
