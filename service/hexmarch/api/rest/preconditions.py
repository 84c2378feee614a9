"""Reads `If-Match`."""

import re

from starlette.requests import Request

from hexmarch.api.http import request_headers

_REVISION_IN_TAG = re.compile(r'-([0-9a-f]+)"')


def expected_revisions(request: Request) -> frozenset[str] | None:
    """None if any will do. Our tags are weak only because a reply may be compressed, so a weak one counts."""
    if b"if-match" not in request_headers(request.scope):
        return None
    tags = request.headers.getlist("if-match")
    return None if "*" in tags else frozenset(_REVISION_IN_TAG.findall(",".join(tags)))
