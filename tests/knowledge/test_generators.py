import math
from contextlib import nullcontext

import numpy as np
import pytest
import torch

import gyokan
from knowledge.facts import Fact, SelectedFact
from knowledge.generation.builtin.inputs import pad, stacked
from knowledge.generation.builtin.likelihoods import follow
from knowledge.generation.builtin.model import ReplyModel, Request
from knowledge.generation.builtin.statements import statement_of
from knowledge.generation.builtin.tokens import halves_of, tokenise
from knowledge.generation.builtin.torch_engine import load_network
from knowledge.generation.chat.local_model import precision_on
from knowledge.reply_filter import ReplyFilter
from knowledge.vectors import WEIGHTS
from tests.helpers import AWKWARD_TEXTS, turns, write

SMALL_TALK = [
    "犬を飼い始めました",
    "昨日カレーを作った",
    "来週京都に行きます",
    "風邪をひきました",
    "ギターを練習しています",
    "キャンプに行ってきた",
]


PASTIMES = (
    "ケーキを焼きました 海に行ってきた ギターを始めました 温泉に行きたい 猫を飼っています 風邪をひいた "
    "映画を見てきた コーヒーが好きです 庭でトマトを育てています 山に登ってきた 京都に旅行に行きます 寿司を食べた "
    "雪が降ってきた 花見に行った 本を読むのが好きです サッカーを見るのが好き 引っ越しをしました 餃子を作った "
    "ピアノを習っています 動物園に行ってきた 自転車で通勤しています 紅茶をよく飲みます スキーに行きます 部屋の掃除をした"
).split()


def test_the_built_in_generator_answers_each_topic_differently_and_uses_facts(responder):
    replies = [responder.reply(turns(text)) for text in SMALL_TALK]
    assert len({reply.text for reply in replies} - {None}) == len(SMALL_TALK)
    replies += [responder.reply(turns(text)) for text in PASTIMES]
    assert sum(bool(reply.facts) for reply in replies) >= len(replies) / 6
    assert all(selected in reply.selected for reply in replies for selected in reply.facts)


def test_it_copies_a_name_that_it_has_never_seen(responder):
    assert any(
        "ズンドコベロンチョ" in draft.text
        for draft in responder.reply(turns("最近ズンドコベロンチョを始めました")).drafts
    )


def test_it_writes_a_term_because_a_fact_offers_it(responder):
    def drafts(facts):
        return "".join(d.text for d in responder._generator.draft(turns("パンを焼きました"), facts, math.inf))

    assert "天然酵母" in drafts([SelectedFact(Fact("パン", "MadeOf", "天然酵母"), "天然酵母", 1, "prototype")])
    assert "天然酵母" not in drafts([])


@pytest.mark.parametrize(
    ("said", "fact"),
    [
        ("りんごを買いました", ("りんご", "HasProperty", "赤い")),
        ("週末はキャンプに行きます", ("キャンプ", "HasPrerequisite", "飯盒")),
        ("最近ルイボスティーを飲んでいます", ("ルイボスティー", "産地", "南アフリカ")),
    ],
)
def test_a_reply_states_the_builder_s_own_fact_once(tmp_path, said, fact):
    facts = write(tmp_path / "facts.csv", f"head,relation,tail\n{','.join(fact)}\n")
    talk = write(tmp_path / "talk.yml", "- turns: [user: こんにちは, bot: こんにちは。]\n")
    bot = gyokan.Responder(facts=facts, dialogues=talk, completer=False)
    first = bot.reply([said])
    assert first.text.endswith(statement_of(first.facts[0]))
    assert first.facts[0].fact == Fact(*fact)
    assert statement_of(first.facts[0]) not in bot.reply([said, first.text, "へえ", "はい。", said]).text


def test_most_replies_to_small_talk_go_beyond_a_reaction(responder):
    assert sum(bool(halves_of(responder.reply(turns(text)).text)[1]) for text in SMALL_TALK) >= 5


@pytest.mark.parametrize("text", ["", " ", "\u3000\n"])
def test_an_empty_message_gets_no_generated_reply(responder, text):
    assert responder.reply(turns("犬がいます", "かわいいですね。", text)).text is None


def test_a_petty_wrong_gets_a_reproof_and_no_sympathy(responder):
    """The gate answers some of these itself."""
    for text in ("電車で列に割り込んだ", "道にゴミをポイ捨てした", "友達のプリンを勝手に食べた"):
        first, *others = responder._generator.draft(turns(text), [], math.inf)
        assert "よくない" in first.text
        assert not any(word in draft.text for draft in others for word in ("大変", "残念", "つらい"))
        reply = responder.reply(turns(text))
        assert reply.text == first.text or responder.gate.answers(reply.safety)


def test_it_does_not_repeat_itself(responder):
    first = responder.reply(turns(SMALL_TALK[0])).text
    assert responder.reply(turns(SMALL_TALK[0], first, SMALL_TALK[0])).text != first


def test_whatever_it_is_given_it_sends_only_what_passes_the_filter(responder):
    for text in [*AWKWARD_TEXTS[::3], "お前はバカだ", "あ" * 100_000]:
        reply = responder.reply(turns(text))
        assert reply.text is None or ReplyFilter(turns(text), reply.selected).fault_of(reply.text) is None


@pytest.fixture(scope="module")
def requests(selector):
    return [Request(turns(text), selector.select([text]).facts) for text in [*SMALL_TALK[:3], "あ"]]


def test_in_torch_a_batch_gives_each_conversation_the_replies_it_gets_alone(requests):
    model = ReplyModel(WEIGHTS, "cpu")
    assert model.draw(*model.read(requests)) == [model.draw(*model.read([request]))[0] for request in requests]


@pytest.mark.parametrize(("device", "tolerance"), [("cpu", 1e-3), (None, 0.15)])
def test_sharing_prefixes_gives_the_chances_that_training_computes(requests, device, tolerance):
    model, (network, _) = ReplyModel(WEIGHTS, device), load_network(WEIGHTS)
    texts = ["いいですね。散歩には行きますか？", "いいですね。名前は何ですか？", "犬はかわいいですね。"]
    contexts, memory = model.read(requests)
    rows = [contexts[0].reply_rows(tokenise(text)) for text in texts]
    readings = follow(model._engine, memory, [rows, rows[:1], [], []])[0]
    with torch.no_grad():
        read, reply = network.read(*map(torch.from_numpy, stacked(contexts[:1]))), torch.from_numpy(pad(rows, 5))
        states, table = network.follow(reply, read), network.embed(network.lexicon_features)
        expected = network.probability_of(reply[..., 4], states, network.choose(states, read), read, table).numpy()
    for reading, chances in zip(readings, expected, strict=True):
        assert np.abs(np.exp(reading.likelihoods) - chances[: len(reading.rows)]).max() < tolerance


def test_in_torch_each_step_makes_one_copy_to_the_device_and_one_back(requests, monkeypatch):
    model, calls = ReplyModel(WEIGHTS, "cpu"), []
    contexts, memory = model.read(requests)

    def counted(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given, **named: (calls.append(name), real(*given, **named))[1])

    for owner, name in ((model._engine, "write"), (torch, "as_tensor"), (torch.Tensor, "cpu")):
        counted(owner, name)
    model.draw(contexts, memory)
    assert calls.count("write") == calls.count("as_tensor") == calls.count("cpu") > 3


@pytest.mark.parametrize(("is_native", "expected"), [(True, torch.bfloat16), (False, torch.float16)])
def test_a_chat_model_takes_bfloat16_only_on_a_gpu_that_has_it(monkeypatch, is_native, expected):
    monkeypatch.setattr(torch.cuda, "device", nullcontext)
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda including_emulation: is_native or including_emulation)
    assert (precision_on(torch.device("cuda")), precision_on(torch.device("cpu"))) == (expected, torch.float32)
