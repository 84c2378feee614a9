"""Glory and Notoriety."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from hexmarch.engine.actions import Action
from hexmarch.engine.gm.overrides import nothing_given, record
from hexmarch.engine.members import MOST_FAME
from hexmarch.engine.presentation import Ask, Offer, Placement
from hexmarch.engine.questions import LookUp, Question
from hexmarch.engine.ruleset import AnyOrigin, Rule, band_for
from hexmarch.engine.wording import spoken
from hexmarch.models import Choices, FrozenModel, Key, Name
from hexmarch.refusals import require_known
from hexmarch.systems.spags.party import Fame, SpagsGame, SpagsTurn
from hexmarch.systems.spags.rule_schema.events import GloryBand, NotorietyBand
from hexmarch.systems.spags.vocabulary import SpagsRulingKind

FameChange = Annotated[int, Field(ge=-1_000, le=1_000)]


def glory_band(game: SpagsGame) -> GloryBand:
    return band_for(game.rules.fame.glory.bands, game.party.glory)


def notoriety_band(game: SpagsGame) -> NotorietyBand:
    return band_for(game.rules.fame.notoriety.bands, game.party.notoriety)


def base_guards(game: SpagsGame) -> int:
    rule = game.rules.fame.bases
    return rule.guards + rule.per_extra_guard * glory_band(game).guards


class DeedKind(StrEnum):
    """GLORY is for great deeds, NOTORIETY for crimes."""

    GLORY = "GLORY"
    NOTORIETY = "NOTORIETY"


class Deed(FrozenModel):
    """Something that the party becomes known for."""

    kind: DeedKind
    """Which kind of fame it earns."""
    amount: FameChange = 1
    """How much. A negative amount takes fame away, down to 0."""
    description: Name | None = None
    """What the party did."""


class RecordDeed(Action):
    """Record a deed, changing the party's Glory or Notoriety."""

    offer = Offer("Fame", "fame", title="Record a deed", confirm="Record", placement=Placement.BAR)
    example = {"kind": "GLORY", "amount": 2, "description": "Held the bridge"}

    # These repeat the fields of `Deed`, because a struct cannot inherit fields from two bases.
    kind: Annotated[DeedKind, Ask("It earns")]
    """Which kind of fame it earns."""
    amount: FameChange = 1
    """How much. A negative amount takes fame away, down to 0."""
    description: Annotated[Name | None, Ask("What the party did")] = None
    """What the party did."""

    def play(self, turn: SpagsTurn) -> None:
        record_deed(turn, Deed(kind=self.kind, amount=self.amount, description=self.description))


def record_deed(turn: SpagsTurn, deed: Deed, rule: Rule | None = None) -> None:
    party, rules, field = turn.party, turn.rules.fame, deed.kind.lower()
    before = getattr(party, field)
    setattr(party, field, after := max(0, min(MOST_FAME, before + deed.amount)))
    glorious = deed.kind is DeedKind.GLORY
    standing = glory_band(turn).honour if glorious else notoriety_band(turn).reputation
    cause = f" for this: {deed.description.rstrip('.')}" if deed.description else ""
    change = f"stays at {after}" if after == before else f"goes from {before} to {after}"
    text = f"{deed.kind.title()} {change}{cause}. The party is {standing}."
    turn.rule(
        SpagsRulingKind.FAME, rule or rules.deeds, text, also=[rules.glory if glorious else rules.notoriety]
    )


class RecordCrime(Action):
    """Record a crime from the ruleset's list, which raises the party's Notoriety by its amount."""

    offer = Offer("Record a crime", "fame", confirm="Record")
    example = {"crime": "theft"}

    crime: Annotated[Key, Choices("crime")]
    """A key of the rule `fame.crimes`, such as `theft`."""
    description: Annotated[Name | None, Ask("What the party did")] = None
    """What the party did."""

    def play(self, turn: SpagsTurn) -> None:
        rule = turn.rules.fame.crimes
        require_known(self.crime, rule.notoriety, "crime", "crime")
        what = self.description or spoken(self.crime)
        record_deed(
            turn, Deed(kind=DeedKind.NOTORIETY, amount=rule.notoriety[self.crime], description=what), rule
        )


class SetFame(Action):
    """Set the party's Glory and Notoriety."""

    offer = Offer("Set the fame", "fame")
    example = {"glory": 3}

    glory: Annotated[Fame | None, Ask(current="glory")] = None
    """The new Glory."""
    notoriety: Annotated[Fame | None, Ask(current="notoriety")] = None
    """The new Notoriety."""

    def play(self, turn: SpagsTurn) -> None:
        if self.glory is None and self.notoriety is None:
            raise nothing_given("glory", "notoriety")
        for field in ("glory", "notoriety"):
            if (value := getattr(self, field)) not in (None, getattr(turn.party, field)):
                setattr(turn.party, field, value)
                record(turn, f"sets {field.title()} to {value}")


class GloryEffects(FrozenModel):
    """What Glory does to the encounters rolled."""

    recognition: int
    """The percentage chance that those met know the party."""
    patrols: int
    """Added to the weight of enemies among the kinds of Event."""
    guards: int
    """Added to the number of enemies met."""
    base_guards: int
    """How many guard an enemy base."""
    alertness: int
    """The percentage chance that enemies see the party first."""
    attack_on_sight: int
    """The percentage chance that enemies attack at once."""
    honour: str
    """How the party is regarded at home."""
    missions: str
    """What it is trusted with."""
    origin: AnyOrigin
    """Where these figures come from."""


class NotorietyEffects(FrozenModel):
    """What Notoriety does to the nature of Events. It never changes their chance."""

    reputation: str
    """What the law thinks of the party."""
    authorities: int
    """Added to the weight of authorities among the kinds of Event."""
    arrest: int
    """The percentage chance that authorities are hostile, and travellers wary."""
    suspicion: int
    """The percentage chance that authorities are wary or worse."""
    origin: AnyOrigin
    """Where these figures come from."""


class Effects(FrozenModel):
    """What a party's fame does."""

    glory: GloryEffects
    """The effects of its Glory."""
    notoriety: NotorietyEffects
    """The effects of its Notoriety."""


def effects(game: SpagsGame) -> Effects:
    rules = game.rules.fame
    glory, notoriety = (
        {name: value for name, value in band.as_dict().items() if name != "least"}
        for band in (glory_band(game), notoriety_band(game))
    )
    return Effects(
        glory=GloryEffects(**glory, base_guards=base_guards(game), origin=rules.glory.origin),
        notoriety=NotorietyEffects(**notoriety, origin=rules.notoriety.origin),
    )


class PresentFame(Question):
    """What the party's Glory and Notoriety do now."""

    operation_name = "fame"

    def answer(self, turn: SpagsTurn) -> Effects:
        return effects(turn)


class FameEffects(LookUp):
    """What an amount of Glory and Notoriety does."""

    example = {"glory": 6, "notoriety": 1}

    glory: Fame = 0
    """The party's Glory."""
    notoriety: Fame = 0
    """The party's Notoriety."""

    def answer(self, turn: SpagsTurn) -> Effects:
        turn.party.glory, turn.party.notoriety = self.glory, self.notoriety
        return effects(turn)
