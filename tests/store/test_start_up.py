"""What the operator is told before the first request."""

import subprocess

import pytest

from faults.servers import QUICK_SYNC, SHIPPED, LockedRedis, Sentinel, ask, patient, replica_of
from hexmarch.refusals import Refusal
from hexmarch.store.redis import RedisStore, checks
from hexmarch.store.redis.url import read_url
from support.processes import RedisServer, Service, free_port

pytestmark = pytest.mark.anyio
NO_CONFIG = ("--rename-command", "CONFIG", "")
EVICTING = ("--maxmemory-policy", "volatile-lru")


@pytest.fixture
def inspect(opened):
    return lambda url: opened(RedisStore(patient(url))).inspect()


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ((SHIPPED, *NO_CONFIG), "cannot show that each action is on disk"),
        ((SHIPPED, "--appendfsync", "everysec"), "a power cut can lose"),
        ((SHIPPED, "--appendfsync", "no"), "a power cut can lose"),
        ((), "has no append-only file"),
        (("--save", ""), "has no append-only file"),
        (NO_CONFIG, "has no append-only file"),
    ],
)
async def test_a_redis_that_may_lose_an_action_is_refused_unless_relaxed(tmp_path, inspect, options, fault):
    with RedisServer(tmp_path, *options, durable=False) as server:
        with pytest.raises(Refusal, match=f"{fault}.*`durability=relaxed`"):
            await inspect(server.url)
        assert await inspect(f"{server.url}?durability=relaxed") == []


async def test_the_line_that_the_refusal_gives_mends_redis(tmp_path, inspect):
    with RedisServer(tmp_path, durable=False) as server:
        with pytest.raises(Refusal) as refused:
            await inspect(server.url)
        ask(server, *str(refused.value).split("`")[1].split())
        assert await inspect(server.url) == []


async def test_without_info_the_url_must_say_what_cannot_be_checked(tmp_path, inspect):
    with RedisServer(tmp_path, "--rename-command", "INFO", "") as server:
        for options in ("", "?durability=relaxed", "?replicas=0"):
            with pytest.raises(Refusal, match="does not allow INFO"):
                await inspect(server.url + options)
        (warning,) = await inspect(f"{server.url}?durability=relaxed&replicas=0")
        assert "could not be checked" in warning


@pytest.mark.parametrize("field", ["redis_mode", "server_mode"])
def test_a_sentinel_is_known_by_redis_s_word_and_by_valkey_s(field):
    assert "is a Sentinel" in checks._kind_fault({field: "sentinel"}, "", True)


@pytest.mark.parametrize("options", [EVICTING, (*EVICTING, *NO_CONFIG)])
async def test_a_redis_that_may_evict_is_refused(tmp_path, inspect, options):
    with (
        RedisServer(tmp_path, *options) as server,
        pytest.raises(Refusal, match="Set `maxmemory-policy noevi"),
    ):
        await inspect(server.url)


@pytest.mark.parametrize(
    ("options", "remedy"),
    [(EVICTING, "Set `maxmemory-policy noeviction`"), (("--appendonly", "no"), "CONFIG SET appendonly yes")],
)
def test_the_service_will_not_start_on_a_redis_that_may_lose_campaigns(tmp_path, options, remedy):
    with RedisServer(tmp_path, *options) as redis:
        service = Service(tmp_path, redis_url=redis.url)
        ended = subprocess.run(
            service.command(), env=service.env, capture_output=True, text=True, timeout=120
        )
    assert ended.returncode == 1
    assert remedy in ended.stderr


async def test_a_replica_is_checked_too_and_is_no_master(tmp_path, inspect):
    with RedisServer(tmp_path, *QUICK_SYNC) as master, replica_of(master, *EVICTING) as replica:
        with pytest.raises(Refusal, match=f"{replica.port} may evict"):
            await inspect(master.url)
        with pytest.raises(Refusal, match="is a replica"):
            await inspect(replica.url)


async def test_sentinel_must_not_prefer_a_replica_that_may_be_behind(tmp_path, inspect):
    with (
        LockedRedis(tmp_path, *QUICK_SYNC) as master,
        replica_of(master),
        replica_of(master, "--replica-priority", "1") as preferred,
        Sentinel(master) as sentinel,
    ):
        with pytest.raises(Refusal, match=r"differ in priority.*`replicas=2`"):
            await inspect(sentinel.url)
        assert await inspect(f"{sentinel.url}&replicas=2") == []
        ask(preferred, "CONFIG", "SET", "replica-priority", 0)
        assert await inspect(sentinel.url) == []


async def test_a_sentinel_that_fails_is_named_by_its_address(inspect):
    port = free_port()
    with pytest.raises(Refusal, match=f"No master found for 'games' : 127.0.0.1:{port} - .*connect"):
        await inspect(f"redis+sentinel://127.0.0.1:{port}/games")


async def test_every_master_of_a_cluster_is_checked(cluster, inspect):
    for node in cluster.nodes:
        ask(node, "CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
        try:
            with pytest.raises(Refusal, match=f"{node.port} may evict"):
                await inspect(cluster.url)
        finally:
            ask(node, "CONFIG", "SET", "maxmemory-policy", "noeviction")


async def test_the_wrong_kind_of_url_is_named(cluster, redis_server, inspect):
    with pytest.raises(Refusal, match=r"Start the URL with redis\+cluster://"):
        await inspect(cluster.nodes[0].url)
    with pytest.raises(Refusal, match="Cluster mode is not enabled"):
        await inspect(redis_server.url.replace("redis", "redis+cluster"))


async def test_a_failed_login_gives_the_reason_and_not_the_password(tmp_path, inspect, caplog):
    with LockedRedis(tmp_path) as locked, RedisServer(tmp_path, "--rename-command", "AUTH", "") as echoing:
        for port, reason in (
            (locked.port, "invalid"),
            (echoing.port, "unknown command"),
            (free_port(), "connect"),
        ):
            with pytest.raises(Refusal, match=f"127.0.0.1:{port} does not answer: .*{reason}") as refused:
                await inspect(f"redis://:hunter2@127.0.0.1:{port}")
            assert "hunter2" not in str(refused.value) + caplog.text


@pytest.mark.parametrize(
    ("url", "description"),
    [
        ("redis://", "Redis at localhost:6379"),
        ("REDISS://ana:a%40b@[::1]:7000/2", "Redis at [::1]:7000/2"),
        ("redis+cluster://:a@b@one:7000,two", "Redis Cluster at one:7000,two:6379"),
        (
            "redis+sentinel://:a@b@one,two:1/games/4",
            "Redis 'games' through Sentinel at one:26379,two:1/4",
        ),
        ("unix://:a@b@/run/redis.sock", "Redis at /run/redis.sock"),
    ],
)
def test_a_url_is_described_without_its_password(url, description):
    assert str(read_url(url)) == description
    assert read_url(url).login["password"] == ("a@b" if "@" in url else None)


@pytest.mark.parametrize(
    ("url", "fault"),
    [
        ("hunter2@host", "starts with one of"),
        ("redis://ana:hunter2", "HOST:PORT"),
        ("redis://host/hunter2", "database is a number"),
        ("redis://host?password=hunter2", "only these options"),
        ("redis+sentinel://host/games?sentinel_password=a@hunter2", "%40"),
        ("redis+sentinel://:hunter2@host", "name of the master"),
        ("redis://:hunter2@one,two", "several hosts"),
        ("redis://:hunter2@host?timeout=nan", "timeout is a number"),
        ("redis://host?durability=hunter2", "strict or relaxed"),
        ("redis://:hunter2@host?ssl_ca_certs=ca.pem", "starts with rediss"),
    ],
)
def test_a_faulty_url_is_explained_without_its_password(url, fault):
    with pytest.raises(ValueError, match=fault) as error:
        read_url(url)
    assert "hunter2" not in str(error.value)
