"""How REST writes its replies and events."""

import asyncio
import json
import threading

from hexmarch.api.encoded import JsonEncoder
from hexmarch.sessions.cacheable import CacheableReply
from support.clients import bearer


def test_an_event_is_one_line_even_to_a_client_that_knows_unicode_line_breaks(rest):
    name = "a\u0085b\u2028c\u2029d"
    gm = rest.new_game(members=[{"id": "ana", "name": name}])
    with rest.http.stream("GET", f"/v1/sessions/{gm.id}/updates", headers=bearer(gm.token)) as events:
        line = next(line for line in events.iter_lines() if line.startswith("data: "))
    assert json.loads(line.removeprefix("data: "))["session"]["members"][0]["name"] == name


class SlowReply(CacheableReply):
    def __init__(self):
        self.identity, self.encodings, self.may_finish = object(), 0, threading.Event()

    def to_json(self):
        self.encodings += 1
        assert self.may_finish.wait(10), "the event loop was held up"
        return b"{}"


def test_other_requests_run_while_a_map_is_encoded_and_those_that_want_it_share_the_work():
    encoder, reply = JsonEncoder(), SlowReply()

    async def other_request():
        reply.may_finish.set()

    async def together():
        return await asyncio.gather(encoder.encode(reply), encoder.encode(reply), other_request())

    assert asyncio.run(together()) == [b"{}", b"{}", None]
    assert reply.encodings == 1
