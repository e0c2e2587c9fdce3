import pytest

from knowledge.generation.builtin.drafts import ranked, recombined
from knowledge.generation.builtin.faithfulness import echo_features
from knowledge.generation.builtin.files import read_description
from knowledge.generation.builtin.inputs import Context
from knowledge.generation.builtin.tokens import tokenise
from knowledge.vectors import WEIGHTS


def test_a_good_question_is_tried_after_a_better_reaction():
    chances = {"靴が切れたんですね。替えはありますか？": 0.1, "靴が切れたんですね。": 0.1, "それは困りますね。": 0.9}
    assert recombined(chances, ["それは困りますね。"]) == ["それは困りますね。替えはありますか？"]


def test_an_echo_that_drops_the_head_noun_is_told_from_a_faithful_one():
    said = tokenise("靴のひもが切れた")
    faithful, twisted = (echo_features(tokenise(f"{noun}が切れたんですね。"), said) for noun in ("ひも", "靴"))
    assert (faithful[:3], twisted[:3]) == ([1, 0, 0], [0, 1, 1])


@pytest.mark.parametrize(("before", "asks"), [("いいですね。何を作りますか？", False), ("陶芸、いいですね。", True)])
def test_after_a_bare_reaction_a_less_sure_question_is_asked(before, asks):
    context = Context([tokenise(before), tokenise("皿を作ります")], [], read_description(WEIGHTS)[1])
    best, _ = ranked({"皿を作るんですね。": 0.8, "皿を作るんですね。何色ですか？": 0.5}, context, [])
    assert best.text.endswith("？") == asks
