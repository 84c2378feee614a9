"""Neither contract breaks a program that was written against the released one, and the checks would notice."""

import json
from functools import reduce
from operator import getitem

import graphql
import pytest

from compatibility.openapi_breaks import openapi_breaks
from support.manual import RELEASED
from support.processes import ROOT


def read_schema(root):
    return (root / "schema.graphql").read_text("utf-8")


def read_openapi(root):
    return json.loads((root / "openapi/openapi.json").read_text("utf-8"))


def defaults(schema):
    for name, type_ in schema.type_map.items():
        for key, field in getattr(type_, "fields", {}).items():
            for argument, each in {"": field, **getattr(field, "args", {})}.items():
                if default := getattr(each.ast_node, "default_value", None):
                    yield f"{name}.{key} {argument}".strip(), graphql.print_ast(default)


def graphql_breaks(old, new):
    """graphql-core takes another default for merely dangerous, though it changes what a request means."""
    old, new = graphql.build_schema(old), graphql.build_schema(new)
    now = dict(defaults(new))
    return [change.description for change in graphql.find_breaking_changes(old, new)] + [
        f"{name}: the default has changed" for name, was in defaults(old) if now.get(name, "null") != was
    ]


def test_the_graphql_schema_breaks_nothing():
    # Left out, `recognised` goes by the map's `knownFrom`. No released map has one, so there it is still false.
    harmless = ["RollReactionInput.recognised: the default has changed"]
    assert graphql_breaks(read_schema(RELEASED), read_schema(ROOT)) == harmless


def test_the_openapi_document_breaks_nothing():
    # `unusedRolls` only echoes a request's own rolls, so one has no faces only if its sender gave a `total` instead.
    harmless = [
        "GivenRoll-Output.faces: minItems is looser",
        "RollReaction.recognised: the default has changed",
    ]
    assert openapi_breaks(read_openapi(RELEASED), read_openapi(ROOT)) == harmless


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("  gmToken:", "  masterToken:", "gmToken"),
        ("  movementLeft: Float!", "  movementLeft: Float", "movementLeft"),
        ("input TravelInput {", "input TravelInput { pace: String!", "pace"),
        ("  SUMMER\n", "  MIDSUMMER\n", "SUMMER"),
        ("= FASTEST", "= SAFEST", "prefer: the default has changed"),
    ],
)
def test_a_break_in_graphql_is_found(old, new, told):
    released = read_schema(RELEASED)
    assert told in " ".join(graphql_breaks(released, released.replace(old, new)))


GONE = object()
ROUTE = "paths /v1/sessions/{id}/route get"
SCHEMAS = "components schemas"


def breaks_after(path, value):
    """Sets one value of the released document. A function is given the old value."""
    edited = read_openapi(RELEASED)
    *parents, key = (int(each[1:]) if each.startswith("#") else each for each in path.split())
    parent = reduce(getitem, parents, edited)
    if value is GONE:
        del parent[key]
    else:
        parent[key] = value(parent[key]) if callable(value) else value
    return openapi_breaks(read_openapi(RELEASED), edited)


@pytest.mark.parametrize(
    ("path", "value", "told"),
    [
        (ROUTE, GONE, "paths: GET /v1/sessions/{id}/route is gone"),
        (f"{ROUTE} operationId", "way", "operationId has changed"),
        (f"{ROUTE} security", [{"apiKey": []}], "security is stricter"),
        (f"{ROUTE} parameters #1", GONE, "query byNight is gone"),
        (f"{ROUTE} parameters #1 required", True, "query byNight is now required"),
        (f"{ROUTE} parameters #1 schema default", True, "byNight: the default has changed"),
        (f"{ROUTE} parameters #2 schema maxLength", 10, "method: maxLength is stricter"),
        (f"{ROUTE} parameters #4 schema pattern", "^[0-9],[0-9]$", "to: pattern is stricter"),
        (f"{ROUTE} responses 200", GONE, "200 is gone"),
        (f"{ROUTE} responses 200 headers", {}, "ETag is gone"),
        (f"{ROUTE} responses 200 content", {"text/plain": {}}, "application/json is gone"),
        ("paths /v1/sessions/{id}/travel post requestBody required", True, "body is now required"),
        ("components securitySchemes apiKey name", "X-Key", "apiKey has changed"),
        (f"{SCHEMAS} Route", GONE, "schemas: Route is gone"),
        (f"{SCHEMAS} Travel required", ["path"], "Travel: path is now required"),
        (f"{SCHEMAS} Travel properties to", GONE, "Travel: to is gone"),
        (f"{SCHEMAS} Travel properties to anyOf #1", GONE, "Travel.to: no longer takes null"),
        (f"{SCHEMAS} Travel properties path anyOf #0 minItems", 2, "Travel.path: minItems is stricter"),
        (f"{SCHEMAS} Travel properties path anyOf #0 items", {"type": "string"}, "no longer takes Hex"),
        (f"{SCHEMAS} Travel properties navigator anyOf #0 enum", ["ana"], "navigator: enum is stricter"),
        (f"{SCHEMAS} Season enum", ["SUMMER"], "Season: WINTER is gone"),
        (f"{SCHEMAS} Session required", [], "Session: day is now optional"),
        (f"{SCHEMAS} Session properties day type", "string", "Session.day: may now be string"),
        (
            f"{SCHEMAS} Session properties day",
            lambda day: {"anyOf": [day, {"type": "null"}]},
            "may now be null",
        ),
        (f"{SCHEMAS} Update properties version", GONE, "Update: version is gone"),
        (f"{SCHEMAS} Problem properties code", GONE, "Problem: code is gone"),
    ],
)
def test_a_break_in_openapi_is_found(path, value, told):
    assert told in " ".join(breaks_after(path, value))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (f"{ROUTE} description", "Reworded."),
        (f"{ROUTE} parameters #2 schema maxLength", 100),
        (f"{ROUTE} parameters #4 required", False),
        (f"{SCHEMAS} Travel properties pace", {"type": "string"}),
        (f"{SCHEMAS} Season enum", lambda values: [*values, "MONSOON"]),
        (f"{SCHEMAS} Session properties moon", {"type": "string"}),
        (f"{SCHEMAS} Session required", lambda names: [*names, "moon"]),
    ],
)
def test_a_harmless_change_to_openapi_is_no_break(path, value):
    assert breaks_after(path, value) == []
