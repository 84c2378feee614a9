"""What is particular to Redis: replicas, batching, keys and logins."""

import asyncio
import subprocess
from contextlib import suppress
from secrets import token_hex

import pytest

from faults.servers import QUICK_SYNC, LockedRedis, Sentinel, ask, frozen, patient, replica_of
from hexmarch.refusals import Refusal
from hexmarch.store.base import DAY, Outage, Verdict
from hexmarch.store.redis import RedisStore, keys_of, replicas
from store.commits import commit, new_campaign, until
from support.processes import RedisServer, eventually, free_port, program

pytestmark = pytest.mark.anyio


@pytest.fixture
def master(tmp_path):
    with RedisServer(tmp_path, *QUICK_SYNC) as server:
        yield server


async def test_nothing_is_acknowledged_or_replayed_until_a_replica_has_it(master, opened):
    with replica_of(master) as replica:
        store, change = opened(RedisStore(patient(master.url))), commit(b"1", b"2", receipt="key")
        campaign = await new_campaign(store)
        # Each has a new connection, on which nothing has been written that WAIT would cover.
        first, again, asking = (opened(RedisStore(f"{master.url}?timeout=0.5")) for _ in range(3))
        with frozen(replica):
            for attempt in (
                first.commit(campaign, change),
                again.commit(campaign, change),
                asking.receipt(campaign, "key"),
            ):
                with pytest.raises(Outage, match="may or may not"):
                    await attempt
            assert (await store.load(campaign)).revision == b"2"
        assert await store.commit(campaign, change) == b"receipt of 2"
        assert ask(replica, "HGET", keys_of(campaign)[0], "") == b"2"


async def test_a_replay_is_a_write_so_that_wait_covers_it(master, opened):
    """Redis 7.0 makes WAIT cover other connections' writes too, but does not promise to."""
    store = opened(RedisStore(master.url))
    campaign = await new_campaign(store)
    for replay in (store.commit(campaign, commit(b"", b"1")), store.receipt(campaign, b"1".hex())):
        ask(master, "SAVE")
        assert await replay == b"receipt of 1"
        assert b"rdb_changes_since_last_save:0" not in ask(master, "INFO", "persistence")


async def acknowledges(store):
    with suppress(Outage):
        return await store.commit(token_hex(12), commit(b"", b"1"))


async def test_a_master_that_has_had_a_replica_is_never_trusted_alone(master, opened, monkeypatch):
    monkeypatch.setattr(replicas, "ABSENCE_SECONDS", 0.001)
    store = opened(RedisStore(patient(master.url)))
    await new_campaign(store)

    async def noticed():
        return ask(master, "EXISTS", replicas.HAS_HAD_A_REPLICA)

    with replica_of(master):
        await until(noticed)
    restarted = opened(RedisStore(f"{master.url}?timeout=0.5"))
    with pytest.raises(Outage, match="may or may not"):
        await new_campaign(restarted)
    with pytest.raises(Refusal, match=r"has 0 replicas online.*add `replicas=0`"):
        await store.inspect()
    ask(master, "DEL", replicas.HAS_HAD_A_REPLICA)
    await until(lambda: acknowledges(restarted))


async def test_a_cluster_or_sentinel_master_is_never_trusted_alone(cluster, tmp_path, opened):
    with LockedRedis(tmp_path) as master, Sentinel(master) as sentinel:
        for url in (f"{cluster.default_url}?", f"{sentinel.url}&"):
            with pytest.raises(Outage, match="may or may not"):
                await new_campaign(opened(RedisStore(f"{url}timeout=0.5")))
            with pytest.raises(Refusal, match="add `replicas=0`"):
                await opened(RedisStore(f"{url}timeout=30")).inspect()
            assert await opened(RedisStore(f"{url}timeout=30&replicas=0")).inspect() == []


async def test_a_worker_that_starts_during_a_failover_waits_for_the_replica_being_promoted(
    tmp_path, opened, monkeypatch
):
    monkeypatch.setattr(replicas, "ABSENCE_SECONDS", 600)
    with (
        LockedRedis(tmp_path, *QUICK_SYNC) as master,
        replica_of(master),
        replica_of(master) as promoted,
        Sentinel(master) as sentinel,
    ):
        eventually(lambda: sentinel.knows_replicas(2))
        # This is a failover's first step. The old master and its other replica go on as they were.
        ask(promoted, "REPLICAOF", "NO", "ONE")
        eventually(lambda: b"connected_slaves:1" in ask(master, "INFO", "replication"))
        store = opened(RedisStore(f"{sentinel.url}&timeout=0.5"))
        with pytest.raises(Outage, match="may or may not"):
            await new_campaign(store)
        assert await opened(RedisStore(patient(sentinel.url))).inspect() == []
        ask(promoted, "REPLICAOF", "127.0.0.1", master.port)
        await until(lambda: acknowledges(store))


async def test_every_replica_is_waited_for_until_it_has_been_gone_a_while(master, opened, monkeypatch):
    monkeypatch.setattr(replicas, "ABSENCE_SECONDS", 600)
    with replica_of(master):
        with replica_of(master) as second:
            store = opened(RedisStore(f"{master.url}?timeout=0.5"))
            with frozen(second), pytest.raises(Outage, match="may or may not"):
                await new_campaign(store)
        for _ in range(3):  # These outlast a recount.
            assert not await acknowledges(store)
        monkeypatch.setattr(replicas, "ABSENCE_SECONDS", 0.001)
        await until(lambda: acknowledges(store))


async def test_the_url_can_say_how_many_replicas_to_wait_for(master, opened):
    with pytest.raises(Outage, match="may or may not"):
        await new_campaign(opened(RedisStore(f"{master.url}?replicas=1&timeout=0.5")))
    with replica_of(master) as replica, frozen(replica):
        await new_campaign(opened(RedisStore(f"{master.url}?replicas=0")))


async def test_one_wait_covers_concurrent_commits(master, opened):
    with replica_of(master):
        store = opened(RedisStore(patient(master.url)))
        await new_campaign(store)
        ask(master, "CONFIG", "RESETSTAT")
        await asyncio.gather(*(new_campaign(store) for _ in range(50)))
        assert b"cmdstat_wait:calls=1," in ask(master, "INFO", "commandstats")


async def test_only_receipts_expire_and_they_last_a_day_or_two(master, opened):
    store = opened(RedisStore(master.url))
    campaign = await new_campaign(store)
    parts, blobs, *receipts = keys_of(campaign)
    assert (ask(master, "TTL", parts), ask(master, "TTL", blobs)) == (-1, -1)
    yesterday, today = sorted(receipts, key=lambda key: ask(master, "TTL", key))
    assert DAY - 60 < ask(master, "TTL", today) <= 2 * DAY
    ask(master, "RENAME", today, yesterday)
    assert (
        await store.commit(campaign, commit(b"", b"1"))
        == await store.receipt(campaign, "31")
        == b"receipt of 1"
    )
    await store.delete(campaign)
    assert ask(master, "DBSIZE") == 0


async def test_a_watcher_subscribes_again_after_a_silence(master, opened):
    store, woken = opened(RedisStore(f"{master.url}?timeout=0.3")), asyncio.Queue()
    watcher = asyncio.create_task(store.watch(woken.put_nowait))
    async with asyncio.timeout(60):
        assert await woken.get() is None
        with frozen(master):
            for _ in range(2):
                with pytest.raises(Outage):
                    await store.ping()
        assert await woken.get() is None
    watcher.cancel()
    await asyncio.wait([watcher])


async def test_a_commit_waits_for_its_slot_to_finish_moving(cluster, opened):
    store = opened(RedisStore(patient(cluster.url)))
    campaign = await new_campaign(store)

    async def turned_away():
        return any(b"errorstat_TRYAGAIN" in ask(node, "INFO", "errorstats") for node in cluster.nodes)

    with cluster.moving(campaign):
        assert (await store.load(campaign)).revision == b"1"
        waiting = asyncio.create_task(store.commit(campaign, commit(b"1", b"2")))
        await until(turned_away)
    assert await waiting is Verdict.APPLIED


async def test_a_dead_first_host_is_passed_over(cluster, opened):
    await new_campaign(opened(RedisStore(cluster.url.replace("//", f"//127.0.0.1:{free_port()},"))))


async def test_a_password_and_a_database_reach_the_master_through_sentinel(tmp_path, opened):
    with LockedRedis(tmp_path) as master, Sentinel(master) as sentinel:
        await new_campaign(opened(RedisStore(sentinel.url.replace("/games?", "/games/3?replicas=0&"))))
        assert b"db3:keys=3" in ask(master, "INFO", "keyspace")
        with pytest.raises(Refusal, match="No master found for 'other'"):
            await opened(RedisStore(sentinel.url.replace("/games", "/other"))).inspect()


async def test_a_unix_socket_serves(tmp_path, opened, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with RedisServer(tmp_path, "--unixsocket", "redis.sock"):
        await new_campaign(opened(RedisStore("unix://redis.sock?db=1")))


@pytest.fixture
def certificate(tmp_path):
    path, name = tmp_path / "tls.pem", "subjectAltName=IP:127.0.0.1"
    request = [
        "req",
        "-x509",
        "-newkey",
        "ec",
        "-pkeyopt",
        "ec_paramgen_curve:P-256",
        "-nodes",
        "-subj",
        "/CN=redis",
    ]
    command = [program("openssl"), *request, "-addext", name, "-keyout", path, "-out", path]
    subprocess.run(command, check=True, capture_output=True)
    return path


@pytest.mark.parametrize("scheme", ["rediss", "rediss+cluster"])
async def test_tls_checks_the_certificate_and_presents_its_own(tmp_path, certificate, opened, scheme):
    port, clustered = free_port(), "cluster" in scheme
    options = ["--tls-port", str(port)]
    for file in ("cert", "key", "ca-cert"):
        options += [f"--tls-{file}-file", certificate]
    if clustered:
        options += ["--cluster-enabled", "yes", "--tls-cluster", "yes", "--cluster-port", str(free_port())]
    with LockedRedis(tmp_path, *options) as server:

        async def formed():
            return b"state:ok" in ask(server, "CLUSTER", "INFO")

        if clustered:
            ask(server, "CLUSTER", "ADDSLOTSRANGE", 0, 16383)
            await until(formed)
        url = (
            patient(f"{scheme}://:{server.password}@127.0.0.1:{port}")
            + f"&replicas=0&ssl_certfile={certificate}"
        )
        await new_campaign(opened(RedisStore(f"{url}&ssl_ca_certs={certificate}")))
        with pytest.raises(Refusal, match="certificate verify failed"):
            await opened(RedisStore(url)).inspect()
