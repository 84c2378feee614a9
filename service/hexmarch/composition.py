"""Makes one public model from those that the rule systems declare under one name, and takes a request back to its own.

The public model has the fields of all. A field that several systems declare must have one type and one meaning.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache
from operator import itemgetter
from typing import Annotated, Any, TypeVar, cast

from msgspec import NODEFAULT, convert, defstruct, structs
from pydantic import TypeAdapter, ValidationError

from hexmarch.annotations import describe, holding
from hexmarch.models import (
    JsonObject,
    M,
    Model,
    ModelField,
    Request,
    derive,
    description_of,
    fields_of,
    given_values,
)
from hexmarch.refusals import Code, Refusal, UserError, dotted, faults_in
from hexmarch.validation import adapter_for_fields

Variants = Mapping[str, type[M]]
"""Each system's own model, by the system's name."""

T = TypeVar("T")


class _NullElsewhere:
    pass


NullElsewhere = Annotated[T, _NullElsewhere()]
"""Marks a field whose default would mislead in a system that lacks it, where it is thus null."""


def compose(variants: Variants[M], systems: Collection[str]) -> type[M]:
    """Whatever not all of `systems` have, or mean alike, is described with the systems that it is for."""
    return cast("type[M]", _compose(tuple(variants.items()), tuple(systems)))


@cache
def _compose(variants: tuple[tuple[str, type[Model]], ...], systems: tuple[str, ...]) -> type[Model]:
    models = [model for _, model in variants]
    base = next(each for each in models[0].__mro__ if all(issubclass(model, each) for model in models))
    if len(variants) == len(systems) and all(model is base for model in models):
        return base
    description = _by_system({system: description_of(model) for system, model in variants}, systems)
    public: type[Model] = derive(
        base, composed_fields(dict(variants)), name=models[0].__name__, description=description
    )
    if issubclass(public, Request):
        requests = cast("list[type[Request]]", models)
        public.operation_name, public.example = requests[0].operation_name, requests[0].example
        public.gm_only = all(request.gm_only for request in requests)
    return public


def composed_fields(variants: Variants[Model]) -> Iterator[ModelField]:
    declared: dict[str, dict[str, ModelField]] = {}
    for system, model in variants.items():
        for name, field in fields_of(model).items():
            declared.setdefault(name, {})[system] = field
    return (_composed_field(fields, variants) for fields in declared.values())


def _composed_field(fields: Mapping[str, ModelField], systems: Collection[str]) -> ModelField:
    first = next(iter(fields.values()))
    described = {system: describe(field.annotation) for system, field in fields.items()}
    if len({(Model if each.is_model else each.item, each.is_list) for each in described.values()}) > 1:
        raise TypeError(f"{' and '.join(fields)} each declare `{first.alias}`, with different types")
    annotation, default = first.annotation, first.default
    if len({each.item for each in described.values()}) > 1:
        annotation = holding(
            annotation, compose({name: each.item for name, each in described.items()}, fields)
        )
    has_no_stand_in = default is NODEFAULT or any(each.mark(_NullElsewhere) for each in described.values())
    if any(field.default != default for field in fields.values()) or (
        has_no_stand_in and len(fields) < len(systems)
    ):
        annotation, default = annotation | None, None
    elif any(each.optional for each in described.values()):
        annotation = annotation | None
    description = _by_system({system: field.description or "" for system, field in fields.items()}, systems)
    return first._replace(annotation=annotation, default=default, description=description)


def _by_system(descriptions: Mapping[str, str], systems: Collection[str]) -> str:
    users: dict[str, list[str]] = {}
    for system, text in descriptions.items():
        users.setdefault(text, []).append(system)
    return "\n\n".join(
        text if len(names) == len(systems) else f"{', '.join(names)}: {text}" for text, names in users.items()
    )


@cache
def widener(own: type[Model], public: type[M]) -> Callable[[Iterable[Any]], list[M]]:
    """Copies a system's own values into the shape of the public model, whose other fields get their defaults.

    It picks the values by position, which is ten times quicker than by name. So the copies are of a class that
    has the public model's fields, and takes them in order.
    """
    ours, theirs = fields_of(own), fields_of(public)
    shared = ours.keys() & theirs.keys()
    if any(describe(ours[name].annotation).item != describe(theirs[name].annotation).item for name in shared):
        return lambda values: [convert(each, public, from_attributes=True) for each in values]
    defaults = {name: field.default for name, field in theirs.items() if name not in shared}
    pick, padding = itemgetter(*map([*ours, *defaults].index, theirs)), tuple(defaults.values())
    make: Any = defstruct(public.__name__, theirs, rename="camel", frozen=True, gc=False)
    return lambda values: [make(*pick(each + padding)) for each in map(structs.astuple, values)]


def narrowed(request: Model, own: type[M], system: str, beside: type[Model] = Model) -> M:
    """The request as the named system's own model. Any other field is refused, but for those of `beside`.

    A field that holds its default counts as left out, as GraphQL and generated clients send them all.
    """
    if type(request) is own:
        return request
    same, others, adapter = _differences(type(request), own, beside)
    values = {name: getattr(request, name) for name in same}
    if not adapter:
        return own(**values)
    try:
        return own(**values, **adapter.validate_python(given_values(request, others)))
    except ValidationError as error:
        raise Refusal.of(list(_narrowing_faults(error, system))) from None


@cache
def _differences(
    public: type[Model], own: type[Model], beside: type[Model]
) -> tuple[list[str], list[ModelField], TypeAdapter[JsonObject] | None]:
    """The fields that need no second check, the public model's others, and the check for those, if any."""
    theirs, ours = fields_of(public), fields_of(own)
    same = [
        name
        for name, field in ours.items()
        if name in theirs
        and (field.annotation, field.default) == (theirs[name].annotation, theirs[name].default)
    ]
    others = [field for name, field in theirs.items() if name not in (*same, *fields_of(beside))]
    checked = [field for name, field in ours.items() if name not in same]
    return same, others, adapter_for_fields(own, checked) if checked or others else None


def _narrowing_faults(error: ValidationError, system: str) -> Iterator[UserError]:
    foreign = {dotted(found["loc"]) for found in error.errors() if found["type"] == "extra_forbidden"}
    # The input fits the public contract, so it is the game's system that refuses it.
    for fault in faults_in(error, Code.INVALID_CHOICE):
        if fault.field in foreign:
            message = f"{system} has no use for `{fault.field}`: leave it out."
            yield fault.replace(code=Code.NOT_IN_THIS_SYSTEM, message=message)
        else:
            yield fault
