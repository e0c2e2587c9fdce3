"""One bot that uses most of Rasa, with and without gyokan. Whatever is not gyokan's business must come out the same."""

import asyncio
import json
from datetime import datetime, timezone

import pytest
import yaml
from rasa.core import jobs
from rasa.core.agent import Agent
from rasa.core.channels.channel import CollectingOutputChannel, UserMessage
from rasa.core.tracker_store import SQLTrackerStore
from rasa.utils.endpoints import EndpointConfig

from tests.bots import COMPLETER, FIXED, NLG, POLICY, RESTORER, TOKENIZER, trained
from tests.helpers import AWKWARD_TEXTS, ROOT, write
from tests.servers.processes import mock_server

ORDERED = "森様、{}を2個、宅配便で送ります。"
OPTIONS = "どちらにしますか？"
UNKNOWN = "ΩΨΦ"
# Each conversation's turns, and the texts that its last turn must get.
CONVERSATIONS = {
    "variables": (["炊飯器をください"], [ORDERED.format("炊飯器"), "{そのまま}"]),
    "a slot set by an action": (["こんにちは", "掃除機をください", "こんにちは"], ["いつもありがとうございます。"]),
    "a button": (["おすすめは？", '/order{"item": "掃除機"}'], [ORDERED.format("掃除機"), "{そのまま}"]),
    "buttons ignored": (["おすすめは？", "営業時間は？"], ["10時からです。"]),
    "a story": (["営業時間は？", "入場料はいくらですか"], ["千円です。"]),
    "a form": (["炊飯器をください", "予約をしたい", "日曜で", "月曜です", "修理を頼みたい"], ["月曜に承りました: 修理を頼みたい"]),
    "small talk as a form's answer": (["予約をしたい", "火曜", "昨日カレーを作った"], ["火曜に承りました: 昨日カレーを作った"]),
    "a form interrupted": (["予約をしたい", "おすすめは？"], [OPTIONS, "何曜日ですか？"]),
    "a form given up": (["予約をしたい", "月曜です", "やめます"], ["やめました。"]),
    "a fallback affirmed": (["炊飯器をください", UNKNOWN, "/recommend"], [OPTIONS]),
    "a fallback rephrased": ([UNKNOWN, "/out_of_scope", "おすすめを教えて"], [OPTIONS]),
    "a fallback given up": (["おすすめは？", UNKNOWN, "/out_of_scope", UNKNOWN, "/out_of_scope"], ["わかりません。"]),
    "a reminder": (["掃除機をください", '/remind{"item": "due"}'], ["お知らせします。", "炊飯器の時間です。"]),
    "a reminder of small talk": (["掃除機をください", '/remind{"item": "nudge"}'], ["お知らせします。", FIXED]),
    "a payload for the reply": (["炊飯器をください", "/nudge"], [FIXED]),
    "a payload whose rule speaks first": (["炊飯器をください", "/pet"], ["猫の写真をどうぞ。", FIXED]),
    "a paused conversation": (["担当者と話したい", "キャンプに行ってきた"], []),
    "a restart": (["炊飯器をください", "/restart", "こんにちは"], ["いらっしゃいませ。"]),
    "a new session": (["炊飯器をください", "/session_start", "こんにちは"], ["いつもありがとうございます。"]),
    "going back": (["こんにちは", "炊飯器をください", "/back", "こんにちは"], ["いらっしゃいませ。"]),
    "an empty message": (["炊飯器をください", "", " ", "/unknown", "/restart", "こんにちは"], ["いらっしゃいませ。"]),
}  # fmt: skip
# What gyokan adds to a parse result, and what differs between any two runs.
NOT_COMPARED = {"completion", "safety", "timestamp", "message_id", "model_id", "latest_event_time", "date_time"}


def act(request):
    """The action server, as rasa-sdk would answer."""
    slots = request["tracker"]["slots"]
    match request["next_action"]:
        case "action_order":
            ordered = {"response": "utter_ordered", "name": "森", "bundle": 2, "verdict": "宅配便"}
            return [{"event": "slot", "name": "member", "value": True}], [ordered, {"text": "{そのまま}"}]
        case "action_remind":
            when = datetime.now(timezone.utc).isoformat()
            reminder = {"intent": slots["item"], "entities": {"item": "炊飯器"}, "date_time": when, "name": "soon"}
            return [{"event": "reminder", "kill_on_user_msg": False, **reminder}], [{"text": "お知らせします。"}]
        case "action_operator":
            return [{"event": "pause"}], [{"text": "おつなぎします。"}]
        case "validate_booking" if slots["day"] == "日曜":
            return [{"event": "slot", "name": "day", "value": None}], [{"text": "日曜は休みです。"}]
    return [], []


def comparable(value):
    if isinstance(value, dict):
        return {key: comparable(item) for key, item in value.items() if key not in NOT_COMPARED}
    if isinstance(value, list):
        return list(map(comparable, value))
    return round(value, 5) if isinstance(value, float) else value


def full_bot(folder, *, with_gyokan):
    pipeline = [
        {"name": TOKENIZER},
        {"name": "CountVectorsFeaturizer", "analyzer": "char_wb", "max_ngram": 3},
        {"name": "LogisticRegressionClassifier"},
        {"name": "RegexEntityExtractor", "use_word_boundaries": False},
        {"name": "FallbackClassifier", "threshold": 0.3, "ambiguity_threshold": 0},
    ]
    policies = [{"name": "MemoizationPolicy"}, {"name": "RulePolicy"}]
    config = {"recipe": "default.v1", "assistant_id": "full", "language": "ja"}
    if with_gyokan:
        pipeline, policies = [{"name": COMPLETER}, *pipeline, {"name": RESTORER}], [*policies, {"name": POLICY}]
        config["importers"] = [{"name": "rasa_components.KnowledgeImporter"}]
    files = yaml.safe_load((ROOT / "tests/data/full-bot.yml").read_bytes())
    for name, content in (files | {"config.yml": config | {"pipeline": pipeline, "policies": policies}}).items():
        write(folder / name, yaml.safe_dump(content, allow_unicode=True, sort_keys=False))
    return trained(folder)


class Run:
    def __init__(self, folder, *, with_gyokan):
        self._requests = []
        self._model = full_bot(folder, with_gyokan=with_gyokan)
        self._store = SQLTrackerStore(db=str(folder / "trackers.db"))
        self._nlg = EndpointConfig(type=NLG, timeout=120) if with_gyokan else None

    def serve(self, url):
        actions = EndpointConfig(url)
        self._agent = Agent.load(self._model, generator=self._nlg, tracker_store=self._store, action_endpoint=actions)

    def parse(self, text):
        return comparable(asyncio.run(self._agent.parse_message(text)))

    def answer(self, path, headers, body):
        self._requests.append(json.loads(body))
        events, responses = act(self._requests[-1])
        return 200, json.dumps({"events": events, "responses": responses}).encode()

    async def converse(self, sender, texts, last_count):
        """All that the user, the store and the action server get."""
        self._requests, heard = [], []
        try:
            for text in texts:
                output = CollectingOutputChannel()
                await self._agent.handle_message(UserMessage(text, output, sender))
                heard.append(output.messages)
            # A reminder comes later, on the channel that set it.
            for _ in range(600):
                if not texts[-1].startswith("/remind") or len(heard[-1]) >= last_count:
                    break
                await asyncio.sleep(0.05)
            async with self._agent.lock_store.lock(sender):
                tracker = await self._store.retrieve_full_tracker(sender)
        finally:
            jobs.kill_scheduler()
        events = [event.as_dict() for event in tracker.events]
        return comparable({"heard": heard, "events": events, "requests": self._requests})


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    plain, ours = (Run(tmp_path_factory.mktemp("full"), with_gyokan=with_gyokan) for with_gyokan in (False, True))
    with mock_server(plain.answer) as first, mock_server(ours.answer) as second:
        plain.serve(first)
        ours.serve(second)
        yield plain, ours


def last_texts(result):
    return [message["text"] for message in result["heard"][-1] if "text" in message]


@pytest.mark.parametrize("name", CONVERSATIONS)
def test_messages_events_and_action_calls_are_those_of_the_plain_bot(runs, name):
    texts, expected = CONVERSATIONS[name]
    plain, ours = (asyncio.run(run.converse(name, texts, len(expected))) for run in runs)
    assert last_texts(plain) == expected
    for part in plain:
        assert ours[part] == plain[part]


def test_a_turn_with_no_history_is_parsed_alike(runs):
    plain, ours = runs
    for text in AWKWARD_TEXTS:
        assert ours.parse(text) == plain.parse(text)


def test_after_a_rule_speaks_first_the_reply_is_to_the_user(runs):
    plain, ours = (last_texts(asyncio.run(run.converse("pet", ["犬を飼い始めました"], 2))) for run in runs)
    assert plain == ["猫の写真をどうぞ。", FIXED]
    own, generated = ours
    assert own == plain[0]
    assert generated != FIXED
    assert not any(word in generated for word in ("猫", "写真"))
