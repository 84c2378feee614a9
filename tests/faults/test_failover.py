from contextlib import ExitStack, contextmanager

import pytest

from faults.crowd import Crowd, audit, following
from faults.servers import QUICK_SYNC, Cluster, LockedRedis, Sentinel, ask, frozen, replica_of, services
from support.clients import RestClient
from support.processes import eventually


@contextmanager
def under_load(folder, url):
    """Afterwards the game must hold every acknowledged action, and a stream must have had each once."""
    with services(folder, redis_url=url) as servers, RestClient(servers[0].url) as client:
        gm = client.new_game()
        with following(gm, servers[1]) as stream:
            with Crowd(gm, servers) as crowd:
                crowd.play()
                yield crowd
                crowd.play()
            versions = sorted(crowd.acknowledged.values())
            assert stream(versions[-1]) == versions
        audit(gm, crowd.acknowledged)
    assert not [server for server in servers if LockedRedis.password in server.output]


def test_resharding_a_cluster_under_load_loses_nothing(tmp_path):
    with Cluster(tmp_path) as cluster, under_load(tmp_path, cluster.url) as crowd:
        for _ in range(4):
            with cluster.moving(crowd.gm.id):
                assert crowd.gm.session()["version"] > 1
            crowd.play(25)


def test_a_cluster_failover_under_load_loses_nothing(tmp_path):
    with Cluster(tmp_path) as cluster:
        replicas = cluster.add_replicas()
        with under_load(tmp_path, cluster.default_url) as crowd:
            master = cluster.holder_of(crowd.gm.id)
            master.kill()
            # The cluster would wait a minute before it held an election.
            ask(replicas[master], "CLUSTER", "FAILOVER", "TAKEOVER")
            # The new master acknowledges nothing until the old one is back as its replica.
            master.start()


@pytest.mark.parametrize("fault", ["killed", "hung", "replaced while it runs"])
def test_a_sentinel_failover_under_load_loses_nothing(tmp_path, fault):
    with (
        LockedRedis(tmp_path / "master", *QUICK_SYNC) as master,
        replica_of(master),
        replica_of(master),
        Sentinel(master) as sentinel,
        ExitStack() as until_the_end,
    ):
        eventually(lambda: sentinel.knows_replicas(2))
        with under_load(tmp_path, sentinel.url):
            if fault == "killed":
                master.kill()
            elif fault == "hung":
                until_the_end.enter_context(frozen(master))
            else:
                ask(sentinel, "SENTINEL", "FAILOVER", "games")
                eventually(lambda: b"role:slave" in ask(master, "INFO", "replication"))
