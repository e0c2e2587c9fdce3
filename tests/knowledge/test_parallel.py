import math
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from knowledge.generation.builtin.generator import BuiltinGenerator
from knowledge.generation.interface import GenerationError
from knowledge.generation.parallel import Helper, ParallelGenerator
from tests.helpers import SMALL_TALK, turns


def test_a_helper_starts_once_replies_overlap_and_its_death_costs_no_draft(selector, monkeypatch, caplog):
    generator = ParallelGenerator(1)
    (helper,) = generator.helpers
    requests = [(turns(text), selector.select([text]).facts, math.inf) for text in SMALL_TALK[:3]]
    alone = [generator.draft(*request) for request in requests]
    assert helper.process is None
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda request: generator.draft(*request), requests * 2)) == alone * 2
    assert helper.ready.wait(120)

    with monkeypatch.context() as patch:
        patch.setattr(BuiltinGenerator, "draft", None)
        with ThreadPoolExecutor(6) as pool:
            assert list(pool.map(lambda request: generator.draft(*request), requests * 2)) == alone * 2
    with pytest.raises(GenerationError, match="deadline"):
        generator.draft(*requests[0][:2], time.monotonic() - 1)
    assert helper.ready.is_set()

    helper.process.send_signal(signal.SIGSTOP)
    with ThreadPoolExecutor(3) as pool:
        waiting = pool.map(lambda request: generator.draft(*request), requests)
        while len(helper._answers) < len(requests):
            time.sleep(0.01)
        helper.process.kill()
        assert list(waiting) == alone
    assert "has ended" in caplog.text


def test_a_helper_ends_with_its_parents_pipe():
    helper = Helper()
    helper._launch()
    helper.process.stdin.close()
    assert helper.process.wait(120) == 0


def test_a_helper_that_cannot_start_leaves_the_work_to_its_caller(monkeypatch, tmp_path, caplog):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    helper = Helper()
    helper._launch()
    assert helper.draft(turns("こんにちは"), [], math.inf) is None
    assert "no other would start" in caplog.text
