"""Undo among several parties: it leaves the others alone, or is refused where one has built on the action."""

from collections.abc import Iterator, Mapping

import msgspec

from hexmarch.engine.campaign import Ending, FormerParty
from hexmarch.engine.consistency import campaign_misfits
from hexmarch.engine.gm_tables.faults import faults_between
from hexmarch.engine.parties.upkeep import party_misfits, refitted
from hexmarch.engine.system import AnyCampaign
from hexmarch.maps.grid import Cell
from hexmarch.maps.seen import SeenHexes
from hexmarch.maps.world import World
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.access import Access
from hexmarch.sessions.digests import digest, has_changed
from hexmarch.sessions.map_parts import is_map_edit
from hexmarch.sessions.parts import (
    BENCH,
    FORMER,
    HAPPENINGS,
    LEFT,
    MAP_GROUPS,
    OPTIONS,
    PARTY,
    RULES,
    TABLE,
    WEATHER,
    benched_id,
    decode_record,
    encode_changes,
    left_id,
    owner_of,
)
from hexmarch.sessions.record import Record, party_prefix
from hexmarch.store.base import Store


class Progress(msgspec.Struct, array_like=True, frozen=True):
    """How far another party had got when an action changed what all parties share."""

    day: int
    period: int
    position: Cell
    edited_hexes_visited: int


class Guard(msgspec.Struct, array_like=True):
    """What a frame needs in order to tell whether another party has built on its action."""

    digests: dict[str, bytes]
    """Of each part that another party could change, as the action left it."""
    progress: dict[int, Progress]

    def followed_by(self, later: "Guard", between: Mapping[str, bytes]) -> "Guard":
        """For an action that is played in two goes. A part that changed in between goes on barring its undo."""
        broken = {
            name: old
            for name, old in self.digests.items()
            if name in between and old != digest(between[name])
        }
        return Guard(self.digests | later.digests | broken, later.progress | self.progress)


def guarded(
    access: Access, after: AnyCampaign, written: Mapping[str, bytes]
) -> tuple[dict[str, bytes], Guard | None]:
    """The parts that take a change back, and their guard.

    Another party's state is not among them unless the change formed or ended that party. Whatever else was done
    to it follows from the shared parts, and is worked out afresh when those are restored.
    """
    before, present = access.record.campaign, access.record.snapshot.parts
    if len(after.parties) == len(access.record.histories) == 1:
        return {name: present.get(name, b"") for name in written}, None
    parts, digests, is_shared = {}, {}, False
    for name, value in written.items():
        number, kind = owner_of(name)
        if kind == PARTY and number in before.parties and number in after.parties:
            if number == access.party_number:
                parts[name] = present[name]
            continue
        parts[name], digests[name] = present.get(name, b""), digest(value)
        is_shared |= _binds_everyone(name, parts[name])
        if kind == PARTY and number and number not in before.parties and number not in before.former:
            # Its number must stay taken, or its tokens would one day open another party's session.
            marker = party_prefix(number) + FORMER
            parts[marker] = FormerParty(name=after.name_of(number), ending=Ending.UNDONE).to_json()
            digests[marker] = digest(b"")
    edited = _edited_hexes(before.world, after.world) if is_shared else SeenHexes()
    others = [number for number in after.parties if number != access.party_number] if is_shared else []
    return parts, Guard(digests, {number: _progress(after, number, edited) for number in others})


def _binds_everyone(name: str, earlier: bytes) -> bool:
    """The weather that a dawn puts on record does not: it stays there if another party has lived through the day."""
    return (
        name in (RULES, OPTIONS, HAPPENINGS)
        or is_map_edit(name)
        or (name.startswith(WEATHER) and bool(earlier))
    )


def _progress(campaign: AnyCampaign, number: int, edited: SeenHexes) -> Progress:
    party, visited = campaign.parties[number], campaign.visited.get(number, SeenHexes()).tiles
    count = sum((bits & edited.tiles.get(tile, 0)).bit_count() for tile, bits in visited.items())
    return Progress(party.day, party.period, party.position, count)


def _edited_hexes(before: World, after: World) -> SeenHexes:
    """With those that an added or removed way or river runs through."""
    if after is before:
        return SeenHexes()
    patch = after.patch_since(before)
    cells = list(patch.places)
    if patch.ways or patch.rivers:
        chains = before.chains_among(patch) + after.chains_among(patch)
        cells += [hex_.cell for chain in chains for hex_ in chain.hexes]
    return SeenHexes().marked(cells)


async def restore(
    store: Store, access: Access, parts: Mapping[str, bytes], guard: Guard | None, *, undoing: bool
) -> tuple[AnyCampaign, dict[str, bytes]]:
    """The campaign with a frame's parts put back, and all that must be written for that."""
    record, verb = access.record, "undone" if undoing else "redone"
    if len(record.histories) == 1:
        return await _with_parts(store, record, parts), dict(parts)
    parts = {name: part for name, part in parts.items() if not _is_others_weather(access, name, part)}
    guard = guard or Guard({}, {})

    def refuse_for(reasons: Iterator[str]) -> None:
        if reason := next(reasons, None):
            raise Refusal(Code.BUILT_UPON, f"That action cannot be {verb}. {reason}")

    refuse_for(_overwritten(record, parts, guard, undoing=undoing))
    restored = await _with_parts(store, record, parts)
    if undoing:
        refuse_for(_played_on(record, restored, guard))
    concerned = [
        number
        for number, party in restored.parties.items()
        if party is not record.campaign.parties.get(number)
    ]
    if any(_binds_everyone(name, part) for name, part in parts.items()):
        concerned = list(restored.parties)
    refuse_for(_misfits(record.campaign, restored, concerned))
    fitted = encode_changes(restored, refitted(restored, concerned, look_around=False))
    return fitted.campaign, parts | fitted.parts


async def _with_parts(store: Store, record: Record, parts: Mapping[str, bytes]) -> AnyCampaign:
    return (await decode_record(store, record.id, record.snapshot.updated(b"", parts), record)).campaign


def _is_others_weather(access: Access, name: str, part: bytes) -> bool:
    """Whether the record of a day's weather must stay as it is."""
    if not name.startswith(WEATHER):
        return False
    if part:
        return part == access.record.snapshot.parts.get(name)
    day, parties = int(name.removeprefix(WEATHER)), access.record.campaign.parties
    return any(party.day >= day for number, party in parties.items() if number != access.party_number)


def _overwritten(record: Record, parts: Mapping[str, bytes], guard: Guard, *, undoing: bool) -> Iterator[str]:
    campaign = record.campaign
    for name, part in parts.items():
        number, kind = owner_of(name)
        is_changed = name in guard.digests and has_changed(record, name, guard.digests[name])
        if undoing and number and kind == PARTY and number in campaign.parties and not part:
            if is_changed or record.histories[number].done:
                yield f"{campaign.name_of(number)} has acted since: undo its actions first, or merge it."
        elif is_changed:
            yield f"Another party's action has since changed {_described(campaign, name)}: undo that first."


def _described(campaign: AnyCampaign, name: str) -> str:
    number, kind = owner_of(name)
    if number:
        return campaign.name_of(number) + ("" if kind in (PARTY, FORMER) else "'s map")
    if name.startswith(LEFT):
        return f"the asset '{left_id(name)}'"
    if name.startswith(TABLE):
        return f"the table '{name.removeprefix(TABLE)}'"
    if name.startswith(BENCH):
        return f"the character '{benched_id(name)}'"
    if name.startswith(WEATHER):
        return f"the weather of day {name.removeprefix(WEATHER)}"
    return {
        RULES: "the rules",
        OPTIONS: "the options",
        MAP_GROUPS: "who shares maps",
        HAPPENINGS: "the schedule",
    }.get(name, "that part of the map")


def _played_on(record: Record, restored: AnyCampaign, guard: Guard) -> Iterator[str]:
    now = record.campaign
    edited = _edited_hexes(restored.world, now.world) if guard.progress else SeenHexes()
    for number, then in guard.progress.items():
        if number not in now.parties or (since := _progress(now, number, edited)) == then:
            continue
        territory = now.world.places[since.position].territory or ""
        built_on = {
            "under those rules": now.rules != restored.rules,
            "with those options": now.options != restored.options,
            "past the day of that happening": any(
                (each.next_day(then.day, now.options.calendar) or since.day + 1) <= since.day
                for each in {*now.happenings} ^ {*restored.happenings}
            ),
            "in that weather": now.weather.get(then.day) != restored.weather.get(then.day)
            or any(then.day < day <= since.day for day, _ in now.weather.items() - restored.weather.items()),
            "on that part of the map": then.position in edited
            or since.position in edited
            or since.edited_hexes_visited > then.edited_hexes_visited
            or now.world.territories.get(territory) != restored.world.territories.get(territory),
        }
        for how in filter(built_on.get, built_on):
            yield f"{now.name_of(number)} has since played on {how}: undo its actions first."


def _misfits(now: AnyCampaign, restored: AnyCampaign, concerned: list[int]) -> Iterator[str]:
    """What no single part shows, such as a character's id that another party has taken meanwhile."""
    problems = [*party_misfits(restored, concerned)]
    if (
        restored.bench is not now.bench
        or restored.left_assets is not now.left_assets
        or _asset_ids(now, concerned) != _asset_ids(restored, concerned)
        or restored.map_groups != now.map_groups
        or restored.parties.keys() != now.parties.keys()
        or _member_ids(now, concerned) != _member_ids(restored, concerned)
    ):
        problems += campaign_misfits(restored)
    if restored.tables is not now.tables:
        problems += [fault.as_error((), "").message for fault in faults_between(restored.tables)]
    if restored.world is not now.world:
        keys = {key for _, key, _ in restored.world.census if key} - restored.world.territories.keys()
        problems += [f"Some hexes are in '{key}', which the map must have." for key in sorted(keys)]
    return (f"It no longer fits what another party has done since. {problem}" for problem in problems)


def _member_ids(campaign: AnyCampaign, numbers: list[int]) -> set[str]:
    parties = filter(None, map(campaign.parties.get, numbers))
    return {member.id for party in parties for member in party.members}


def _asset_ids(campaign: AnyCampaign, numbers: list[int]) -> set[str]:
    parties = filter(None, map(campaign.parties.get, numbers))
    return {asset.id for party in parties for asset in party.assets}
