"""Time limits that share the loop's timers."""

import asyncio

import pytest

from app.common.timeouts import Timeout


async def wait_for_ever(seconds):
    with Timeout(seconds):
        await asyncio.Event().wait()


def test_only_the_block_that_is_still_waiting_runs_out():
    async def done_in_time(waiting):
        with Timeout(0):
            pass
        await asyncio.wait([waiting])
        return "undisturbed"

    async def both():
        waiting = asyncio.create_task(wait_for_ever(0))
        return await asyncio.gather(waiting, done_in_time(waiting), return_exceptions=True)

    late, in_time = asyncio.run(both())
    assert (type(late), in_time) == (TimeoutError, "undisturbed")


def test_the_outer_of_two_limits_that_end_together_wins():
    async def nested():
        since = asyncio.get_running_loop().time()
        with Timeout(0, since), pytest.raises(asyncio.CancelledError) as inner, Timeout(0, since):
            await asyncio.Event().wait()
        return inner.type

    assert asyncio.run(nested()) is asyncio.CancelledError


def test_a_cancellation_from_outside_is_not_taken_for_a_timeout():
    async def cancelled():
        waiting = asyncio.create_task(wait_for_ever(3600))
        await asyncio.sleep(0)
        waiting.cancel()
        await asyncio.wait([waiting])
        return waiting.cancelled()

    assert asyncio.run(cancelled())
