"""Fits Python's garbage collector to a process that serves requests or runs jobs."""

import gc


def tune_garbage_collector() -> None:
    """The work makes many short-lived objects and hardly any cycles, and what start-up made lives for ever."""
    gc.freeze()
    # The middle generation is collected often, so that it is never large.
    gc.set_threshold(20_000, 2, 10)
