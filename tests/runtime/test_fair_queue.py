"""The order in which callers get their permits, which a real server shows only as timings."""

import asyncio
from collections import Counter
from random import Random

import pytest

from app.runtime.fair_queue import FairQueue


def test_a_caller_who_comes_later_goes_before_the_rest_of_a_flood():
    async def run():
        queue, served = FairQueue(2, per_caller=2, limits_callers=True), []

        async def work(who):
            with queue.request(who) as permit:
                await permit.wait()
                served.append(who)

        await asyncio.gather(*map(work, ["flood"] * 100 + ["Ada", "Bo"]))
        return served

    served = asyncio.run(run())
    assert Counter(served) == {"flood": 100, "Ada": 1, "Bo": 1}
    assert {"Ada", "Bo"} <= set(served[:5])


@pytest.mark.parametrize("seed", range(10))
def test_the_limits_hold_and_no_permit_is_lost_whatever_is_cancelled(seed):
    async def run():
        queue, running, most = FairQueue(5, per_caller=2, limits_callers=True), Counter(), Counter()
        random = Random(seed)

        async def work(who, steps):
            with queue.request(who) as permit:
                await permit.wait()
                running.update([who, "all"])
                most.update(running - most)
                try:
                    for _ in range(steps):
                        await asyncio.sleep(0)
                finally:
                    running.subtract([who, "all"])

        tasks = []
        for _ in range(300):
            tasks.append(asyncio.create_task(work(random.choice("abcd"), random.randrange(20))))
            if random.random() < 0.3:
                random.choice(tasks).cancel()
                await asyncio.sleep(0)
        await asyncio.wait_for(asyncio.wait(tasks), 60)
        await asyncio.sleep(0)
        return most, [queue.request(who).granted for who in "aaabbcd"]

    most, granted = asyncio.run(run())
    assert most == {"all": 5, "a": 2, "b": 2, "c": 2, "d": 2}
    assert granted == [True, True, False, True, True, True, False]
