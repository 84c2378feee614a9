"""Each member's renown, and the standing that it gives them."""

from typing import Annotated

from hexmarch.engine.actions import Action
from hexmarch.engine.gm.overrides import record
from hexmarch.engine.members import MOST_FAME, Ability, MemberId
from hexmarch.engine.presentation import Ask, Offer, Placement
from hexmarch.engine.questions import LookUp
from hexmarch.engine.ruleset import AnyOrigin, band_for
from hexmarch.engine.wording import spoken
from hexmarch.models import Choices, FrozenModel, Key
from hexmarch.refusals import Code, Refusal, require_known
from hexmarch.systems.western_reaches import health
from hexmarch.systems.western_reaches.party import ReachesGame, ReachesMember, ReachesTurn, Renown
from hexmarch.systems.western_reaches.rule_schema import RenownBand
from hexmarch.systems.western_reaches.vocabulary import ReachesRulingKind

LEVEL_GAINED = "level_gained"


def renown_of(game: ReachesGame, member: ReachesMember) -> int:
    return health.bonus(game, member, Ability.CHARISMA).value if member.renown is None else member.renown


def rank(turn: ReachesTurn, member: ReachesMember) -> RenownBand:
    """Fills in what follows from a member's renown."""
    member.renown = renown_of(turn, member)
    band = band_for(turn.rules.renown.standing.bands, member.renown)
    member.renown_bonus, member.standing = band.bonus, band.key
    return band


def _reason_label(game: ReachesGame, reason: str) -> str:
    return f"{spoken(reason).capitalize()} ({game.rules.renown.reasons.changes[reason]:+})"


def adjust(turn: ReachesTurn, member: ReachesMember, reason: str, times: int = 1) -> None:
    rules = turn.rules.renown
    before, standing = renown_of(turn, member), member.standing
    member.renown = max(-MOST_FAME, min(MOST_FAME, before + times * rules.reasons.changes[reason]))
    band = rank(turn, member)
    text = f"{member.name}'s renown goes from {before} to {member.renown}: {spoken(reason)}."
    if band.key != standing:
        text += f" {band.text}"
    turn.rule(ReachesRulingKind.RENOWN, rules.reasons, text, also=[rules.standing], member=member)


class AdjustRenown(Action):
    """Raise or lower a member's renown, for one of the ruleset's reasons."""

    offer = Offer("Fame", "fame", title="Change renown", confirm="Record", placement=Placement.BAR)
    example = {"member": "ana", "reason": "major_triumph"}

    member: Annotated[MemberId, Ask("Whose")]
    """Whose renown."""
    reason: Annotated[Key, Choices("renown_reason"), Ask("Why", choice_label=_reason_label)]
    """Why, such as `major_triumph` or `public_humiliation`."""

    def play(self, turn: ReachesTurn) -> None:
        rules, member = turn.rules.renown, turn.party.member(self.member, "member")
        require_known(self.reason, rules.reasons.changes, "reason", "reason")
        adjust(turn, member, self.reason)


class SetFame(Action):
    """Set a member's renown."""

    offer = Offer("Set renown", "fame")
    example = {"member": "ana", "renown": 8}

    member: Annotated[MemberId | None, Ask("Whose")] = None
    """Whose renown to set."""
    renown: Renown | None = None
    """Their new renown."""

    def play(self, turn: ReachesTurn) -> None:
        if self.member is None or self.renown is None:
            missing = "member" if self.member is None else "renown"
            raise Refusal(Code.INVALID_CHOICE, "Give both `member` and `renown`.", missing)
        member = turn.party.member(self.member, "member")
        if self.renown != member.renown:
            member.renown = self.renown
            rank(turn, member)
            record(turn, f"sets {member.name}'s renown to {self.renown}")


class Standing(FrozenModel):
    """A band of renown."""

    key: str
    """The band's key."""
    bonus: int
    """What it adds to carousing, and to reactions where the member is known."""
    text: str
    """How the member is treated."""
    origin: AnyOrigin
    """Where the band comes from."""


class RenownStanding(LookUp):
    """The band that a renown falls in."""

    example = {"renown": 8}

    renown: Renown
    """A member's renown."""

    def answer(self, turn: ReachesTurn) -> Standing:
        rule = turn.rules.renown.standing
        band = band_for(rule.bands, self.renown)
        return Standing(key=band.key, bonus=band.bonus, text=band.text, origin=rule.origin)
