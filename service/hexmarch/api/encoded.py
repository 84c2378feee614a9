"""Keeps the encoded form of answers that cannot change."""

import asyncio

from anyio import to_thread

from hexmarch.sessions.cacheable import WHOLE, CacheableReply, EncodingCache

encoded_replies = EncodingCache(16_000_000)


class JsonEncoder:
    """Encodes in a thread, as a large map would hold up the worker.

    It takes one answer at a time, so that those who ask for the same one together share the work.
    """

    def __init__(self) -> None:
        self._busy = asyncio.Lock()

    async def encode(self, answer: CacheableReply) -> bytes:
        if document := encoded_replies.get(answer.identity, WHOLE):
            return document
        async with self._busy:
            if not (document := encoded_replies.get(answer.identity, WHOLE)):
                encoded_replies.put(
                    answer.identity, WHOLE, document := await to_thread.run_sync(answer.to_json)
                )
        return document
