"""The rules of Events, places and fame, and the rows of their tables."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from hexmarch.engine.dice import Dice
from hexmarch.engine.ruleset import (
    Band,
    Bands,
    ByWord,
    Count,
    Percent,
    Phrase,
    Positive,
    Rule,
    Signed,
    Table,
    Words,
)
from hexmarch.engine.tables import EncounterRow, Row, SafePlaces
from hexmarch.models import FrozenModel
from hexmarch.systems.spags.rule_schema.travel import Dc


class EventKind(StrEnum):
    MONSTER = "MONSTER"
    ENEMY = "ENEMY"
    AUTHORITY = "AUTHORITY"
    TRAVELLER = "TRAVELLER"
    MISHAP = "MISHAP"
    DISEASE = "DISEASE"
    HAZARD = "HAZARD"
    DISCOVERY = "DISCOVERY"


class Save(FrozenModel):
    kind: Literal["fortitude", "reflex"]
    dc: Signed


class Happening(Row):
    """An Event that applies itself."""

    text: Phrase
    weight: Positive = 1
    gain: Dice | None = None
    """Person-days of supplies."""
    loss: Dice | None = None
    damage: Dice | None = None
    """To each member, unless they make the save."""
    nonlethal: bool = False
    save: Save | None = None
    lost: bool = False
    finds_sites: bool = False
    """The row is on the table only in a hex with a hidden site, which it uncovers."""


class GloryBand(Band):
    recognition: Percent
    patrols: Count
    guards: Count
    alertness: Percent
    attack_on_sight: Percent
    honour: Phrase
    missions: Phrase


class NotorietyBand(Band):
    reputation: Phrase
    authorities: Count
    arrest: Percent
    suspicion: Percent


class EventChance(Rule):
    percent_by_danger: Annotated[tuple[Percent, ...], Field(min_length=11, max_length=11)]


class EventKinds(Rule):
    weights: dict[EventKind, Count]
    per_danger: dict[EventKind, Count]


class Encounters(Rule):
    rows: Table[EncounterRow]
    monster_attacks: Percent


class Happenings(Rule):
    rows: Table[Happening]


class EventRules(FrozenModel):
    check: Rule
    place: Rule
    chance: EventChance
    kinds: EventKinds
    encounters: Encounters
    mishaps: Happenings
    hazards: Happenings
    discoveries: Happenings


class City(Rule):
    people_over: Annotated[int, Field(ge=0, le=100_000_000)]
    sells_under_gp: Annotated[int, Field(ge=0, le=100_000_000)]


class Searching(Dc):
    skill: Literal["perception", "survival"]
    night: Signed


class PlaceRules(FrozenModel):
    safe: SafePlaces
    city: City
    quest: Rule
    quest_reroll: Rule
    search: Searching


class GloryCurve(Rule):
    bands: Bands[GloryBand]


class NotorietyCurve(Rule):
    bands: Bands[NotorietyBand]


class Bases(Rule):
    kinds: Words
    guards: Count
    per_extra_guard: Count


class Crimes(Rule):
    notoriety: ByWord[Count]


class FameRules(FrozenModel):
    deeds: Rule
    glory: GloryCurve
    notoriety: NotorietyCurve
    bases: Bases
    crimes: Crimes
