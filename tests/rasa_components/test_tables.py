"""A bot with a table, and no examples, slots or actions for it."""

import shutil

import pytest
import yaml
from rasa.shared.core.events import BotUttered

from tests.bots import Bot, project, trained
from tests.helpers import ROOT, gyokan, write

_FALLBACK = {"rule": "fallback", "steps": [{"intent": "nlu_fallback"}, {"action": "utter_default"}]}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    """Its classifier is sure of little but its own examples, and a rule handles the rest."""
    folder = project(
        tmp_path_factory.mktemp("shop"), completer=None, policy={"tables": "shop.csv", "facts": [], "dialogues": []}
    )
    table = shutil.copy(ROOT / "tests/data/tables/shop.csv", folder)
    config, stories = (yaml.safe_load((folder / name).read_text()) for name in ("config.yml", "data/stories.yml"))
    config["pipeline"].append({"name": "FallbackClassifier", "threshold": 0.3, "ambiguity_threshold": 0.01})
    stories["rules"].append(_FALLBACK)
    write(folder / "config.yml", yaml.safe_dump(config))
    write(folder / "data/stories.yml", yaml.safe_dump(stories, allow_unicode=True))
    model = trained(folder)
    shutil.move(table, folder / "gone")
    return model


@pytest.fixture(scope="module")
def shop(archive):
    return Bot(archive)


def test_a_question_is_answered_from_the_archive_though_no_intent_fits(shop, sender):
    assert shop.say(sender, "おすすめは？") == ["電気ケトルがおすすめです。"]
    assert shop.say(sender, "いくら？") == ["電気ケトルの価格は4,980円です。"]
    assert shop.parsed(sender)["intent"]["name"] == "nlu_fallback"
    event = next(event for event in reversed(shop.tracker(sender).events) if isinstance(event, BotUttered))
    assert event.metadata["cells"] == [{"table": "shop.csv", "row": "電気ケトル", "column": "価格", "value": "4,980円"}]


def test_a_memorised_story_gives_way_to_the_table(shop, sender):
    assert shop.say(sender, "炊飯器が届きました。保証ってどのくらい？") == ["炊飯器の保証期間は3年です。"]
    assert shop.parsed(sender)["intent"]["name"] == "arrived"


def test_the_bots_own_rules_still_win(shop, sender):
    assert shop.say(sender, "電気ケトルを二つください。いくら？") == ["電気ケトルを送ります。"]
    assert shop.say(sender, "むにゃむにゃ") == ["わかりません。"]


def test_cells_are_read_from_neo4j_once_they_are_pushed_and_from_the_archive_until_then(
    archive, neo4j, tmp_path, caplog
):
    options = {"neo4j": {"url": neo4j.address.url, "password": neo4j.address.password}}
    remote = Bot(archive, options)
    assert remote.say("before", "テレビの型番は？") == ["テレビの型番は0900-Tです。"]
    assert "Answering from the archive's copy of the tables: Neo4j" in caplog.text
    caplog.clear()
    gyokan("graph", "push", archive, "--endpoints", write(tmp_path / "e.yml", yaml.safe_dump({"nlg": options})))
    assert remote.say("after", "テレビの型番は？") == ["テレビの型番は0900-Tです。"]
    assert "archive's copy" not in caplog.text
