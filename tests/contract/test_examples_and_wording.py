"""The OpenAPI file's example replies and defaults, and the names that refusals use."""

import json
import re

import jsonschema_rs
import pytest

from hexmarch.sessions.operation import Kind
from hexmarch.systems.registry import SYSTEMS
from support.clients import BY_NAME
from support.processes import ROOT

TEXT = (ROOT / "openapi/openapi.json").read_text("utf-8")
OPENAPI = json.loads(TEXT)
OPERATIONS = {each["operationId"]: each for path in OPENAPI["paths"].values() for each in path.values()}
PYTHON_WORDS = re.compile(
    r"\b([Tt]uple|dict(ionary)?|instance of|pydantic|msgspec|function-\w+|None(Type)?(?! of))\b"
)


def success_of(operation):
    (reply,) = (reply for status, reply in operation["responses"].items() if status.startswith("2"))
    (content,) = reply["content"].values()
    return content


def test_every_operation_has_an_example_reply_that_fits_its_schema():
    contents = {name: success_of(operation) for name, operation in OPERATIONS.items()}
    assert [name for name, content in contents.items() if "example" not in content] == []
    whole = {"properties": {name: content["schema"] for name, content in contents.items()}}
    examples = {name: content["example"] for name, content in contents.items()}
    jsonschema_rs.validate(whole | {"components": OPENAPI["components"]}, examples)


def test_the_examples_tell_of_one_game():
    made, travelled = (success_of(OPERATIONS[name])["example"] for name in ("createSession", "travel"))
    assert travelled["session"]["id"] == made["session"]["id"]
    assert travelled["session"]["position"] != made["session"]["position"]
    assert success_of(OPERATIONS["session"])["example"] == travelled["session"]


def test_no_optional_property_has_the_default_that_would_make_openapi_typescript_require_it():
    schemas = OPENAPI["components"]["schemas"]
    assert [
        f"{name}.{key}"
        for name, schema in schemas.items()
        for key, field in schema.get("properties", {}).items()
        if "default" in field and key not in schema.get("required", ())
    ] == []
    real_dice = schemas["CreateSession"]["properties"]["realDice"]
    assert (real_dice["x-default"], real_dice["description"].endswith("Default: `false`.")) == (False, True)


def faulty_inputs(operation):
    yield operation.example
    for name, value in operation.example.items():
        for wrong in ([], {"a": 1}, [[]], "nonsense", 10**6):
            if type(wrong) is not type(value) or wrong in ("nonsense", [[]], 10**6):
                yield {**operation.example, name: wrong}


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_refusals_use_only_names_from_the_contract(rest, ruleset):
    """Every example, sound and spoiled, from both roles, and in systems that lack its operation."""
    gm, messages = rest.new_game(ruleset=ruleset), set()
    for name, operation in BY_NAME.items():
        if operation.kind is Kind.STREAM or operation.upload or "Token" in name or name == "deleteSession":
            continue
        tries = [(gm.player, operation.example), *((gm, fields) for fields in faulty_inputs(operation))]
        for seat, fields in tries:
            whose = {"ruleset": ruleset} if operation.kind is Kind.LOOK_UP else {}
            if (reply := rest.send(name, {**fields, **whose}, gm.id, seat.token)).is_error:
                messages |= {error["message"] for error in reply.json()["errors"]}
    public = {
        *re.findall(r'"(\w+)":', TEXT),
        *re.findall(r'"name": "(\w+)"', TEXT),
        *BY_NAME,
        *re.findall(r"\w+", json.dumps(gm.rules())),
    }
    code_names = {
        word
        for message in messages
        for word in re.findall(r"\b(?:[A-Za-z][a-z]+[A-Z]\w*|[a-z]+_[a-z_]+)\b", message)
    }
    assert len(messages) > 100
    assert code_names - public - set(SYSTEMS) == set()
    assert [message for message in messages if PYTHON_WORDS.search(message)] == []
