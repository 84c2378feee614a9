"""Work to offload. It is here because another process cannot import a test module."""

import os
import signal
import time

from hexmarch.refusals import Code, Refusal


def die(unless_marked):
    if not unless_marked.exists():
        if unless_marked.parent.exists():
            unless_marked.touch()
        os.kill(os.getpid(), signal.SIGTERM)
    return "done"


def refuse():
    raise Refusal(Code.NO_ROUTE, "No way.", "to")


def mark_and_wait(mark, seconds):
    mark.touch()
    time.sleep(seconds)
