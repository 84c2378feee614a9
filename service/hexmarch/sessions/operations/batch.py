"""Several actions as one change."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated

from anyio import to_thread
from pydantic import Field, ValidationError

from hexmarch.engine.actions import Action, Change, Travel
from hexmarch.engine.campaign import SUBSYSTEMS
from hexmarch.engine.dice import GivenRoll
from hexmarch.engine.encounters import ResolveEvent
from hexmarch.engine.referee import decide
from hexmarch.engine.rulings import Ruling, Stop
from hexmarch.engine.system import AnyCampaign, AnyTurn
from hexmarch.engine.visibility import known_game, known_rulings, knows_hex, sees_secrets
from hexmarch.maps.models import Hex
from hexmarch.models import FrozenModel, JsonObject, Key, name_of, to_json
from hexmarch.planning.playthrough import rehearsal
from hexmarch.refusals import Code, Refusal, UserError, require_known
from hexmarch.sessions.access import Access
from hexmarch.sessions.changes import change
from hexmarch.sessions.drafts import Draft, no_write
from hexmarch.sessions.open_steps import open_step
from hexmarch.sessions.operations import actions
from hexmarch.sessions.views import TravelResult, session_view
from hexmarch.store.base import Store
from hexmarch.validation import validate_with_whole_numbers

MOST_ACTIONS = 50
MOST_DAYS = 1_000
MOST_RULINGS = 10_000


class BatchedAction(FrozenModel):
    """One action of a batch."""

    name: Key
    """Its name in GraphQL, such as `setSupplies`."""
    input: JsonObject | None = None
    """Its input, as in the body of its REST request."""


class Batch(Change):
    """Play several actions in order, as one version and one step to undo. If one is refused, none is played.

    An action that stops short, as for an Encounter or for dice, ends the batch there: see `played`. So does
    a player's that only the dice or the fog show to be impossible: see `blockedBy`.
    """

    gm_only = False
    example = {"actions": [{"name": "wait", "input": {}}]}

    actions: Annotated[tuple[BatchedAction, ...], Field(min_length=1, max_length=MOST_ACTIONS)]
    """The actions. Each needs the token that it would need alone."""
    dry_run: bool = False
    """For the GM only, as it shows the dice: true to see what would happen, and change nothing."""


class BatchResult(TravelResult):
    """What a batch did. `stoppedBecause`, `neededRolls` and `remainingPath` are those of the last action played."""

    played: int
    """How many of the actions were played, counting one that stopped short. The rest were not."""
    blocked_by: tuple[UserError, ...]
    """Why a player's next action could not follow, where only the dice or the fog showed that."""


@dataclass
class _Progress:
    """`access` is to the campaign as the actions so far leave it."""

    access: Access
    turns: list[AnyTurn] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    unused_rolls: list[GivenRoll] = field(default_factory=list)
    remaining_path: tuple[Hex, ...] = ()


@contextmanager
def _faults_within(path: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal.of(
            [
                each.replace(field=f"{path}.input.{each.field}" if each.field else path)
                for each in refusal.errors
            ]
        ) from None


def _read(access: Access, batched: BatchedAction, path: str) -> Action:
    require_known(batched.name, actions.PUBLIC_ACTIONS, "action for a batch named", f"{path}.name")
    model = actions.PUBLIC_ACTIONS[batched.name]
    with _faults_within(path):
        if model.gm_only:
            access.require_gm(batched.name)
        try:
            request = validate_with_whole_numbers(model, to_json(batched.input or {}))
        except ValidationError as error:
            raise Refusal.of_invalid(error) from None
        if request.expected_version is not None:
            raise Refusal(
                Code.INVALID_INPUT, "Give `expectedVersion` to the batch itself.", "expectedVersion"
            )
        return actions.permitted(access, request)


def _in(access: Access, campaign: AnyCampaign) -> Access:
    return access.to(access.record.replace(campaign=campaign))


async def _play(progress: _Progress, batched: Sequence[Action]) -> None:
    for index, given in enumerate(batched):
        stop, access = progress.turns[-1].stopped if progress.turns else None, progress.access
        if stop not in (None, Stop.ARRIVED) and not (
            stop is Stop.ENCOUNTER and isinstance(given, ResolveEvent)
        ):
            return
        with _faults_within(f"actions.{index}"):
            action = await actions.with_path(access, given) if isinstance(given, Travel) else given
            turn = await to_thread.run_sync(decide, access.game, action, access.role, access.seat)
            if len(progress.rulings) > MOST_RULINGS:
                raise Refusal(Code.TOO_LARGE, f"A batch ends after {MOST_RULINGS:,} rulings: split it here.")
            # Downtime gives few rulings for much work.
            if sum(len(each.weather_at_dawns) for each in (*progress.turns, turn)) > MOST_DAYS:
                raise Refusal(Code.TOO_LARGE, f"A batch passes at most {MOST_DAYS:,} days: split it here.")
        progress.access = _in(access, turn.campaign)
        progress.turns.append(turn)
        progress.rulings += turn.rulings
        progress.unused_rolls += turn.given.unused.values()
        progress.remaining_path = actions.remaining_path(access, action, turn)


async def _refuse_foreseeable_faults(access: Access, batched: Sequence[Action]) -> None:
    """Plays a player's batch in the game that they know, with nothing left to chance.

    A refusal changes nothing, so one that came of the true dice or map would be a free look at them.
    """
    known = known_game(access.game, access.role)
    if access.game.party.pending_action or known.party.position not in known.world.places:
        return
    game = rehearsal(known, b"", still_lost=False)
    calm = game.party.replace(weather=game.rules.calm_weather, pending_event=known.party.pending_event)
    campaign = known.campaign.replace(
        options=game.options.replace(skip=tuple(SUBSYSTEMS.enum), real_dice=False, fog=False),
        parties={access.party_number: calm},
    )
    progress = _Progress(_in(access, campaign))
    try:
        await _play(progress, batched)
    except Refusal as refusal:
        if progress.turns and not _may_lead_into_fog(access, batched[len(progress.turns)], refusal):
            raise


def _may_lead_into_fog(access: Access, action: Action, refusal: Refusal) -> bool:
    if not isinstance(action, Travel) or refusal.code not in (Code.OFF_MAP, Code.NO_ROUTE):
        return False
    named = (action.to,) if action.to else action.path or ()
    return access.game.options.fog or not all(
        knows_hex(access.game, access.role, each.cell) for each in named
    )


async def _batch(store: Store, access: Access, request: Batch) -> Draft[BatchResult]:
    is_gm = sees_secrets(access.role)
    if request.dry_run and not is_gm:
        raise Refusal(Code.FORBIDDEN, "Only the GM's token may use `dryRun`, as it shows the dice.", "dryRun")
    batched = [_read(access, each, f"actions.{index}") for index, each in enumerate(request.actions)]
    if not is_gm and len(batched) > 1:
        await _refuse_foreseeable_faults(access, batched)
    progress, blocked_by = _Progress(access), []
    try:
        await _play(progress, batched)
    except Refusal as refusal:
        if is_gm or not progress.turns:
            raise
        blocked_by = refusal.errors
    last = progress.turns[-1]
    last.rulings = progress.rulings
    write = no_write(access)
    if not request.dry_run:
        step = await open_step(store, access) if any(turn.resumes for turn in progress.turns) else None
        write = await to_thread.run_sync(actions.written, access, name_of(Batch), last, step)
    result = BatchResult(
        session=session_view(progress.access if request.dry_run else access.to(write.record)),
        rulings=known_rulings(progress.rulings, access.role),
        stopped_because=last.stopped,
        needed_rolls=tuple(last.needed_rolls),
        unused_rolls=tuple(progress.unused_rolls),
        remaining_path=progress.remaining_path,
        played=len(progress.turns),
        blocked_by=tuple(blocked_by),
    )
    return Draft(write, result)


OPERATIONS = (change(Batch, BatchResult, _batch),)
