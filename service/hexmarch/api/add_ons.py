"""The add-ons for virtual tabletops: their manifests, and the two frames in which each shows the table page."""

from importlib.metadata import version
from importlib.resources import files

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Route

from hexmarch.api import foundry
from hexmarch.api.static_files import TABLE, TABLE_POLICY, page_headers
from hexmarch.settings import Settings

OWLBEAR_MANIFEST, OWLBEAR_ICON = "/owlbear/manifest.json", "/owlbear/icon.svg"
OPEN_TO_ANY_PAGE = frozenset({OWLBEAR_MANIFEST, OWLBEAR_ICON})
"""Owlbear Rodeo's own page reads these. They are the same for everyone, and it needs nothing else."""

_OWLBEAR_ORIGINS = ("https://owlbear.rodeo", "https://*.owlbear.rodeo")
_TABLE_SCRIPT = '<script type="module" src="web/main.js">'
# Owlbear Rodeo greets a frame as it loads, so the adapter must be listening by then.
_FRAME_SCRIPT = """<link rel="stylesheet" href="web/vtt/panel.css" />
    <script type="module" src="web/vtt/{tabletop}/adapter.js"></script>
    <script type="module" src="web/vtt/main.js">"""


async def _owlbear_manifest(_: Request) -> Response:
    action = {
        "title": "Hexmarch",
        "icon": OWLBEAR_ICON,
        "popover": "/owlbear-panel",
        "width": 420,
        "height": 760,
    }
    manifest = {
        "name": "Hexmarch",
        "version": version("hexmarch"),
        "manifest_version": 1,
        "description": foundry.DESCRIPTION,
        "author": "Hexmarch",
        "icon": OWLBEAR_ICON,
        "action": action,
        "background_url": "/owlbear-background",
        "permissions": [{"name": "clipboard-write", "reason": "To copy a game's links"}],
    }
    return JSONResponse(manifest, headers={"Cache-Control": "no-cache"})


def _frames(tabletop: str, settings: Settings, *its_origins: str) -> list[BaseRoute]:
    """A page may frame these if it may call the service. They stand beside `/`, since their addresses are relative."""
    script = _FRAME_SCRIPT.format(tabletop=tabletop)
    page = (files("hexmarch") / "web/index.html").read_text("utf-8").replace(_TABLE_SCRIPT, script)
    own_names = ("localhost", "127.0.0.1", *(name for name in settings.allowed_hosts if "*" not in name))

    async def serve(request: Request) -> Response:
        names = (*own_names, request.url.hostname)
        own = (f"{scheme}://{name}:*" for name in names for scheme in ("http", "https"))
        ancestors = " ".join((*its_origins, *own, *settings.allowed_origins))
        policy = TABLE_POLICY.replace("frame-ancestors 'none'", f"frame-ancestors {ancestors}")
        return HTMLResponse(page, headers=page_headers(policy))

    return [Route(f"/{tabletop}-{frame}", serve) for frame in ("panel", "background")]


def routes(settings: Settings) -> list[BaseRoute]:
    return [
        Route(OWLBEAR_MANIFEST, _owlbear_manifest),
        TABLE.route(OWLBEAR_ICON, "vtt/owlbear/icon.svg"),
        *_frames("owlbear", settings, *_OWLBEAR_ORIGINS),
        *foundry.ROUTES,
        *_frames("foundry", settings),
    ]
