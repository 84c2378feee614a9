"""Reading the journal a page at a time, in either direction, whole or filtered."""

from typing import Annotated

from pydantic import Field

from hexmarch.engine.journal import JournalEntry
from hexmarch.engine.rulings import AnyRulingKind, Ruling
from hexmarch.engine.visibility import known_entry
from hexmarch.models import FrozenModel, Id, Key, Request, from_json
from hexmarch.sessions.access import Access
from hexmarch.sessions.journal import Version, stored_entries
from hexmarch.sessions.operation import Call, Kind, Operation

LARGEST_PAGE = 2_000_000
"""In bytes. A page ends with the entry that takes it past this, counting those that a filter drops."""
MOST_SEARCHED = 1_000
"""How many entries a filtered page looks through."""


class JournalRequest(Request):
    party: Id | None = None
    """For the GM only: the session id of another party of the campaign, which may have ended."""

    async def open(self, call: Call) -> Access:
        access = await call.open()
        if self.party is not None and self.party != access.session_id:
            access.require_gm("party")
            call.access = Access(access.record, access.party_named(self.party, "party"), access.role)
        return await call.open()


class Journal(JournalRequest):
    """What has happened, oldest first. There is one entry for each version.

    With a filter, a page holds the entries that have a ruling which fits all of it, and only those rulings.
    It searches at most 1,000 entries, so it can be empty and not be the last.
    """

    example = {"after": 0, "limit": 20}

    after: Version = 0
    """Only entries after this version."""
    limit: Annotated[int, Field(ge=1, le=500)] = 100
    """The most entries to return. A page also ends once it has read 2 MB, so go by `nextAfter` or `nextBefore`."""
    before: Version | None = None
    """Page backwards from just before this version, newest first."""
    newest_first: bool = False
    """True to page backwards from the latest entry."""
    kinds: Annotated[tuple[AnyRulingKind, ...], Field(max_length=100)] = ()
    """Only rulings of these kinds."""
    member: Id | None = None
    """Only rulings that concern this member, or have an effect on them."""
    action: Key | None = None
    """Only entries of this operation, such as `travel`."""
    day: Version | None = None
    """Only rulings of this day."""

    @property
    def filters_rulings(self) -> bool:
        return bool(self.kinds or self.member or self.day is not None)

    def filtered(self, entry: JournalEntry) -> JournalEntry | None:
        if self.action not in (None, entry.action):
            return None
        if not self.filters_rulings:
            return entry
        rulings = tuple(filter(self._fits, entry.rulings))
        return entry.replace(rulings=rulings) if rulings else None

    def _fits(self, ruling: Ruling) -> bool:
        return (
            (not self.kinds or ruling.kind in self.kinds)
            and self.day in (None, ruling.day)
            and self.member in (None, ruling.member, *(effect.member for effect in ruling.effects))
        )


class JournalPage(FrozenModel):
    """Part of a journal."""

    entries: list[JournalEntry]
    """The entries."""
    next_after: int | None
    """The `after` that gives the next page. Null at the end, and when paging backwards."""
    next_before: int | None = None
    """The `before` that gives the next page backwards. Null at the start, and when paging forwards."""


async def _journal(call: Call, request: Journal) -> JournalPage:
    access = await request.open(call)
    end, backwards = access.history.version + 1, request.newest_first or request.before is not None
    versions = range(request.after + 1, end if request.before is None else min(end, request.before))
    versions = versions[::-1] if backwards else versions
    most_read = MOST_SEARCHED if request.action or request.filters_rulings else request.limit
    entries, size, last = [], 0, None
    async for last, stored in stored_entries(call.store, access, versions[:most_read]):  # noqa: B007  (used below)
        whole = from_json(JournalEntry, stored)
        # Only what the role knows is filtered and counted, or what a page holds would tell of secrets.
        known = known_entry(whole, access.role)
        if entry := request.filtered(known):
            entries.append(entry)
        size += len(stored if known is whole else known.to_json())
        if size > LARGEST_PAGE or len(entries) == request.limit:
            break
    onward = last if versions and last != versions[-1] else None
    return JournalPage(
        entries=entries, next_after=None if backwards else onward, next_before=onward if backwards else None
    )


JOURNAL = Operation(Kind.READ, Journal, JournalPage, _journal)
