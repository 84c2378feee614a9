"""Plays each operation's example against the real REST endpoint, and keeps the reply for the OpenAPI file.

No operation is listed here with what it needs. Its example is tried in a few ready-made situations, and then after
each other action's example, until it succeeds. Every game has the same id and tokens, so a mock tells of one game.
"""

import asyncio
import json
import re
from contextlib import aclosing, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import httpx

from hexmarch.api.callers import Policy
from hexmarch.api.inputs import from_values
from hexmarch.api.rest.endpoint import Rest
from hexmarch.sessions.campaigns import Campaigns
from hexmarch.sessions.feeds import Feeds
from hexmarch.sessions.identities import NumberedIdentities
from hexmarch.sessions.operation import Call, Kind
from hexmarch.sessions.operations import OPERATIONS
from hexmarch.sessions.randomness import KeyedSequence, drawing_from
from hexmarch.settings import Settings
from hexmarch.store.opening import open_store
from hexmarch.systems.registry import SYSTEMS

BY_NAME = {operation.name: operation for operation in OPERATIONS}
LONG_REPLY = 20_000
"""In characters. Past this, the same reply from a small map is preferred."""
MOST_REQUESTS = 1_500
"""Bounds the search for an example that can never succeed. It is a count, so that every machine stops alike."""
TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?")
FIXED_TIME = "2026-01-01T19:00:00.000"


def with_json_body(operation):
    below = "/v1/sessions/{id}" if operation.in_session else "/v1"
    return replace(operation, method="POST", upload=None, path=f"{below}/{operation.name}")


class Table:
    """One game at a time, held by its GM."""

    def __init__(self, campaigns):
        self.campaigns, self.feeds = campaigns, Feeds(campaigns, 10, lambda _: None)
        self.requests = 0
        self.made = self.session = self.told = self.export = None
        state = {"campaigns": campaigns, "feeds": self.feeds, "policy": Policy(Settings.model_construct())}
        rest = Rest([*map(with_json_body, OPERATIONS)])

        async def app(scope, receive, send):
            with drawing_from(self.sequence):
                await rest(scope | {"state": state}, receive, send)

        transport = httpx.ASGITransport(app, raise_app_exceptions=False)
        self.http = httpx.AsyncClient(transport=transport, base_url="http://localhost", trust_env=False)

    async def send(self, name, **changes):
        operation, made = BY_NAME[name], self.made or {"session": {"id": ""}, "gmToken": ""}
        self.requests += 1
        reply = await self.http.post(
            with_json_body(operation).path.format(id=made["session"]["id"]),
            json={**operation.example, **changes},
            headers={"Authorization": f"Bearer {made['gmToken']}"},
        )
        if reply.is_success and isinstance(told := content_of(reply), dict):
            self.session = told.get("session", self.session) if operation.in_session else self.session
            self.told = told
        return reply

    async def start(self, ruleset, **setup):
        if self.made:
            await self.campaigns.store.delete(self.made["session"]["id"])
        self.campaigns.identities, self.sequence = NumberedIdentities(), KeyedSequence(b"example")
        reply = await self.send("createSession", ruleset=ruleset, **setup)
        self.made = reply.raise_for_status().json()
        self.session = self.made["session"]
        return reply

    async def attempt(self, operation):
        """The reply's text or JSON, or None. A refused field is tried again with what the game has just shown."""
        if operation.kind is Kind.STREAM:
            return await self.first_event(operation)
        reply = await self.send(operation.name, **self.file_for(operation))
        if reply.status_code in (404, 409) and (field := reply.json().get("field")):
            field = field.partition(".")[0]
            for value in self.stand_ins(field, operation.example.get(field)):
                if (reply := await self.send(operation.name, **{field: value})).is_success:
                    break
        return content_of(reply) if reply.is_success else None

    def stand_ins(self, field, value):
        if field == "rolls":
            needed = (self.session.get("pending") or {}).get("neededRolls", ())
            return [[{"purpose": each["purpose"], "member": each["member"], "total": 15}] for each in needed]
        if not isinstance(value, str):
            return []
        # Whatever the last action made has its id at the top of the reply, or one level down.
        holders = [self.told, *(each for each in self.told.values() if isinstance(each, dict))]
        ids = [each[key] for each in holders for key in each if key == "id" or key.endswith("Id")]
        return [each for each in ids if each != self.session["id"]]

    def file_for(self, operation):
        if not operation.upload:
            return {}
        if operation.upload.media_type == "application/json":
            return operation.upload.to_fields(self.export)
        return operation.upload.to_fields(operation.upload.example.encode())

    async def first_event(self, operation):
        call = Call(self.campaigns, self.feeds, self.made["gmToken"], self.session["id"])
        given = from_values(operation.input, {**operation.example, "after": self.session["version"] - 1})
        async with aclosing(await operation.run(call, given)) as updates:
            update = await anext(updates)
        return TIME.sub(FIXED_TIME, f"id: {update.version}\ndata: {update.to_json().decode()}\n\n")


def content_of(reply):
    text = TIME.sub(FIXED_TIME, reply.text)
    return json.loads(text) if reply.headers.get("content-type") == "application/json" else text


async def new(table, ruleset):
    await table.start(ruleset)


async def under_way(table, ruleset, **setup):
    await table.start(ruleset, **setup)
    await table.send("travel")


async def after_an_undo(table, ruleset):
    await under_way(table, ruleset)
    await table.send("writeNote")
    await table.send("undo")


async def in_the_wilds(table, ruleset, **setup):
    await table.start(ruleset, start={"col": 4, "row": 7}, **setup)


async def waiting_for_dice(table, ruleset):
    await in_the_wilds(table, ruleset, realDice=True)
    await table.send("forage", rolls=[])


async def in_an_encounter(table, ruleset):
    await in_the_wilds(table, ruleset)
    for _ in range(30):
        if not (await table.send("camp")).is_success or table.session["pendingEvent"]:
            return
        await table.send("setSupplies")


async def after_a_search(table, ruleset):
    await table.start(ruleset)
    await table.send("search")
    await table.send("camp")


async def on_a_small_map(table, ruleset):
    await table.start(ruleset)
    start, whole = table.session["position"], (await table.send("map")).json()
    near = [
        {key: each[key] for key in ("col", "row", "terrain")}
        for each in whole["hexes"]
        if max(abs(each["col"] - start["col"]), abs(each["row"] - start["row"])) <= 1
    ]
    await table.start(
        ruleset, map={"name": whole["name"], "layout": whole["layout"], "hexes": near}, start=start
    )


def after(operation):
    async def situation(table, ruleset):
        await table.start(ruleset)
        (await table.send(operation.name)).raise_for_status()

    return situation


def situations():
    """Each with its system, the likeliest first."""
    ready_made = new, under_way, after_an_undo, waiting_for_dice, in_the_wilds, in_an_encounter
    actions = [each for each in reversed(OPERATIONS) if each.kind is Kind.CHANGE and each.method != "DELETE"]
    for group in ready_made, [after_a_search], [*map(after, actions)]:
        yield from ((situation, ruleset) for ruleset in SYSTEMS for situation in group)


async def try_in(table, situation, ruleset, operations):
    found, is_set_up = {}, False
    for operation in operations:
        try:
            if not is_set_up:
                await situation(table, ruleset)
        except Exception:  # A situation that this system lacks, or that a new feature has broken.
            break
        is_set_up = True
        with suppress(Exception):
            if (reply := await table.attempt(operation)) is not None:
                found[operation.name], is_set_up = reply, operation.kind is not Kind.CHANGE
    return found


async def gather(table):
    ruleset = next(iter(SYSTEMS))
    await on_a_small_map(table, ruleset)
    table.export = content_of(await table.send("export"))
    found = {"createSession": content_of(await table.start(ruleset))}
    readers = [each for each in OPERATIONS if each.kind in (Kind.READ, Kind.STREAM)]
    found |= await try_in(table, under_way, ruleset, readers)
    for situation, system in situations():
        missing = [each for each in OPERATIONS if each.name not in found]
        if not missing or table.requests > MOST_REQUESTS:
            break
        found |= await try_in(table, situation, system, missing)
    long = [each for each in readers if len(str(found.get(each.name))) > LONG_REPLY]
    found |= await try_in(table, on_a_small_map, ruleset, long)
    return {name: found[name] for name in BY_NAME if name in found}


async def play(folder):
    table = Table(Campaigns(open_store(Settings.model_construct(data_dir=Path(folder)))))
    try:
        return await asyncio.wait_for(gather(table), 120)
    finally:
        await table.feeds.close()
        await table.campaigns.store.close()


def example_replies():
    """By operation. One whose example never succeeded is left out."""
    # Starting other processes for the long jobs would take longer than all the rest.
    in_this_process = patch("hexmarch.sessions.offload._run", lambda work, arguments, _: work(*arguments))
    with TemporaryDirectory() as folder, in_this_process:
        return asyncio.run(play(folder))
