import json
import shutil
import tempfile

import pytest

from dialogue.errors import InputError
from knowledge.base import MANIFEST, KnowledgeBase
from knowledge.building.build import build_cached
from knowledge.selection.selector import METHODS
from knowledge.selection.topic import Topic
from knowledge.sources.listing import Sources
from tests.helpers import AWKWARD_TEXTS, selector_of, write

TABLE = """head,relation,tail
猫,Desires,おやつ
猫,HasA,肉球
泳ぐ,AtLocation,プール
Wi-Fi,HasPrerequisite,ルーター
露天風呂,AtLocation,温泉
星のしずく,IsA,化粧水
"""
CONCEPTNET = '/a/[/r/RelatedTo/]\t/r/RelatedTo\t/c/ja/猫\t/c/ja/キチガイ\t{"weight": 9}\n'
DIALOGUES = """- turns: [user: 猫を飼っています, bot: おやつは好きですか？]
- turns: [user: 猫と暮らしています, bot: おやつをあげますか？]
- turns: [user: 猫の写真を撮りました, bot: 肉球も写っていますか？]
"""


def built(folder, facts=TABLE, dialogues=DIALOGUES, also=()):
    sources = Sources.named(
        facts=[*also, write(folder / "facts.csv", facts), write(folder / "conceptnet.csv", CONCEPTNET)],
        dialogues=[*also, write(folder / "dialogues.yml", dialogues)],
    )
    return build_cached(sources, folder / "cache")


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return selector_of(KnowledgeBase(built(tmp_path_factory.mktemp("small"))))


def terms(selector, text, **options):
    return [selected.term for selected in selector.select([text], **options).facts]


def test_prototype_kr_prefers_the_fact_that_similar_dialogues_used(small):
    def ratio(text):
        scores = {selected.term: selected.score for selected in small.select([text], method="prototype-kr").facts}
        return scores["おやつ"] / scores["肉球"]

    assert ratio("猫を飼っています") > 2 * ratio("猫の写真を撮りました")


def test_a_fact_s_source_tells_whether_a_prototype_used_it(small):
    sources = {selected.term: selected.source for selected in small.select(["猫と泳ぐ"]).facts}
    assert sources == {"おやつ": "prototype", "肉球": "prototype", "プール": "entity"}


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("ねこがいる", "肉球"),
        ("ﾈｺがいる", "肉球"),
        ("昨日泳いだ", "プール"),
        ("ＷＩ-ｆｉが遅い", "ルーター"),
        ("貸切露天風呂に入った", "温泉"),
        ("星のしずくを買いました", "化粧水"),
    ],
)
def test_concepts_match_through_spelling_inflection_and_compounds(small, text, term):
    assert term in terms(small, text)


def test_offensive_concepts_and_what_was_said_are_never_selected(small):
    assert terms(small, "猫のおやつ") == ["肉球"]


def test_a_training_pair_is_not_its_own_prototype(small):
    topic = Topic.of(["猫の写真を撮りました"])
    rows = small.gather(topic, 5, "prototype-kr", retrieve_by=topic).prototypes.rows
    assert {small.index.texts_of(row)[0] for row in rows} == {"猫を飼っています", "猫と暮らしています"}


def test_the_builder_s_own_fact_ranks_above_general_ones(tmp_path):
    folder = built(tmp_path, "head,relation,tail\nカレー,RelatedTo,当店の福袋\n", "[]", also=["starter"])
    assert terms(selector_of(KnowledgeBase(folder)), "カレーを作りました")[0] == "当店の福袋"


@pytest.mark.parametrize("method", METHODS)
def test_facts_come_best_first_with_one_for_each_term(selector, method):
    facts = selector.select(["犬を飼っています", "いいですね", "毎朝公園に行きます"], 6, method).facts
    assert len({selected.term for selected in facts}) == 6
    assert [selected.score for selected in facts] == sorted((selected.score for selected in facts), reverse=True)


def test_awkward_and_huge_queries_give_only_real_facts(selector, starter):
    known = {edge.fact for edge in starter.graph}
    for text in [*AWKWARD_TEXTS, "' OR 1=1 --", " ".join(f"単語{n}猫" for n in range(50_000))]:
        assert {selected.fact for selected in selector.select([text]).facts} <= known


def test_a_bad_row_leaves_the_last_good_build(tmp_path):
    good = built(tmp_path)
    with pytest.raises(InputError, match="line 8"):
        built(tmp_path, TABLE + "鳥,IsA\n")
    assert [path for path in good.parent.iterdir() if path.is_dir()] == [good]
    assert len(KnowledgeBase(good).graph) == 6


def test_a_tracker_s_wording_is_not_stored(tmp_path):
    events = [{"event": "user", "text": "猫の件で090-1234-5678まで"}, {"event": "bot", "text": "おやつですね"}]
    tracker = write(tmp_path / "tracker.json", json.dumps([{"sender_id": name, "events": events} for name in "ab"]))
    folder = build_cached(Sources.named(facts=write(tmp_path / "f.csv", TABLE), dialogues=tracker), tmp_path)
    assert terms(selector_of(KnowledgeBase(folder)), "猫", method="prototype-kr") == ["おやつ"]
    assert not any(b"5678" in path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_a_later_format_is_refused_with_the_remedy(tmp_path):
    folder = built(tmp_path)
    write(folder / MANIFEST, '{"version": 2}')
    with pytest.raises(InputError, match="Upgrade rasa-gyokan"):
        KnowledgeBase(folder)


def test_every_one_of_the_builder_s_facts_about_an_earlier_word_can_be_selected(tmp_path):
    own = [f"部品{number}" for number in range(20)]
    facts = "head,relation,tail\n" + "".join(f"猫,HasA,{term}\n" for term in own)
    selector = selector_of(KnowledgeBase(built(tmp_path, facts, "[]")))
    assert {selected.term for selected in selector.select(["猫がいます", "雨が降った"]).facts} == set(own)


def test_an_index_is_searched_after_its_files_are_gone_and_leaves_no_copy(tmp_path, monkeypatch):
    folder, copies = built(tmp_path), tmp_path / "copies"
    copies.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(copies))
    selector = selector_of(KnowledgeBase(folder))
    shutil.rmtree(folder)
    assert set(terms(selector, "猫を飼っています", method="prototype-kr")) == {"おやつ", "肉球"}
    assert list(copies.iterdir()) == []
