"""What a settlement offers."""

from hexmarch.engine.questions import Question
from hexmarch.engine.visibility import knows_hex
from hexmarch.engine.wording import spoken
from hexmarch.maps.grid import label
from hexmarch.maps.models import Hex, SettlementKind
from hexmarch.models import FrozenModel
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.spags.party import SpagsTurn


class SettlementOffer(FrozenModel):
    """What a settlement offers."""

    name: str | None
    """What it is called."""
    kind: SettlementKind
    """Its size."""
    supplies: bool
    """Whether a party leaves it with full supplies."""
    safe: bool
    """Whether no Event is rolled there."""
    sells_under_gp: int | None
    """Any ordinary item that costs less than this can be bought. Null where the rules promise nothing."""
    text: str
    """The same, as a sentence."""


class SettlementAt(Question):
    """What a settlement offers."""

    operation_name = "settlement"
    example = {"hex": {"col": 8, "row": 8}}

    hex: Hex | None = None
    """Its hex. The party's if left out."""

    def answer(self, turn: SpagsTurn) -> SettlementOffer:
        cell = self.hex.cell if self.hex else turn.party.believed_position
        place = turn.world.places.get(cell) if knows_hex(turn, turn.role, cell) else None
        if place is None or place.settlement is None:
            raise Refusal(Code.INVALID_CHOICE, f"No settlement is known at {label(cell)}.", "hex")
        settlement, city = place.settlement, turn.rules.places.city
        is_city, safe = settlement.kind is SettlementKind.CITY, turn.rules.places.safe.covers(place)
        text = (
            f"{place.name or label(cell)} is a {spoken(settlement.kind)}"
            f" that {'can' if settlement.supplies else 'cannot'}"
            f" supply a party, and is {'safe' if safe else 'not safe'} from Events."
        )
        if is_city:
            text += (
                f" Over {city.people_over:,} live there,"
                f" and ordinary goods below {city.sells_under_gp} gp are on sale."
            )
        return SettlementOffer(
            name=place.name,
            kind=settlement.kind,
            supplies=settlement.supplies,
            safe=safe,
            sells_under_gp=city.sells_under_gp if is_city else None,
            text=text,
        )
