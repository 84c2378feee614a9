"""Reading a session: its state, journal and rules."""

from collections.abc import AsyncIterator, Sequence
from typing import Annotated

from pydantic import Field

from hexmarch.engine.journal import JournalEntry
from hexmarch.engine.rulebook import Rulebook, rulebook
from hexmarch.engine.visibility import known_entry, known_rulebook, known_rulings
from hexmarch.models import FrozenModel, Request, from_json
from hexmarch.sessions.journal import BriefRuling, rulings_in_force, stored_entries
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.sessions.travel_log import markdown
from hexmarch.sessions.views import Session, session_view

Version = Annotated[int, Field(ge=0, lt=2**31)]
LARGEST_PAGE = 2_000_000
"""In bytes. A page of the journal ends with the entry that takes it past this."""


class ReadSession(Request):
    """A session, as the token's role knows it."""

    operation_name = "session"


async def _session(call: Call, _: ReadSession) -> Session:
    return session_view(await call.open())


class Journal(Request):
    """What has happened, oldest first. There is one entry for each version."""

    example = {"after": 0, "limit": 20}

    after: Version = 0
    """Start after this version."""
    limit: Annotated[int, Field(ge=1, le=500)] = 100
    """The most entries to return. A page also ends once it holds 2 MB, so go by `nextAfter`."""


class JournalPage(FrozenModel):
    """Part of a journal."""

    entries: list[JournalEntry]
    """The entries."""
    next_after: int | None
    """The `after` that gives the next page. Null at the end."""


def _versions(after: int, limit: int, latest: int) -> range:
    return range(after + 1, min(after + limit, latest) + 1)


async def _journal(call: Call, request: Journal) -> JournalPage:
    access = await call.open()
    latest, entries, size = access.history.version, [], 0
    versions = _versions(request.after, request.limit, latest)
    async for _, stored in stored_entries(call.store, access, versions):
        whole = from_json(JournalEntry, stored)
        entries.append(known := known_entry(whole, access.role))
        # Only what the role knows counts, or where a page ends would tell of secrets.
        size += len(stored if known is whole else known.to_json())
        if size > LARGEST_PAGE:
            break
    last = entries[-1].version if entries else latest
    return JournalPage(entries=entries, next_after=last if last < latest else None)


async def known_actions(call: Call, versions: range) -> AsyncIterator[tuple[int, Sequence[BriefRuling]]]:
    """Each version, with those of its rulings that are in force and that the caller may know."""
    access = await call.open()
    async for version, stored in stored_entries(call.store, access, versions):
        yield version, known_rulings(rulings_in_force(stored), access.role)


class TravelLog(Request):
    """The journal as a Markdown document, day by day, without what has been undone."""

    after: Version = 0
    """Start after this version."""
    limit: Annotated[int, Field(ge=1, le=10_000)] = 10_000
    """The most actions to cover. A log cut short here, or at 8 million characters, says where to go on."""


async def _travel_log(call: Call, request: TravelLog) -> str:
    access = await call.open()
    latest = access.history.version
    actions = known_actions(call, _versions(request.after, request.limit, latest))
    return await markdown(access.game.world.name, actions, latest)


class RulesInForce(Request):
    """The rules that this game is played by, house rules included, each with its origin."""

    operation_name = "rules"


async def _rules(call: Call, _: RulesInForce) -> Rulebook:
    access = await call.open()
    return known_rulebook(rulebook(access.game.system, access.game.rules), access.role)


SESSION = Operation(Kind.READ, ReadSession, Session, _session, path="/v1/sessions/{id}")

OPERATIONS = (
    SESSION,
    Operation(Kind.READ, Journal, JournalPage, _journal),
    Operation(Kind.READ, TravelLog, str, _travel_log, media_type="text/markdown"),
    Operation(Kind.READ, RulesInForce, Rulebook, _rules),
)
