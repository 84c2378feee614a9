"""The committed contracts are current, valid, described and alike."""

import json
import os
import sys

import graphql
from openapi_spec_validator import OpenAPIV31SpecValidator, validate

from support.clients import schema
from support.commands import run
from support.processes import ROOT

OPENAPI = json.loads((ROOT / "openapi/openapi.json").read_text("utf-8"))
REST_OPERATIONS = [operation for path in OPENAPI["paths"].values() for operation in path.values()]


def test_the_committed_contracts_are_current():
    environment = os.environ | {"PYTHONPATH": str(ROOT / "service")}
    run(sys.executable, ROOT / "scripts/generate", "--check", env=environment)


def test_the_service_serves_the_committed_contracts(rest, gql):
    assert rest.http.get("/openapi.json").json() == OPENAPI
    served = graphql.build_client_schema(gql.query(graphql.get_introspection_query())["data"])
    assert set(served.type_map) == set(schema().type_map)
    assert graphql.find_breaking_changes(schema(), served) == []
    assert graphql.find_breaking_changes(served, schema()) == []


def test_the_openapi_document_is_valid_3_1():
    validate(OPENAPI, cls=OpenAPIV31SpecValidator)


def graphql_descriptions():
    for name, type_ in schema().type_map.items():
        yield name, type_.description
        for field_name, field in getattr(type_, "fields", {}).items() if not name.startswith("__") else ():
            yield f"{name}.{field_name}", field.description
            for argument_name, argument in getattr(field, "args", {}).items():
                yield f"{name}.{field_name}({argument_name})", argument.description


def openapi_descriptions():
    for name, shape in OPENAPI["components"]["schemas"].items():
        yield name, shape.get("description")
        for key, field in shape.get("properties", {}).items():
            yield f"{name}.{key}", field.get("description")
    for operation in REST_OPERATIONS:
        yield operation["operationId"], operation.get("description")
        for parameter in operation["parameters"]:
            yield f"{operation['operationId']}({parameter['name']})", parameter.get("description")


def test_every_graphql_type_field_and_argument_is_described():
    described = dict(graphql_descriptions())
    assert {"Session", "Session.route", "Session.route(to)", "TravelInput.path"} <= set(described)
    assert [name for name, text in described.items() if not text] == []


def test_every_openapi_schema_property_and_parameter_is_described():
    described = dict(openapi_descriptions())
    assert {"Session", "Session.day", "route", "route(to)", "Travel.path"} <= set(described)
    assert [name for name, text in described.items() if not text] == []


def test_both_interfaces_offer_the_same_operations():
    types = schema().type_map
    # What REST leaves out of a session, it serves as an operation below it.
    reads = set(types["Session"].fields) - set(OPENAPI["components"]["schemas"]["Session"]["properties"])
    reads.remove("cacheKey")
    offered = [*types["Query"].fields, *types["Mutation"].fields, *types["Subscription"].fields, *reads]
    ids = [operation["operationId"] for operation in REST_OPERATIONS]
    assert sorted(offered) == sorted(each for each in ids if not each.endswith("WithBody"))


def test_a_new_session_links_to_every_operation_on_it():
    links = OPENAPI["paths"]["/v1/sessions"]["post"]["responses"]["201"]["links"]
    below = (methods for path, methods in OPENAPI["paths"].items() if "{id}" in path)
    assert set(links) == {
        operation["operationId"]
        for methods in below
        for operation in methods.values()
        if not operation["operationId"].endswith("WithBody")
    }


def test_a_field_with_a_default_is_required_in_a_reply_and_not_in_a_request():
    schemas = OPENAPI["components"]["schemas"]
    for name in "Problem", "NewSession", "Update", "Map-Output":
        assert schemas[name]["required"] == list(schemas[name]["properties"])
    assert schemas["Map-Input"]["required"] == ["hexes"]
