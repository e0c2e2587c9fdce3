"""KnowledgePolicy and KnowledgeNLG together."""

import asyncio
import gc
import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml
from rasa.core.channels.channel import CollectingOutputChannel
from rasa.shared.core.events import BotUttered
from rasa.shared.exceptions import InvalidConfigException

from knowledge.building import build
from knowledge.retrieval.jvm import java_class
from rasa_components import policy
from tests.bots import FIXED, NLG, Bot, project, trained
from tests.helpers import SMALL_TALK, gyokan, write
from tests.servers import parrot
from tests.servers.processes import free_port, mock_server

DOG = "犬を飼い始めました"


def last_bot_event(bot, sender):
    return next(event for event in reversed(bot.tracker(sender).events) if isinstance(event, BotUttered))


def test_small_talk_gets_one_generated_reply_with_its_facts_in_the_tracker(bot, sender):
    used = []
    for text in SMALL_TALK:
        (message,) = bot.send(sender + text, text)
        assert set(message) == {"recipient_id", "text"}
        facts = last_bot_event(bot, sender + text).metadata["facts"]
        used += [fact["head"] in message["text"] or fact["tail"] in message["text"] for fact in facts[:1]]
    assert used
    assert all(used)


def test_an_option_sends_the_facts_to_the_channel(model):
    bot = Bot(model, {"send_facts": True})
    sent = [bot.send(text, text)[1]["custom"] for text in SMALL_TALK]
    assert sent == [{"facts": last_bot_event(bot, text).metadata["facts"]} for text in SMALL_TALK]
    assert any(payload["facts"] for payload in sent)


def test_a_platform_whose_api_knows_no_facts_is_sent_none(model):
    class Slack(CollectingOutputChannel):
        @classmethod
        def name(cls):
            return "slack"

    (message,) = asyncio.run(Bot(model, {"send_facts": True}).agent.handle_text(DOG, Slack()))
    assert (set(message), message["text"] != FIXED) == ({"recipient_id", "text"}, True)


def test_a_form_resumes_after_small_talk(bot, sender):
    reply, question = bot.say(sender, "苦情があります", DOG)
    assert (reply != FIXED, question) == (True, "内容をどうぞ。")
    assert bot.say(sender, "届きました") == ["記録しました: 届きました"]


def test_a_story_goes_on_after_small_talk_beside_ted(tmp_path):
    bot = Bot(trained(project(tmp_path, ted=True)))
    assert len(bot.say("a", "炊飯器が届きました。", DOG)) == 1
    assert last_bot_event(bot, "a").metadata["utter_action"] == "utter_gyokan_reply"
    assert bot.say("a", "交換してほしいです。") == ["炊飯器を交換します。"]


def test_without_the_nlg_the_log_shows_the_lines_to_add(model, monkeypatch, caplog):
    from rasa.core.channels.channel import UserMessage

    monkeypatch.setattr(policy, "SERVERS", set())
    answers = asyncio.run(Bot(model, nlg=None).agent.handle_message(UserMessage(DOG, input_channel="rest")))
    assert answers[0]["text"] == FIXED
    assert f"nlg:\n  type: {NLG}" in caplog.text


def test_knowledge_is_rebuilt_only_when_content_changes_and_travels_in_the_archive(tmp_path, monkeypatch):
    builds, original = [], build.build
    monkeypatch.setattr(build, "build", lambda *arguments: builds.append(original(*arguments)))
    folder = project(tmp_path / "bot", completer=None, policy={"facts": "facts.csv"})
    models = []
    for number, tail in enumerate(["犬小屋", "犬小屋", "しっぽ"]):
        write(folder / "facts.csv", f"head,relation,tail\n犬,HasA,{tail}\n")
        write(folder / "domain.yml", (folder / "domain.yml").read_text().replace("どうぞ", "どうぞ、どうぞ"))
        models.append(shutil.move(trained(folder), tmp_path / f"{number}.tar.gz"))
    assert len(builds) == 2
    shutil.rmtree(folder)
    # One NLG serves two live models, as while one replaces the other.
    old, new = Bot(models[0]), Bot(models[2])
    new.agent.processor.nlg = nlg = old.agent.nlg
    asked = []
    for responder in nlg._responders.values():
        monkeypatch.setattr(responder, "reply", lambda *a, r=responder.reply: asked.append(r(*a)) or asked[-1])
    for each in (new, old):
        each.say("a", DOG)
    assert [[selected.term for selected in reply.selected] for reply in asked] == [["しっぽ"], ["犬小屋"]]


def test_a_replaced_model_is_freed(model):
    bot = Bot(model)
    bot.say("a", DOG)
    bot.agent.load_model(model)
    gc.collect()
    assert len(bot.agent.nlg._responders) == 1


def test_replacing_the_agent_adds_no_threads_and_no_generator(model):
    def served():
        bot = Bot(model)
        bot.say("a", DOG)
        return bot.agent.nlg._generator, java_class("java.lang.Thread").activeCount()

    assert served() == served() == served()


def server_options(url, **others):
    return {"generator": {"type": "openai", "url": url, "model": "m", "concurrency": 1}, **others}


def test_rules_are_answered_while_a_reply_is_stuck_and_the_queue_is_bounded(model, caplog):
    entered, released = threading.Event(), threading.Event()

    def stuck(_, __, body):
        # The first request only warms the server up.
        if json.loads(body)["messages"][-1]["content"] == DOG:
            entered.set()
        released.wait(120)
        return 500, b""

    async def talk(agent):
        waiting = asyncio.create_task(agent.handle_text(DOG, sender_id="a"))
        await asyncio.get_running_loop().run_in_executor(ThreadPoolExecutor(1), entered.wait, 120)
        others = [await agent.handle_text(text, sender_id="b") for text in ("おすすめは？", DOG)]
        assert not waiting.done()
        released.set()
        return [answers[0]["text"] for answers in (*others, await waiting)]

    with mock_server(stuck) as url:
        texts = asyncio.run(talk(Bot(model, server_options(url, max_waiting=1)).agent))
    assert texts == ["電気ケトルがおすすめです。", FIXED, FIXED]
    assert "already waiting" in caplog.text
    assert "answered 500" in caplog.text
    assert DOG not in caplog.text


def test_past_the_deadline_the_fixed_response_is_sent(model):
    released = threading.Event()
    with mock_server(lambda *_: (released.wait(120), (500, b""))[1]) as url:
        assert Bot(model, server_options(url, timeout=0.5)).say("a", DOG) == [FIXED]
        released.set()


def test_a_chat_model_can_be_named_in_the_endpoint(model, tmp_path):
    generator = {"type": "transformers", "model": str(parrot.write_pretrained(tmp_path)), "device": "cpu"}
    assert Bot(model, {"generator": generator}).say("a", DOG) == [parrot.REPLY]


def test_a_bot_keeps_its_own_nlg_server(model):
    with mock_server(lambda _, __, body: (200, json.dumps({"text": json.loads(body)["response"]}).encode())) as url:
        bot = Bot(model, {"responses": {"url": url}})
        assert bot.say("a", "おすすめは？") == ["utter_recommend"]
        assert bot.say("a", DOG)[0] not in ("utter_gyokan_reply", FIXED)


def test_a_mistake_in_the_endpoint_names_the_option_and_not_its_value(model):
    with pytest.raises(InvalidConfigException, match="Did you mean `password`") as error:
        Bot(model, {"neo4j": {"url": "bolt://127.0.0.1", "pasword": "secret"}})
    assert "secret" not in str(error.value)


def test_with_neo4j_down_the_log_says_so_and_the_turn_is_answered(model, caplog):
    assert Bot(model, {"neo4j": {"url": f"bolt://127.0.0.1:{free_port()}"}}).say("a", DOG) == [FIXED]
    assert "cannot be reached" in caplog.text


def test_a_graph_is_pushed_served_listed_and_dropped(model, bot, neo4j, store, tmp_path, monkeypatch, caplog):
    for stored in store.graphs():
        store.drop(stored.id)
    monkeypatch.setenv("NEO4J_PASSWORD", neo4j.address.password)
    options = {"neo4j": {"url": neo4j.address.url}}
    endpoints = ("--endpoints", write(tmp_path / "endpoints.yml", yaml.safe_dump({"nlg": options})))
    remote = Bot(model, options)
    assert "gyokan graph push MODEL" in caplog.text
    assert remote.say("before", DOG) == [FIXED]

    graph_id = gyokan("graph", "push", model, *endpoints).stdout.split()[1]
    assert remote.say("after", DOG) == bot.say("local", DOG) != [FIXED]
    assert "model.tar.gz" in gyokan("graph", "list", "--models", model.parent, *endpoints).stdout
    assert gyokan("graph", "drop", "--unused", "--models", model, "--yes", *endpoints).stdout == ""
    assert gyokan("graph", "drop", graph_id, *endpoints, stdin="y\n").exit_code == 0
    assert store.graphs() == []
    assert neo4j.address.password not in caplog.text

    damaged = tmp_path / "damaged.tar.gz"
    damaged.write_bytes(model.read_bytes()[:20_000])
    assert "not a whole Rasa model archive" in gyokan("graph", "push", damaged, *endpoints).stderr
