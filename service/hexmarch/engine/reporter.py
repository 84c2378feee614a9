"""Gives rulings their effects, by comparing the game with what was last reported, so that no change is missed.

A change goes on the next ruling that players are told of, unless `Turn.attribute_changes` first gives it to the
last one. Time goes on the ruling that spent it. What is left when the action ends goes on its last ruling.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec import structs, to_builtins

from hexmarch.engine.campaign import Game, Options
from hexmarch.engine.effects import Effect, EffectKind
from hexmarch.engine.field_effects import (
    Values,
    changed_values,
    member_effects,
    watched_member,
    watched_party,
)
from hexmarch.engine.map_effects import edit_effects, sight_effects
from hexmarch.engine.members import Member
from hexmarch.engine.party import Encounter, Role
from hexmarch.engine.pending_view import pending_view
from hexmarch.engine.ruleset import Ruleset
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyGame, AnyTurn
from hexmarch.engine.table_models import GmTable
from hexmarch.engine.visibility import SECRET_EFFECTS, known_encounter, known_hex, known_world
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Hex, MapHex
from hexmarch.maps.seen import SeenHexes
from hexmarch.maps.world import World
from hexmarch.models import JsonObject, Model


class _Rest(NamedTuple):
    """All else that is reported. None stands for what a game has before it begins."""

    position: Cell | None
    reckoned: Cell | None
    encounter: Encounter | None
    seen: SeenHexes
    world: World
    options: Options | None
    rules: Ruleset
    tables: Mapping[str, GmTable]


_rest_of = attrgetter(
    "party.position", "party.reckoned", "party.pending_event", "known", "world", "options", "rules", "tables"
)


class Reporter:
    """Follows one turn."""

    def __init__(self, before: AnyGame, *, new_game: bool = False) -> None:
        system, party = before.system, before.party
        self._member_fields = watched_member(system.member_model)
        party_model: type[Model] = system.party_model
        self._party_fields = watched_party(party_model)
        self._before = None if new_game else before
        self._placed: list[tuple[int, Effect]] = []
        """Each effect so far, with the index of its ruling."""
        self._time: tuple[int, int] | None = (party.day, party.period)
        self._members: Sequence[Member] = party.members
        self._party: Values = self._party_fields.read(party)
        self._rest = _rest_of(before)
        if new_game:
            self._time, self._members, self._party = None, [], self._party_fields.unknown
            self._rest = _Rest(*self._rest)._replace(position=None, options=None)

    def checkpoint(self) -> Any:
        return len(self._placed), self._time, self._members, self._party, self._rest

    def restore(self, checkpoint: Any) -> None:
        count, self._time, self._members, self._party, self._rest = checkpoint
        del self._placed[count:]

    def report(self, turn: AnyTurn) -> None:
        """Puts the changes so far on the latest ruling that players are told of, if there is one."""
        if turn.rulings and (index := _last_told(turn)) is not None:
            self._report(turn, index)

    def finish(self, turn: AnyTurn) -> None:
        """Writes the effects into the rulings. The turn must change no more."""
        rulings, told = turn.rulings, _last_told(turn)
        index = len(rulings) if told is None else told
        self._report(turn, index)
        self._report_status(turn, index)
        if self._before and (turn.party.pending_action or self._before.party.pending_action):
            self._placed += [(index, each) for each in _pending_effects(self._before, turn)]
        if told is None:
            self._place_without_a_public_cause(turn)
        by_ruling: dict[int, list[Effect]] = {}
        for index, effect in self._placed:
            by_ruling.setdefault(index, []).append(effect)
        for index, effects in by_ruling.items():
            rulings[index] = rulings[index].replace(effects=tuple(effects))

    def _place_without_a_public_cause(self, turn: AnyTurn) -> None:
        """What players can see gets a ruling of its own, which does not say why."""
        cause = max(0, len(turn.rulings) - 1)
        if any(effect.kind not in SECRET_EFFECTS or not turn.rulings for _, effect in self._placed):
            turn.rule(RulingKind.CHANGE, turn.rules.table.overrides, "What the party knows has changed.")
        # The GM's view of the hex must come after the players', which it replaces.
        early = SECRET_EFFECTS - {EffectKind.SECRET_HEX} if len(turn.rulings) > cause + 1 else SECRET_EFFECTS
        self._placed = [(cause if each.kind in early else index, each) for index, each in self._placed]

    def _report(self, turn: AnyTurn, index: int) -> None:
        party, placed = turn.party, self._placed
        if (time := (party.day, party.period)) != self._time:
            then, self._time = self._time or time, time
            periods = (time[0] - then[0]) * turn.rules.periods_a_day + time[1] - then[1]
            now: JsonObject = {"day": time[0], "period": time[1]}
            if turn.options.calendar and time[0] != then[0]:
                now |= _date_and_season(turn)
            effect = Effect(kind=EffectKind.TIME, amount=periods, now=now)
            placed.append((_spent_by(turn, index), effect))
        if (members := party.members) != self._members:
            placed += zip(repeat(index), member_effects(self._member_fields, self._members, members))
            self._members = list(map(structs.replace, members))
        if (values := self._party_fields.read(party)) != self._party:
            placed += zip(repeat(index), self._party_fields.effects(self._party, values))
            self._party = values
        if (rest := _rest_of(turn)) != self._rest:
            old, self._rest = _Rest(*self._rest), rest
            placed += [
                (index, each)
                for each in (*_place_effects(old, turn), *_hex_effects(old, turn), *_other_effects(old, turn))
            ]

    def _report_status(self, turn: AnyTurn, index: int) -> None:
        """It is worked out from the rest, so only how the action leaves it is told."""
        old = self._before.status if self._before else None
        new = turn.final_status = turn.status
        if old != new:
            now = changed_values(old, new)
            for path in self._party_fields.paths:
                now.pop(path, None)
            if now:
                self._placed.append((index, Effect(kind=EffectKind.STATUS, now=now)))


def report_difference(before: AnyGame, turn: AnyTurn) -> None:
    """Gives a finished turn that no reporter has followed the effects that lead to it from `before`."""
    Reporter(before).finish(turn)


def _last_told(turn: AnyTurn) -> int | None:
    index = len(turn.rulings) - 1
    while index >= 0 and turn.rulings[index].secret:
        index -= 1
    return index if index >= 0 else None


def _spent_by(turn: AnyTurn, latest: int) -> int:
    rulings, kinds = turn.rulings, turn.system.rulings_that_take_time
    for index in range(min(latest, len(rulings) - 1), -1, -1):
        if rulings[index].kind in kinds and not rulings[index].secret:
            return index
    return latest


def _place_effects(old: _Rest, turn: AnyTurn) -> Iterator[Effect]:
    party, terrain = turn.party, turn.place.terrain
    if (believed := party.believed_position) != (old.reckoned or old.position):
        at = Hex.at(believed)
        yield Effect(
            kind=EffectKind.POSITION, hexes=(at,), now={"position": at.to_plain(), "terrain": terrain}
        )
    elif old.position is None or terrain != old.world.places[old.position].terrain:
        yield Effect(kind=EffectKind.STATUS, now={"terrain": terrain})
    if party.position != old.position:
        at = Hex.at(party.position)
        yield Effect(kind=EffectKind.TRUE_POSITION, hexes=(at,), now={"truePosition": at.to_plain()})
    if (lost := party.reckoned is not None) != (old.reckoned is not None):
        yield Effect(kind=EffectKind.LOST, amount=1 if lost else -1, now={"lost": lost})


def _hex_effects(old: _Rest, turn: AnyTurn) -> Iterator[Effect]:
    party, was_lost, lost = turn.party, old.reckoned is not None, turn.party.reckoned is not None
    if party.position == old.position and lost == was_lost and turn.world is old.world:
        return

    def before(role: Role) -> MapHex | None:
        return known_hex(old.world, old.position, role, lost=was_lost) if old.position else None

    known = known_hex(turn.world, party.position, Role.PLAYER, lost=lost)
    if is_told := known != before(Role.PLAYER):
        yield Effect(kind=EffectKind.HEX, now={"hex": known and known.to_plain()})
    whole = known_hex(turn.world, party.position, Role.GM, lost=lost)
    if whole != (known if is_told else before(Role.GM)):
        yield Effect(kind=EffectKind.SECRET_HEX, now={"hex": whole and whole.to_plain()})


def _pending_effects(before: AnyGame, turn: AnyTurn) -> Iterator[Effect]:
    for_the_gm = pending_view(before, Role.GM)
    if (known := pending_view(turn, Role.PLAYER)) != pending_view(before, Role.PLAYER):
        for_the_gm = known
        yield Effect(kind=EffectKind.PENDING, now={"pending": known and known.to_plain()})
    if (whole := pending_view(turn, Role.GM)) != for_the_gm:
        yield Effect(kind=EffectKind.SECRET_PENDING, now={"pending": whole and whole.to_plain()})


def _other_effects(old: _Rest, turn: AnyTurn) -> Iterator[Effect]:
    if (encounter := turn.party.pending_event) != old.encounter:
        known = known_encounter(encounter, Role.PLAYER)
        if known != known_encounter(old.encounter, Role.PLAYER):
            amount = 1 if known else -1
            yield Effect(kind=EffectKind.ENCOUNTER, amount=amount, now={"pendingEvent": to_builtins(known)})
        if encounter:
            yield Effect(kind=EffectKind.SECRET_ENCOUNTER, now={"pendingEvent": to_builtins(encounter)})
    if turn.known is not old.seen:
        yield from sight_effects(old.seen, turn.known, turn.world)
    if turn.world is not old.world:
        earlier = Game(turn.campaign.replace(world=old.world), turn.party_number)
        known_worlds = known_world(earlier, Role.PLAYER), known_world(turn, Role.PLAYER)
        yield from edit_effects(old.world, turn.world, *known_worlds)
    if turn.options != old.options:
        yield Effect(kind=EffectKind.OPTIONS, now=_changed_options(old.options, turn))
    if turn.rules is not old.rules and turn.rules != old.rules:
        yield Effect(kind=EffectKind.RULES)
    if turn.tables is not old.tables and turn.tables != old.tables:
        yield Effect(kind=EffectKind.SECRET_TABLES)


def _changed_options(old: Options | None, turn: AnyTurn) -> JsonObject:
    """A session shows the date and season that a calendar gives, and not the calendar."""
    now = changed_values(old and old.replace(calendar=None), turn.options.replace(calendar=None))
    now.pop("calendar", None)
    return now | _date_and_season(turn) if old is None or old.calendar != turn.options.calendar else now


def _date_and_season(game: AnyGame) -> JsonObject:
    return {"date": game.date and game.date.to_plain(), "season": game.season.value}
