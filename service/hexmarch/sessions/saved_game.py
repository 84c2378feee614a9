"""A whole campaign as one JSON file, to keep or to move to another instance. Only this module knows its layout."""

import re
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import orjson
from msgspec import to_builtins
from pydantic import Field, ValidationError

from hexmarch.engine.assets import LeftAssets
from hexmarch.engine.campaign import (
    FIRST_PARTY,
    MOST_CHARACTERS,
    MOST_EVER_FORMED,
    MOST_PARTIES,
    Campaign,
    FormerParty,
    Game,
    Options,
)
from hexmarch.engine.consistency import campaign_misfits, misfits
from hexmarch.engine.dice import Seed, seed_key
from hexmarch.engine.gm_tables.faults import checked_tables
from hexmarch.engine.happening import MOST_HAPPENINGS, Happening
from hexmarch.engine.house_rules import completed
from hexmarch.engine.journal import JournalEntry
from hexmarch.engine.members import Member, Tally
from hexmarch.engine.system import AnyCampaign
from hexmarch.engine.table_models import GmTables
from hexmarch.maps.faults import map_faults
from hexmarch.maps.models import FARTHEST, Map
from hexmarch.maps.seen import SeenHexes
from hexmarch.maps.world import World
from hexmarch.models import FrozenModel, JsonObject, Key, M, Model, to_json
from hexmarch.refusals import Code, Refusal, UserError, refuse_any
from hexmarch.sessions.journal import entry_name, packed_entry
from hexmarch.sessions.json_stream import JsonPath, write_json
from hexmarch.sessions.migration import migrated_export
from hexmarch.sessions.record import FORMAT, Record, require_readable
from hexmarch.sessions.seating import NO_SEATS, Seating
from hexmarch.sessions.spool import Spool
from hexmarch.systems.registry import system_named
from hexmarch.validation import validate_document

PRODUCT = "hexmarch"
_TEN_DIGITS = re.compile(rb"[0-9]{10}")
_Seen = Annotated[int, Field(ge=-2 * FARTHEST, le=2 * FARTHEST)]
_Number = Annotated[int, Field(ge=FIRST_PARTY, le=MOST_EVER_FORMED)]
_MapGroup = Annotated[tuple[_Number, ...], Field(min_length=2, max_length=MOST_PARTIES)]
_PARTY_LISTS = ("otherParties", "formerParties")


class SavedParty(FrozenModel):
    """A party of an export, without its `journal`."""

    number: _Number = FIRST_PARTY
    state: JsonObject
    seen: list[tuple[_Seen, _Seen]]
    visited: list[tuple[_Seen, _Seen]] = []


class SavedFormerParty(FormerParty):
    """Without its `journal`."""

    number: _Number


class SavedGame(SavedParty):
    """An export, with the first party at its top. The tokens, and the frames that undo needs, are never in one."""

    format: int
    product: Literal["hexmarch"]
    ruleset: Key
    seed: Seed
    rules: JsonObject
    options: Options
    weather: list[tuple[Tally, Key]]
    """Each day whose weather is on record, with that weather."""
    planned_weather: tuple[tuple[Tally, Key], ...] = ()
    happenings: Annotated[tuple[Happening, ...], Field(max_length=MOST_HAPPENINGS)] = ()
    map: Map
    tables: GmTables = ()
    seating: Seating = NO_SEATS
    other_parties: Annotated[tuple[SavedParty, ...], Field(max_length=MOST_PARTIES - 1)] = ()
    former_parties: Annotated[tuple[SavedFormerParty, ...], Field(max_length=MOST_EVER_FORMED)] = ()
    bench: Annotated[tuple[JsonObject, ...], Field(max_length=MOST_CHARACTERS)] = ()
    left_assets: LeftAssets = ()
    map_groups: Annotated[tuple[_MapGroup, ...], Field(max_length=MOST_PARTIES)] = ()

    @property
    def parties(self) -> tuple[SavedParty, ...]:
        return self, *self.other_parties


def is_journal(path: JsonPath) -> bool:
    return path == ("journal",) or (len(path) == 3 and path[0] in _PARTY_LISTS and path[2] == "journal")


def write_saved_game(
    record: Record, journal_of: Callable[[int], AsyncIterator[bytes]]
) -> AsyncIterator[bytes]:
    """`journal_of` gives the stored entries of the party with that number."""
    campaign = record.campaign
    first, *others = (
        {
            "number": number,
            "state": party.to_json(),
            "seen": (b"[%d,%d]" % cell for cell in campaign.seen[number]),
            "visited": (b"[%d,%d]" % cell for cell in Game(campaign, number).visited),
            "journal": journal_of(number),
        }
        for number, party in sorted(campaign.parties.items())
    )
    return write_json(
        {
            "format": FORMAT,
            "product": PRODUCT,
            "ruleset": record.head.ruleset,
            "seed": record.head.seed,
            "rules": campaign.rules.to_json(),
            "options": campaign.options.to_json(),
            "weather": map(to_json, campaign.weather.items()),
            "plannedWeather": map(to_json, campaign.planned_weather.items()),
            "happenings": to_json(campaign.happenings),
            "map": _map_to_write(campaign.world),
            "tables": map(to_json, campaign.tables.values()),
            "seating": record.seating.without_tokens().to_json(),
            **first,
            "otherParties": iter(others),
            "formerParties": (
                {"number": number, **former.to_plain(), "journal": journal_of(number)}
                for number, former in sorted(campaign.former.items())
            ),
            "bench": (campaign.bench[key].to_json() for key in sorted(campaign.bench)),
            "leftAssets": (campaign.left_assets[key].to_json() for key in sorted(campaign.left_assets)),
            "mapGroups": to_json(campaign.map_groups),
        }
    )


def _map_to_write(world: World) -> JsonObject:
    return {
        "name": world.name,
        "layout": world.grid.layout,
        "hexes": (
            b'{"col":%d,"row":%d,%b' % (*cell, _without_nulls(place).removeprefix(b"{"))
            for cell, place in world.places.items()
        ),
        "ways": map(_without_nulls, world.ways),
        "rivers": map(_without_nulls, world.rivers),
        "territories": map(_without_nulls, world.territories.values()),
    }


def _without_nulls(model: Model) -> bytes:
    return to_json({key: value for key, value in to_builtins(model).items() if value is not None})


class ReadGame(NamedTuple):
    campaign: AnyCampaign
    seed: str
    journal_lengths: dict[int, int]
    """By the party's number."""
    entries: Spool[tuple[str, bytes]]
    """Every party's, as blobs with their names."""
    seating: Seating


def read_saved_game(file: JsonObject, folder: Path) -> ReadGame:
    """Checks all of it. The journals may be spools, and are spooled into the folder."""
    if file.get("product") != PRODUCT:
        if file.keys() & {"hexes", "map", "layers"}:
            message = (
                "This is a map, not a saved game. Read it with `importMap`, and give that to `createSession`."
            )
            raise Refusal(Code.INVALID_EXPORT, message, "file")
        raise Refusal(Code.INVALID_EXPORT, "This is not a game exported from Hexmarch.", "file")
    require_readable(file.get("format"), "This export", "file.format")
    if file["format"] < FORMAT:
        file = migrated_export(file)
    others = [party for name in _PARTY_LISTS if isinstance(file.get(name), list) for party in file[name]]
    journals = [party.pop("journal", None) for party in (file, *others) if isinstance(party, dict)]
    saved = _read(SavedGame, to_json(file), "file")
    fields = {saved.number: "file"}
    fields |= {party.number: f"file.otherParties.{index}" for index, party in enumerate(saved.other_parties)}
    fields |= {each.number: f"file.formerParties.{index}" for index, each in enumerate(saved.former_parties)}
    if len(fields) < len(journals):
        raise Refusal(Code.INVALID_EXPORT, "Each party needs a number of its own.", "file.otherParties")
    if not saved.seating.has_sound_ids:
        message = "Each seat needs an id of its own, numbered no higher than `made`."
        raise Refusal(Code.INVALID_EXPORT, message, "file.seating")
    campaign, by_party = _campaign(saved, fields), dict(zip(fields, journals, strict=True))
    entries = (
        _checked_entries(number, each, f"{fields[number]}.journal") for number, each in by_party.items()
    )
    spool = Spool.of(chain.from_iterable(entries), folder)
    return ReadGame(
        campaign,
        saved.seed,
        {number: len(each) for number, each in by_party.items()},
        spool,
        saved.seating.without_tokens(),
    )


def _campaign(saved: SavedGame, fields: dict[int, str]) -> AnyCampaign:
    """`fields` says where each party is in the file."""
    system = system_named(saved.ruleset)
    rules = _read(system.rules_model, to_json(completed(saved.rules, system.published_rules)), "file.rules")
    parties = {}
    for party in saved.parties:
        _require_small_numbers(party.state, field := f"{fields[party.number]}.state")
        parties[party.number] = _read(system.party_model, to_json(party.state), field)
    bench: dict[str, Member] = {}
    for index, sheet in enumerate(saved.bench):
        _require_small_numbers(sheet, field := f"file.bench.{index}")
        member = _read(system.member_model, to_json(sheet), field)
        if bench.setdefault(member.id, member) is not member:
            raise Refusal(Code.INVALID_EXPORT, f"Two characters have the id '{member.id}'.", field)
    left_assets = {each.asset.id: each for each in saved.left_assets}
    if len(left_assets) < len(saved.left_assets):
        raise Refusal(Code.INVALID_EXPORT, "Each asset needs an id of its own.", "file.leftAssets")
    refuse_any(rules.faults())
    refuse_any(map_faults(saved.map, rules.terrains, "file.map."))
    campaign: AnyCampaign = Campaign(
        system=system,
        rules=rules,
        world=World.of(saved.map),
        options=saved.options,
        weather=dict(saved.weather),
        planned_weather=dict(saved.planned_weather),
        happenings=saved.happenings,
        dice_key=seed_key(saved.seed),
        parties=dict(sorted(parties.items())),
        visited={party.number: SeenHexes().marked(party.visited) for party in saved.parties},
        map_groups=saved.map_groups,
        bench=bench,
        tables=checked_tables(saved.tables, "file.tables", Code.INVALID_EXPORT),
        left_assets=left_assets,
        former={
            each.number: FormerParty(name=each.name, ending=each.ending, merged_into=each.merged_into)
            for each in saved.former_parties
        },
        seen={party.number: SeenHexes().marked(party.seen) for party in saved.parties},
    )
    refuse_any(
        UserError(code=Code.INVALID_EXPORT, message=problem, field=f"{fields[number]}.state")
        for number in parties
        for problem in misfits(Game(campaign, number))
    )
    if problem := next(campaign_misfits(campaign), None):
        raise Refusal(Code.INVALID_EXPORT, problem, "file")
    return campaign


def _checked_entries(party_number: int, entries: object, field: str) -> Iterator[tuple[str, bytes]]:
    message = "The journal must have one entry for each version, from 1."
    if not isinstance(entries, Spool | list) or not entries:
        raise Refusal(Code.INVALID_EXPORT, message, field)
    documents: Iterable[bytes] = entries if isinstance(entries, Spool) else map(to_json, entries)
    for index, document in enumerate(documents):
        entry = _read(JournalEntry, document, f"{field}.{index}")
        if entry.version != index + 1:
            raise Refusal(Code.INVALID_EXPORT, message, field)
        if _TEN_DIGITS.search(document):
            _require_small_numbers(orjson.loads(document), field)
        yield entry_name(party_number, entry.version), packed_entry(entry)


def _require_small_numbers(value: Any, field: str) -> None:
    """GraphQL could not give a larger one back, but for a client's own in `metadata`, which it gives as JSON."""
    if isinstance(value, dict | list):
        for name, each in value.items() if isinstance(value, dict) else enumerate(value):
            if "metadata" not in str(name).split("."):
                _require_small_numbers(each, field)
    elif isinstance(value, int | float) and abs(value) >= 2**31:
        raise Refusal(Code.INVALID_EXPORT, f"{field} holds a number too large for any game.", field)


def _read(model: type[M], document: bytes, field: str) -> M:
    try:
        return validate_document(model, document)
    except ValidationError as error:
        raise Refusal.of_invalid(error, Code.INVALID_EXPORT, field) from None
