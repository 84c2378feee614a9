"""Checks input against a model, and describes a model as JSON Schema. Pydantic does both, from its fields."""

import json
from collections.abc import Iterable
from functools import cache, partial
from typing import Annotated, Any, NotRequired, get_args, get_origin

from msgspec import to_builtins
from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict

from hexmarch.annotations import is_model, rewritten
from hexmarch.models import JsonObject, M, Model, ModelField, OpenEnum, description_of, fields_of, to_json

SMALL_INPUT = 100_000
"""In bytes. Up to here every fault is reported. Beyond, each list gives only its first faulty item, so that the
list of faults cannot outgrow the input."""

_CONFIG = ConfigDict(extra="forbid")


def validate_document(model: type[M], document: bytes) -> M:
    valid: M = adapter_for(model, len(document) > SMALL_INPUT).validate_json(document, strict=True)
    return valid


def validate_with_whole_numbers(model: type[M], document: bytes) -> M:
    """JSON Schema and GraphQL count 3.0 as an integer, and Pydantic's strict mode does not."""
    try:
        return validate_document(model, document)
    except ValidationError as error:
        if not any(fault["type"] == "int_type" and type(fault["input"]) is float for fault in error.errors()):
            raise
    return validate_document(model, to_json(json.loads(document, parse_float=_number)))


def _number(text: str) -> int | float:
    return int(number) if (number := float(text)).is_integer() and abs(number) <= 2**53 else number


def validate_values(model: type[M], values: JsonObject) -> M:
    """`values` is plain data, with the fields named as in JSON."""
    valid: M
    try:
        valid = adapter_for(model, True).validate_python(values)
    except ValidationError:
        if len(to_json(values)) > SMALL_INPUT:
            raise
        valid = adapter_for(model, False).validate_python(values)
    return valid


@cache
def adapter_for(model: type[Model], fail_fast: bool = False) -> TypeAdapter[Any]:
    return TypeAdapter(_checked_model(model, fail_fast))


def adapter_for_all(models: Iterable[type[Model]]) -> TypeAdapter[Any]:
    """Of a tuple with one of each. It builds what they share once, where an adapter for each would repeat it."""
    generic: Any = tuple
    return TypeAdapter(generic[*[_checked_model(model, False) for model in models]])


def adapter_for_fields(model: type[Model], fields: Iterable[ModelField]) -> TypeAdapter[JsonObject]:
    """Checks only these of the model's fields, and gives their values by Python name."""
    return TypeAdapter(_typed_dict(model, fields, fail_fast=False))


@cache
def _checked_model(model: type[Model], fail_fast: bool) -> Any:
    def build(values: JsonObject) -> Model:
        return model(**values)

    return Annotated[
        _typed_dict(model, fields_of(model).values(), fail_fast=fail_fast), AfterValidator(build)
    ]


def _typed_dict(model: type[Model], fields: Iterable[ModelField], *, fail_fast: bool) -> Any:
    annotations = {field.name: _checked_field(field, fail_fast) for field in fields}
    typed: Any = TypedDict(model.__name__, annotations)  # type: ignore[misc]
    typed.__doc__ = description_of(model)
    return with_config(_CONFIG)(typed)


def _checked_field(field: ModelField, fail_fast: bool) -> Any:
    # The model fills in its own defaults, so Pydantic has only to show them.
    shown = None if field.required else {"default": to_builtins(field.default)}
    checked: Any = Annotated[
        rewritten(field.annotation, partial(_checked_part, fail_fast=fail_fast)),
        Field(alias=field.alias, description=field.description, json_schema_extra=shown),
    ]
    return checked if field.required else NotRequired[checked]


def _checked_part(part: Any, *, fail_fast: bool) -> Any:
    origin, arguments = get_origin(part), get_args(part)
    if is_model(part):
        return _checked_model(part, fail_fast)
    if origin is Annotated and isinstance(arguments[1], OpenEnum):
        return Annotated[arguments[1].enum, AfterValidator(str)]
    if fail_fast and origin in (list, tuple, dict):
        return Annotated[part, Field(fail_fast=True)]
    return part
