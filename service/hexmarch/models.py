"""The base of everything that is sent, returned or stored, and the text types that they share.

A model is declared once, as a msgspec struct. Its docstrings and its Pydantic constraints become both contracts
and the check on input (`validation`). What our own code builds or has stored is not checked again.
"""

import ast
import inspect
import sys
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cache, cached_property
from hashlib import blake2b
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self, TypeVar, dataclass_transform

import msgspec
from msgspec import NODEFAULT, structs
from pydantic import StringConstraints
from pydantic.alias_generators import to_camel, to_snake

to_json = msgspec.json.Encoder().encode


@dataclass_transform(kw_only_default=True)
class _KeywordsOnly(msgspec.StructMeta):
    """msgspec does not inherit `kw_only`, which lets a subclass add required fields."""

    def __new__(mcs, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **options: Any) -> Any:
        return super().__new__(mcs, name, bases, namespace, **{"kw_only": True, **options})


@dataclass_transform(kw_only_default=True, field_specifiers=(msgspec.field,))
class Model(msgspec.Struct, metaclass=_KeywordsOnly, rename="camel", gc=False):
    """Building one checks nothing.

    Models form trees, so the garbage collector is told to skip them, which keeps its pauses short. One that can
    hold anything else, in a `dict`, sets `gc=True`.
    """

    descriptions: ClassVar[Mapping[str, str]] = {}
    """For a model made at run time, whose fields have no docstrings."""

    def to_json(self) -> bytes:
        return to_json(self)

    def to_plain(self) -> dict[str, Any]:
        """As a JSON parser would give it."""
        plain: dict[str, Any] = msgspec.json.decode(to_json(self))
        return plain

    if TYPE_CHECKING:

        def replace(self, **changes: Any) -> Self: ...

    else:
        replace = msgspec.Struct.__replace__  # A method written in Python would take twice as long.

    def as_dict(self) -> dict[str, Any]:
        """Its fields by their Python names, one level deep."""
        return structs.asdict(self)


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(msgspec.field,))
class FrozenModel(Model, metaclass=_KeywordsOnly, frozen=True):
    """It never changes, so games and caches can share one instance."""


class MutableState(Model, omit_defaults=True):
    """Actions copy and change it. It is stored without its defaults, which are thereby part of the format."""


class Request(FrozenModel):
    """The input of an operation. Its docstring describes the operation."""

    operation_name: ClassVar[str] = ""
    """Where that is not the name of the class."""
    example: ClassVar[Mapping[str, Any]] = {}
    """Valid input for a new game on the bundled map, with the members `ana` and `bo`."""
    example_needs_search: ClassVar[bool] = False
    """Whether the example is valid only in a hex that the party has searched."""
    gm_only: ClassVar[bool] = False


@cache
def name_of(request: type[Request]) -> str:
    return request.operation_name or to_camel(to_snake(request.__name__))


M = TypeVar("M", bound=Model)


class ModelField(NamedTuple):
    name: str
    alias: str
    """Its name in JSON and GraphQL."""
    annotation: Any
    default: Any
    description: str | None

    @property
    def required(self) -> bool:
        return self.default is NODEFAULT


@cache
def fields_of(model: type[Model]) -> Mapping[str, ModelField]:
    descriptions: dict[str, str] = {}
    for base in reversed(model.__mro__):
        if issubclass(base, Model):
            descriptions |= vars(base).get("descriptions") or _docstrings(base.__module__).get(
                base.__name__, {}
            )
    return {
        field.name: ModelField(
            field.name,
            field.encode_name,
            field.type,
            field.default if field.default_factory is NODEFAULT else field.default_factory(),
            descriptions.get(field.name),
        )
        for field in structs.fields(model)
    }


@cache
def _docstrings(module: str) -> dict[str, dict[str, str]]:
    """The docstring below each field, by class. Python keeps them only in the source."""
    return {
        node.name: {
            field.target.id: inspect.cleandoc(below.value.value)
            for field, below in pairwise(node.body)
            if isinstance(field, ast.AnnAssign) and isinstance(field.target, ast.Name)
            if isinstance(below, ast.Expr) and isinstance(below.value, ast.Constant)
            if isinstance(below.value.value, str)
        }
        for node in ast.parse(inspect.getsource(sys.modules[module])).body
        if isinstance(node, ast.ClassDef)
    }


def given_values(model: Model, fields: Iterable[ModelField] | None = None) -> dict[str, Any]:
    """Its fields, or the chosen ones, as plain data. Any that holds its default is left out, at every depth."""
    fields = fields_of(type(model)).values() if fields is None else fields
    return {
        field.alias: _plain(value)
        for field in fields
        if (value := getattr(model, field.name)) != field.default
    }


def _plain(value: Any) -> Any:
    if isinstance(value, Model):
        return given_values(value)
    return [_plain(item) for item in value] if isinstance(value, tuple | list) else value


def description_of(thing: type) -> str:
    """A subclass with no docstring of its own has its base's."""
    return inspect.getdoc(thing) or ""


def derive(
    base: type[M], fields: Iterable[ModelField], *, name: str = "", description: str = "", **options: Any
) -> type[M]:
    """A subclass with these fields added or replaced. It has the base's name and description unless given others."""
    fields = list(fields)
    namespace = {
        "__module__": base.__module__,
        "__doc__": description or description_of(base),
        "__annotations__": {field.name: field.annotation for field in fields},
        "descriptions": {field.name: field.description for field in fields},
        **{field.name: field.default for field in fields if not field.required},
    }
    derived: type[M] = _KeywordsOnly(name or base.__name__, (base,), namespace, **options)
    return derived


@cache
def decoder_for(model: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(model)


def from_json(model: type[M], document: bytes | msgspec.Raw) -> M:
    """For what we wrote ourselves: it checks types, and not constraints."""
    decoded: M = decoder_for(model).decode(document)
    return decoded


def digest(*values: object) -> str:
    """Twelve characters that stand for the values in an id. Stored games depend on them."""
    return blake2b(to_json(values), digest_size=6).hexdigest()


class OpenEnum:
    """Marks a string as a member of an enum in the contracts, to which each rule system can add.

    Such a string may be a member of any system's own enum, or plain text from a store, so compare it with `==`.
    """

    def __init__(self, shared: type[StrEnum]) -> None:
        self.shared = shared
        self._values = dict.fromkeys(map(str, shared))
        self._notes = [description_of(shared)]

    def extend(self, values: Iterable[str], note: str = "") -> None:
        assert "enum" not in vars(self), "every system must be registered before a contract is made"
        self._values |= dict.fromkeys(map(str, values))
        self._notes += filter(None, [note])

    @cached_property
    def enum(self) -> type[StrEnum]:
        whole: Any = StrEnum(self.shared.__name__, {value: value for value in self._values})  # type: ignore[misc]
        whole.__doc__ = "\n\n".join(self._notes)
        enum: type[StrEnum] = whole
        return enum


class Identifier:
    """Marks a string as a GraphQL `ID`."""


class Choices(NamedTuple):
    """Marks a string as one of a list that depends on the game, such as its `weather` keys or `member` ids."""

    source: str


Key = Annotated[str, StringConstraints(min_length=1, max_length=64)]
Id = Annotated[Key, Identifier()]
Name = Annotated[str, StringConstraints(min_length=1, max_length=200)]
Prose = Annotated[str, StringConstraints(max_length=20_000)]
JsonObject = dict[str, Any]
