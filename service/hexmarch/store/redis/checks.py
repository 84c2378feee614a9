"""What start-up asks of every Redis node, and what readiness asks of one."""

import re

from redis.exceptions import RedisError, ResponseError

from hexmarch.refusals import Code, Refusal
from hexmarch.store.base import Outage
from hexmarch.store.redis import scripts
from hexmarch.store.redis.client import Client
from hexmarch.store.redis.pipeline import Pipeline
from hexmarch.store.redis.replicas import HAS_HAD_A_REPLICA, replicas_in
from hexmarch.store.redis.url import Address, RedisUrl, spelled

_OLDEST_VERSION = 7
_CAMPAIGN, _COUNTER = "hexmarch:{game}:pages", "hexmarch:count:name"
_COMMANDS = (
    *(f"{name} {_CAMPAIGN}" for name in ("EXISTS", "HLEN", "PERSIST", "TTL", "UNLINK")),
    *(f"{name} {_CAMPAIGN} 0" for name in ("EXPIRE", "EXPIREAT", "HDEL", "HGET", "HMGET", "HSCAN")),
    *(f"HSET {_CAMPAIGN} 0 0", "HINCRBY hexmarch:memos 0 0", f"INCRBY {_COUNTER} 0", f"GET {_COUNTER}"),
    *(f"PUBLISH {scripts.CHANNEL} 0", f"SUBSCRIBE {scripts.CHANNEL}"),
    *("EVAL 0 0", "EVALSHA 0 0", "PING", "SCAN 0", "TIME"),
)
"""A sample of each command that the store or its scripts use, whatever the URL."""


def _commands_used(url: RedisUrl) -> list[str]:
    commands = [*_COMMANDS]
    if url.mode == "cluster":
        commands += ["ASKING", "CLUSTER SLOTS"]
    if url.replicas != 0:
        commands += ["WAIT 0 0"]
    if url.replicas is None:
        commands += ["INFO", f"SET {HAS_HAD_A_REPLICA} 1"]
    return commands


async def require_permissions(client: Client, target: str | Address) -> None:
    """Raises an `Outage` unless the node takes writes, and every command that the store may send."""
    keys = [target] if isinstance(target, str) else []
    if denied := await client.call(
        target, (*scripts.FIND_DENIED, len(keys), *keys, *_commands_used(client.url))
    ):
        names = ", ".join(command.decode().split()[0] for command in denied)
        raise client.outage(RedisError(f"it does not allow {names}"))


async def inspect_nodes(client: Client) -> list[str]:
    """Refuses a Redis that could lose a campaign or cannot serve one. Returns warnings of what could not be checked."""
    try:
        masters = await client.masters()
    except Outage as outage:
        raise Refusal(Code.UNAVAILABLE, f"{client.url} does not answer: {outage.reason}.") from None
    url, nodes, warnings = client.url, [*masters], []
    priorities: set[str] = set()
    for node in nodes:
        name, pipeline, is_master = f"Redis at {spelled(node)}", client.nodes.pipeline(node), node in masters
        info = await pipeline.send(("INFO",))
        if isinstance(info, bytes):
            text = info.decode(errors="replace")
            fields = dict(re.findall(r"(?m)^(\w+):(.*?)\r?$", text))
            fault = _kind_fault(fields, url.mode, is_master) or await _disk_fault(fields, pipeline, url)
            priorities.add(fields.get("slave_priority", "0"))
            # A replica may be the master one day.
            nodes += [replica for replica in replicas_in(text) if replica not in nodes]
        else:
            text, fault = None, _unchecked_fault(info, url) if is_master else None
            warnings.append(
                f"{name} could not be checked ({url.explain(info)}). Make sure that it has"
                " `maxmemory-policy noeviction`, `appendonly yes` and `appendfsync always`."
            )
        if is_master and not fault:
            fault = await _master_fault(client, node, text)
        if fault:
            raise Refusal(Code.UNAVAILABLE, f"{name} {fault}")
    if url.mode == "sentinel" and url.replicas is None and len(priorities - {"0"}) > 1:
        raise Refusal(
            Code.UNAVAILABLE,
            f"The replicas of {url} differ in priority, so one that has been away could be promoted over"
            " one that has every action. Give them one `replica-priority`,"
            f" or add `replicas={len(nodes) - 1}` to the URL's options.",
        )
    return warnings


def _unchecked_fault(error: Exception, url: RedisUrl) -> str | None:
    if not isinstance(error, ResponseError):
        return f"does not answer: {url.explain(error)}."
    if url.relaxed and url.replicas is not None:
        return None
    return (
        "does not allow INFO, so its disk and its replicas cannot be checked. Allow it (`+info` in an ACL), or add"
        " `durability=relaxed` and `replicas=N` to the URL's options."
    )


def _kind_fault(info: dict[str, str], mode: str, is_master: bool) -> str | None:
    if "sentinel" in (info.get("redis_mode"), info.get("server_mode")):  # Valkey uses the second name.
        return "is a Sentinel. Use a URL such as redis+sentinel://HOST:PORT/NAME."
    if info.get("cluster_enabled") == "1" and mode != "cluster":
        return "is part of a Cluster. Start the URL with redis+cluster://."
    if is_master and not mode and info.get("role") == "slave":
        return "is a replica. Give the address of its master."
    if (version := info.get("redis_version")) and int(version.partition(".")[0]) < _OLDEST_VERSION:
        return f"is version {version}. Hexmarch needs {_OLDEST_VERSION} or later."
    if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
        return (
            f"may evict games when its memory is full, as its maxmemory-policy is {policy}."
            " Set `maxmemory-policy noeviction` in redis.conf, or in your provider's settings."
        )
    return None


async def _disk_fault(info: dict[str, str], pipeline: Pipeline, url: RedisUrl) -> str | None:
    if url.relaxed:
        return None
    # A running Redis must be told before it restarts, or it would start from an empty append-only file.
    remedy = (
        "Run `CONFIG SET appendonly yes appendfsync always` on it, and put both settings in its redis.conf."
    )
    if info.get("aof_enabled") != "1":
        risk = (
            "has no append-only file, so a crash loses every action since its last snapshot, if it takes any."
        )
    elif not isinstance(reply := await pipeline.send(("CONFIG", "GET", "appendfsync")), list) or not reply:
        risk = "does not allow CONFIG GET, so it cannot show that each action is on disk."
        remedy = "Allow it (`+config|get` in an ACL)."
    elif reply[1] != b"always":
        risk = f"has `appendfsync {reply[1].decode()}`, so a power cut can lose the latest actions."
    else:
        return None
    return f"{risk} {remedy} To accept the risk instead, add `durability=relaxed` to the URL's options."


async def _master_fault(client: Client, master: Address, info: str | None) -> str | None:
    try:
        await require_permissions(client, master)
        needed = await client.replicas.needed(master)
    except Outage as outage:
        return (
            f"cannot serve games: {outage.reason}. Hexmarch needs to run scripts, and needs the keys and"
            " channels `~hexmarch:* &hexmarch:*`. docs/storage.md has the whole ACL rule."
        )
    except RedisError as error:
        return f"does not answer: {client.url.explain(error)}."
    if client.url.replicas is None:
        needed = min(needed, 1)  # A replica that has only just left holds up actions, but not start-up.
    if info and (online := len(replicas_in(info, "online"))) < needed:
        return (
            f"has {online} replicas online, and each action must reach {needed}, or a failover could lose it."
            f" Start a replica, or add `replicas={online}` to the URL's options."
        )
    return None
