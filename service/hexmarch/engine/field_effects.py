"""Turns changes to the fields of members, parties, options and statuses into effects, by the fields' marks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress, count, repeat
from operator import attrgetter, ne
from typing import Any

from msgspec import structs, to_builtins

from hexmarch.annotations import describe
from hexmarch.engine.effects import Effect, EffectKind, Reported
from hexmarch.engine.members import Member, shown_fields
from hexmarch.models import JsonObject, Model, ModelField, fields_of

Values = tuple[Any, ...]


class Watched:
    """Some of a model's fields. `read` gives their values, which are quick to keep and to compare."""

    def __init__(self, fields: Sequence[ModelField]) -> None:
        self.read = attrgetter(*(field.name for field in fields))
        marks = [describe(field.annotation).mark(Reported) for field in fields]
        self._marks = marks
        self.paths = [(mark and mark.path) or field.alias for field, mark in zip(fields, marks, strict=True)]
        self.unknown: Values = (...,) * len(fields)
        """What they hold before a game begins."""

    def whole(self, values: Values) -> JsonObject:
        return dict(zip(self.paths, to_builtins(values), strict=True))

    def effects(self, before: Values, after: Values, member: str | None = None) -> list[Effect]:
        effects: list[Effect] = []
        unmarked = {}
        for index in compress(count(), map(ne, before, after)):
            if mark := self._marks[index]:
                effects += _marked_effects(mark, member, self.paths[index], before[index], after[index])
            else:
                unmarked[self.paths[index]] = to_builtins(after[index])
        if unmarked:
            effects.append(Effect(kind=EffectKind.MEMBER, member=member, now=unmarked))
        return effects


def _marked_effects(mark: Reported, member: str | None, path: str, old: Any, new: Any) -> list[Effect]:
    kind, now = mark.kind, {path: to_builtins(new)}
    if mark.tally and isinstance(old, tuple):
        scores = Counter(dict(map(attrgetter(*mark.tally), new)))
        scores.subtract(dict(map(attrgetter(*mark.tally), old)))
        if moved := [(key, by) for key, by in scores.items() if by]:
            return [Effect(kind=kind, member=member, amount=by, key=key, now=now) for key, by in moved]
    if type(new) is int:
        amount = new - old if type(old) is int else new
        return [Effect(kind=kind, member=member, amount=amount, key=path.rpartition(".")[2], now=now)]
    if isinstance(new, tuple) and isinstance(old, tuple):
        changes = [(key, -1) for key in old if key not in new] + [(key, 1) for key in new if key not in old]
        if changes and isinstance(changes[0][0], str):
            return [Effect(kind=kind, member=member, amount=by, key=str(key), now=now) for key, by in changes]
    return [Effect(kind=kind, member=member, key=str(new) if isinstance(new, str) else None, now=now)]


@cache
def watched_member(model: type[Member]) -> Watched:
    """Every field that a reply shows."""
    return Watched(shown_fields(model))


@cache
def watched_party(model: type[Model]) -> Watched:
    return Watched([each for each in fields_of(model).values() if describe(each.annotation).mark(Reported)])


def member_effects(watched: Watched, before: Sequence[Member], after: Sequence[Member]) -> Iterator[Effect]:
    left = {member.id: member for member in before}
    for new in after:
        if (old := left.pop(new.id, None)) is None:
            now = watched.whole(watched.read(new))
            yield Effect(kind=EffectKind.MEMBER_JOINED, member=new.id, amount=1, now=now)
        elif old != new and (was := watched.read(old)) != (values := watched.read(new)):
            yield from watched.effects(was, values, new.id)
    for member in left:
        yield Effect(kind=EffectKind.MEMBER_LEFT, member=member, amount=-1)


def changed_values(before: Model | None, after: Model, prefix: str = "") -> JsonObject:
    """Those of `after` that differ, by their paths in JSON."""
    changed: JsonObject = {}
    olds = repeat(...) if before is None else structs.astuple(before)
    for alias, old, new in zip(after.__struct_encode_fields__, olds, structs.astuple(after), strict=False):
        if old == new:
            continue
        if isinstance(old, Model) and type(new) is type(old):
            changed |= changed_values(old, new, f"{prefix}{alias}.")
        else:
            changed[prefix + alias] = to_builtins(new)
    return changed
