"""Reads and rewrites the annotations of models."""

import operator
from collections.abc import Callable, Iterable
from enum import Enum
from functools import reduce
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, TypeGuard, TypeVar, Union, get_args, get_origin

from hexmarch.models import Identifier, M, Model, ModelField, OpenEnum, derive, fields_of

T = TypeVar("T")


def is_model(annotation: Any) -> TypeGuard[type[Model]]:
    return isinstance(annotation, type) and issubclass(annotation, Model)


class Described(NamedTuple):
    """A field holds one `item`, or a list of them, or perhaps nothing."""

    item: Any
    is_list: bool = False
    optional: bool = False
    marks: tuple[Any, ...] = ()
    """Whatever `Annotated` adds, at any depth."""

    @property
    def is_model(self) -> bool:
        return is_model(self.item)

    @property
    def enum(self) -> type[Enum] | None:
        if mark := self.mark(OpenEnum):
            return mark.enum
        return self.item if isinstance(self.item, type) and issubclass(self.item, Enum) else None

    @property
    def is_id(self) -> bool:
        return self.mark(Identifier) is not None

    def mark(self, kind: type[T]) -> T | None:
        return next((mark for mark in self.marks if isinstance(mark, kind)), None)


def describe(annotation: Any) -> Described:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner = describe(arguments[0])
        return inner._replace(marks=(*inner.marks, *arguments[1:]))
    if origin in (Union, UnionType):
        (present,) = (argument for argument in arguments if argument is not NoneType)
        return describe(present)._replace(optional=True)
    if origin in (list, tuple):
        return describe(arguments[0])._replace(is_list=True)
    return Described(origin or annotation)


def rewritten(annotation: Any, rewrite: Callable[[Any], Any]) -> Any:
    """The annotation with `rewrite` applied to each of its parts, innermost first."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        annotation = Annotated[rewritten(arguments[0], rewrite), *arguments[1:]]
    elif origin in (Union, UnionType):
        annotation = reduce(operator.or_, [rewritten(each, rewrite) for each in arguments])
    elif origin in (list, tuple, dict):
        annotation = origin[*[rewritten(each, rewrite) for each in arguments]]
    return rewrite(annotation)


def holding(annotation: Any, model: type[Model]) -> Any:
    """The annotation with this model in place of the one that it holds."""
    return rewritten(annotation, lambda part: model if is_model(part) else part)


def with_fields(added: Iterable[ModelField] = (), **held: type[Model]) -> Callable[[type[M]], type[M]]:
    """Gives a model these fields too. Each keyword names one of its own, and the model to hold there."""

    def extended(model: type[M]) -> type[M]:
        own = fields_of(model)
        changed = [own[name]._replace(annotation=holding(own[name].annotation, held[name])) for name in held]
        return derive(model, [*added, *changed])

    return extended
