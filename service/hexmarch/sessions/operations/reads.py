"""Reading a session: its state, travel log and rules."""

from collections.abc import AsyncIterator, Sequence
from typing import Annotated

from pydantic import Field

from hexmarch.engine.rulebook import Rulebook, rulebook
from hexmarch.engine.visibility import known_rulebook, known_rulings
from hexmarch.models import Request
from hexmarch.sessions.journal import BriefRuling, Version, rulings_in_force, stored_entries
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.sessions.operations.journal import JOURNAL, JournalRequest
from hexmarch.sessions.travel_log import markdown
from hexmarch.sessions.views import Session, session_view


class ReadSession(Request):
    """A session, as the token's role knows it."""

    operation_name = "session"


async def _session(call: Call, _: ReadSession) -> Session:
    return session_view(await call.open())


def _versions(after: int, limit: int, latest: int) -> range:
    return range(after + 1, min(after + limit, latest) + 1)


async def known_actions(call: Call, versions: range) -> AsyncIterator[tuple[int, Sequence[BriefRuling]]]:
    """Each version, with those of its rulings that are in force and that the caller may know."""
    access = await call.open()
    async for version, stored in stored_entries(call.store, access, versions):
        yield version, known_rulings(rulings_in_force(stored), access.role)


class TravelLog(JournalRequest):
    """The journal as a Markdown document, day by day, without what has been undone."""

    after: Version = 0
    """Start after this version."""
    limit: Annotated[int, Field(ge=1, le=10_000)] = 10_000
    """The most actions to cover. A log cut short here, or at 8 million characters, says where to go on."""


async def _travel_log(call: Call, request: TravelLog) -> str:
    access = await request.open(call)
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
    JOURNAL,
    Operation(Kind.READ, TravelLog, str, _travel_log, media_type="text/markdown"),
    Operation(Kind.READ, RulesInForce, Rulebook, _rules),
)
