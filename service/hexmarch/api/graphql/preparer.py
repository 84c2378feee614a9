"""Makes a request ready to run, for HTTP and for sockets alike."""

from collections.abc import Sequence

from graphql import get_operation_ast

from hexmarch.api.callers import Caller
from hexmarch.api.graphql.documents import USUAL_QUERY, Documents
from hexmarch.api.graphql.plan_cache import Prepared
from hexmarch.api.graphql.plans import PlanSchema
from hexmarch.api.graphql.schema import build_schema
from hexmarch.api.graphql.threads import in_thread
from hexmarch.models import JsonObject
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.operation import Operation
from hexmarch.validation import SMALL_INPUT


class Preparer:
    def __init__(self, operations: Sequence[Operation]) -> None:
        self.schema = build_schema(operations)
        self._documents = Documents(PlanSchema(self.schema, operations))

    async def prepare(
        self, caller: Caller, text: str, name: str | None, variables: JsonObject, request_bytes: int
    ) -> Prepared:
        """Raises `InvalidQuery` for a fault in the text or the variables, and `Refusal` for any other."""
        if len(text) > USUAL_QUERY:
            caller.require_key(f"A query of more than {USUAL_QUERY:,} characters")
        checked = self._documents.cached(text) or await self._documents.check(text)
        if (operation := get_operation_ast(checked.document, name)) is None:
            message = "Give the name of one of the document's operations as operationName."
            raise Refusal(Code.MALFORMED_REQUEST, message, "operationName")
        if checked.repeats and variables:
            checked.check_variables(variables)
        is_small = request_bytes <= SMALL_INPUT and checked.has_few_values
        if is_small and (request := checked.plans.prepare_if_quick(operation, variables)):
            return request
        return await in_thread(max(request_bytes, len(text)), checked.plans.prepare, operation, variables)
