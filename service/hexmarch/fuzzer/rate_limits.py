"""An exposed service limits costly calls and wrong tokens. The fuzzer waits, and sends the request again."""

from contextlib import AbstractContextManager
from time import sleep
from typing import Any
from unittest.mock import patch

import requests
from requests import PreparedRequest
from requests.adapters import HTTPAdapter

_MOST_WAITS = 60


def waiting_out_limits(waits: list[float]) -> AbstractContextManager[object]:
    """Schemathesis's probes for ignored tokens skip its own retries, so this sits beneath every request."""
    send = HTTPAdapter.send

    def send_with_retries(
        adapter: HTTPAdapter, request: PreparedRequest, **options: Any
    ) -> requests.Response:
        for _ in range(_MOST_WAITS):
            if not _is_limited(reply := send(adapter, request, **options)):
                break
            waits.append(float(reply.headers.get("retry-after", 5)))
            sleep(waits[-1])
        return reply

    return patch.object(HTTPAdapter, "send", send_with_retries)


def _is_limited(reply: requests.Response) -> bool:
    if reply.status_code == 429:
        return True
    return reply.request.path_url.endswith("/graphql") and b'"code":"RATE_LIMITED"' in reply.content
