"""A short seeded run of `hexmarch fuzz`, and what its verdict rests on."""

import os
import sys
from types import SimpleNamespace

import pytest
import requests
from schemathesis.graphql.checks import GraphQLClientError, GraphQLServerError

from hexmarch.fuzzer import graph, rate_limits
from hexmarch.sessions.operations.lifecycle import CreateSession
from hexmarch.systems.registry import SYSTEMS
from support.clients import BY_NAME
from support.commands import run
from support.processes import ROOT, RedisServer, Service

KEY = "a-key-for-the-fuzzer"
EXPOSED = {"allowed_hosts": "hexmarch.test", "api_key": KEY}


def test_fuzzing_reaches_every_operation_finds_no_fault_and_leaves_no_game(tmp_path):
    unlimited = {"costly_calls_per_minute": 0, "bad_tokens_per_minute": 0}
    with (
        RedisServer(tmp_path) as store,
        Service(tmp_path, redis_url=store.url, **EXPOSED, **unlimited) as service,
        store.client() as redis,
    ):
        keys_before = set(redis.keys())
        options = "--cases", "2000", "--seed", "1", "--no-boundaries", "--api-key", KEY
        environment = os.environ | {
            "PYTHONPATH": str(ROOT / "service"),
            "no_proxy": "*",
            "PYTHONHASHSEED": "0",
        }
        command = sys.executable, "-m", "hexmarch", "fuzz", service.url, *options
        # The run is bounded by its count of cases, and each request by its own time limit.
        said = run(*command, env=environment, cwd=tmp_path, timeout=None)
        assert said.count(f"All {len(BY_NAME)} operations succeeded.") == 2
        assert f"0 faults after every operation in {len(SYSTEMS)} systems, from 4 kinds of seat" in said
        assert set(redis.keys()) == keys_before
    assert "Traceback" not in service.output


def test_a_rate_limit_is_waited_out_in_both_interfaces(tmp_path, monkeypatch):
    mutation = 'mutation { createSession(input: {ruleset: "spags", members: [{id: "ana"}]}) { userErrors { code } } }'
    waits = []
    with (
        RedisServer(tmp_path) as store,
        Service(tmp_path, redis_url=store.url, costly_calls_per_minute=1, **EXPOSED) as service,
        store.client() as redis,
        rate_limits.waiting_out_limits(waits),
        requests.Session() as http,
    ):
        # Forgetting the count stands in for the minute's passing.
        monkeypatch.setattr(rate_limits, "sleep", lambda _: redis.delete(*redis.keys("*costly*")))
        http.trust_env, http.headers["X-API-Key"] = False, KEY
        made = [
            http.post(f"{service.url}/v1/sessions", json=CreateSession.example).status_code for _ in range(2)
        ]
        reply = http.post(f"{service.url}/graphql", json={"query": mutation}).json()
    assert (made, reply["data"]["createSession"]["userErrors"], len(waits)) == ([201, 201], [], 2)


def reply_with(error):
    return SimpleNamespace(json=lambda: {"data": None, "errors": [{"message": "No.", **error}]})


@pytest.mark.parametrize(
    ("kind", "error", "is_fine"),
    [
        (GraphQLServerError, {"extensions": {"code": "NO_ROUTE"}}, True),
        (GraphQLServerError, {"extensions": {"code": "INTERNAL"}}, False),
        (GraphQLServerError, {}, False),
        (GraphQLClientError, {"extensions": {"code": "TOO_LARGE"}}, True),
        (GraphQLClientError, {"extensions": {"code": "INVALID_INPUT"}}, False),
    ],
)
def test_only_a_refusal_excuses_a_graphql_error(kind, error, is_fine):
    failure = kind(operation="Query.session", message="No.", errors=[])
    assert graph.is_refusal(failure, reply_with(error)) is is_fine
