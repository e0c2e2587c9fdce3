import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from rasa_components import reply_queue


def test_a_reply_that_could_not_end_in_time_is_not_begun(monkeypatch):
    clock, begun = SimpleNamespace(now=0.0), []
    monkeypatch.setattr(reply_queue, "time", SimpleNamespace(monotonic=lambda: clock.now))
    queue = reply_queue.ReplyQueue(timeout=1000, max_waiting=9)

    def work(deadline):
        begun.append(deadline)
        clock.now += 300
        return "done"

    async def all_at_once(workers):
        queued = asyncio.get_running_loop().create_future()
        workers.submit(asyncio.run_coroutine_threadsafe(asyncio.wait([queued]), queued.get_loop()).result)
        jobs = asyncio.gather(*(queue.run(work, workers) for _ in range(4)), return_exceptions=True)
        queued.get_loop().call_soon(queued.set_result, None)
        return [*await jobs, await queue.run(work, workers)]

    with ThreadPoolExecutor(1) as workers:
        results = asyncio.run(all_at_once(workers))
    assert [result == "done" for result in results] == [True, True, False, False, True]
    assert begun == [1000, 1000, 1600]


def test_a_reply_that_was_ready_is_kept_though_the_event_loop_was_busy_past_the_timeout():
    queue, is_let_go = reply_queue.ReplyQueue(timeout=0.2, max_waiting=1), threading.Event()

    async def busy(workers):
        waiting = asyncio.ensure_future(queue.run(lambda _: is_let_go.wait(), workers))
        await asyncio.sleep(0)
        time.sleep(0.25)
        # The loop takes up its timer here, and only later the result.
        await asyncio.sleep(0)
        is_let_go.set()
        workers.submit(int).result()
        return await waiting

    with ThreadPoolExecutor(1) as workers:
        assert asyncio.run(busy(workers)) is True
