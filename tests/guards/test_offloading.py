"""Work in other processes: dropped when its caller goes, and safe from the death of its process."""

import asyncio
import json
import os
import socket

import pytest

from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.offload import offload
from support.clients import RestClient
from support.guarded import log_of
from support.jobs import die, mark_and_wait, refuse
from support.processes import Service, eventually


class LoopWithoutSubprocesses(asyncio.SelectorEventLoop):
    """As on Windows."""

    async def _make_subprocess_transport(self, *_, **__):
        raise NotImplementedError


def test_work_is_offloaded_under_a_loop_that_cannot_start_processes():
    with asyncio.Runner(loop_factory=LoopWithoutSubprocesses) as runner:
        assert runner.run(offload(os.getpid)) != os.getpid()


def test_a_refusal_comes_back_whole():
    with pytest.raises(Refusal) as raised:
        asyncio.run(offload(refuse))
    assert (raised.value.code, raised.value.errors[0].field) == (Code.NO_ROUTE, "to")


def test_work_whose_process_is_killed_runs_again(tmp_path):
    assert asyncio.run(offload(die, tmp_path / "died")) == "done"


def test_work_that_always_kills_its_process_is_unavailable_and_harms_no_other(tmp_path):
    with pytest.raises(Refusal) as raised:
        asyncio.run(offload(die, tmp_path / "nowhere" / "died"))
    assert raised.value.code is Code.UNAVAILABLE
    assert asyncio.run(offload(abs, -1)) == 1


def test_cancelled_work_is_stopped_if_running_and_never_starts_if_queued(tmp_path):
    async def scenario():
        jobs = [asyncio.create_task(offload(mark_and_wait, tmp_path / name, 600)) for name in "ab"]
        async with asyncio.timeout(60):
            while not (tmp_path / "a").exists():  # noqa: ASYNC110  (another process makes it)
                await asyncio.sleep(0.02)
            for job in jobs:
                job.cancel()
            await offload(mark_and_wait, tmp_path / "c", 0)

    asyncio.run(scenario())
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "c"]


@pytest.fixture(scope="module")
def logged(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("logged"), log_requests=True, workers=2) as server:
        yield server
    assert "Traceback" not in server.output


def forecast_request(interface, gm):
    head = f"HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {gm.token}\r\nX-Request-ID: {interface}\r\n"
    if interface == "rest":
        return f"GET /v1/sessions/{gm.id}/forecast?to=8,8 {head}\r\n"
    body = json.dumps({"query": f'{{session(id:"{gm.id}"){{forecast(to:{{col:8,row:8}}){{runs}}}}}}'})
    return f"POST /graphql {head}Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}"


@pytest.mark.parametrize("interface", ["rest", "graphql"])
def test_forecasts_whose_callers_have_gone_are_dropped(logged, interface):
    with RestClient(logged.url) as client:
        gm = client.new_game()
        for _ in range(5):
            with socket.create_connection(("127.0.0.1", logged.port)) as caller:
                caller.sendall(forecast_request(interface, gm).encode())
        assert gm.forecast(to={"col": 8, "row": 8}, runs=5)["runs"] == 5

    def statuses():
        return [line["status"] for line in log_of(logged) if line["requestId"] == interface]

    eventually(lambda: len(statuses()) == 5)
    assert statuses() == [499] * 5
