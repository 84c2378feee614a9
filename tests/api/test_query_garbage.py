import gc
import weakref
from contextlib import contextmanager

import pytest
from graphql import get_operation_ast

from hexmarch.api.graphql.documents import Documents
from hexmarch.api.graphql.plans import PlanSchema
from hexmarch.api.graphql.schema import build_schema
from hexmarch.sessions.operations import OPERATIONS

pytestmark = pytest.mark.anyio


def new_documents():
    return Documents(PlanSchema(build_schema(OPERATIONS), OPERATIONS))


@contextmanager
def cycles_left():
    """Afterwards the set has the type of all that was dropped in the block, and that only a collection frees."""
    left = set()
    gc.collect()
    gc.disable()
    try:
        yield left
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        left |= {type(each).__name__ for each in gc.garbage}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
        gc.enable()


async def test_checking_a_query_leaves_nothing_for_a_later_collection():
    documents = new_documents()
    with cycles_left() as left:
        await documents.check("query($id: ID!) { session(id: $id) { members { id } } }")
    assert not left & {"EnterLeaveVisitor", "ValidationContext"}


async def test_a_query_that_leaves_the_cache_is_freed_without_the_garbage_collector():
    """Left to the collector, thousands of them would hold up the worker in one long pause."""
    documents = new_documents()
    aliases = " ".join(f"m{number}: members {{ id conditions }}" for number in range(100))
    checked = await documents.check(f"query($id: ID!) {{ session(id: $id) {{ {aliases} }} }}")
    select = weakref.ref(checked.plans.prepare(get_operation_ast(checked.document), {"id": "a"}).plan.select)
    await documents.check("{ __typename }")  # The thread and its future let go of the first.
    with cycles_left() as left:
        del documents, checked
        assert select() is None
    assert not left & {"Token", "ListField", "OperationField"}
