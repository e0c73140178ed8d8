import asyncio

import pytest

from app.runtime.shedding import BURST_S, Capacity, Overloaded, SheddingQueue


def test_in_an_overload_many_callers_fill_the_queue_and_one_cannot():
    async def overload():
        capacity = Capacity(at_once=1, per_caller=1, backlog=2)
        queue = SheddingQueue("test", capacity, limits_callers=True, database_is_away=lambda: False)
        for _ in range(3):
            queue.request("flood")
        await asyncio.sleep(BURST_S + 0.1)
        for who in [*["flood"] * 100, "ada", "bo", "cy"]:
            assert not queue.request(who).granted
        with pytest.raises(Overloaded):
            queue.request("di")

    asyncio.run(overload())
