"""One action being played: a working copy of the game, its dice, and the rulings so far."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from hexmarch.engine.dice import (
    MEMBERS_OWN,
    GivenRoll,
    GivenRolls,
    NeededRoll,
    Purpose,
    Roll,
    keyed_faces,
    parse,
)
from hexmarch.engine.game import Game, R, S
from hexmarch.engine.members import Member
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import Check, Outcome, Ruling, RulingKind, Stop
from hexmarch.engine.state import Role
from hexmarch.maps.grid import Cell
from hexmarch.maps.shapes import Hex
from hexmarch.refusals import Code, Refusal

T = TypeVar("T")
_URGENCY = {stop: rank for rank, stop in enumerate(Stop)}


class RollsMissing(Exception):
    """Unwinds an action that has gone past a roll which the table must make."""


@dataclass
class _Checkpoint(Generic[R, S]):
    game: Game[R, S]
    rulings: int
    unused_rolls: dict[int, GivenRoll]
    path: tuple[Cell, ...] | None


class Turn(Game[R, S]):
    def __init__(self, game: Game[R, S], role: Role = Role.GM, rolls: Sequence[GivenRoll] = ()) -> None:
        super().__init__(
            game.system, game.rules, game.world, game.chart, game.state.working_copy(), game.dice_key
        )
        self.role = role
        self.given = GivenRolls(rolls)
        self.rulings: list[Ruling] = []
        self.needed_rolls: list[NeededRoll] = []
        self.foreseen = False
        """Whether asking for those rolls tells the table what a secret one has brought about."""
        self.stopped: Stop | None = None
        self.path: tuple[Cell, ...] | None = None
        """What is left to travel, when the action is travel."""
        self._checkpoint = _Checkpoint(game, 0, dict(self.given.unused), None)

    @property
    def game(self) -> Game[R, S]:
        """The game as this turn leaves it."""
        return Game(self.system, self.rules, self.world, self.chart, self.state, self.dice_key)

    def roll(self, purpose: Purpose, dice: str, member: Member | None = None) -> Roll:
        state, member_id = self.state, member.id if member else None
        subject = f"{purpose}:{member_id or ''}"
        occurrence = state.occurrences[subject] = state.occurrences.get(subject, 0) + 1
        given = self.given.take(purpose, member_id, dice)
        if given is None and state.real_dice and purpose in MEMBERS_OWN:
            # Play on with the best faces, to name every roll that this stretch needs before taking it back.
            self._need(NeededRoll(purpose=purpose, member=member_id, dice=dice))
            count, sides = parse(dice)
            given = (sides,) * count
        occasion = f"{state.era}:{state.day}:{state.period}:{occurrence}:{subject}"
        faces = given or keyed_faces(self.dice_key, occasion, dice)
        return Roll(purpose=purpose, member=member_id, dice=dice, faces=faces, given=given is not None)

    def _need(self, roll: NeededRoll) -> None:
        if any(ruling.secret for ruling in self.rulings[self._checkpoint.rulings :]):
            if self.needed_rolls and not self.foreseen:
                raise RollsMissing  # The earlier rolls come first, and tell nothing.
            self.foreseen = True
        self.needed_rolls.append(roll)

    def pick(self, purpose: Purpose, weighted: Iterable[tuple[T, int]]) -> tuple[T, Roll]:
        """Rolls one die with as many sides as the weights add up to, and reads the rows in order."""
        rows = list(weighted)
        roll = self.roll(purpose, f"1d{sum(weight for _, weight in rows)}")
        left = roll.total
        for row, weight in rows:
            if (left := left - weight) <= 0:
                return row, roll
        raise AssertionError("a die cannot show more than its sides")

    def rule(
        self,
        kind: RulingKind,
        rule: Rule,
        text: str,
        *,
        also: Iterable[Rule] = (),
        at: Cell | None = None,
        member: Member | None = None,
        rolls: Iterable[Roll] = (),
        check: Check | None = None,
        outcome: Outcome | None = None,
        secret: bool = False,
    ) -> None:
        self.rulings.append(
            Ruling(
                kind=kind,
                day=self.state.day,
                period=self.state.period,
                text=text,
                rule=rule.id,
                origin=rule.origin,
                also=tuple([other.citation for other in also]),
                hex=Hex.at(at) if at else None,
                member=member.id if member else None,
                rolls=tuple(rolls),
                check=check,
                outcome=outcome,
                secret=secret,
            )
        )

    def stop(self, reason: Stop) -> None:
        """Ends the action at its next `goes_on`. Of several reasons, the most urgent is reported."""
        if self.stopped is None or _URGENCY[reason] > _URGENCY[self.stopped]:
            self.stopped = reason

    def stop_travel(self, reason: Stop) -> None:
        if self.path is not None:
            self.stop(reason)

    def goes_on(self) -> bool:
        """Marks a point where the action can end whole, and says whether it should go further."""
        if self.needed_rolls:
            raise RollsMissing
        if self.state.real_dice:
            game = self.game
            game.state = self.state.working_copy()
            self._checkpoint = _Checkpoint(game, len(self.rulings), dict(self.given.unused), self.path)
        return self.stopped is None

    def take_back(self) -> None:
        """Returns to the last point where no roll was missing."""
        saved = self._checkpoint
        self.world, self.chart, self.state = (
            saved.game.world,
            saved.game.chart,
            saved.game.state.working_copy(),
        )
        del self.rulings[saved.rulings :]
        self.given.unused, self.path, self.stopped = saved.unused_rolls, saved.path, Stop.ROLL_NEEDED

    def look_around(self) -> None:
        if self.state.fog and self.state.reckoned is None:
            self.chart = self.chart.marked(self.system.sight(self))

    def require_someone(self, verb: str) -> None:
        if not self.state.anyone_able:
            remedy = "camp to heal, or have the GM" if self.state.living else "the GM must"
            raise Refusal(Code.MEMBER_UNABLE, f"Nobody is fit to {verb}: {remedy} change or add a member.")

    def able_members(self, ids: Sequence[str], field: str) -> list[Any]:
        """The members named in a list, each of whom must be named once and be able to act."""
        for index, member_id in enumerate(ids):
            if member_id in ids[:index]:
                raise Refusal(Code.INVALID_CHOICE, f"'{member_id}' is named twice.", f"{field}.{index}")
        return [self.able_member(member_id, f"{field}.{index}") for index, member_id in enumerate(ids)]

    def able_member(self, member_id: str, field: str) -> Any:
        member = self.state.member(member_id, field)
        if not member.able:
            state = "unconscious" if member.alive else "dead"
            raise Refusal(
                Code.MEMBER_UNABLE,
                f"{member.name} is {state}: name someone else, or have the GM change them.",
                field,
            )
        return member


AnyTurn = Turn[Any, Any]
