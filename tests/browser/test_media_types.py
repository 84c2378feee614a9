import asyncio
import mimetypes

import httpx
from starlette.applications import Starlette

from hexmarch.api.static_files import ROUTES


def test_a_script_is_a_script_whatever_the_systems_registry_says(monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert mimetypes.guess_type("main.js")[0] == "text/plain"

    async def fetch():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(Starlette(routes=ROUTES))) as client:
            return await client.get("http://localhost/web/main.js")

    assert asyncio.run(fetch()).headers["content-type"] == "text/javascript; charset=utf-8"
