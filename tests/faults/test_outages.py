import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from faults.crowd import audit, deed, following, insist
from faults.proxy import LossyProxy
from faults.servers import SHIPPED, ask, frozen, patient, services
from hexmarch.store.redis import keys_of
from support.clients import RestClient, refusal
from support.processes import RedisServer, eventually

DEED = {"kind": "GLORY", "amount": 1}


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis"), SHIPPED) as server:
        yield server


@pytest.fixture(scope="module")
def server(redis):
    with services(redis.folder, 1, redis_url=redis.url) as [server]:
        yield server


@pytest.fixture
def gm(server):
    with RestClient(server.url) as client:
        yield client.new_game()


@pytest.fixture(scope="module")
def lossy(redis):
    with (
        LossyProxy(redis.port) as proxy,
        services(redis.folder, 1, redis_url=patient(proxy.url)) as [server],
        RestClient(server.url) as client,
    ):
        yield proxy, client


COMMIT_MARKER = b"entry:2"
"""Only the commit of a game's first action names this."""


def readiness(gm):
    return gm.client.http.get("/readyz").status_code


@pytest.mark.parametrize("keyed", [True, False])
def test_a_reply_lost_after_the_commit_is_recovered(lossy, keyed):
    proxy, client = lossy
    gm = client.new_game()
    proxy.marker, proxy.to_lose = COMMIT_MARKER, 1
    assert deed(gm, "lost", keyed)["session"]["version"] == 2
    assert proxy.to_lose == 0
    audit(gm, {"lost": 2})


@pytest.mark.parametrize("keyed", [True, False])
def test_a_commit_that_is_never_confirmed_says_so(lossy, keyed):
    proxy, client = lossy
    gm = client.new_game()
    proxy.marker, proxy.to_lose = COMMIT_MARKER, 100
    refused = refusal(deed, gm, "lost", keyed)
    proxy.to_lose = 0
    assert refused.status == 503
    assert "may or may not have been made" in refused.message
    if keyed:
        assert deed(gm, "lost")["session"]["version"] == 2
    audit(gm, {"lost": 2})


def test_a_flushed_script_cache_goes_unnoticed(redis, gm):
    for step in (lambda: deed(gm, "one"), gm.session, lambda: deed(gm, "one"), lambda: deed(gm, "two")):
        ask(redis, "SCRIPT", "FLUSH")
        step()
    audit(gm, {"one": 2, "two": 3})


def test_a_full_redis_refuses_actions_whole_and_still_reads_and_deletes(redis, gm):
    spare = gm.client.new_game()
    deed(gm, "before")
    ask(redis, "CONFIG", "SET", "maxmemory", 1)
    try:
        refused = refusal(deed, gm, "during")
        assert refused.status == 503
        assert "is full, so this attempt changed nothing" in refused.message
        audit(gm, {"before": 2})
        spare.deleteSession()
        assert refusal(spare.session).code == "NOT_FOUND"
    finally:
        ask(redis, "CONFIG", "SET", "maxmemory", 0)
    deed(gm, "during")
    audit(gm, {"before": 2, "during": 3})


def test_a_stopped_redis_gives_503_until_it_is_back(redis, server, gm):
    with following(gm, server) as stream:
        deed(gm, "before")
        assert stream(2) == [2]
        redis.stop()
        try:
            assert readiness(gm) == 503
            reply = gm.client.send("recordDeed", DEED, gm.id, gm.token)
            assert (reply.status_code, reply.headers["Retry-After"]) == (503, "1")
            assert "changed nothing" in reply.text
            assert refusal(gm.session).status == 503
            assert gm.client.http.get("/healthz").status_code == 200
        finally:
            redis.start()
        assert readiness(gm) == 200
        deed(gm, "after")
        assert stream(3) == [3]
    audit(gm, {"before": 2, "after": 3})


def test_a_sqlite_file_that_is_removed_stops_the_service_acknowledging(tmp_path):
    with services(tmp_path, 1) as [server], RestClient(server.url) as client:
        gm = client.new_game()
        assert readiness(gm) == 200
        shutil.rmtree(tmp_path / "data")
        assert (readiness(gm), refusal(deed, gm, "lost").status) == (503, 503)


def test_starting_with_expiry_off_saves_an_idle_game(redis, tmp_path):
    with (
        services(tmp_path, 1, redis_url=redis.url, expire_after_days=1) as [server],
        RestClient(server.url) as client,
    ):
        keys = keys_of(client.new_game().id)[:2]
    assert all(ask(redis, "TTL", key) > 0 for key in keys)
    with services(tmp_path, 1, redis_url=redis.url):
        assert [ask(redis, "TTL", key) for key in keys] == [-1, -1]


def test_a_hung_redis_fails_everyone_in_line_at_once(redis, gm):
    names = [str(number) for number in range(16)]
    deed(gm, "before")
    ask(redis, "CONFIG", "RESETSTAT")
    with frozen(redis), ThreadPoolExecutor(17) as clients:
        ready = clients.submit(readiness, gm)
        refused = list(clients.map(lambda name: refusal(deed, gm, name), names))
        assert {ready.result(), *(each.status for each in refused)} == {503}
    eventually(lambda: readiness(gm) == 200)
    # Each wait for a silent Redis ends in a new connection, so these count the waits.
    with redis.client() as client:
        assert client.info("stats")["total_connections_received"] < len(names)
    audit(gm, {"before": 2} | {name: insist(gm, name)["session"]["version"] for name in names})
