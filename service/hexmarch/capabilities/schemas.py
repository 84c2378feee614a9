"""A model as JSON Schema that a form can be built from: no references, a title on each field, this game's choices."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any

from pydantic.alias_generators import to_snake

from hexmarch.annotations import Described, describe
from hexmarch.engine.members import Member, MemberChanges, NewMember
from hexmarch.engine.presentation import Ask, Show
from hexmarch.engine.system import AnyGame
from hexmarch.maps.models import Hex
from hexmarch.models import Choices, JsonObject, Model, ModelField, OpenEnum, fields_of
from hexmarch.validation import adapter_for

NamedChoices = Mapping[str, Mapping[str, str]]
"""For each source of choices, the words for each of its values."""

_ALWAYS_MAIN = ("name", "hit_points", "max_hit_points")


@lru_cache(maxsize=4096)
def label_for(name: str) -> str:
    """`hitPoints`, `hit_points` and `HIT_POINTS` all give "Hit points"."""
    return to_snake(name).replace("_", " ").capitalize()


@cache
def asked(model: type[Model], name: str) -> tuple[Described, Ask]:
    """What a field holds, and how to ask for it."""
    described = describe(fields_of(model)[name].annotation)
    return described, described.mark(Ask) or Ask()


@cache
def _declared(model: type[Model]) -> JsonObject:
    schema = adapter_for(model).json_schema()
    inlined: JsonObject = _inlined(schema, schema.pop("$defs", {}))
    return inlined


def _inlined(part: Any, definitions: JsonObject) -> Any:
    if isinstance(part, list):
        return [_inlined(each, definitions) for each in part]
    if not isinstance(part, dict):
        return part
    own = {key: _inlined(value, definitions) for key, value in part.items() if key != "$ref"}
    if "$ref" in part:
        return _inlined(definitions[part["$ref"].rpartition("/")[2]], definitions) | own
    return own


def _without_null(schema: JsonObject) -> JsonObject:
    own = {key: value for key, value in schema.items() if key != "anyOf" and value is not None}
    kinds = [kind for kind in schema.get("anyOf", ()) if kind.get("type") != "null"]
    return kinds[0] | own if kinds else own


class Schemas:
    """Writes the schemas of one game."""

    def __init__(self, game: AnyGame, choices: NamedChoices | None = None) -> None:
        self._game, self._system = game, game.system
        party = game.party
        people = {member.id: member.name for member in (*party.members, *game.bench.values())}
        self._given_choices = choices or {}
        self._names: NamedChoices = {
            "member": people,
            "character": people,
            "asset": {asset.id: asset.title for asset in party.assets},
            "left_asset": {each.asset.id: each.asset.title for each in party.left_assets},
            "table": {key: table.title for key, table in game.tables.items()},
            **self._given_choices,
        }

    def of_input(self, model: type[Model]) -> JsonObject:
        """Null is not offered, as leaving a field out means the same."""
        return self._object(model, _declared(model), nullable=False)

    def of_output(self, model: type[Model]) -> JsonObject:
        """A reply may have more fields, such as those of other systems."""
        schema = self._object(model, _declared(model), nullable=True)
        return schema | {"additionalProperties": True}

    @cached_property
    def _choices(self) -> dict[str, Collection[str]]:
        return {**self._system.choices(self._game), **self._given_choices}

    def _object(self, model: type[Model], declared: JsonObject, *, nullable: bool) -> JsonObject:
        if model is Hex:
            return declared | {"x-kind": "hex"}
        is_sheet = issubclass(model, NewMember | MemberChanges | self._system.shown_member_model)
        properties = {}
        for field in self._sheet_fields(model) if is_sheet else fields_of(model).values():
            properties[field.alias] = self._field(model, field, declared["properties"][field.alias], nullable)
            if is_sheet and self._is_minor(field.name):
                properties[field.alias]["x-minor"] = True
        schema = declared | {"title": label_for(model.__name__), "properties": properties}
        return schema | {"x-kind": "sheet"} if is_sheet else schema

    def _sheet_fields(self, model: type[Model]) -> Iterator[ModelField]:
        member, own = self._system.member_model, fields_of(model)
        not_for_forms = {*member.unused_fields, "metadata"}
        return (own[name] for name in fields_of(member) if name in own and name not in not_for_forms)

    def _is_minor(self, name: str) -> bool:
        return name in fields_of(Member) and name not in (*_ALWAYS_MAIN, *self._system.main_fields)

    def _field(
        self, model: type[Model], field: ModelField, declared: JsonObject, nullable: bool
    ) -> JsonObject:
        described, ask = asked(model, field.name)
        schema = self._value(described, ask, declared, nullable)
        if nullable and described.optional and "type" in schema:
            schema["type"] = [schema["type"], "null"]
            if "enum" in schema:
                schema["enum"] = [*schema["enum"], None]
        hints = {
            "x-blank": ask.blank,
            "x-initial": ask.initial(self._game) if callable(ask.initial) else ask.initial,
            "x-current": ask.current,
            "x-minor": ask.minor,
            "x-ifAllowed": ask.if_allowed,
            "x-untilSet": ask.until_set,
            "x-perPeriod": ask.per_period and ask.per_period(self._game),
            "x-show": nullable and [vars(mark) for mark in described.marks if isinstance(mark, Show)],
        }
        given = {keyword: hint for keyword, hint in hints.items() if hint}
        return schema | {"title": ask.label or label_for(field.name)} | given

    def _value(self, described: Described, ask: Ask, declared: JsonObject, nullable: bool) -> JsonObject:
        schema = _without_null(declared)
        if "items" in schema:
            return schema | {"items": self._value(described, ask, schema["items"], nullable)}
        if described.is_model:
            return self._object(described.item, schema, nullable=nullable)
        if (choices := described.mark(Choices)) and choices.source in self._choices:
            schema |= {"enum": list(self._choices[choices.source]), "x-choices": choices.source}
        elif vocabulary := described.mark(OpenEnum):
            own = {*vocabulary.shared, *self._system.vocabulary.get(vocabulary, ())}
            schema["enum"] = [value for value in schema["enum"] if value in own]
        if "enum" in schema:
            schema["x-labels"] = [self._choice_label(ask, choices, str(value)) for value in schema["enum"]]
        if described.is_id and not choices:
            schema["x-kind"] = "id"
        return schema

    def _choice_label(self, ask: Ask, choices: Choices | None, value: str) -> str:
        if ask.choice_label:
            return ask.choice_label(self._game, value)
        names = self._names.get(choices.source, {}) if choices else {}
        return names.get(value) or label_for(value)
