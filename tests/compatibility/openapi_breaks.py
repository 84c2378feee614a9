"""Finds what a program written against one OpenAPI document would trip over in another.

A request must still be accepted, and a reply must still be understood. So a request's schema may only widen and a
reply's only narrow, except that a reply may gain fields and enum values.
"""

from math import inf

_UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_EXACT = ("pattern", "format", "const", "multipleOf", "uniqueItems", "oneOf", "allOf", "prefixItems", "not")


def openapi_breaks(old, new):
    """A sentence for each break."""
    return sorted(set(_Comparison(old, new).breaks()))


def _resolved(document, node):
    if "$ref" not in node:
        return node
    _, _, kind, name = node["$ref"].split("/")
    return document["components"][kind].get(name, {}) | {key: node[key] for key in node.keys() - {"$ref"}}


def _operations(document):
    return {
        f"{method.upper()} {path}": operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }


def _parameters(operation):
    return {f"{each['in']} {each['name']}": each for each in operation.get("parameters", ())}


def _gone(where, old, new):
    return (f"{where}: {name} is gone" for name in old if name not in new)


def _shared(old, new):
    return ((name, old[name], new[name]) for name in old if name in new)


def _alternatives(schema):
    """The schemas that a value may fit, by component name or type."""
    found = {}
    for each in schema.get("anyOf", [schema]):
        name = each["$ref"].rpartition("/")[2] if "$ref" in each else each.get("type", "anything")
        found[name] = each
    return found


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new, self.compared = old, new, set()

    def breaks(self):
        old, new = self.old["components"], self.new["components"]
        yield from _gone("schemas", old["schemas"], new["schemas"])
        for name, scheme in old["securitySchemes"].items():
            if any(
                new["securitySchemes"].get(name, {}).get(key) != scheme[key]
                for key in scheme.keys() - {"description"}
            ):
                yield f"securitySchemes: {name} has changed"
        old, new = _operations(self.old), _operations(self.new)
        yield from _gone("paths", old, new)
        for where, was, now in _shared(old, new):
            # Generated clients take their function and module names from these.
            for key in "operationId", "tags":
                if was.get(key) != now.get(key):
                    yield f"{where}: {key} has changed"
            yield from self._request(where, was, now)
            yield from self._responses(where, was["responses"], now["responses"])

    def _request(self, where, old, new):
        allowed = new.get("security") or [{}]
        if {} not in allowed and any(each not in allowed for each in old.get("security") or [{}]):
            yield f"{where}: security is stricter"
        was, now = (_parameters(each) | {"body": each.get("requestBody", {})} for each in (old, new))
        yield from _gone(where, was, now)
        for name, each in now.items():
            if each.get("required") and not was.get(name, {}).get("required"):
                yield f"{where}: {name} is now required"
        for name, before, after in _shared(was, now):
            yield from self._carried(f"{where} {name}", before, after, is_request=True)

    def _responses(self, where, old, new):
        yield from _gone(where, old, new)
        for status, was, now in _shared(old, new):
            was, now = _resolved(self.old, was), _resolved(self.new, now)
            yield from _gone(f"{where} {status}", was.get("headers", ()), now.get("headers", ()))
            yield from self._carried(f"{where} {status}", was, now, is_request=False)

    def _carried(self, where, old, new, is_request):
        """Compares what a parameter, body or response holds."""
        for key in "schema", "x-event-data":
            if key in old:
                yield from self._schema(where, old[key], new.get(key, {}), is_request)
        was, now = old.get("content", {}), new.get("content", {})
        yield from _gone(where, was, now)
        for _, before, after in _shared(was, now):
            yield from self._carried(where, before, after, is_request)

    def _schema(self, where, old, new, is_request):
        default = new.get("default", new.get("x-default"))
        if is_request and old.get("default", old.get("x-default")) not in (None, default):
            yield f"{where}: the default has changed"
        was, now = _alternatives(old), _alternatives(new)
        sent, accepted = (was, now) if is_request else (now, was)
        for name in sent.keys() - accepted.keys():
            if "anything" not in accepted:
                yield f"{where}: {'no longer takes' if is_request else 'may now be'} {name}"
        for name, before, after in _shared(was, now):
            if "$ref" not in before:
                yield from self._same_type(where, before, after, is_request)
            elif (name, is_request) not in self.compared:
                self.compared.add((name, is_request))
                before, after = (each["components"]["schemas"].get(name, {}) for each in (self.old, self.new))
                yield from self._schema(name, before, after, is_request)

    def _same_type(self, where, old, new, is_request):
        yield from _constraint_breaks(where, old, new, is_request)
        was, now = old.get("properties", {}), new.get("properties", {})
        yield from _gone(where, was, now)
        for name, before, after in _shared(was, now):
            yield from self._schema(f"{where}.{name}", before, after, is_request)
        for key in "items", "additionalProperties", "propertyNames":
            before, after = old.get(key, True), new.get(key, True)
            if is_request and after is False and before is not False:
                yield f"{where}: {key} are now refused"
            elif before is not False and after is not False and (key in old or key in new):
                before, after = ({} if each is True else each for each in (before, after))
                yield from self._schema(f"{where}[]", before, after, is_request)


def _constraint_breaks(where, old, new, is_request):
    sent, accepted = (old, new) if is_request else (new, old)
    changed = [key for key in _UPPER_BOUNDS if sent.get(key, inf) > accepted.get(key, inf)]
    changed += [key for key in _LOWER_BOUNDS if sent.get(key, -inf) < accepted.get(key, -inf)]
    changed += [key for key in _EXACT if key in accepted and sent.get(key) != accepted[key]]
    if "enum" in accepted and "enum" not in sent:
        changed.append("enum")
    for key in changed:
        yield f"{where}: {key} is {'stricter' if is_request else 'looser'}"
    if "enum" in new:
        yield from _gone(where, old.get("enum", ()), new["enum"])
    for name in set(accepted.get("required", ())) - set(sent.get("required", ())):
        yield f"{where}: {name} is now {'required' if is_request else 'optional'}"
