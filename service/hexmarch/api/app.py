"""Wires the service together."""

import sys
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from typing import Any

import orjson
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, Router, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from hexmarch.api import add_ons, static_files
from hexmarch.api.callers import Policy
from hexmarch.api.ephemeral import repeatable
from hexmarch.api.graphql.endpoint import GraphQLEndpoint
from hexmarch.api.graphql.preparer import Preparer
from hexmarch.api.graphql.socket import GraphQLSocket
from hexmarch.api.metrics import Metrics
from hexmarch.api.middleware import Middleware
from hexmarch.api.responses import gzipping
from hexmarch.api.rest.endpoint import Rest
from hexmarch.api.rest.examples import recorded_replies
from hexmarch.api.rest.openapi import openapi
from hexmarch.api.stopping import drain_on_stop_signal
from hexmarch.sessions.campaigns import Campaigns
from hexmarch.sessions.feeds import Feeds
from hexmarch.sessions.garbage import tune_garbage_collector
from hexmarch.sessions.identities import NumberedIdentities
from hexmarch.sessions.operations import OPERATIONS
from hexmarch.settings import Settings
from hexmarch.store.opening import open_store

_THREAD_TURN_SECONDS = 0.001
"""While a thread checks a query, the event loop waits this long after each read or write. Python's own is 5 ms."""


def create_app() -> ASGIApp:
    settings = Settings()
    preparer, contract = Preparer(OPERATIONS), orjson.dumps(openapi(OPERATIONS, recorded_replies()))
    sockets = GraphQLSocket(preparer)
    metrics = Metrics(settings.metrics_token.get_secret_value()) if settings.metrics_token else None

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[dict[str, Any]]:
        campaigns = Campaigns(open_store(settings), NumberedIdentities() if settings.ephemeral else None)
        feeds = Feeds(
            campaigns, settings.max_subscriptions, metrics.streams.set if metrics else lambda _: None
        )
        drain_on_stop_signal(feeds, sockets.is_busy)
        tune_garbage_collector()
        sys.setswitchinterval(_THREAD_TURN_SECONDS)
        yield {"campaigns": campaigns, "feeds": feeds, "policy": Policy(settings)}
        await feeds.close()
        await campaigns.store.close()

    async def serve_contract(_: Request) -> Response:
        return Response(contract, media_type="application/json")

    rest: ASGIApp = Rest(OPERATIONS)
    graphql: ASGIApp = GraphQLEndpoint(preparer)
    # A bare router, because `Middleware` does in one layer what a Starlette application does in several.
    router = Router(
        routes=[
            Route("/graphql", graphql),  # So that the router redirects `/graphql/`.
            WebSocketRoute("/graphql", sockets),
            Route("/openapi.json", serve_contract),
            Route("/healthz", _alive),
            Route("/readyz", _ready),
            *([Route("/metrics", metrics.serve)] if metrics else []),
            *static_files.ROUTES,
            *add_ons.routes(settings),
        ],
        lifespan=lifespan,
    )
    all_else = gzipping(router)

    def route(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        """The two interfaces need no search of the routes."""
        path = scope["path"] if scope["type"] == "http" else ""
        app = graphql if path == "/graphql" else rest if path.startswith("/v1/") else all_else
        return app(scope, receive, send)

    return Middleware(repeatable(route) if settings.ephemeral else route, settings, metrics)


async def _alive(_: Request) -> Response:
    return JSONResponse({"status": "alive"})


async def _ready(request: Request) -> Response:
    await request.state.campaigns.store.ping()
    return JSONResponse({"status": "ready"})
