"""The party's reputation with each group."""

from collections.abc import Iterable
from typing import Annotated

from hexmarch.engine.actions import Action
from hexmarch.engine.gm.overrides import record
from hexmarch.engine.presentation import Ask, Offer, Placement
from hexmarch.engine.questions import LookUp
from hexmarch.engine.ruleset import AnyOrigin, band_for
from hexmarch.engine.wording import spoken
from hexmarch.models import Choices, FrozenModel, Key, Name
from hexmarch.refusals import Code, Refusal, require_known
from hexmarch.systems.pf2e.party import MOST_GROUPS, Pf2eGame, Pf2eTurn, Points, Reputation
from hexmarch.systems.pf2e.vocabulary import Pf2eRulingKind


def _identity(group: str) -> str:
    return " ".join(group.casefold().split())


def _scored(game: Pf2eGame, group: str, points: int) -> Reputation:
    rule = game.rules.reputation.standing
    points = max(rule.least, min(rule.most, points))
    return Reputation(group=group, points=points, standing=band_for(rule.bands, points).key)


def _with(game: Pf2eGame, group: str) -> Reputation:
    """A group is the same in any letter case."""
    known = (each for each in game.party.reputation if _identity(each.group) == _identity(group))
    return next(known, None) or _scored(game, group, 0)


def _set(turn: Pf2eTurn, group: str, points: int, field: str = "group") -> Reputation:
    """A group at nought is one that the party has no name with, so it is dropped."""
    new = _scored(turn, group, points)
    scores = {each.group: each for each in turn.party.reputation} | {group: new}
    kept = tuple(each for each in scores.values() if each.points)
    if len(kept) > MOST_GROUPS:
        message = f"A party has a reputation with at most {MOST_GROUPS} groups: set one to 0 first."
        raise Refusal(Code.INVALID_CHOICE, message, field)
    turn.party.reputation = kept
    return new


def rescore(turn: Pf2eTurn) -> None:
    """House rules may have moved the bands or their limits."""
    for each in turn.party.reputation:
        _set(turn, each.group, each.points)


def merge(turn: Pf2eTurn, others: Iterable[Reputation]) -> None:
    for theirs in others:
        ours = _with(turn, theirs.group)
        _set(turn, ours.group, max(sorted((ours.points, theirs.points)), key=abs), "party")


def _deed_label(game: Pf2eGame, deed: str) -> str:
    return f"{spoken(deed).capitalize()} ({game.rules.reputation.deeds.points[deed]:+})"


class AdjustReputation(Action):
    """Record a favour or a disservice that the party has done a group."""

    offer = Offer("Fame", "fame", title="Change reputation", confirm="Record", placement=Placement.BAR)
    example = {"group": "The River Guild", "deed": "moderate_favour"}

    group: Annotated[Name, Ask("With whom")]
    """Any group's name, in any letter case. Players are told it."""
    deed: Annotated[Key, Choices("deed"), Ask("What the party did", choice_label=_deed_label)]
    """Such as `minor_favour` or `major_disservice`."""

    def play(self, turn: Pf2eTurn) -> None:
        rules, old = turn.rules.reputation, _with(turn, self.group)
        require_known(self.deed, rules.deeds.points, "deed", "deed")
        if self.deed in band_for(rules.standing.bands, old.points).ignores:
            text = f"The party is {spoken(old.standing)} by {old.group}, so a {spoken(self.deed)} counts for nothing."
            turn.rule(Pf2eRulingKind.FAME, rules.standing, text)
            return
        start = min(0, old.points) if self.deed in rules.deeds.wipes else old.points
        new = _set(turn, old.group, start + rules.deeds.points[self.deed])
        change = f"stays at {new.points}" if new == old else f"goes from {old.points} to {new.points}"
        text = f"For a {spoken(self.deed)}, reputation with {new.group} {change}: {spoken(new.standing)}."
        if new.standing != old.standing:
            text += f" {band_for(rules.standing.bands, new.points).text}"
        turn.rule(Pf2eRulingKind.FAME, rules.deeds, text, also=[rules.standing])


class SetFame(Action):
    """Set the party's reputation with a group."""

    offer = Offer("Set a reputation", "fame")
    example = {"group": "The River Guild", "reputation": 8}

    group: Annotated[Name | None, Ask("With whom")] = None
    """Which group's regard to set."""
    reputation: Points | None = None
    """The new score. 0 takes the group off the list."""

    def play(self, turn: Pf2eTurn) -> None:
        if self.group is None or self.reputation is None:
            missing = "group" if self.group is None else "reputation"
            raise Refusal(Code.INVALID_CHOICE, "Give both `group` and `reputation`.", missing)
        _require_in_range(turn, self.reputation)
        if (old := _with(turn, self.group)).points != self.reputation:
            _set(turn, old.group, self.reputation)
            record(turn, f"sets the party's reputation with {old.group} to {self.reputation}")


def _require_in_range(game: Pf2eGame, points: int) -> None:
    rule = game.rules.reputation.standing
    if not rule.least <= points <= rule.most:
        message = f"A reputation is {rule.least} to {rule.most}, not {points}."
        raise Refusal(Code.INVALID_CHOICE, message, "reputation")


class ReputationBand(FrozenModel):
    """A band of reputation."""

    key: str
    """The band's key."""
    text: str
    """How the group's members behave."""
    deeds_that_count: tuple[str, ...]
    """The favours and disservices that can still move the score."""
    origin: AnyOrigin
    """Where the band comes from."""


class ReputationStanding(LookUp):
    """The band that a reputation falls in."""

    example = {"reputation": 8}

    reputation: Points
    """A party's score with a group."""

    def answer(self, turn: Pf2eTurn) -> ReputationBand:
        _require_in_range(turn, self.reputation)
        rules = turn.rules.reputation
        band = band_for(rules.standing.bands, self.reputation)
        counting = tuple(deed for deed in rules.deeds.points if deed not in band.ignores)
        return ReputationBand(
            key=band.key, text=band.text, deeds_that_count=counting, origin=rules.standing.origin
        )
