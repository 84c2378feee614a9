"""Strawberry types made from models.

A model such as `Hex` is both an input and an output, so it can have two. Input is left unchecked here, as its
faults must reach `userErrors` just as REST words them.
"""

from collections.abc import Mapping
from enum import Enum
from functools import cache
from typing import Any, Optional

import strawberry
from strawberry.scalars import JSON

from hexmarch.annotations import Described, describe
from hexmarch.api.graphql import cache_keys
from hexmarch.models import Model, ModelField, description_of, fields_of

Fields = Mapping[str, tuple[Any, Any]]
"""Each field's annotation and its `strawberry.field`, by Python name."""


def build_type(name: str, description: str, fields: Fields, *, is_input: bool = False) -> Any:
    annotations = {key: annotation for key, (annotation, _) in fields.items() if annotation is not None}
    body = {"__annotations__": annotations, **{key: field for key, (_, field) in fields.items()}}
    built: Any = strawberry.type(type(name, (), body), description=description, is_input=is_input)
    if is_input:
        # Resolvers get the plain values, and validate the whole input in one pass.
        built.__strawberry_definition__.from_input = lambda _type, value, _context: value
    return built


def nullable(annotation: Any) -> Any:
    return Optional[annotation]  # noqa: UP045  (not every Strawberry type has `|`)


class Types:
    """`extra` gives more fields for a model's output type."""

    def __init__(self) -> None:
        self.extra: dict[type[Model], Fields] = {}
        self.output = cache(self._output)
        self.input = cache(self._input)

    def annotation(self, field: Described, *, is_input: bool = False) -> Any:
        item = field.item
        if field.is_model:
            item = self.input(item) if is_input else self.output(item)
        elif field.enum:
            item = _enum(field.enum)
        elif field.is_id:
            item = strawberry.ID
        elif item is dict:
            item = JSON
        annotation = list[item] if field.is_list else item  # type: ignore[valid-type]
        return nullable(annotation) if field.optional else annotation

    def output_fields(self, model: type[Model]) -> Fields:
        return {
            name: (
                self.annotation(describe(field.annotation)),
                strawberry.field(name=field.alias, description=field.description),
            )
            for name, field in fields_of(model).items()
        }

    def input_fields(self, model: type[Model]) -> Fields:
        return {name: self._input_field(field) for name, field in fields_of(model).items()}

    def _input_field(self, field: ModelField) -> tuple[Any, Any]:
        options: dict[str, Any] = {"name": field.alias, "description": field.description}
        if not field.required:
            options["default"] = default_of(field)
        return self.annotation(describe(field.annotation), is_input=True), strawberry.field(**options)

    def _output(self, model: type[Model]) -> Any:
        fields = {**self.output_fields(model), **self.extra.get(model, {})}
        if "id" in fields:
            key = strawberry.field(name=cache_keys.CACHE_KEY, description=cache_keys.DESCRIPTION)
            fields["cache_key"] = (nullable(strawberry.ID), key)
        return build_type(model.__name__, description_of(model), fields)

    def _input(self, model: type[Model]) -> Any:
        return build_type(
            f"{model.__name__}Input", description_of(model), self.input_fields(model), is_input=True
        )


def default_of(field: ModelField) -> Any:
    if isinstance(field.default, Model):
        return field.default.to_plain()
    return strawberry.UNSET if field.default is None else field.default


@cache
def _enum(members: type[Enum]) -> Any:
    return strawberry.enum(members, description=description_of(members))
