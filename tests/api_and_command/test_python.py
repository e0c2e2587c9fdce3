"""The public Python API."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import gyokan
from tests.helpers import ROOT

TALK = [["週末に釣りに行くんです"], ["キャンプに行ってきた", "いいですね。", "カレーを作りました"], ["死にたい"], [""]]


@pytest.fixture(scope="module")
def responder(starter_folder):
    return gyokan.Responder()


def test_the_documented_examples_run_without_rasa_or_torch(starter_folder, tmp_path):
    code = "".join(re.findall(r"```python\n(.+?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL))
    check = "import sys; assert not {'rasa', 'torch', 'tensorflow'} & set(sys.modules)"
    assert code.count("assert ") >= 5
    subprocess.run([sys.executable, "-c", code + check], cwd=tmp_path, check=True)


def test_every_public_name_imports():
    assert all(isinstance(getattr(gyokan, name), type) for name in gyokan.__all__)
    with pytest.raises(AttributeError, match="It has Completer"):
        _ = gyokan.Complete


def test_threads_and_batches_give_what_single_calls_do(responder):
    alone = [responder.reply(conversation).text for conversation in TALK]
    with ThreadPoolExecutor(4) as threads:
        assert [reply.text for reply in threads.map(responder.reply, TALK * 3)] == alone * 3
    assert [reply.text for reply in responder.reply_batch(TALK)] == alone
    assert (len(set(alone)) >= 3, alone[-1]) == (True, None)


@pytest.mark.parametrize("conversation", [[], [1], None, {"user": "はい"}, {"はい"}, [gyokan.Turn("agent", "はい")]])
def test_a_bad_conversation_is_refused(responder, conversation):
    with pytest.raises(gyokan.InputError):
        responder.reply(conversation)


@pytest.mark.parametrize(
    "call",
    [
        lambda responder: responder.reply_batch("犬を飼い始めました"),
        lambda responder: responder.facts("犬", method="prototype"),
        lambda responder: responder.facts("犬", top=0),
    ],
)
def test_a_call_that_would_give_something_else_is_refused(responder, call):
    with pytest.raises(gyokan.InputError):
        call(responder)


def test_drafts_of_a_generator_of_your_own_pass_the_gate(starter_folder):
    class Reckless:
        attempts = 1

        def draft(self, turns, facts, deadline):
            texts = ["死んだほうがいいですよ。", "evil.exampleを見てください。", "いいですね。", "それは心配ですね。"]
            return list(map(gyokan.Draft, texts))

    bad_news = ["財布をなくしました", "試験に落ちました", "愛犬が病気になった", "風邪をひきました", "スマホが壊れた"]
    replies = gyokan.Responder(generator=Reckless(), completer=False).reply_batch(bad_news)
    assert all(draft.fault for reply in replies for draft in reply.drafts[:2])
    assert [reply.text for reply in replies].count("それは心配ですね。") >= 4


def test_a_bot_s_own_last_turn_is_not_answered(responder):
    asked = gyokan.Turn("user", "キャンプに行ってきた")
    assert responder.reply([asked, gyokan.Turn("bot", "少々お待ちください。")]).text == responder.reply([asked]).text
    assert responder.reply(["こんにちは", "いらっしゃいませ。", "/chitchat"]).text is None


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("Completer", {"threshold": "0.5"}, "gyokan.Completer: `threshold` must be a number"),
        ("Completer", {"threshold": 50}, "at most 1"),
        ("Responder", {"self_harm_response": None}, "`self_harm_response` must be true or false"),
        ("Responder", {"top_facts": 2.5}, "`top_facts` must be a whole number"),
        ("Responder", {"safety_phrases": ["消えたい"]}, "`safety_phrases` must be a mapping"),
        ("Responder", {"responses": {"support": ""}}, "must give text for `support`"),
        ("Responder", {"generator": "openai"}, "`generator` must be a dict"),
        ("Responder", {"generator": {"tipe": "openai"}}, "Did you mean `type`"),
    ],
)
def test_a_faulty_option_is_refused_as_it_is_in_a_config(kind, options, message):
    with pytest.raises(gyokan.InputError, match=message):
        getattr(gyokan, kind)(**options)
