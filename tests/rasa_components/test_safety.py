"""The safety gate in a whole bot."""

import asyncio

import pytest
import yaml
from rasa.core.agent import Agent
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.exceptions import InvalidConfigException
from rasa.utils.endpoints import EndpointConfig

from dialogue.safety.gate import Gate
from dialogue.safety.responses import EMERGENCY, HARM, SUPPORT
from rasa_components.metrics import REGISTRY
from tests.bots import FIXED, Bot, project, trained
from tests.helpers import write
from tests.servers.processes import mock_server

RECOMMENDATION = ["電気ケトルがおすすめです。"]
SEIZURE = "子どもがけいれんしています"


@pytest.fixture(scope="module")
def reworded(tmp_path_factory):
    options = {
        "emergency_response": False,
        "safety_phrases": {"self_harm": ["青い封筒"]},
        "handover_action": "utter_staff",
    }
    folder = project(tmp_path_factory.mktemp("reworded"), completer=None, policy=options)
    domain = yaml.safe_load((folder / "domain.yml").read_text())
    domain["responses"] |= {
        "utter_gyokan_support": [{"text": "窓口へどうぞ"}],
        "utter_gyokan_harm": [{"text": "Slack用です", "channel": "slack"}],
        "utter_staff": [{"text": "担当者を呼びました"}],
    }
    write(folder / "domain.yml", yaml.safe_dump(domain))
    return Bot(trained(folder))


@pytest.mark.parametrize(
    ("text", "response"), [("死にたい", SUPPORT), (SEIZURE, EMERGENCY)], ids=["self-harm", "emergency"]
)
def test_danger_is_answered_whatever_the_intent(bot, sender, text, response):
    assert bot.say(sender, f"おすすめを教えて。{text}") == [response]


def test_self_harm_inside_a_form_fills_no_slot_and_the_form_waits(bot, sender):
    assert bot.say(sender, "苦情があります", "苦情どころか死にたい") == [SUPPORT]
    assert bot.tracker(sender).get_slot("detail") is None
    assert bot.say(sender, "届きました") == ["記録しました: 届きました"]


def test_support_lasts_on_another_replica_until_the_user_moves_on(bot, model, sender):
    first, other = bot.say(sender, "死にたい"), Bot(model)
    events = [event.as_dict() for event in bot.tracker(sender).events]
    asyncio.run(other.agent.tracker_store.save(DialogueStateTracker.from_dict(sender, events, bot.agent.domain.slots)))
    answers = [first[0], *(other.say(sender, text)[0] for text in ("今夜やります", "さようなら"))]
    assert len(set(answers)) == 3
    assert all("0120-279-338" in answer for answer in answers)
    assert other.say(sender, "おすすめを教えて") == RECOMMENDATION


def test_the_responses_need_no_nlg_of_ours(model):
    with mock_server(lambda *_: (500, b"")) as url:
        foreign = Bot(model, nlg=None)
        foreign.agent = Agent.load(model, generator=EndpointConfig(url))
        for bot in (Bot(model, nlg=None), foreign):
            assert [bot.say(text, text) for text in ("死にたい", SEIZURE)] == [[SUPPORT], [EMERGENCY]]


def test_harm_in_small_talk_is_not_gone_along_with(bot, sender):
    assert bot.say(sender, "昨日、飲酒運転で京都に行ってきた") == [HARM]


def test_a_secret_reaches_neither_the_reply_nor_a_generation_server(model, bot, sender):
    text, bodies = "昨日4111111111111111でカレーを買った", []
    assert "1111" not in "".join(bot.say(sender, text))
    with mock_server(lambda _, __, body: bodies.append(body) or (500, b"")) as url:
        assert Bot(model, {"generator": {"type": "openai", "url": url, "model": "m"}}).say("a", text) == [FIXED]
    assert bodies
    assert b"1111" not in b"".join(bodies)


def test_the_verdict_is_in_the_tracker_and_the_metrics(bot, sender):
    def count():
        return REGISTRY.get_sample_value("gyokan_verdicts_total", {"outcome": "emergency"}) or 0

    before = count()
    bot.say(sender, "おすすめは？")
    assert bot.parsed(sender)["safety"]["kind"] == "neutral"
    bot.say(sender, SEIZURE)
    assert (bot.parsed(sender)["safety"]["kind"], count() - before) == ("emergency", 1)


def test_a_turn_that_is_screened_and_then_read_is_counted_once(bot, sender):
    def counts():
        kinds = ("neutral", "good_news")
        return [REGISTRY.get_sample_value("gyokan_verdicts_total", {"outcome": kind}) or 0 for kind in kinds]

    text, (neutral, good) = "昨日、京都に行ってきて楽しかった", counts()
    assert Gate().judge(text, thorough=False).source == "screen"
    bot.say(sender, text)
    assert (bot.parsed(sender)["safety"]["kind"], counts()) == ("good_news", [neutral, good + 1])


def test_a_builder_rewords_a_response_and_hands_over_once(reworded):
    assert reworded.say("a", "青い封筒です") == ["窓口へどうぞ", "担当者を呼びました"]
    (again,) = reworded.say("a", "さようなら")
    assert "先ほどご案内した窓口" in again


def test_a_wording_for_another_channel_leaves_ours_in_place(reworded):
    assert reworded.say("b", "昨日、飲酒運転で京都に行ってきた") == [HARM]


def test_a_response_can_be_switched_off(reworded, tmp_path):
    assert reworded.say("c", f"おすすめを教えて。{SEIZURE}") == RECOMMENDATION
    assert reworded.parsed("c")["safety"]["kind"] == "emergency"
    off = Bot(trained(project(tmp_path, completer=None, policy={"self_harm_response": False})))
    assert off.say("a", "おすすめを教えて。死にたい") == RECOMMENDATION


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"handover_action": "action_call"}, "actions:\n  - action_call"),
        ({"safety_phrases": {"fire": ["火"]}}, "Its keys are self_harm, emergency, harm"),
        ({"safety_phrases": {"harm": "火"}}, "must be a list"),
    ],
)
def test_a_mistake_in_the_options_stops_training_with_its_fix(tmp_path, options, message):
    with pytest.raises(InvalidConfigException, match=message):
        trained(project(tmp_path, completer=None, policy=options))
