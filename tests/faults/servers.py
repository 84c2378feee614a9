"""Redis in each arrangement that the service supports."""

import signal
from contextlib import ExitStack, contextmanager

import redis
from redis.backoff import NoBackoff
from redis.crc import key_slot
from redis.retry import Retry

from support.processes import ROOT, RedisServer, Service, eventually, free_port

SHIPPED = ROOT / "deploy" / "redis.conf"
QUICK_SYNC = ("--repl-diskless-sync-delay", "0")


def patient(url):
    """For a test in which no timeout should fire, however busy the machine."""
    return f"{url}{'&' if '?' in url.rpartition('@')[2] else '?'}timeout=30"


@contextmanager
def services(folder, count=2, **settings):
    """They share a data folder, and so the embedded store if there is no Redis URL."""
    with ExitStack() as stack:
        servers = [stack.enter_context(Service(folder, **settings)) for _ in range(count)]
        yield servers
    assert not [server.output for server in servers if "Traceback" in server.output]


@contextmanager
def frozen(server):
    """Its sockets stay open, and nothing answers."""
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


def ask(server, *command):
    """Redis's own reply, as redis-py has not reshaped it."""
    connection = redis.Connection(
        port=server.port, host="127.0.0.1", protocol=2, password=getattr(server, "password", None)
    )

    def attempt():
        connection.send_command(*command)
        return connection.read_response()

    try:
        # Sentinel hangs up on every client of a server whose role it changes.
        return Retry(NoBackoff(), retries=3).call_with_retry(attempt, lambda _: connection.disconnect())
    finally:
        connection.disconnect()


class LockedRedis(RedisServer):
    password = "p@ss/w?rd#+1"

    def __init__(self, folder, *options):
        super().__init__(folder, *options, "--requirepass", self.password, "--masterauth", self.password)

    def client(self):
        return redis.Redis("127.0.0.1", self.port, password=self.password, protocol=2, retry=None)


@contextmanager
def replica_of(master, *options):
    folder = master.folder / f"replica-{free_port()}"
    with type(master)(folder, *QUICK_SYNC, "--replicaof", "127.0.0.1", str(master.port), *options) as replica:
        eventually(lambda: f"port={replica.port},state=online".encode() in ask(master, "INFO", "replication"))
        # A master streams to a new replica only after the replica's first acknowledgement.
        ask(master, "SET", "synced", replica.port)
        eventually(lambda: b"master_link_status:up" in ask(replica, "INFO", "replication"))
        eventually(lambda: ask(replica, "GET", "synced") == b"%d" % replica.port)
        yield replica


class Cluster(ExitStack):
    """Three masters, with no replicas until they are added."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def __enter__(self):
        self.nodes = []
        try:
            for slots in (0, 5460), (5461, 10922), (10923, 16383):
                ask(self._add_node(), "CLUSTER", "ADDSLOTSRANGE", *slots)
            eventually(lambda: all(b"state:ok" in ask(node, "CLUSTER", "INFO") for node in self.nodes))
        except BaseException:
            self.close()
            raise
        self.default_url = f"redis+cluster://127.0.0.1:{self.nodes[0].port}"
        self.url = f"{self.default_url}?replicas=0"
        return self

    def _add_node(self):
        bus = str(free_port())
        options = ("--cluster-enabled", "yes", "--cluster-port", bus, "--cluster-node-timeout", "60000")
        node = self.enter_context(RedisServer(self.folder / f"node-{bus}", *options, *QUICK_SYNC))
        ask(node, "CLUSTER", "SET-CONFIG-EPOCH", len(self.nodes) + 1)
        for other in self.nodes:
            ask(other, "CLUSTER", "MEET", "127.0.0.1", node.port, bus)
        self.nodes.append(node)
        return node

    def add_replicas(self):
        """One for each master, by which they are returned."""
        replicas = {master: self._add_node() for master in self.nodes[:3]}
        ids = [ask(node, "CLUSTER", "MYID") for node in self.nodes]
        eventually(lambda: all(id_ in ask(node, "CLUSTER", "NODES") for node in self.nodes for id_ in ids))
        eventually(
            lambda: all(b"slots_assigned:16384" in ask(node, "CLUSTER", "INFO") for node in self.nodes)
        )
        for master, replica in replicas.items():
            ask(replica, "CLUSTER", "REPLICATE", ask(master, "CLUSTER", "MYID"))
        eventually(lambda: all(b"state=online" in ask(master, "INFO", "replication") for master in replicas))
        return replicas

    def holder_of(self, game):
        return next(
            node for node in self.nodes if ask(node, "CLUSTER", "COUNTKEYSINSLOT", key_slot(game.encode()))
        )

    @contextmanager
    def moving(self, game):
        """Moves the game's slot to the next node. The block runs when just one of its keys has gone."""
        slot, source = key_slot(game.encode()), self.holder_of(game)
        target = self.nodes[(self.nodes.index(source) + 1) % 3]
        source_id, target_id = (ask(node, "CLUSTER", "MYID") for node in (source, target))
        migrate = ("MIGRATE", "127.0.0.1", target.port, "", 0, 30_000, "KEYS")
        ask(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
        ask(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
        ask(source, *migrate, f"hexmarch:{{{game}}}:pages")
        yield
        while keys := ask(source, "CLUSTER", "GETKEYSINSLOT", slot, 1):
            ask(source, *migrate, *keys)
        for node in dict.fromkeys([target, source, *self.nodes]):
            ask(node, "CLUSTER", "SETSLOT", slot, "NODE", target_id)


class Sentinel(LockedRedis):
    password = "another-secret"

    def __init__(self, master):
        RedisServer.__init__(self, master.folder / "sentinel", master.folder / "sentinel.conf", "--sentinel")
        self.options[0].write_text(f"""
            requirepass {self.password}
            sentinel monitor games 127.0.0.1 {master.port} 1
            sentinel auth-pass games "{master.password}"
            sentinel down-after-milliseconds games 2000
            sentinel failover-timeout games 5000
        """)
        hosts = f"127.0.0.1:{self.port}"
        self.url = f"redis+sentinel://:{master.password}@{hosts}/games?sentinel_password={self.password}"

    def knows_replicas(self, count):
        replicas = [
            dict(zip(each[::2], each[1::2], strict=True))
            for each in ask(self, "SENTINEL", "REPLICAS", "games")
        ]
        return sum(replica[b"master-link-status"] == b"ok" for replica in replicas) == count
