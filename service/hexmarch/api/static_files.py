"""The table page, the REST docs and GraphiQL: files from installed packages, with nothing from the internet."""

from pathlib import PurePath

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

# Windows takes these from its registry, which can call a script plain text.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".woff2": "font/woff2",
}
_OWN_FILES_ONLY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# The map's picture is the only text that the table page may turn into markup.
TABLE_POLICY = f"{_OWN_FILES_ONLY}; img-src 'self'; require-trusted-types-for 'script'; trusted-types map"
_DOCS_POLICY = f"{_OWN_FILES_ONLY}; img-src 'self' data:"
# GraphiQL's dialogs add styles of their own.
_GRAPHIQL_POLICY = _DOCS_POLICY.replace("style-src 'self'", "style-src 'self' 'unsafe-inline'")


def page_headers(policy: str) -> dict[str, str]:
    return {
        "Content-Security-Policy": policy,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        # Modules of two releases must never meet, so a browser asks before it uses its copy.
        "Cache-Control": "no-cache",
    }


class _Files(StaticFiles):
    def __init__(self, package: str, folder: str, policy: str) -> None:
        super().__init__(packages=[(package, folder)])
        self._headers = page_headers(policy)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(self._headers)
        response.headers["Content-Type"] = _MEDIA_TYPES.get(PurePath(path).suffix, "application/octet-stream")
        return response

    def route(self, address: str, name: str) -> Route:
        async def serve(request: Request) -> Response:
            return await self.get_response(name, request.scope)

        return Route(address, serve)


TABLE = _Files("hexmarch", "web", TABLE_POLICY)
_SWAGGER = _Files("swagger_ui", "static", _DOCS_POLICY)
_GRAPHIQL_PAGE = _Files("hexmarch", "web", _GRAPHIQL_POLICY)


async def graphiql_page(request: Request) -> Response:
    return await _GRAPHIQL_PAGE.get_response("graphiql.html", request.scope)


ROUTES: list[BaseRoute] = [
    TABLE.route("/", "index.html"),
    Mount("/web", TABLE),
    _Files("hexmarch", "web", _DOCS_POLICY).route("/docs", "docs.html"),
    *(_SWAGGER.route(f"/docs/{name}", name) for name in ("swagger-ui-bundle.js", "swagger-ui.css")),
]
