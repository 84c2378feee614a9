"""A long journal, or one of large entries, is read and moved in bounded pieces."""

import asyncio
import gzip
import json
import re
import tracemalloc
from contextlib import asynccontextmanager
from itertools import islice
from random import Random

import pytest

from hexmarch.engine.notes import WriteNote
from hexmarch.refusals import Refusal
from hexmarch.sessions.campaigns import Campaigns
from hexmarch.sessions.feeds import Feeds
from hexmarch.sessions.json_stream import Limits, read_json
from hexmarch.sessions.operation import Call
from hexmarch.sessions.operations.transfer import Export, ImportSession, download_export
from hexmarch.sessions.spool import open_upload, save_upload
from hexmarch.store.base import Outage, unavailable
from hexmarch.store.sqlite import SqliteStore
from support.clients import BY_NAME, RestClient, Seat, refusal
from support.streams import server_sent

NOTE = "a long note " * 1_600


def lengthened(client, entries, *, text="A note.", rulings=1, secret=False):
    """An export with that many more notes, which is quicker than writing them."""
    gm = client.new_game()
    gm.writeNote(text=text, secret=secret)
    file = gm.export()
    first, note = file["journal"]
    note["rulings"] *= rulings
    return file | {"journal": [first, *(note | {"version": 2 + number} for number in range(entries))]}


def imported(client, file):
    return Seat.of(client, client.look_up("importSession", file=file))


@pytest.fixture(scope="module")
def heavy(service):
    """Its 70 notes take half a megabyte each."""
    with RestClient(service.url) as client:
        yield imported(client, lengthened(client, 70, text=NOTE, rulings=25))


def test_a_page_of_large_entries_ends_at_2_mb_and_the_next_goes_on_from_it(heavy, api):
    first = heavy.through(api).journal(limit=500)
    second = heavy.through(api).journal(after=first["nextAfter"], limit=2)
    assert 2_000_000 < len(json.dumps(first)) < 2_600_000
    versions = [entry["version"] for entry in first["entries"] + second["entries"]]
    assert versions == list(range(1, first["nextAfter"] + 3))


def test_where_a_players_page_ends_tells_nothing_of_secrets(rest):
    gm = imported(rest, lengthened(rest, 6, text=NOTE, rulings=25, secret=True))
    assert (gm.journal()["nextAfter"], gm.player.journal()["nextAfter"]) == (6, None)


def test_a_log_of_large_entries_is_cut_short_and_says_where_to_go_on(heavy):
    log = heavy.travelLog()
    actions = log.count(NOTE.strip()) // 25
    assert 8_000_000 < len(log) < 8_600_000
    assert log.endswith(f"\n\nThe log goes on: ask again with `after={1 + actions}`.\n")


def test_a_stream_catches_up_on_large_entries_in_order(heavy):
    with server_sent(heavy, after=60) as updates:
        assert [update["version"] for update in islice(updates, 12)] == list(range(61, 73))


def test_graphql_sends_a_very_large_export_to_rest(heavy, gql):
    refused = refusal(heavy.through(gql).export)
    assert (refused.code, f"/v1/sessions/{heavy.id}/export" in refused.message) == ("TOO_LARGE", True)
    assert len(heavy.export()["journal"]) == 72


def test_an_import_sends_redis_no_huge_command(rest, redis_server):
    file = lengthened(rest, 3_000, text=Random(1).randbytes(1_000).hex())  # It must not compress away.
    with redis_server.client() as redis, redis.monitor() as monitor:
        gm = imported(rest, file)
        redis.echo("done")
        commands = iter(lambda: monitor.next_command()["command"], "ECHO done")
        sizes = [len(re.sub(r"\\(x..|.)", ".", each)) for each in commands]  # MONITOR escapes bytes.
    assert (sum(sizes) > 3_000_000, max(sizes) < 1_100_000) == (True, True)
    assert gm.export()["journal"][:-1] == file["journal"]


@asynccontextmanager
async def in_this_process(folder, file):
    """A call by the GM of this export, imported into a store of its own."""
    games = Campaigns(SqliteStore(folder))
    try:
        call = Call(games, Feeds(games, 1, lambda _: None))
        made = await BY_NAME["importSession"].run(call, ImportSession(file=file))
        yield lambda: Call(games, call.feeds, made.gm_token, made.session.id)
    finally:
        await games.store.close()


async def peak_bytes(work):
    tracemalloc.start()
    try:
        await work
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_no_read_holds_the_journal_in_memory(rest, tmp_path):
    file = lengthened(rest, 100, text=NOTE, rulings=10)  # 20 MB

    async def drain(pieces, most=None):
        async for piece in (stream := await pieces):
            if getattr(piece, "version", 0) == most:
                await stream.aclose()

    async def peaks():
        async with in_this_process(tmp_path, file) as call:
            picture, updates = BY_NAME["picture"], BY_NAME["updates"]
            await picture.run(call(), picture.input())
            found = [
                await peak_bytes(drain(download_export(call(), Export()))),
                await peak_bytes(picture.run(call(), picture.input())),
                await peak_bytes(drain(updates.run(call(), updates.input(after=1)), most=40)),
            ]
            await call().feeds.close()
            return found

    assert max(asyncio.run(peaks())) < 3_000_000


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_long_lists_are_read_from_a_file_without_being_held(tmp_path, pack):
    parties = [{"journal": [{"version": n, "text": name * 2_000} for n in range(1_500)]} for name in "ab"]
    body, read = pack(json.dumps({"parties": parties, "seed": "s"}).encode()), {}

    async def chunks():
        for start in range(0, len(body), 60_000):
            yield body[start : start + 60_000]

    async def work():
        with open_upload(await save_upload(chunks(), tmp_path)) as file:
            read.update(
                read_json(file, lambda path: path[-1] == "journal", Limits(10**7, 10**6, 100), tmp_path)
            )

    assert asyncio.run(peak_bytes(work())) < 2_000_000
    assert read["seed"] == "s"
    assert [{"journal": list(map(json.loads, party["journal"]))} for party in read["parties"]] == parties


def test_an_export_is_of_one_version_though_play_goes_on(rest, tmp_path):
    async def exports():
        async with in_this_process(tmp_path, lengthened(rest, 50, text=NOTE)) as call:

            async def do(name, **fields):
                await BY_NAME[name].run(call(), BY_NAME[name].input(**fields))

            for text in "Kept.", "Taken back.":
                await BY_NAME["writeNote"].run(call(), WriteNote(text=text))
            await do("undo")
            quiet = [piece async for piece in await download_export(call(), Export())]
            pieces = await download_export(call(), Export())
            busy = [await anext(pieces)]
            for name in "redo", "undo", "undo":
                await do(name)
            return [json.loads(b"".join(each)) for each in (quiet, busy + [piece async for piece in pieces])]

    quiet, busy = asyncio.run(exports())
    assert [entry["undone"] for entry in busy["journal"][-3:]] == [False, True, False]
    assert busy == quiet


def test_an_import_that_fails_part_way_leaves_no_game(rest, tmp_path):
    class Failing(SqliteStore):
        batches = 0

        async def stage(self, game, values):
            await super().stage(game, values)
            self.batches += 1
            assert [each async for each in self.campaign_ids()] == []
            if self.batches == 2:
                raise unavailable()

    async def attempt():
        games = Campaigns(Failing(tmp_path))
        try:
            with pytest.raises(Refusal) as refused:
                await BY_NAME["importSession"].run(
                    Call(games, None), ImportSession(file=lengthened(rest, 2_000))
                )
            return refused.type, [each async for each in games.store.campaign_ids()]
        finally:
            await games.store.close()

    assert asyncio.run(attempt()) == (Outage, [])
