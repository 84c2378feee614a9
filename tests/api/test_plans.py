"""A cached plan answers exactly as Strawberry's own executor does, on generated queries and spoiled input."""

import asyncio
import json
import random
from collections import Counter
from contextlib import aclosing

import graphql
import orjson
import pytest

from hexmarch.api.callers import Caller, Policy
from hexmarch.api.graphql import replies
from hexmarch.api.graphql.errors import InvalidQuery, with_codes
from hexmarch.api.graphql.preparer import Preparer
from hexmarch.api.graphql.replies import LARGEST_REPLY, ByteBudget, ReplyWriter
from hexmarch.api.graphql.resolvers import follow
from hexmarch.models import fields_of
from hexmarch.refusals import Refusal
from hexmarch.sessions.campaigns import Campaigns
from hexmarch.sessions.feeds import Feeds
from hexmarch.sessions.operation import Call, Kind
from hexmarch.sessions.operations import OPERATIONS
from hexmarch.settings import Settings
from hexmarch.store.sqlite import SqliteStore
from hexmarch.validation import validate_values
from support.clients import BY_NAME, schema, without_times_of_day
from support.table import ANA, BO, sketch

SESSION = "the session's id"
SEED = "fixed"
# Their answers are random, or come from another process.
LEFT_OUT = {"createSession", "importSession", "replaceToken", "deleteSession", "importMap", "forecast"}
LEFT_OUT |= {"addSeat", "replaceSeatToken"}  # Their tokens are random too.
LEFT_OUT |= {"addKey", "previewMap", "importKey", "importTables"}
ODD_VALUES = [None, 0, 1, -1, 1.0, 1.5, 2**31, 2**70, True, "", "ana", "GLORY", [], [None], {}, {"col": 1}]


class Writer:
    """Writes one random request: fragments, aliases, directives, repeated fields, literals and variables."""

    def __init__(self, random):
        self.random, self.declared, self.variables, self.fragments = random, [], {}, []

    def request(self, kind):
        body = self.selection(schema().type_map[kind.title()], 1 if kind == "subscription" else 2)
        declared = f"({', '.join(self.declared)})" if self.declared else ""
        return " ".join([f"{kind}{declared} {body}", *self.fragments]), self.variables

    def sometimes(self, chance):
        return self.random.random() < chance

    def selection(self, type_, most=5):
        # Only a plan knows the session around an object, so the standard executor has no `cacheKey` to compare.
        names = [name for name in type_.fields if name not in (*LEFT_OUT, "cacheKey")]
        chosen = self.random.choices(names, k=self.random.randint(1, most))
        if type_.name == "Query" and self.sometimes(0.6):
            chosen[0] = "session"
        fields = [self.field(type_, name) for name in chosen]
        if type_.name == "Subscription":
            return f"{{ {fields[0]} }}"
        fields += ["__typename"] * self.sometimes(0.2)
        return "{ " + " ".join(self.wrapped(type_, field) for field in fields) + " }"

    def wrapped(self, type_, field):
        if self.sometimes(0.1):
            self.fragments.append(f"fragment F{len(self.fragments)} on {type_.name} {{ {field} }}")
            return f"...F{len(self.fragments) - 1}{self.directive()}"
        return f"... on {type_.name}{self.directive()} {{ {field} }}" if self.sometimes(0.1) else field

    def directive(self):
        if not self.sometimes(0.15):
            return ""
        condition = self.value(self.sometimes(0.5), graphql.GraphQLNonNull(graphql.GraphQLBoolean))
        return f" @{self.random.choice(['skip', 'include'])}(if: {condition})"

    def field(self, type_, name):
        field, inner = type_.fields[name], graphql.get_named_type(type_.fields[name].type)
        alias = f"a{self.random.randrange(10**6)}: " if field.args or self.sometimes(0.2) else ""
        given = example(name) if field.args else {}
        arguments = ", ".join(
            f"{key}: {self.value(value, field.args[key].type)}" for key, value in given.items()
        )
        below = self.selection(inner) if graphql.is_object_type(inner) else ""
        directive = "" if type_.name == "Subscription" else self.directive()
        return f"{alias}{name}{f'({arguments})' if arguments else ''}{directive} {below}"

    def value(self, value, type_):
        plain = graphql.get_nullable_type(type_)
        if value == SEED:  # A variable may be left out, and the answer would then be random.
            return json.dumps(SEED)
        if value == SESSION or self.sometimes(0.3):
            return self.variable(value, type_)
        if graphql.is_list_type(plain):
            items = [self.value(item, plain.of_type) for item in value]
            return (
                items[0]
                if len(items) == 1 and "$" not in items[0] and self.sometimes(0.2)
                else f"[{', '.join(items)}]"
            )
        if graphql.is_input_object_type(plain):
            return (
                "{"
                + ", ".join(
                    f"{key}: {self.value(each, plain.fields[key].type)}" for key, each in value.items()
                )
                + "}"
            )
        return graphql.print_ast(graphql.value_to_literal(value, plain))

    def variable(self, value, type_):
        name, default = f"v{len(self.declared)}", ""
        if SESSION not in json.dumps(value) and self.sometimes(0.15):
            default = " = " + graphql.print_ast(graphql.value_to_literal(value, type_))
        self.declared.append(f"${name}: {type_}{default}")
        if not self.sometimes(0.5 if default else 0.03):
            self.variables[name] = self.spoiled(value)
        return f"${name}"

    def spoiled(self, value):
        if self.sometimes(0.03):
            return self.random.choice(ODD_VALUES)
        if isinstance(value, dict):
            kept = {key: self.spoiled(each) for key, each in value.items() if not self.sometimes(0.02)}
            return kept | (
                {self.random.choice(["nonsense", "idempotencyKey", "id"]): self.random.choice(ODD_VALUES)}
                if self.sometimes(0.1)
                else {}
            )
        return [self.spoiled(each) for each in value] if isinstance(value, list) else value


def example(name):
    operation = BY_NAME[name]
    given = dict(operation.example) | ({"seed": SEED} if "seed" in fields_of(operation.input) else {})
    if operation.kind is Kind.CHANGE:
        return {"input": {"sessionId": SESSION, **given}}
    return given | {"session": {"id": SESSION}, "updates": {"sessionId": SESSION, "after": 0}}.get(name, {})


async def by_plan(preparer, caller, text, variables):
    """Whether the input needed no coercion, the data and the errors."""
    try:
        request, event = await preparer.prepare(caller, text, None, variables, 0), None
    except InvalidQuery as invalid:
        return False, None, invalid.errors
    strict = not any(isinstance(getattr(each, "input", {}), dict) for each in request.arguments.values())
    if text.startswith("subscription"):
        root = request.plan.operation_fields[-1]
        try:
            async with aclosing(follow(caller, root.operation, request.arguments[root])) as events:
                event = await anext(events)
        except Refusal as refusal:
            return strict, None, [graphql.GraphQLError("", original_error=refusal)]
    reply = ReplyWriter(caller, request, ByteBudget(LARGEST_REPLY), event)
    await reply.run()
    return strict, json.loads(b"".join(reply.chunks)), reply.errors


async def by_strawberry(preparer, caller, text, variables):
    if text.startswith("subscription"):
        async with aclosing(await preparer.schema.subscribe(text, variables, caller)) as results:
            result = await anext(results)
    else:
        result = await preparer.schema.execute(text, variables, caller)
    return None, result.data, result.errors or []


async def answer(run, preparer, campaigns, made, holder, text, variables):
    call = Call(campaigns, Feeds(campaigns, 10, lambda _: None), getattr(made, holder, "guess"))
    variables = json.loads(json.dumps(variables).replace(SESSION, made.session.id))
    strict, data, errors = await run(preparer, Caller({}, Policy(Settings()), call, None), text, variables)
    await call.feeds.close()
    errors = sorted(json.dumps(error.formatted) for error in with_codes(errors))
    # Written out, so that the order of fields counts too.
    written = json.dumps([orjson.loads(orjson.dumps(data)), errors]).replace(made.session.id, SESSION)
    return strict, without_times_of_day(written)


async def compare(folder, ruleset):
    preparer, campaigns, seen = Preparer(OPERATIONS), Campaigns(SqliteStore(folder)), Counter()
    setup = validate_values(
        BY_NAME["createSession"].input,
        {
            "ruleset": ruleset,
            "members": [ANA, BO],
            "seed": "twin",
            "map": sketch(". . v .\n" * 8),
            "start": {"col": 2, "row": 7},
        },
    )
    for seed in range(700):
        if seed % 20 == 0:
            twins = [await BY_NAME["createSession"].run(Call(campaigns, None), setup) for _ in range(2)]
        dice = random.Random(seed)
        text, variables = Writer(dice).request(
            dice.choice(["query"] * 4 + ["mutation"] * 4 + ["subscription"])
        )
        holder = dice.choice(["gm_token"] * 6 + ["player_token"] * 3 + ["nobody"])
        strict, planned = await answer(by_plan, preparer, campaigns, twins[0], holder, text, variables)
        if "TOO_LARGE" in planned:
            continue
        _, standard = await answer(by_strawberry, preparer, campaigns, twins[1], holder, text, variables)
        assert planned == standard, (text, variables)
        seen[strict, planned.endswith(", []]")] += 1
    await campaigns.store.close()
    return seen


@pytest.mark.parametrize(("ruleset", "values_at_once"), [("spags", 1_000), ("western_reaches", 7)])
def test_plans_and_the_standard_executor_agree(ruleset, values_at_once, tmp_path, monkeypatch):
    monkeypatch.setattr(replies, "_VALUES_AT_ONCE", values_at_once)
    seen = asyncio.run(compare(tmp_path, ruleset))
    assert seen[True, True] > 200, "strict input, with no errors"
    assert seen[True, False] > 25, "strict input, with errors"
    assert seen[False, False] > 20, "faulty input"
    assert seen[False, True] > 0, "valid once coerced"


@pytest.mark.parametrize(
    "text",
    [
        graphql.get_introspection_query(
            specified_by_url=True,
            directive_is_repeatable=True,
            schema_description=True,
            input_value_deprecation=True,
        ),
        """{a: __type(name: "Hex") {kind isOneOf a: fields {name} b: fields(includeDeprecated: true) {__typename}}
        b: __type(name: "Nothing") {name} __schema {a: queryType {name} b: queryType {kind}}}""",
    ],
    ids=["whole", "aliased"],
)
def test_they_agree_on_introspection(text):
    preparer = Preparer(OPERATIONS)
    planned, standard = (asyncio.run(run(preparer, None, text, {})) for run in (by_plan, by_strawberry))
    assert json.dumps(planned[1]) == json.dumps(standard[1]) != "null"


def test_a_kept_map_is_never_stale_or_another_roles(api):
    gm = api.new_game(map=sketch("? . . ."), fog=True)

    def seen():
        return [
            [(hex_["terrain"], len(hex_["sites"])) for hex_ in seat.map()["hexes"]]
            for seat in (gm, gm.player)
        ]

    grass, barrow, swamp = ("grassland", 0), ("grassland", 1), ("swamp", 0)
    assert seen() == seen() == [[barrow, grass, grass, grass], [grass, grass]]
    gm.editMap(hexes=[{"col": 2, "row": 1, "terrain": "swamp"}])
    gm.reveal(hexes=[{"col": 4, "row": 1}])
    assert seen() == [[barrow, swamp, grass, grass], [grass, swamp, grass]]
    gm.undo(), gm.undo()
    assert seen() == [[barrow, grass, grass, grass], [grass, grass]]
