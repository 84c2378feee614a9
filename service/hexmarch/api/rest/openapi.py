"""The OpenAPI 3.1 contract, made from the operations."""

from collections.abc import Iterator, Sequence
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from pydantic import TypeAdapter
from pydantic.alias_generators import to_snake
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode

from hexmarch.api.http import PROBLEM_TYPE, Problem
from hexmarch.api.rest.addresses import (
    HEX_PATTERN,
    SESSION_PATH,
    Spelling,
    body_forms,
    has_json_body,
    method_of,
    parameters_of,
    path_of,
    spelling_of,
)
from hexmarch.models import JsonObject, Model, to_json
from hexmarch.sessions.identities import KEY_ADVICE
from hexmarch.sessions.new_session import NewSession
from hexmarch.sessions.operation import Kind, Operation
from hexmarch.sessions.receipts import LONGEST_KEY
from hexmarch.validation import adapter_for_all

BODY_FORM = "WithBody"
"""Ends the id of an operation's second form."""
_PROBLEMS = {
    "400": "The request cannot be parsed. Broken HTTP, or an address past 64 KiB, is refused in plain text.",
    "401": "The token or the API key is missing or wrong.",
    "403": "The caller may not do this.",
    "404": "There is no such session.",
    "409": "The rules or the state of the game refuse it.",
    "412": "The game has changed since the ETag in If-Match.",
    "413": "The request is too large.",
    "415": "The body is not JSON.",
    "422": "The input does not fit its schema.",
    "429": "Too many requests. See Retry-After.",
    "503": "The store cannot be used just now. See Retry-After.",
}
_TAGS = {
    Kind.MAKE: ("Starting", "Make a session or read a map file."),
    Kind.READ: ("Reading", "A session as the token's role knows it."),
    Kind.CHANGE: ("Playing", "Actions. Each is one atomic commit that raises the version by one."),
    Kind.STREAM: ("Live updates", "Server-sent events."),
    Kind.LOOK_UP: ("Look-ups", "Questions that need no session."),
}
_WITHOUT_SESSION: dict[Kind, list[JsonObject]] = {Kind.MAKE: [{"apiKey": []}, {}], Kind.LOOK_UP: []}
_PLAIN_TEXT = {"text/plain": {"schema": {"type": "string"}}}
_HEX_TEXT = {"type": "string", "pattern": HEX_PATTERN}


class _SchemaGenerator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def field_is_required(self, field: Any, total: bool) -> bool:
        """A reply has every field, even one that holds its default."""
        return self.mode == "serialization" or super().field_is_required(field, total)


def openapi(operations: Sequence[Operation], replies: JsonObject) -> JsonObject:
    """`replies` are the examples, by operation."""
    outputs = (each.output for each in operations if each.output not in (str, JsonObject))
    models: dict[JsonSchemaMode, list[type[Model]]] = {
        "validation": [each.input for each in operations],
        "serialization": [Problem, *outputs],
    }
    tuples, definitions = TypeAdapter.json_schemas(
        [(mode, mode, adapter_for_all(group)) for mode, group in models.items()],
        ref_template="#/components/schemas/{model}",
        schema_generator=_SchemaGenerator,
    )
    refs = {
        (model, mode): ref
        for mode, group in models.items()
        for model, ref in zip(group, tuples[mode, mode]["prefixItems"], strict=True)
    }
    schemas: JsonObject = definitions["$defs"]
    for name, schema in schemas.items():
        # Generators name classes by title, which a model's input and output forms would share.
        schema["title"] = name.replace("-", "")
    paths: JsonObject = {}
    with_body = {each.name: each for each in body_forms(operations)}
    for each in (*operations, *with_body.values()):
        given, answer = refs[each.input, "validation"], refs.get((each.output, "serialization"))
        described = _operation(each, _responses(each, answer, operations, replies.get(each.name)))
        if each is with_body.get(each.name):
            described["operationId"] += BODY_FORM
            described["summary"] += ", with a JSON body"
        if has_json_body(each):
            body = {"application/json": {"schema": given, "example": _example_body(each, operations)}}
            described["requestBody"] = {"required": "required" in schemas[_name_in(given)], "content": body}
        else:
            described["parameters"] += _query_parameters(each, schemas[_name_in(given)])
            if each.name not in with_body:
                del schemas[_name_in(given)]
        paths.setdefault(path_of(each), {})[method_of(each).lower()] = described
    for schema in schemas.values():
        _describe_defaults(schema)
    problem = {PROBLEM_TYPE: {"schema": refs[Problem, "serialization"]}}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Hexmarch",
            "version": version("hexmarch"),
            "description": "The rules backend for hex-crawl travel. The same operations are at /graphql.",
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "tags": [{"name": name, "description": about} for name, about in _TAGS.values()],
        "paths": paths,
        "components": {
            "schemas": schemas,
            "responses": {
                f"Problem{status}": {
                    "description": why,
                    "content": problem | (_PLAIN_TEXT if status == "400" else {}),
                }
                for status, why in _PROBLEMS.items()
            },
            "securitySchemes": {
                "token": {"type": "http", "scheme": "bearer", "description": "A GM or player token."},
                "apiKey": {
                    "type": "apiKey",
                    "in": "header",
                    "name": "X-API-Key",
                    "description": "Needed only where the operator has set one.",
                },
            },
        },
    }


def _example_body(operation: Operation, operations: Sequence[Operation]) -> JsonObject:
    """The body form of an upload carries the file in its first field."""
    upload = next(each.upload for each in operations if each.name == operation.name)
    return {**operation.example, **({upload.fields[0]: upload.example} if upload else {})}


def _describe_defaults(schema: JsonObject) -> None:
    """openapi-typescript requires any property that has a `default`, so an optional one has `x-default` and words."""
    for name, field in schema.get("properties", {}).items():
        if "default" in field and name not in schema.get("required", ()):
            default = field["x-default"] = field.pop("default")
            if default not in (None, [], {}, ""):
                words = f"Default: `{to_json(default).decode()}`."
                field["description"] = f"{field.get('description', '')} {words}".lstrip()


def _name_in(ref: JsonObject) -> str:
    return str(ref["$ref"]).rpartition("/")[2]


def _operation(operation: Operation, responses: JsonObject) -> JsonObject:
    described = {
        "operationId": operation.name,
        "summary": to_snake(operation.name).replace("_", " ").capitalize(),
        "description": operation.description,
        "tags": [_TAGS[operation.kind][0]],
        "security": [{"token": []}] if operation.in_session else _WITHOUT_SESSION[operation.kind],
        "parameters": list(_other_parameters(operation)),
        "responses": responses,
    }
    if upload := operation.upload:
        is_json = upload.media_type == "application/json"
        file = {
            "schema": {"type": "object"} if is_json else {"type": "string", "format": "binary"},
            "example": upload.example,
        }
        described["requestBody"] = {
            "description": "The file, which may be gzipped." if upload.long_lists else "The file.",
            "required": is_json,
            "content": {upload.media_type: file},
        }
    return described


def _other_parameters(operation: Operation) -> Iterator[JsonObject]:
    if operation.in_session:
        yield {
            "name": "id",
            "in": "path",
            "required": True,
            "description": "The session's id.",
            "schema": {"type": "string"},
        }
    if operation.takes_key:
        about = "Sending the request again with the same key gives the first reply, and changes nothing more."
        about += "" if operation.in_session else f" {KEY_ADVICE}"
        schema = {"type": "string", "minLength": 1, "maxLength": LONGEST_KEY}
        yield {"name": "Idempotency-Key", "in": "header", "description": about, "schema": schema}
    if operation.kind is Kind.CHANGE:
        about = "An ETag from any read of this session. If the game has changed since, the reply is a 412."
        yield {"name": "If-Match", "in": "header", "description": about, "schema": {"type": "string"}}
    if operation.kind is Kind.STREAM:
        about = "The last version that the client has. It wins over `after`."
        yield {
            "name": "Last-Event-ID",
            "in": "header",
            "description": about,
            "schema": {"type": "integer", "minimum": 0, "maximum": 2**31 - 1},
        }


def _query_parameters(operation: Operation, input_schema: JsonObject) -> Iterator[JsonObject]:
    for name, field in parameters_of(operation).items():
        schema = dict(input_schema["properties"][name])
        parameter = {"name": name, "in": "query", "description": schema.pop("description")}
        parameter["required"] = name in input_schema.get("required", ())
        if field.optional:
            # A query string has no null: the parameter is left out.
            schema = schema["anyOf"][0]
        spelling, example = spelling_of(field), operation.example.get(name)
        if spelling is Spelling.HEX:
            schema = {**schema, "items": _HEX_TEXT} if field.is_list else _HEX_TEXT
            example = example and ([*map(_hex_text, example)] if field.is_list else _hex_text(example))
        # Given no example of an object, Swagger UI makes one up, which would be refused.
        example = {} if example is None and field.item is dict else example
        value = {"schema": schema} | ({} if example is None else {"example": example})
        yield parameter | ({"content": {"application/json": value}} if spelling is Spelling.JSON else value)


def _hex_text(hex_: JsonObject) -> str:
    return f"{hex_['col']},{hex_['row']}"


def _responses(
    operation: Operation, answer: JsonObject | None, operations: Sequence[Operation], example: Any
) -> JsonObject:
    content: JsonObject = {"schema": answer or {"type": "string" if operation.output is str else "object"}}
    success: JsonObject = {"description": "Done.", "content": {operation.media_type: content}}
    if operation.kind is Kind.STREAM:
        success["description"] = (
            "Each event's id is a version, and its data an Update. A `problem` event ends the stream."
        )
        success["content"] = {operation.media_type: {"schema": {"type": "string"}, "x-event-data": answer}}
    if example is not None:
        success["content"][operation.media_type]["example"] = example
    if operation.status == HTTPStatus.CREATED:
        where: JsonObject = {"description": "The new session's address.", "schema": {"type": "string"}}
        if example:
            where["example"] = SESSION_PATH.format(id=example.get("newSession", example["session"])["id"])
        success["headers"] = {"Location": where}
    if operation.output is NewSession:
        session = {"id": "$response.body#/session/id"}
        success["links"] = {
            each.name: {"operationId": each.name, "parameters": session}
            for each in operations
            if each.in_session
        }
    responses: JsonObject = {str(operation.status): success}
    if operation.kind is Kind.READ:
        tag = {
            "description": "Send it as If-None-Match to poll cheaply, or as If-Match with an action.",
            "schema": {"type": "string"},
        }
        success["headers"] = {"ETag": tag}
        responses["304"] = {"description": "Nothing has changed since that ETag."}
    statuses = (status for status in _PROBLEMS if operation.in_session or status not in ("404", "412"))
    return responses | {status: {"$ref": f"#/components/responses/Problem{status}"} for status in statuses}
