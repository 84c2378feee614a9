"""One way to call any operation through either interface, so that a test can run on both."""

import json
import re
from base64 import b64decode
from functools import cache

import graphql
import httpx

from hexmarch.api.rest.addresses import has_json_body, method_of, path_of
from hexmarch.sessions.operation import Kind
from hexmarch.sessions.operations import OPERATIONS
from support.processes import ROOT
from support.table import ANA, BO

BY_NAME = {operation.name: operation for operation in OPERATIONS}
BY_HAND = ["WEATHER", "NAVIGATION", "EVENTS", "SUPPLIES", "DISEASE"]


class Refused(Exception):
    """`status` is None in GraphQL."""

    def __init__(self, errors, status=None):
        super().__init__(errors)
        self.errors, self.status = errors, status
        self.code, self.message, self.field = errors[0]["code"], errors[0]["message"], errors[0].get("field")


def without_times_of_day(text):
    """Two games that are played alike still differ in when their journal entries were made."""
    return re.sub(r"\d{4}-\d\d-\d\dT[\d:.]+Z", "a time", text)


def refusal(call, *arguments, **fields):
    try:
        reply = call(*arguments, **fields)
    except Refused as refused:
        return refused
    raise AssertionError(f"not refused: {reply}")


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


class Client:
    def __init__(self, url, **headers):
        self.url = url
        self.http = httpx.Client(base_url=url, headers=headers, trust_env=False, verify=False, timeout=120)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()

    def look_up(self, operation, /, **fields):
        return self.call(operation, fields)

    def new_game(self, **setup):
        """Returns the GM's seat, whose `player` is the players'."""
        return Seat.of(
            self,
            self.call("createSession", {"ruleset": "spags", "members": [ANA, BO], "seed": "test", **setup}),
        )


class Seat:
    """Someone who holds a token. `seat.travel(path=...)` calls that operation; `key` is an idempotency key."""

    def __init__(self, client, session_id, token):
        self.client, self.id, self.token = client, session_id, token

    @classmethod
    def of(cls, client, made):
        gm = cls(client, made["session"]["id"], made["gmToken"])
        gm.made, gm.player = made, cls(client, gm.id, made["playerToken"])
        return gm

    def through(self, client):
        return Seat(client, self.id, self.token)

    def __getattr__(self, name):
        if name not in BY_NAME:
            raise AttributeError(name)
        return lambda key=None, **fields: self.client.call(name, fields, self.id, self.token, key)


def _in_query(value):
    if isinstance(value, dict) and set(value) == {"col", "row"}:
        return f"{value['col']},{value['row']}"
    if isinstance(value, list) and all(
        not isinstance(item, dict) or set(item) == {"col", "row"} for item in value
    ):
        return [_in_query(item) for item in value]
    return value if isinstance(value, str) else json.dumps(value)


class RestClient(Client):
    def send(self, name, fields, session_id="", token=None, key=None):
        operation, fields = BY_NAME[name], dict(fields)
        headers = bearer(token) | ({} if key is None else {"Idempotency-Key": key})
        sent = {"json": fields} if has_json_body(operation) else {}
        if "file" in fields:
            sent["json"] = fields.pop("file")
        elif operation.upload:
            sent["content"] = b64decode(fields.pop("base64")) if "base64" in fields else fields.pop("text")
        if not has_json_body(operation):
            sent["params"] = {name: _in_query(value) for name, value in fields.items()}
        return self.http.request(
            method_of(operation), path_of(operation).format(id=session_id), headers=headers, **sent
        )

    def call(self, *arguments):
        reply = self.send(*arguments)
        if not reply.is_success:
            raise Refused(reply.json()["errors"], reply.status_code)
        return reply.json() if reply.headers["content-type"] == "application/json" else reply.text


@cache
def schema():
    return graphql.build_schema((ROOT / "schema.graphql").read_text("utf-8"))


def everything(type_):
    """A selection of all the fields that REST would return."""
    type_ = graphql.get_named_type(type_)
    if not graphql.is_object_type(type_):
        return ""
    fields = {
        name: field
        for name, field in type_.fields.items()
        if name != "cacheKey" and (type_.name != "Session" or name not in BY_NAME)
    }
    return "{" + " ".join(name + everything(field.type) for name, field in fields.items()) + "}"


@cache
def document(name):
    """An operation that selects everything, with a variable for each argument."""
    kind = BY_NAME[name].kind
    nested = kind is Kind.READ and name != "session"
    root = {Kind.MAKE: "Mutation", Kind.CHANGE: "Mutation", Kind.STREAM: "Subscription"}.get(kind, "Query")
    field = schema().type_map["Session" if nested else root].fields[name]
    variables = [
        f"${key}: {str(argument.type).rstrip('!') if not graphql.is_required_argument(argument) else argument.type}"
        for key, argument in field.args.items()
    ] + ["$id: ID!"] * nested
    arguments = ", ".join(f"{key}: ${key}" for key in field.args)
    body = name + (f"({arguments})" if arguments else "") + everything(field.type)
    head = root.lower() + (f"({', '.join(variables)})" if variables else "")
    return f"{head} {{ {f'session(id: $id) {{ {body} }}' if nested else body} }}"


class GraphQLClient(Client):
    def query(self, text, variables=None, token=None):
        return self.http.post(
            "/graphql", json={"query": text, "variables": variables}, headers=bearer(token)
        ).json()

    def call(self, name, fields, session_id="", token=None, key=None):
        kind = BY_NAME[name].kind
        variables = {**fields, "id": session_id} if kind is Kind.READ else fields
        if kind in (Kind.MAKE, Kind.CHANGE):
            address = {"sessionId": session_id} if kind is Kind.CHANGE else {}
            variables = {"input": fields | address | ({} if key is None else {"idempotencyKey": key})}
        reply = self.query(document(name), variables, token)
        if errors := reply.get("errors"):
            raise Refused([{"message": error["message"], **error["extensions"]} for error in errors])
        result = reply["data"][name] if name in reply["data"] else reply["data"]["session"][name]
        if kind in (Kind.MAKE, Kind.CHANGE) and (errors := result.pop("userErrors")):
            raise Refused(errors)
        return result
