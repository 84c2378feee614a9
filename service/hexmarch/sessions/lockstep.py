"""Under load, makes the changes that arrive together go through each stage together.

The code of a whole change is too large for the processor's caches, and that of one stage is not. Running a stage
for many changes in a row saves about a tenth of their time.
"""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from anyio import to_thread

T = TypeVar("T")

_CROWD = 4
"""With fewer changes than this, a turn of the event loop costs more than it saves."""


class Lockstep:
    """A change is inside `with`, and gives each of its stages to `run`."""

    def __init__(self) -> None:
        self._under_way = 0

    def __enter__(self) -> None:
        self._under_way += 1

    def __exit__(self, *_: object) -> None:
        self._under_way -= 1

    async def run(self, stage: Callable[..., T], *arguments: Any, in_thread: bool = False) -> T:
        if in_thread:
            return await to_thread.run_sync(stage, *arguments)
        if self._under_way >= _CROWD:
            await asyncio.sleep(0)
        return stage(*arguments)


lockstep = Lockstep()
