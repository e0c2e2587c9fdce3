import numpy as np

from dialogue.analysis import analyser
from dialogue.analysis.cached_network import CachedNetwork
from dialogue.storage.onnx_files import open_session
from tests.helpers import turns

TALK = [
    "傘を探しています",
    "折りたたみ傘と長傘がございます。",
    "",
    "はい。",
    "軽いのがいいです",
    "こちらは200グラムです。",
    "買います",
]


def inputs_for(completer, texts):
    window = completer.analyser.window_of(turns(*texts))
    return window.inputs(np.array(window.content_words(window.turn_count - 1)))


def test_a_turn_costs_its_own_subwords_and_a_cold_process_gives_the_same_result(completer):
    warm = completer.analyser.network
    warm(inputs_for(completer, TALK[:-2]))
    warm(inputs_for(completer, ["靴を探しています", *TALK[1:-2]]))
    before, inputs = warm.pieces_read, inputs_for(completer, TALK)
    pointers, starts = warm(inputs)
    assert warm.pieces_read - before == (inputs["pieces"][:, -1] >= len(TALK) - 2).sum()

    cold = CachedNetwork(analyser.WEIGHTS / analyser.NETWORK, heads=12, size=384, cache_bytes=300_000)
    assert all(map(np.array_equal, cold(inputs), (pointers, starts)))
    assert 0 < cold.held_bytes <= 300_000

    whole = open_session(analyser.WEIGHTS / analyser.NETWORK).run(None, inputs)[0]
    assert np.abs(np.exp(whole) - np.exp(pointers)).max() < 0.15


def test_the_window_of_a_long_conversation_stays_put_at_most_turns(completer):
    said = turns(*(f"{number}番の商品について教えてください" for number in range(121)))
    firsts = {end - completer.analyser.window_of(said[:end]).turn_count for end in range(1, len(said))}
    assert 1 < len(firsts) < 20
