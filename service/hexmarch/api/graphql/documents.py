"""From the text of a query to a document that is valid and within every limit."""

import gc
from dataclasses import dataclass

from cachetools import LRUCache
from graphql import DocumentNode, GraphQLError, parse, validate

from hexmarch.api.graphql.errors import InvalidQuery
from hexmarch.api.graphql.large_variables import size_of
from hexmarch.api.graphql.plan_cache import PlanCache
from hexmarch.api.graphql.plans import PlanSchema
from hexmarch.api.graphql.query_size import QuerySize, operation_costs
from hexmarch.api.graphql.threads import in_thread
from hexmarch.models import JsonObject
from hexmarch.refusals import Code, Refusal
from hexmarch.validation import SMALL_INPUT

USUAL_QUERY = 30_000
"""In characters. A longer query has a map written in it: it needs the API key, and is not kept."""
LONGEST_QUERY = 1_000_000
MOST_TOKENS = 100_000
MOST_COMMENTS = 10_000
CACHE_BYTES = 16_000_000
_BYTES_A_TOKEN = 800
_FEW_VALUES = 2_000


@dataclass(frozen=True, slots=True, eq=False)
class CheckedDocument:
    document: DocumentNode
    plans: PlanCache
    repeats: dict[str, int]
    """How many times each variable is used beyond its first."""
    weight: int
    """Roughly the bytes that it keeps alive."""
    has_few_values: bool
    """Whether the arguments written in it are quick to read."""

    def check_variables(self, variables: JsonObject) -> None:
        """A list that names one long variable many times stands for far more input than was sent."""
        repeated = sum(times * size_of(variables.get(name)) for name, times in self.repeats.items())
        if repeated > SMALL_INPUT:
            message = f"The variables that the query uses more than once add over {SMALL_INPUT:,} bytes."
            raise Refusal(Code.TOO_LARGE, message, "variables")


class Documents:
    def __init__(self, schema: PlanSchema) -> None:
        self._schema, self._costs = schema, operation_costs(schema.operations.values())
        self._cache: LRUCache[str, CheckedDocument] = LRUCache(CACHE_BYTES, lambda checked: checked.weight)

    def cached(self, text: str) -> CheckedDocument | None:
        return self._cache.get(text)

    async def check(self, text: str) -> CheckedDocument:
        """Raises `InvalidQuery`."""
        try:
            checked = await in_thread(len(text), self._check, text)
        except GraphQLError as error:
            raise InvalidQuery([error]) from None
        except (Refusal, RecursionError) as error:
            raise InvalidQuery([GraphQLError("", original_error=error)]) from None
        finally:
            # graphql-core's validation leaves cycles that hold the document. Left to age, they make a long pause.
            gc.collect(1)
        if len(text) <= USUAL_QUERY and checked.weight <= CACHE_BYTES:
            self._cache[text] = checked
        return checked

    def _check(self, text: str) -> CheckedDocument:
        if len(text) > LONGEST_QUERY:
            message = (
                f"A query can be at most {LONGEST_QUERY:,} characters. Send a large input as a variable."
            )
            raise Refusal(Code.TOO_LARGE, message, "query")
        document = parse(text, max_lexical_tokens=MOST_TOKENS, max_comments=MOST_COMMENTS)
        size = QuerySize(self._schema.core, self._costs, document)
        uses = size.check()
        _unlink_tokens(document)
        if errors := validate(self._schema.core, document):
            raise InvalidQuery(errors)
        repeats = {name: times - 1 for name, times in uses.items() if times > 1}
        weight = 1_000 + 8 * len(text) + _BYTES_A_TOKEN * (document.token_count + text.count("#"))
        return CheckedDocument(
            document, PlanCache(self._schema, document), repeats, weight, size.values <= _FEW_VALUES
        )


def _unlink_tokens(document: DocumentNode) -> None:
    """They link both ways. Documents that left the cache would pile up as cycles, and take long to collect."""
    token = document.loc.start_token if document.loc else None
    while token:
        following, token.prev, token.next = token.next, None, None
        token = following
