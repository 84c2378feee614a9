"""Sends a key to a running game."""

import json
from base64 import b64encode
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

import click

_PATIENCE_SECONDS = 120


def import_key(url: str, game: str, token: str, data: bytes, options: dict[str, Any], **flags: bool) -> Any:
    """The changes and the report. `flags` are fields of the request."""
    if not url.startswith(("http://", "https://")):
        raise click.BadParameter("It should look like http://127.0.0.1:8000.", param_hint="--url")
    body = {"hexKey": {**options, "base64": b64encode(data).decode()}, **flags}
    try:
        address = f"{url.rstrip('/')}/v1/sessions/{quote(game, safe='')}/import-key"
        request = Request(address, json.dumps(body).encode(), {"Content-Type": "application/json"})
        request.add_unredirected_header("Authorization", f"Bearer {token}")
        with urlopen(request, timeout=_PATIENCE_SECONDS) as response:
            reply = json.load(response)
    except HTTPError as error:
        raise click.ClickException(_refused(error)) from None
    except (OSError, ValueError) as error:
        raise click.ClickException(f"No Hexmarch service answered at {url}: {error}.") from None
    return {name: reply.get(name) for name in ("changeCount", "changes", "report")}


def _refused(error: HTTPError) -> str:
    try:
        return str(json.load(error)["detail"])
    except (ValueError, KeyError, TypeError):
        return f"The service answered {error.code} {error.reason}."
