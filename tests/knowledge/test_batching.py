import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import pytest

from knowledge.generation.batching import Batcher


def test_an_answered_caller_leaves_while_the_next_batch_is_served():
    """When callers had to wait for that batch too, 32 conversations were served about one at a time."""
    began, may_end = threading.Event(), threading.Event()

    def serve(requests):
        if "slow" in requests:
            began.set()
            may_end.wait(30)
        return requests

    def ask(text):
        """The first to be answered comes straight back."""
        answer = batcher(text)
        return batcher("slow") if is_first.acquire(blocking=False) else answer

    batcher, is_first = Batcher(serve), threading.Lock()
    batcher.is_busy = True
    with ThreadPoolExecutor(8) as pool:
        jobs = [pool.submit(ask, number) for number in range(8)]
        while len(batcher.waiting) < 8:
            may_end.wait(0.001)
        batcher.release()
        began.wait(30)
        done = [job.result() for job in islice(as_completed(jobs, 10), 7)]
        may_end.set()
    assert len(set(done) & set(range(8))) == 7


def test_a_failure_reaches_the_caller_and_the_next_one_is_served():
    batcher = Batcher(lambda requests: [1 / number for number in requests])
    with pytest.raises(ZeroDivisionError):
        batcher(0)
    assert batcher(2) == 0.5
