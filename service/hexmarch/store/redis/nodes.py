"""The master that holds each key, as redis-py finds it, and our connections to each node."""

import asyncio
import re
from time import monotonic

from redis.asyncio.cluster import ClusterNode, RedisCluster
from redis.asyncio.sentinel import Sentinel
from redis.exceptions import RedisClusterException, RedisError

from hexmarch.store.redis.pipeline import Pipeline
from hexmarch.store.redis.url import Address, RedisUrl

_REFRESH_SECONDS = 2
_CLIENT_REPR = re.compile(r"<redis\..*?host=(.*?),port=(\d+).*?\)>\)>\)>")
"""redis-py names a sentinel that failed by all of its client's settings."""


class Nodes:
    def __init__(self, url: RedisUrl) -> None:
        self._url = url
        self._cluster: RedisCluster | None = None
        self._sentinel: Sentinel | None = None
        if url.mode == "cluster":
            self._cluster = RedisCluster(
                startup_nodes=[ClusterNode(*seed) for seed in url.seeds],
                require_full_coverage=False,
                dynamic_startup_nodes=False,
                **url.client_options(url.login),
            )
        elif url.mode == "sentinel":
            self._sentinel = Sentinel(url.seeds, sentinel_kwargs=url.client_options(url.sentinel_login))
        self.masters: list[Address] = [] if url.mode else url.seeds
        self._pipelines: dict[tuple[Address, bool], Pipeline] = {}
        self._discovery: asyncio.Task[None] | None = None
        self._next_refresh = 0.0
        self._discovery_error = ""

    def pipeline(self, node: Address, durable: bool = False) -> Pipeline:
        """Durable writes have a connection of their own, so that reads do not wait for replicas."""
        if (pipeline := self._pipelines.get((node, durable))) is None:
            pipeline = self._pipelines[node, durable] = Pipeline(
                self._url.connection(node), self._url.timeout
            )
        return pipeline

    async def master_of(self, key: str) -> Address:
        """Raises RedisError if there is none."""
        if not self.masters or monotonic() > self._next_refresh:
            self.refresh()
        if not self.masters and self._discovery:
            await asyncio.wait([self._discovery])
        if not self.masters:
            raise RedisError(self._discovery_error)
        if not self._cluster:
            return self.masters[0]
        try:
            node = self._cluster.nodes_manager.get_node_from_slot(self._cluster.keyslot(key))
        except RedisClusterException as error:
            raise RedisError(error) from None
        return node.host, int(node.port)

    async def replicas_known_to_sentinel(self) -> int:
        """Those that it thinks are up. In a failover, these include the one that is being promoted."""
        return len(await self._sentinel.discover_slaves(self._url.master_name)) if self._sentinel else 0

    def refresh(self) -> None:
        """Looks for the masters again. Meanwhile, commands go on to those last known."""
        self._next_refresh = monotonic() + _REFRESH_SECONDS
        if self._url.mode and not self._discovery:
            self._discovery = asyncio.create_task(self._discover())

    async def _discover(self) -> None:
        try:
            if self._cluster:
                await self._cluster.nodes_manager.initialize()
                self.masters = sorted((node.host, int(node.port)) for node in self._cluster.get_primaries())
            elif self._sentinel:
                self.masters = [await self._sentinel.discover_master(self._url.master_name)]
        except Exception as error:  # redis-py's errors have no common base.
            self._discovery_error = _CLIENT_REPR.sub(r"\1:\2", str(error))
        finally:
            self._discovery = None

    async def close(self) -> None:
        if self._discovery:
            self._discovery.cancel()
            await asyncio.wait([self._discovery])
        for pipeline in list(self._pipelines.values()):
            await pipeline.close()
        if self._cluster:
            for nodes in ("nodes_cache", "startup_nodes"):
                await self._cluster.nodes_manager.aclose(nodes)
        if self._sentinel:
            await self._sentinel.aclose()
