"""Reading a session: its state, journal and rules."""

from typing import Annotated, Any

from pydantic import Field

from hexmarch.engine.lookups import ask
from hexmarch.engine.questions import Effects, PresentFame, SettlementAt, SettlementOffer
from hexmarch.engine.rulebook import Rulebook, rulebook
from hexmarch.sessions.journal import JournalEntry, read_entries
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.sessions.travel_log import markdown
from hexmarch.sessions.views import Session, session_view
from hexmarch.sessions.visibility import known_entry, known_rulebook
from hexmarch.shapes import Shape

Version = Annotated[int, Field(ge=0, lt=2**31)]


class ReadSession(Shape):
    """A session, as the token's role knows it."""


async def _session(call: Call, _: ReadSession) -> Session:
    return session_view(await call.open())


class Journal(Shape):
    """What has happened, oldest first. There is one entry for each version."""

    after: Version = 0
    """Start after this version."""
    limit: Annotated[int, Field(ge=1, le=500)] = 100
    """The most entries to return."""


class JournalPage(Shape):
    """Part of a journal."""

    entries: list[JournalEntry]
    """The entries."""
    next_after: int | None
    """The `after` that gives the next page. Null at the end."""


async def known_page(call: Call, after: int, limit: int) -> JournalPage:
    access = await call.open()
    latest = access.record.head.version
    last = min(after + limit, latest)
    entries = await read_entries(call.games.store, access.record.id, range(after + 1, last + 1))
    known = [known_entry(entry, access.role) for entry in entries]
    return JournalPage(entries=known, next_after=last if last < latest else None)


async def _journal(call: Call, request: Journal) -> JournalPage:
    return await known_page(call, request.after, request.limit)


class TravelLog(Shape):
    """The journal as a Markdown document, day by day, without what has been undone."""

    after: Version = 0
    """Start after this version."""
    limit: Annotated[int, Field(ge=1, le=10_000)] = 10_000
    """The most actions to cover. A log that is cut short ends by saying where to go on."""


async def _travel_log(call: Call, request: TravelLog) -> str:
    page = await known_page(call, request.after, request.limit)
    return markdown((await call.open()).game.world.name, page.entries, page.next_after)


class RulesInForce(Shape):
    """The rules that this game is played by, house rules included, each with its origin."""


async def _rules(call: Call, _: RulesInForce) -> Rulebook:
    access = await call.open()
    return known_rulebook(rulebook(access.game.system, access.game.rules), access.role)


async def _ask(call: Call, question: Shape) -> Any:
    access = await call.open()
    return ask(access.game, question, access.role)


SESSION = Operation(Kind.READ, ReadSession, Session, _session, alias="session", path="/v1/sessions/{id}")

OPERATIONS = (
    SESSION,
    Operation(Kind.READ, Journal, JournalPage, _journal, {"after": 0, "limit": 20}),
    Operation(Kind.READ, TravelLog, str, _travel_log, media_type="text/markdown"),
    Operation(Kind.READ, RulesInForce, Rulebook, _rules, alias="rules"),
    Operation(Kind.READ, PresentFame, Effects, _ask, alias="fame"),
    Operation(
        Kind.READ, SettlementAt, SettlementOffer, _ask, {"hex": {"col": 8, "row": 8}}, alias="settlement"
    ),
)
