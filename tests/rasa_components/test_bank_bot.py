"""A bot far from the shop, with FAQs, a fallback, buttons and a form. Quicker components stand in for its DIET."""

import json
import shutil

import pytest
import yaml

from benchmarks.bot_answers import figures
from tests.bots import COMPLETER, RESTORER, TOKENIZER, Bot, trained
from tests.helpers import ROOT, gyokan, write

PIPELINE = [
    {"name": COMPLETER},
    {"name": TOKENIZER},
    {"name": "CountVectorsFeaturizer"},
    {"name": "CountVectorsFeaturizer", "analyzer": "char_wb", "min_ngram": 1, "max_ngram": 2},
    {"name": "LogisticRegressionClassifier"},
    {"name": "CRFEntityExtractor"},
    {"name": "EntitySynonymMapper"},
    {"name": "ResponseSelector", "epochs": 60, "random_seed": 1, "constrain_similarities": True},
    {"name": "FallbackClassifier", "threshold": 0.2, "ambiguity_threshold": 0.02},
    {"name": RESTORER},
]


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = shutil.copytree(ROOT / "benchmarks/bank", tmp_path_factory.mktemp("bank") / "bank")
    config = yaml.safe_load((folder / "config.yml").read_text())
    write(folder / "config.yml", yaml.safe_dump(config | {"pipeline": PIPELINE}))
    return trained(folder)


@pytest.fixture(scope="module")
def bank(archive):
    return Bot(archive, nlg=None)


def test_half_of_the_plain_bot_s_wrong_answers_are_fixed_and_few_broken(bank):
    measured = figures(bank.agent, yaml.safe_load((ROOT / "benchmarks/bank/conversations-dev.yml").read_text()))
    assert measured["misses fixed %"] >= 50
    assert measured["turns broken %"] < 2


def test_a_follow_up_finds_the_faq_of_the_user_s_subject_and_not_of_a_noun_in_the_answer(bank, sender):
    assert bank.say(sender, "通帳をなくしました", "再発行はいくらですか")[0].startswith("通帳の再発行手数料")
    parsed = bank.parsed(sender)
    assert (parsed["text"], parsed["completion"]["text"]) == ("再発行はいくらですか", "通帳は、再発行はいくらですか")


def test_picking_a_button_in_words_is_as_good_as_a_click(bank, sender):
    assert bank.say(sender, "店舗の一覧を見せて", "2つ目ので")[0].startswith("桜町支店の場所")
    assert bank.parsed(sender)["completion"]["reason"] == "the turn picks a button"


def test_another_place_in_the_list_repeats_the_request(bank, sender):
    answer = bank.say(sender, "資産運用を始めたいです", "3つ目の金利を教えて", "1つ目は？")
    assert answer[0].startswith("定期預金の金利")
    assert bank.parsed(sender)["completion"]["reason"] == "the turn repeats the last request"


def test_in_a_form_a_choice_fills_its_slot_and_free_text_stays_as_typed(bank, sender):
    answer = bank.say(sender, "定期預金の金利を教えて", "来店予約をしたい", "最後のところで", "それの解約について")
    assert answer == ["港南支店で「それの解約について」のご予約を承りました。"]


def test_evaluate_lists_each_fixed_turn_by_its_answer(archive, tmp_path):
    def conversation(subject, key):
        return f"""
- turns:
    - user: {subject}の限度額を教えて
      intent: faq
    - bot: 1日50万円です。
    - user: 手数料はいくらですか
      intent: faq/{key}_fee
"""

    own = write(tmp_path / "own.yml", conversation("ATM", "atm") + conversation("振込", "transfer"))
    report = json.loads(gyokan("evaluate", "intents", own, "--model", archive, "--json").stdout)
    assert (report["turns"], report["completed %"], report["broken"]) == (4, 100, 0)
    assert report["fixed"] == len(report["changes"]) >= 1
    assert all(change["with"] == change["wanted"] != change["without"] for change in report["changes"])
