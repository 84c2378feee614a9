"""A campaign as named parts, and back. A change writes only the parts that it changed, and a load reads only those.

| Part | Holds | Undo restores it |
|---|---|---|
| `head` | A `Head` | No |
| `seats` | The `Seating` | No |
| `rules` | The name of the ruleset's blob | Yes |
| `options` | The campaign's `Options` | Yes |
| `weather:DAY` | That day's weather, if it is on record | Yes |
| `plans` | The weather that the GM has planned | No |
| `happenings` | What the GM has scheduled | Yes |
| `bench:ID` | A character on the bench. The id is percent-encoded | Yes |
| `left:ID` | An asset that is left in a hex. The id is percent-encoded | Yes |
| `table:KEY` | A table of the GM's | Yes |
| `mapGroups` | The parties that always share maps | Yes |
| `party` | A party's state | Yes |
| `former` | In its place, a `FormerParty` | Yes |
| `history`, `tokens` | Its session's `History` and `PartyTokens` | No |

`map_parts` describes the map's edits and the hexes seen. A party's parts begin with its `party_prefix`.
An empty part is the same as none.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar, cast
from urllib.parse import quote, unquote

from hexmarch.engine.assets import LeftAsset
from hexmarch.engine.campaign import FIRST_PARTY, Campaign, FormerParty, Options
from hexmarch.engine.dice import seed_key
from hexmarch.engine.happening import Happening
from hexmarch.engine.system import AnyCampaign
from hexmarch.engine.table_models import GmTable
from hexmarch.maps.seen import NO_HEXES, SeenHexes
from hexmarch.models import M, Model, decoder_for, from_json, to_json
from hexmarch.sessions.blobs import load_rules, load_world, share
from hexmarch.sessions.map_parts import SEEN, VISITED, edited_world, seen_parts, seen_with, world_parts
from hexmarch.sessions.packing import pack_rules
from hexmarch.sessions.record import Head, History, PartyTokens, Record, party_prefix
from hexmarch.sessions.seating import Seating
from hexmarch.store.base import Snapshot, Store
from hexmarch.systems.registry import system_named

T = TypeVar("T")
K = TypeVar("K", int, str)

HEAD, RULES, OPTIONS, PARTY, HISTORY, TOKENS = "head", "rules", "options", "party", "history", "tokens"
SEATS = "seats"
WEATHER = "weather:"
LEFT = "left:"
BENCH, MAP_GROUPS, FORMER = "bench:", "mapGroups", "former"
HAPPENINGS = "happenings"
TABLE = "table:"
_PLANS = "plans"


class Encoded(NamedTuple):
    campaign: AnyCampaign
    """With any new ruleset replaced by the equal one that other campaigns share."""
    parts: dict[str, bytes]
    blobs: dict[str, bytes]


def encode_changes(before: AnyCampaign | None, after: AnyCampaign) -> Encoded:
    """What must be written to turn one campaign into the other."""
    parts, blobs = (
        world_parts(before.world if before else after.world.original or after.world, after.world),
        {},
    )
    if before is None or after.rules is not before.rules:
        packed = pack_rules(after.system, after.rules)
        after = after.replace(rules=share(packed, after.rules))
        parts[RULES], blobs[packed.name] = packed.name.encode(), packed.content
    if before is None or after.options is not before.options:
        parts[OPTIONS] = after.options.to_json()
    for day, weather in _changed(before.weather if before else {}, after.weather):
        parts[f"{WEATHER}{day}"] = weather.encode() if weather else b""
    if (after.planned_weather is not before.planned_weather) if before else after.planned_weather:
        parts[_PLANS] = to_json(after.planned_weather) if after.planned_weather else b""
    for number, party in _changed(before.parties if before else {}, after.parties):
        parts[party_prefix(number) + PARTY] = party.to_json() if party else b""
    parts |= _tile_parts(before.seen if before else {}, after.seen, SEEN)
    parts |= _tile_parts(before.visited if before else {}, after.visited, VISITED)
    for key, member in _changed(before.bench if before else {}, after.bench):
        parts[bench_part(key)] = member.to_json() if member else b""
    for key, left in _changed(before.left_assets if before else {}, after.left_assets):
        parts[LEFT + quote(key, safe="")] = left.to_json() if left else b""
    for number, former in _changed(before.former if before else {}, after.former):
        parts[party_prefix(number) + FORMER] = former.to_json() if former else b""
    for key, table in _changed(before.tables if before else {}, after.tables):
        parts[TABLE + key] = table.to_json() if table else b""
    parts |= _list_part(MAP_GROUPS, before.map_groups if before else (), after.map_groups)
    parts |= _list_part(HAPPENINGS, before.happenings if before else (), after.happenings)
    return Encoded(after, parts, blobs)


def _list_part(name: str, before: tuple[T, ...], after: tuple[T, ...]) -> dict[str, bytes]:
    return {} if after is before or after == before else {name: to_json(after) if after else b""}


def _tile_parts(
    before: Mapping[int, SeenHexes], after: Mapping[int, SeenHexes], kind: str
) -> dict[str, bytes]:
    return {
        party_prefix(number) + name: tile
        for number, hexes in _changed(before, after)
        for name, tile in seen_parts(before.get(number, NO_HEXES), hexes or NO_HEXES, kind).items()
    }


def bench_part(member_id: str) -> str:
    return BENCH + quote(member_id, safe="")


def benched_id(name: str) -> str:
    return unquote(name.removeprefix(BENCH))


def left_id(name: str) -> str:
    return unquote(name.removeprefix(LEFT))


def owner_of(name: str) -> tuple[int | None, str]:
    """The number of the party that a part belongs to, if any, and its name without the prefix."""
    number, _, own = name.rpartition("/")
    is_a_partys = own in (PARTY, FORMER, HISTORY, TOKENS) or own.startswith((SEEN, VISITED))
    return int(number or FIRST_PARTY) if is_a_partys else None, own


def _changed(before: Mapping[K, T], after: Mapping[K, T]) -> list[tuple[K, T | None]]:
    """Each value that is not the very same object as before, and None for each that has gone."""
    if after is before:
        return []
    changed: list[tuple[K, T | None]] = [item for item in after.items() if before.get(item[0]) is not item[1]]
    return changed + [(key, None) for key in before.keys() - after.keys()]


def party_parts(kind: str, by_party: Mapping[int, Model]) -> dict[str, bytes]:
    return {party_prefix(number) + kind: model.to_json() for number, model in by_party.items()}


async def decode_record(store: Store, campaign_id: str, snapshot: Snapshot, earlier: Record | None) -> Record:
    """Reads only the parts that differ from an earlier record of the same campaign."""
    parts, names = snapshot.parts, _names_changed(earlier, snapshot)
    before = earlier.campaign if earlier else None
    head = earlier.head if earlier and HEAD not in names else from_json(Head, parts[HEAD])
    system = system_named(head.ruleset)
    world = before.world if before else await load_world(store, campaign_id, head.map)
    by_party = _by_party(names)

    def decoded(model: type[M], kind: str, known: Mapping[int, M]) -> Mapping[int, M]:
        stored = {
            number: parts.get(party_prefix(number) + kind) for number, own in by_party.items() if kind in own
        }
        return _updated(
            known, {number: from_json(model, part) if part else None for number, part in stored.items()}
        )

    days = {int(name.removeprefix(WEATHER)): parts.get(name) for name in names if name.startswith(WEATHER)}
    parties = decoded(system.party_model, PARTY, before.parties if before else {})

    def tiles(kind: str, known: Mapping[int, SeenHexes]) -> Mapping[int, SeenHexes]:
        read = {
            number: seen_with(known.get(number, NO_HEXES), own, party_prefix(number), parts, kind)
            for number, own in by_party.items()
        }
        return _updated(known, {number: read[number] if number in parties else None for number in read})

    benched = {benched_id(name): parts.get(name) for name in names if name.startswith(BENCH)}
    left = {left_id(name): parts.get(name) for name in names if name.startswith(LEFT)}
    tables = {name.removeprefix(TABLE): parts.get(name) for name in names if name.startswith(TABLE)}
    campaign = Campaign[Any, Any, Any](
        system=system,
        rules=await load_rules(store, campaign_id, parts[RULES].decode(), system),
        world=await edited_world(world, names, parts),
        options=before.options if before and OPTIONS not in names else from_json(Options, parts[OPTIONS]),
        weather=_updated(
            before.weather if before else {},
            {day: part.decode() if part else None for day, part in days.items()},
        ),
        planned_weather=before.planned_weather
        if before and _PLANS not in names
        else decoder_for(dict[int, str]).decode(parts.get(_PLANS) or b"{}"),
        happenings=before.happenings
        if before and HAPPENINGS not in names
        else decoder_for(tuple[Happening, ...]).decode(parts.get(HAPPENINGS) or b"[]"),
        dice_key=seed_key(head.seed),
        parties=parties,
        seen=tiles(SEEN, before.seen if before else {}),
        visited=tiles(VISITED, before.visited if before else {}),
        map_groups=decoder_for(tuple[tuple[int, ...], ...]).decode(parts.get(MAP_GROUPS) or b"[]"),
        bench=_updated(
            before.bench if before else {},
            {key: from_json(system.member_model, part) if part else None for key, part in benched.items()},
        ),
        left_assets=_updated(
            before.left_assets if before else {},
            {key: from_json(LeftAsset, part) if part else None for key, part in left.items()},
        ),
        tables=_updated(
            before.tables if before else {},
            {key: from_json(GmTable, part) if part else None for key, part in tables.items()},
        ),
        former=decoded(FormerParty, FORMER, before.former if before else {}),
    )
    histories = decoded(History, HISTORY, earlier.histories if earlier else {})
    tokens = decoded(PartyTokens, TOKENS, earlier.tokens if earlier else {})
    seating = (
        earlier.seating if earlier and SEATS not in names else from_json(Seating, parts.get(SEATS) or b"{}")
    )
    return Record(campaign_id, snapshot, head, campaign, histories, tokens, seating=seating)


def _names_changed(earlier: Record | None, snapshot: Snapshot) -> Collection[str]:
    if earlier is None:
        return snapshot.parts.keys()
    if snapshot.changed is not None:
        return snapshot.changed
    return {name for name, _ in earlier.snapshot.parts.items() ^ snapshot.parts.items()}


def _by_party(names: Iterable[str]) -> Mapping[int, set[str]]:
    """The names without their prefixes. Those of the whole campaign, which have none, fall to the first party."""
    grouped = defaultdict(set)
    for name in names:
        number, _, own = name.rpartition("/")
        grouped[int(number or FIRST_PARTY)].add(own)
    return grouped


def _updated(known: Mapping[K, T], changes: Mapping[K, T | None]) -> Mapping[K, T]:
    """None takes a key out."""
    if not changes:
        return known
    merged = {**known, **changes}
    if len(merged) == len(known) and all(value is not None for value in changes.values()):
        return cast("Mapping[K, T]", merged)
    return {key: value for key, value in sorted(merged.items()) if value is not None}
