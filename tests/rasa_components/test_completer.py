import asyncio

import pytest
from rasa.core.agent import Agent
from rasa.core.channels.channel import UserMessage
from rasa.model_training import train_nlu
from rasa.shared.core.events import BotUttered, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.exceptions import InvalidConfigException

from dialogue.analysis.analyser import WEIGHTS
from tests.bots import RESTORER, Bot, inside, project, trained
from tests.helpers import AWKWARD_TEXTS, gyokan, write

ARRIVED, EXCHANGE = "炊飯器が届きました。", "交換してほしいです。"
RECOMMEND, ORDER = "おすすめは？", "二つください"


def test_the_parse_result_keeps_the_typed_text_and_marks_the_inferred_entity(bot, sender):
    assert bot.say(sender, RECOMMEND, ORDER) == ["電気ケトルを送ります。"]
    parsed = bot.parsed(sender)
    (entity,) = parsed["entities"]
    assert (parsed["text"], parsed["completion"]["text"]) == (ORDER, "電気ケトルを二つください")
    assert (entity["value"], entity["start"], entity["end"]) == ("電気ケトル", 0, 0)
    assert entity["inferred"] | {"confidence": 1} == {"turn": 1, "start": 0, "end": 5, "confidence": 1}
    assert "".join(ORDER[start:end] for start, end in parsed["text_tokens"]) == ORDER


def test_the_readings_are_reported_with_the_reason_for_the_choice(bot, sender):
    bot.say(sender, RECOMMEND, ORDER)
    completion = bot.parsed(sender)["completion"]
    assert [(each["text"], each["intent"], each["outcome"]) for each in completion["readings"]] == [
        (ORDER, "order", "won"),
        ("電気ケトルを二つください", "order", "same label"),
    ]
    assert (completion["chosen"], completion["reason"]) == (0, "the typed turn's intent stands")
    bot.say(sender, "別件ですが、二つください")
    assert bot.parsed(sender)["completion"]["reason"] == "the turn leaves the subject"


def test_a_typed_entity_indexes_the_typed_text_and_wins(bot, sender):
    text = "二つください。掃除機も見たいです。"
    bot.say(sender, RECOMMEND, text)
    entities = bot.parsed(sender)["entities"]
    assert [(text[e["start"] : e["end"]], e["value"]) for e in entities] == [("掃除機", "掃除機")]


def test_a_thing_named_after_a_slot_was_filled_beats_its_older_value(bot, sender):
    assert bot.say(sender, '/arrived{"item": "炊飯器"}', RECOMMEND, ORDER) == ["電気ケトルを送ります。"]


def test_an_entity_is_not_inferred_for_an_intent_that_takes_none(bot, sender):
    bot.say(sender, ARRIVED, "それの予約をお願いします")
    assert (bot.parsed(sender)["intent"]["name"], bot.parsed(sender)["entities"]) == ("book", [])


def test_the_network_reads_only_what_the_vocabulary_cannot(bot, sender):
    bot.say(sender, ARRIVED, EXCHANGE)
    assert bot.parsed(sender)["completion"]["predicates"] == []
    bot.say(sender, "来週友達と映画を見に行くんです", "ずっと見たかったんです")
    assert bot.parsed(sender)["completion"]["predicates"]


@pytest.mark.parametrize("command", ["/restart", "/session_start"])
def test_nothing_carries_into_a_new_session(bot, sender, command):
    bot.say(sender, ARRIVED, command, EXCHANGE)
    assert bot.parsed(sender)["completion"]["text"] == EXCHANGE


def test_a_payload_passes_untouched(bot, sender):
    assert bot.say(sender, RECOMMEND, '/order{"item": "傘"}') == ["傘を送ります。"]


def test_it_works_with_no_history(bot):
    parsed = asyncio.run(bot.agent.parse_message(EXCHANGE))
    assert (parsed["intent"]["name"], parsed["completion"]["text"]) == ("exchange", EXCHANGE)


def test_every_awkward_turn_reaches_the_tracker_whole(bot):
    for number, text in enumerate(filter(str.strip, dict.fromkeys(AWKWARD_TEXTS))):
        if not text.startswith("/"):
            bot.say(f"awkward-{number}", RECOMMEND, text)
            assert bot.parsed(f"awkward-{number}")["text"] == text.strip()


@pytest.mark.parametrize("step", ["dialogue.readings.reader.topic_reading", "rasa_components.pending.choose"])
def test_an_error_does_not_cost_the_turn_or_log_it(bot, sender, monkeypatch, caplog, step):
    monkeypatch.setattr(step, lambda *_: {}[ARRIVED])
    assert bot.say(sender, ARRIVED) == ["ありがとうございます。"]
    assert "failed with KeyError" in caplog.text
    assert "炊飯器" not in caplog.text


def paths(bot, *texts):
    answers = [bot.say("path", text) for text in texts]
    return answers, [event.action_name for event in bot.tracker("path").events if hasattr(event, "action_name")]


def test_a_bot_of_stories_alone_follows_the_same_path(tmp_path):
    bots = [
        Bot(trained(project(tmp_path / str(n), completer=completer, policy=None, stories_only=True)), nlg=None)
        for n, completer in enumerate([{}, None])
    ]
    followed = [paths(bot, ARRIVED, EXCHANGE) for bot in bots]
    assert "inferred" in bots[0].parsed("path")["entities"][0]
    assert followed[0] == followed[1]
    assert followed[0][0][-1] == ["炊飯器を交換します。"]


def test_a_form_with_a_from_text_slot_follows_the_same_path(bot, tmp_path):
    followed = [
        paths(each, ARRIVED, "苦情があります", EXCHANGE)
        for each in (bot, Bot(trained(project(tmp_path, completer=None))))
    ]
    assert bot.parsed("path")["completion"]["text"] == EXCHANGE
    assert followed[0] == followed[1]
    assert followed[0][0][-1] == [f"記録しました: {EXCHANGE}"]


@pytest.mark.parametrize(
    ("options", "applied"),
    [({"report_only": True}, False), ({"inferred_entities": ["size"], "model": str(WEIGHTS)}, True)],
)
def test_builders_can_stop_entities_being_inferred(tmp_path, options, applied):
    bot = Bot(trained(project(tmp_path, completer=options, policy=None)), nlg=None)
    bot.say("a", RECOMMEND, ORDER)
    parsed = bot.parsed("a")
    assert (parsed["completion"]["text"], parsed["completion"]["applied"]) == ("電気ケトルを二つください", applied)
    assert parsed["entities"] == []


def test_a_model_of_nlu_alone_has_no_domain_and_still_completes(tmp_path):
    with inside(project(tmp_path, policy=None)):
        processor = Agent.load(train_nlu("config.yml", "data", "models")).processor
    tracker = DialogueStateTracker.from_events("a", [UserUttered(ARRIVED), BotUttered("ありがとうございます。")])
    parsed = asyncio.run(processor.parse_message(UserMessage(EXCHANGE), tracker))
    assert [entity["value"] for entity in parsed["entities"]] == ["炊飯器"]


def test_training_without_the_restorer_shows_the_line_even_when_all_else_is_cached(tmp_path):
    trained(project(tmp_path, policy=None))
    with pytest.raises(InvalidConfigException, match=f"- name: {RESTORER}"):
        trained(project(tmp_path, policy=None, without=[RESTORER]))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"completer": {"treshold": 0.5}}, "no option `treshold`. Did you mean `threshold`"),
        ({"completer": {"report_only": "yes please"}}, "`report_only` must be true or false"),
        ({"completer": {"threshold": 70}}, "at most 1"),
        ({"policy": {"intent": ["chitchat"]}}, "Did you mean `intents`"),
        ({"policy": {"intents": "chitchat"}}, "`intents` must be a list"),
        ({"policy": {"intents": ["smalltalk"]}}, "intents:\n  - smalltalk"),
        ({"policy": {"facts": "missing.csv"}}, "missing.csv does not exist"),
        ({"without": ["utter_gyokan_reply"]}, "responses:\n  utter_gyokan_reply:"),
    ],
)
def test_a_mistake_fails_training_with_its_remedy(tmp_path, options, message):
    with pytest.raises(InvalidConfigException, match=message):
        trained(project(tmp_path, **options))


def test_a_builder_s_examples_teach_the_analyser_without_it_forgetting(tmp_path):
    taught = "- names: {A: [傘, 赤い自転車, 腕時計, 本棚]}\n  turns: [user: <A>の件です, bot: はい。, user: 【<A>を】やっほー]\n"
    write(tmp_path / "omissions.yml", taught)
    model = trained(project(tmp_path, completer={"examples": "omissions.yml"}, policy=None))
    (tmp_path / "omissions.yml").unlink()
    bot = Bot(model, nlg=None)
    for sender, texts, expected in (
        ("new", ["掃除機の件です", "やっほー"], "掃除機をやっほー"),
        ("old", [ARRIVED, EXCHANGE], f"炊飯器を{EXCHANGE}"),
        ("none", [ARRIVED, "明日の天気を教えて"], "明日の天気を教えて"),
    ):
        bot.say(sender, *texts)
        assert bot.parsed(sender)["completion"]["text"] == expected


def test_a_misspelt_intent_is_named_in_the_report(model, tmp_path):
    own = write(tmp_path / "a.jsonl", '{"turns": [{"speaker": "user", "text": "おすすめは？", "intent": "recomend"}]}')
    assert "recomend" in gyokan("evaluate", "intents", own, "--model", model).stdout


def test_intents_are_reported_with_and_without_history(model, tmp_path):
    marked = write(
        tmp_path / "a.yml", f"- intent: exchange\n  turns: [user: {ARRIVED}, bot: はい。, user: {EXCHANGE}]\n"
    )
    assert (
        '"raw %": 100.0, "completed %": 100.0'
        in gyokan("evaluate", "intents", marked, "--model", model, "--json").stdout
    )
