import asyncio

import pytest

from hexmarch.sessions.lockstep import Lockstep

pytestmark = pytest.mark.anyio


async def test_a_crowd_takes_each_stage_together_and_a_lone_change_never_pauses():
    lockstep, done, committed = Lockstep(), [], asyncio.Event()

    async def change(name):
        with lockstep:
            await lockstep.run(done.append, f"play {name}")
            await lockstep.run(done.append, f"write {name}")
            await committed.wait()

    changes = [asyncio.create_task(change(name)) for name in "abcde"]
    for _ in range(3):
        await asyncio.sleep(0)
    assert done[:2] == ["play a", "write a"]
    assert done[-4:] == ["play d", "play e", "write d", "write e"]

    # However a change ends, it no longer counts.
    for each in changes:
        each.cancel()
    await asyncio.wait(changes)
    done.clear()
    committed.set()
    await asyncio.gather(change("f"), change("g"))
    assert done == ["play f", "write f", "play g", "write g"]
