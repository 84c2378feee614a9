"""A Redis user with an ACL."""

import re

import pytest

from faults.servers import ask, patient
from hexmarch.refusals import Refusal
from hexmarch.store.base import NO_CAMPAIGN, Outage
from hexmarch.store.redis import RedisStore, scripts
from store.commits import commit, new_campaign
from support.processes import ROOT, RedisServer

pytestmark = pytest.mark.anyio
(RULE,) = re.findall(
    r"(?s)ACL SETUSER hexmarch on >PASSWORD (.*?)```", (ROOT / "docs/storage.md").read_text("utf-8")
)
IN_SCRIPTS = {
    name.lower() for text in scripts.SOURCES.values() for name in re.findall(r"call\('(\w+)'", text)
}
DIRECT = {"eval", "evalsha", "get", "info", "ping", "scan", "set", "subscribe", "wait"}


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def store(redis, opened):
    ask(redis, "ACL", "SETUSER", "hexmarch", "reset", "on", ">secret", *RULE.split())
    return opened(RedisStore(patient(redis.url.replace("//", "//hexmarch:secret@"))))


async def test_the_manual_s_rule_is_enough(store):
    assert await store.inspect() == []
    await store.stage("campaign", {"map": b"m"})
    await store.commit("campaign", commit(NO_CAMPAIGN, b"1", {"head": b"h"}))
    await store.apply_lifetime()
    assert (await store.load("campaign")).parts == {"head": b"h"}
    await store.delete("campaign")


@pytest.mark.parametrize(
    "denial", ["resetchannels", "resetkeys", *(f"-{name}" for name in sorted(IN_SCRIPTS | DIRECT))]
)
async def test_start_up_and_readiness_notice_whatever_is_denied(redis, store, denial):
    await store.ping()
    ask(redis, "ACL", "SETUSER", "hexmarch", denial)
    with pytest.raises(Refusal, match=f"(?i){denial[1:] if denial[0] == '-' else 'PUBLISH|key'}"):
        await store.inspect()
    with pytest.raises(Outage):
        await store.ping()


async def test_without_channels_nothing_is_half_done(redis, store):
    campaign = await new_campaign(store)
    ask(redis, "ACL", "SETUSER", "hexmarch", "resetchannels")
    for attempt in (store.delete(campaign), store.commit(campaign, commit(b"1", b"2"))):
        with pytest.raises(Outage):
            await attempt
    assert (await store.load(campaign)).revision == b"1"


async def test_a_commit_that_stops_partway_does_not_say_that_nothing_changed(redis, store):
    campaign = await new_campaign(store)
    ask(redis, "ACL", "SETUSER", "hexmarch", "-time")
    with pytest.raises(Outage, match="may or may not"):
        await store.commit(campaign, commit(b"1", b"2"))


async def test_nothing_is_written_while_the_replicas_cannot_be_counted(redis, store):
    ask(redis, "ACL", "SETUSER", "hexmarch", "-info")
    with pytest.raises(Outage, match="changed nothing"):
        await new_campaign(store)
