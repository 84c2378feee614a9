"""Runs long computations in other processes, so that they hold up no other request.

A thread starts and talks to each process, because not every event loop can: the one that uvicorn uses on
Windows with several workers has no subprocesses.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from multiprocessing.connection import Connection
from threading import Event
from typing import Any, TypeVar, TypeVarTuple

from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.disconnects import cancel_on_disconnect
from hexmarch.sessions.garbage import tune_garbage_collector

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

log = logging.getLogger(__name__)

_ATTEMPTS = 2
_POLL_SECONDS = 0.25
"""How often a running job is checked for cancellation. A shorter job finishes, which saves its process."""


async def offload(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """The function, its arguments and its result or refusal must all pickle.

    The work must be safe to stop or repeat: it is dropped if its caller goes, and run again if its process dies.
    """
    cancelled, loop = Event(), asyncio.get_running_loop()
    try:
        with cancel_on_disconnect():
            return await loop.run_in_executor(_queue_for(work.__qualname__), _run, work, arguments, cancelled)
    finally:
        cancelled.set()


@cache
def _queue_for(kind_of_work: str) -> ThreadPoolExecutor:
    """Each kind has its own queue, so that a picture does not wait for a forecast."""
    return ThreadPoolExecutor(1, f"offload-{kind_of_work}")


class _Process:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=[far_end], daemon=True)
        with far_end:
            self._process.start()

    def run(self, job: object, cancelled: Event) -> tuple[Any, Exception | None]:
        """Returns the job's result and its exception. Raises `EOFError` or `OSError` if the process dies."""
        try:
            self._pipe.send(job)
            while not self._pipe.poll(_POLL_SECONDS):
                if cancelled.is_set():
                    raise asyncio.CancelledError
            outcome: tuple[Any, Exception | None] = self._pipe.recv()
        except BaseException:
            self._process.kill()
            self._process.join()
            self._pipe.close()
            raise
        return outcome

    def is_alive(self) -> bool:
        return self._process.is_alive()


_idle: list[_Process] = []


def _idle_or_new_process() -> _Process:
    with suppress(IndexError):
        while True:
            if (process := _idle.pop()).is_alive():
                return process
    return _Process()


def _run(work: Callable[..., T], arguments: tuple[Any, ...], cancelled: Event) -> T:
    result: T
    for _ in range(_ATTEMPTS):
        try:
            process = _idle_or_new_process()
            result, error = process.run((work, arguments), cancelled)
        except (EOFError, OSError) as failure:
            log.warning("The process for %s was lost: %r", work.__qualname__, failure)
            continue
        _idle.append(process)
        if error:
            raise error
        return result
    raise Refusal(Code.UNAVAILABLE, "The process that was working on this stopped. Try again shortly.")


def _serve(pipe: Connection) -> None:
    """The other process. It ends when the worker closes the pipe, or dies."""
    # Ctrl+C reaches every process of a terminal, and the worker still has requests to finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(*pipe.recv()))


def _outcome(work: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, Exception | None]:
    _settle_in()
    try:
        return work(*arguments), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # A traceback does not pickle.
        return None, error


@cache
def _settle_in() -> None:
    """Called with the first job, whose modules are loaded by then."""
    tune_garbage_collector()
    if hasattr(os, "nice"):  # Windows has none.
        os.nice(19)
