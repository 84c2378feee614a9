"""One action being played: a working copy of the game, its dice, and the rulings so far."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from hexmarch.engine.campaign import FIRST_PARTY, Campaign, Game, P, R, S
from hexmarch.engine.dice import GivenRoll, NeededRoll, Purpose, Roll, keyed_faces, parse
from hexmarch.engine.given_rolls import GivenRolls
from hexmarch.engine.members import Member
from hexmarch.engine.party import Role
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import URGENCY, Check, Outcome, Ruling, RulingKind, Stop
from hexmarch.engine.seats import Seat
from hexmarch.engine.wording import dice_credit
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Hex
from hexmarch.maps.seen import NO_HEXES

T = TypeVar("T")
_citation = attrgetter("citation")


class RollsMissing(Exception):
    """Unwinds an action that has gone past a roll which the table must make."""


class EffectReporter(Protocol):
    """The part of a `Reporter` that a turn calls."""

    def report(self, turn: Any) -> None: ...

    def checkpoint(self) -> Any: ...

    def restore(self, checkpoint: Any) -> None: ...


class _Checkpoint(Struct):
    """The last point at which no roll was missing."""

    campaign: Campaign[Any, Any, Any]
    rulings: int
    unused_rolls: dict[int, GivenRoll]
    path: tuple[Cell, ...] | None
    reported: Any = None


class Turn(Game[R, P, S]):
    """The rules change `party` in place. Everything else is shared with the game, so they replace it."""

    recorded_weather: Mapping[int, str]
    weather_draw = 0
    """Which of the day's endless draws of the weather dice is rolled. The first is the honest one."""
    weather_at_dawns: tuple[str, ...] = ()
    hours_spent = 0
    is_reporting = True
    """While it is false, changes build up, to become the effects of a later ruling."""
    final_status: Any = None
    """Set once the turn changes no more."""
    _is_mid_step = False

    def __init__(
        self,
        game: Game[R, P, S],
        role: Role = Role.GM,
        rolls: Sequence[GivenRoll] = (),
        reporter: EffectReporter | None = None,
        seat: Seat | None = None,
    ) -> None:
        self.before, self.party_number = game, game.party_number
        self.continue_from(game.campaign)
        self.trail = [(self.party.position, self.party.reckoned is not None)]
        """Each hex that the party has been in during this action, and whether it was lost there."""
        self.role = role
        self.caller = "the GM" if role is Role.GM else seat.name if seat else "a player"
        """What rulings call whoever sent the action."""
        self.given = GivenRolls(rolls, self.caller, seat.members if seat else None)
        self.rulings: list[Ruling] = []
        self.needed_rolls: list[NeededRoll] = []
        self.stand_ins: list[tuple[Roll, bool]] = []
        """What was played in place of each needed roll, and whether players can see what it is up against."""
        self.resumes = False
        """Whether it goes on with the action that was pending."""
        self.reveals_a_secret = False
        """Whether asking for those rolls tells the table what a secret roll has brought about."""
        self.stopped: Stop | None = None
        self.path: tuple[Cell, ...] | None = None
        """What is left to travel, when the action is travel."""
        self._reporter = reporter
        reported = reporter.checkpoint() if reporter else None
        self._checkpoint = _Checkpoint(self._campaign, 0, self.given.unused.copy(), None, reported)

    def continue_from(self, campaign: Campaign[R, P, S]) -> None:
        """How an action changes other parties: it gives a changed `campaign`. `party` is then a new copy."""
        self._read_from(campaign)
        self.party, self.recorded_weather = self.party.working_copy(), campaign.weather
        self.final_status = None

    @property
    def campaign(self) -> Campaign[R, P, S]:
        """The campaign as this turn leaves it. It shares the turn's party, so the turn must change no more."""
        return self._campaign_with(self.party)

    def _campaign_with(self, party: P) -> Campaign[R, P, S]:
        before, number = self._campaign, self.party_number
        moved = self.visited is not before.visited.get(number, NO_HEXES)
        return before.replace(
            known_status=self.final_status and (number, self.final_status),
            bench=self.bench,
            left_assets=self.left_assets,
            visited={**before.visited, number: self.visited} if moved else before.visited,
            rules=self.rules,
            world=self.world,
            tables=self.tables,
            options=self.options,
            weather=self.recorded_weather,
            parties={**before.parties, number: party},
            seen=before.seen if self.seen is before.seen[number] else {**before.seen, number: self.seen},
        )

    @property
    def game(self) -> Game[R, P, S]:
        """The game as this turn leaves it."""
        return Game(self.campaign, self.party_number)

    @property
    def status(self) -> Any:
        return self.system.status(self)

    @property
    def planned_weather(self) -> Mapping[int, str]:
        return self._campaign.planned_weather

    def roll(self, purpose: str, dice: str, member: Member | None = None) -> Roll:
        member_id = member.id if member else None
        subject, counts = f"{purpose}:{member_id or ''}", self.party.roll_counts
        count = counts[subject] = counts.get(subject, 0) + 1
        given = self.given.take(purpose, member_id, dice) if self.given.unused else None
        if given is None and self.options.real_dice and purpose in self.system.members_own_rolls:
            return self._need(NeededRoll(purpose=purpose, member=member_id, dice=dice))
        if given and (given.faces or (given.total is not None and purpose in self.system.members_own_rolls)):
            return Roll(
                purpose=purpose,
                member=member_id,
                dice=dice,
                faces=given.faces,
                given=True,
                given_by=given.by,
                given_total=given.total,
                bonus=given.bonus,
                bonus_name=given.bonus_name,
            )
        faces = keyed_faces(self._campaign.dice_key, self._occasion(purpose, count, subject), dice)
        return Roll(purpose=purpose, member=member_id, dice=dice, faces=faces, given=False)

    def _occasion(self, purpose: str, count: int, subject: str) -> str:
        """What a roll is keyed by. Stored games depend on this text for their future dice."""
        party = self.party
        moment = f"{party.day}:{party.period}:{count}:{subject}"
        if purpose == Purpose.WEATHER:  # Every party has the same weather on the same date.
            return f"{self.weather_draw}:{moment}"
        whose = "" if self.party_number == FIRST_PARTY else f"party{self.party_number}:"
        return f"{whose}{party.clock_resets}:{moment}"

    def _need(self, roll: NeededRoll) -> Roll:
        """Play goes on with the best faces, to name every roll that this stretch needs before it is taken back."""
        # A note brings no roll about, and play must go the same with one as without.
        since = self.rulings[self._checkpoint.rulings :]
        if any(ruling.secret and ruling.kind not in (RulingKind.KEY, RulingKind.NOTE) for ruling in since):
            if self.needed_rolls and not self.reveals_a_secret:
                raise RollsMissing  # The earlier rolls come first, and tell nothing.
            self.reveals_a_secret = True
        self.needed_rolls.append(roll)
        now, then = self.party, self._checkpoint.campaign.parties[self.party_number]
        here_and_now = (now.position, now.day, now.reckoned) == (then.position, then.day, None)
        count, sides = parse(roll.dice)
        stand_in = Roll(**roll.as_dict(), faces=(sides,) * count, given=True)
        self.stand_ins.append((stand_in, here_and_now and not self.reveals_a_secret))
        return stand_in

    def start_with_given(self) -> None:
        """Counts rolls that have been added to `given` as there from the start."""
        self._checkpoint.unused_rolls = self.given.unused.copy()

    def pick(self, purpose: str, weighted: Iterable[tuple[T, int]]) -> tuple[T, Roll]:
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
        kind: str,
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
        party = self.party
        if self.given.taken:
            text += dice_credit(rolls := tuple(rolls))
        self.rulings.append(
            Ruling(
                kind=kind,
                day=party.day,
                period=party.period,
                text=text,
                rule=rule.id,
                origin=rule.origin,
                also=tuple(map(_citation, also)),
                hex=Hex.at(at) if at else None,
                member=member.id if member else None,
                rolls=tuple(rolls),
                check=check,
                outcome=outcome,
                secret=secret,
            )
        )
        self.attribute_changes()

    def attribute_changes(self) -> None:
        """Makes the changes so far the effects of the last ruling, where they would else go on the next."""
        if self._reporter and self.is_reporting:
            self._reporter.report(self)

    def stop(self, reason: Stop) -> None:
        """Ends the action at its next `goes_on`. Of several reasons, the most urgent is reported."""
        if self.stopped is None or URGENCY[reason] > URGENCY[self.stopped]:
            self.stopped = reason

    def stop_travel(self, reason: Stop) -> None:
        if self.path is not None:
            self.stop(reason)

    def goes_on(self) -> bool:
        """Marks a point where the action can end whole, and says whether it should go further."""
        if self.needed_rolls:
            raise RollsMissing
        self.attribute_changes()
        self.extend_trail()
        if self.options.real_dice and not self._is_mid_step:
            reported = self._reporter.checkpoint() if self._reporter else None
            campaign = self._campaign_with(self.party.working_copy())
            self._checkpoint = _Checkpoint(
                campaign, len(self.rulings), self.given.unused.copy(), self.path, reported
            )
        return self.stopped is None

    @contextmanager
    def as_one_step(self) -> Iterator[None]:
        """A missing roll takes back all that is played within this."""
        self._is_mid_step = True
        try:
            yield
        finally:
            self._is_mid_step = False

    def still_to_do(self, field: str, asked: int) -> int:
        """An action that is sent again with its rolls passes only the days or hours that it had left."""
        pending = self.before.party.pending_action if self.resumes else None
        left = (pending.input or {}).get(field) if pending else None
        return min(asked, left) if isinstance(left, int) and left > 0 else asked

    def extend_trail(self) -> None:
        if self.party.position != self.trail[-1][0]:
            self.trail.append((self.party.position, self.party.reckoned is not None))

    def take_back(self) -> None:
        """Returns to the last point where no roll was missing."""
        saved = self._checkpoint
        self.continue_from(saved.campaign)
        del self.rulings[saved.rulings :]
        if self._reporter:
            self._reporter.restore(saved.reported)
        self.given.unused, self.path, self.stopped = saved.unused_rolls, saved.path, Stop.ROLL_NEEDED

    def look_around(self) -> None:
        if (self.options.fog or self.world.has_hidden_hexes) and self.party.reckoned is None:
            self.see(self.system.sight(self))
        self.attribute_changes()

    def see(self, cells: Iterable[Cell]) -> None:
        self.seen = self.seen.marked(filter(self.is_covered, cells))
