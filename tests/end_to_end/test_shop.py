"""bot_project over REST, with a real `rasa train` and `rasa run`."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml

from tests.helpers import ROOT, SMALL_TALK, write
from tests.servers.processes import RasaServer, rasa

CONVERSATIONS = yaml.safe_load((ROOT / "tests/data/shop-conversations.yml").read_text(encoding="utf-8"))
CANCEL = "やっぱりキャンセルしたいです"


def cancellations(server):
    """The same words cancel an order or a visit, according to what came before."""
    openings = {"order": ["炊飯器を注文します", "はい"], "visit": ["明日の15時に来店予約をしたい", "使い方について"]}
    return [[server.say(sender, text) for text in (*opening, CANCEL)][-1] for sender, opening in openings.items()]


def test_an_elliptical_turn_gets_its_intent_and_slot_only_with_the_completer(shop, shop_folder):
    right = [["炊飯器のご注文を取り消してよろしいですか？"], ["来店予約を取り消してよろしいですか？"]]
    assert cancellations(shop) == right
    tracker = shop.tracker("order")
    parsed = tracker["latest_message"]
    assert (parsed["text"], parsed["intent"]["name"], tracker["slots"]["item"]) == (CANCEL, "cancel_order", "炊飯器")

    config = yaml.safe_load((shop_folder / "config.yml").read_text())
    write(shop_folder / "plain.yml", yaml.safe_dump(config | {"pipeline": config["pipeline"][1:-1]}))
    write(shop_folder / "empty.yml", "{}")
    rasa(shop_folder, "train", "--config", "plain.yml", "--out", "plain")
    with RasaServer(shop_folder, "--model", "plain", "--endpoints", "empty.yml") as plain:
        order, visit = cancellations(plain)
        assert order == visit != right[0]
        # This server also lacks the NLG line, and was not asked for the inspector or metrics.
        assert "type: rasa_components.KnowledgeNLG" in plain.log()
        assert {
            plain.client.get(f"/webhooks/gyokan_{name}").status_code for name in ("inspector/page", "metrics/")
        } == {404}


def test_two_interleaved_senders_never_see_each_other_s_words(shop):
    shop.say("a", "炊飯器が届きました。")
    shop.say("b", "掃除機が届きました。")
    assert shop.say("c", "交換してほしいです。")[0].startswith("どの商品")
    assert shop.say("a", "交換してほしいです。") == ["炊飯器の交換でよろしいですか？"]
    assert shop.say("b", "交換してほしいです。") == ["掃除機の交換でよろしいですか？"]


def test_many_conversations_at_once_each_get_their_own_answers(shop):
    items = ["炊飯器", "掃除機", "加湿器", "扇風機"] * 3

    def talk(number):
        return [
            shop.say(f"many-{number}", text)
            for text in ("犬を飼い始めました", f"{items[number]}が届きました", "交換してほしいです。")
        ]

    with ThreadPoolExecutor(len(items)) as pool:
        for item, answers in zip(items, pool.map(talk, range(len(items))), strict=True):
            assert list(map(len, answers)) == [1, 1, 1]
            assert answers[2][0].startswith(f"{item}の交換")


def test_small_talk_gets_a_generated_reply_with_its_facts_in_the_tracker(shop):
    used = []
    for number, text in enumerate(SMALL_TALK):
        (reply,) = shop.say(f"talk-{number}", text)
        event = next(event for event in shop.tracker(f"talk-{number}")["events"] if event["event"] == "bot")
        assert event["text"] == reply
        used += [fact for fact in event["metadata"].get("facts", []) if fact["tail"] in reply or fact["head"] in reply]
    assert used
    metrics = shop.client.get("/webhooks/gyokan_metrics/").text
    assert 'gyokan_replies_total{outcome="generated"}' in metrics
    assert 'gyokan_stage_seconds_count{stage="complete"}' in metrics
    assert "キャンプ" not in shop.log()


@pytest.mark.parametrize("name", CONVERSATIONS)
def test_the_shop_answers_as_a_customer_would_expect(shop, name):
    for typed, wanted in CONVERSATIONS[name]:
        assert re.search(wanted, "".join(shop.say(name.replace(" ", "-"), typed))), typed


def test_a_megabyte_of_text_is_answered_and_kept(shop):
    text = "今日は天気がよくて散歩に行きました。" * 20_000
    assert shop.say("huge", text)
    assert shop.tracker("huge")["latest_message"]["text"] == text
