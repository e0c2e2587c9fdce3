import asyncio

import pytest
import yaml
from rasa.core.agent import Agent
from rasa.engine.storage.local_model_storage import LocalModelStorage
from rasa.engine.storage.resource import Resource
from rasa.model_training import train_nlu
from rasa.shared.exceptions import InvalidConfigException
from rasa.shared.nlu.training_data.message import Message

from rasa_components.tokenizer import JapaneseTokenizer
from tests.bots import TOKENIZER, inside
from tests.helpers import write

LOOKUP = "rasa_components.JapaneseLookupExtractor"
NLU = """
version: "3.1"
nlu:
- intent: book
  examples: |
    - [月](day)曜に行きます
    - [火](day)曜に予約したい
    - [水](day)曜でお願いします
    - では[金](day)曜に
    - [ほっともっと](shop)で買います
    - [テレビ](item)をください
- lookup: item
  examples: |
    - テレビ
    - エアコン
- synonym: エアコン
  examples: |
    - クーラー
- lookup: polite
  examples: |
    - ください
- regex: item
  examples: |
    - テレビ(?=の)
"""


def parser(folder, *, tokenizer=(), lookup=(), words="松のや\n"):
    pipeline = [
        {"name": TOKENIZER, "user_dictionary": "words.txt", **dict(tokenizer)},
        {"name": "CountVectorsFeaturizer"},
        {"name": "CRFEntityExtractor"},
        {"name": "RegexEntityExtractor", "use_lookup_tables": False},
        {"name": LOOKUP, **dict(lookup)},
    ]
    write(folder / "config.yml", yaml.safe_dump({"assistant_id": "test", "language": "ja", "pipeline": pipeline}))
    write(folder / "nlu.yml", NLU)
    write(folder / "words.txt", words)
    with inside(folder):
        model = train_nlu("config.yml", "nlu.yml", "models")
        (folder / "words.txt").unlink()
        agent = Agent.load(model)
    return lambda text: asyncio.run(agent.parse_message(text))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("entities")


@pytest.fixture(scope="module")
def parse(folder):
    return parser(folder)


def tokens(parsed):
    return [parsed["text"][start:end] for start, end in parsed["text_tokens"]]


def entities(parsed, extractor):
    return [(e["entity"], e["value"], e["start"], e["end"]) for e in parsed["entities"] if e["extractor"] == extractor]


@pytest.mark.parametrize("day", "月木")
def test_an_entity_that_ends_inside_a_word_is_found(parse, day):
    assert entities(parse(f"{day}曜に行きます"), "CRFEntityExtractor") == [("day", day, 0, 1)]


def test_the_bots_names_and_its_dictionary_are_kept_whole_by_the_archive_alone(parse):
    assert tokens(parse("ほっともっとか松のやへ")) == ["ほっともっと", "か", "松のや", "へ"]


def test_a_changed_dictionary_is_not_taken_from_rasas_cache(parse, folder):
    again = parser(folder, words="電気ケトル")
    assert (tokens(parse("電気ケトル")), tokens(again("電気ケトル"))) == (["電気", "ケトル"], ["電気ケトル"])


def test_a_lookup_gives_the_listed_name_and_the_typed_offsets(parse):
    parsed = parse("あと、ﾃﾚﾋﾞ台とｴｱｺﾝとくーらーも見せてください")
    assert entities(parsed, "JapaneseLookupExtractor") == [("item", "エアコン", 9, 13), ("item", "エアコン", 14, 18)]


def test_what_another_extractor_found_is_left_as_it_is(parse):
    parsed = parse("例のテレビの件")
    assert entities(parsed, "RegexEntityExtractor") == [("item", "テレビ", 2, 5)]
    assert entities(parsed, "JapaneseLookupExtractor") == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lookup": {"entities": ["items"]}}, "no `- lookup: items`"),
        ({"tokenizer": {"whole_names": ["items"]}}, "names `items`"),
        ({"tokenizer": {"user_dictionary": "none.txt"}}, "none.txt"),
    ],
)
def test_a_wrong_option_stops_training(folder, options, message):
    with pytest.raises(InvalidConfigException, match=message):
        parser(folder, **options)


def test_a_model_whose_tokenizer_was_never_trained_still_loads(tmp_path):
    tokenizer = JapaneseTokenizer.load({}, LocalModelStorage(tmp_path), Resource("run_tokenizer"), None)
    assert [token.text for token in tokenizer.tokenize(Message({"text": "月曜に"}), "text")] == ["月曜", "に"]
