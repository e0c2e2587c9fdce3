import gzip
import json
from dataclasses import replace

import pytest

from dialogue.errors import InputError
from dialogue.storage.build_cache import cached_folder
from knowledge.building.edges import make_edges
from knowledge.facts import Fact
from knowledge.sources.dialogue_files import read_dialogues
from knowledge.sources.fact_files import read_facts
from knowledge.sources.listing import SourceFile, Sources
from tests.helpers import ROOT, write
from training.corpora.written_replies import starter_exchanges

FACTS = [Fact("猫", "IsA", "ペット"), Fact("犬", "Desires", "散歩")]
TABLE = "head,relation,tail\n猫,IsA,ペット\n犬,Desires,散歩\n"
FAULTS = ROOT / "tests/data/faults"
TEXTS = ["猫を飼っています", "いいですね。 何歳ですか？"]


def facts_in(path, encoding="utf-8"):
    return [item.fact for item in read_facts(SourceFile(path, encoding))]


def assertion(relation, head, tail):
    return f'/a/[/r/{relation}/,{head}/,{tail}/]\t/r/{relation}\t{head}\t{tail}\t{{"weight": 2.0}}\n'


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", TABLE),
        ("a.csv", "\ufeff" + TABLE.replace("\n", "\r\n")),
        ("a.csv", TABLE.replace("\n", "\r")),
        ("a.tsv", TABLE.replace(",", "\t")),
        ("a.CSV", TABLE.replace(",", ";")),
        ("a.csv", 'お店の知識,,\n\n Tail ,HEAD,Relation,memo\nペット,猫,isa,x\n,,\n"散歩", 犬 ,/r/Desires'),
        ("a.csv", TABLE.replace("head,relation,tail", "主語,関係,目的語")),
        ("a.csv", TABLE.replace(",", "、")),
        ("a.csv", "猫,IsA,ペット\n犬,Desires,散歩"),
        ("a.yml", "- {head: 猫, relation: IsA, tail: ペット}\n- {Head: 犬, relation: desires, tail: 散歩}"),
        (
            "a.yaml",
            "version: 1\nfacts:\n- {head: 猫, relation: IsA, tail: ペット}\n- {head: 犬, relation: Desires, tail: 散歩}",
        ),
    ],
)
def test_facts_read_the_same_however_they_were_saved(tmp_path, name, text):
    assert facts_in(write(tmp_path / name, text)) == FACTS


def test_a_csv_from_japanese_excel_names_the_setting_that_reads_it(tmp_path):
    path = write(tmp_path / "a.csv", TABLE, "cp932")
    with pytest.raises(InputError, match="encoding: cp932"):
        facts_in(path)
    assert facts_in(path, "cp932") == FACTS


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", TABLE + "鳥,IsA\n", "a.csv, line 4: the tail is empty"),
        ("a.csv", TABLE + "鳥,IsA,動物,生き物\n", "line 4: more cells"),
        ("a.csv", TABLE + '"鳥,IsA,動物\n', "quote left open"),
        ("a.csv", "もの,つながり,さき\n猫,IsA,ペット\n", "no header row"),
        ("a.yml", "# Nothing yet\n", "holds no facts"),
        pytest.param("a.yml", "- " * 100_000, "nested more than 100 levels|nesting depth", id="deep"),
        ("a.csv", assertion("IsA", "/c/ja/猫", "/c/ja/獣") + "/a/[/r/IsA\t/c/ja/犬\n", "line 2: expected ConceptNet's"),
        ("a.yml", "- head: 猫\n  relation: IsA\n", "line 1: `tail` is missing"),
        ("a.yml", "version: 2\nfacts: []\n", "reads version 1"),
        ("a.yml", "- [", "not valid YAML"),
    ],
)
def test_a_bad_fact_is_reported_with_its_place(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        facts_in(write(tmp_path / name, text))


def test_conceptnet_gives_its_japanese_edges_without_suffixes(tmp_path):
    rows = [
        ("IsA", "/c/en/cat", "/c/ja/猫"),
        ("IsA", "/c/ja/猫/n", "/c/ja/ペット"),
        ("Synonym", "/c/ja/猫", "/c/en/cat"),
    ]
    rows += [("IsA", "/c/en/dog", "/c/en/pet")] * 30_000 + [("RelatedTo", "/c/ja/判断_する/v", "/c/ja/ice_cream")]
    path = tmp_path / "a.csv.gz"
    path.write_bytes(gzip.compress("".join(assertion(*row) for row in rows).encode()))
    assert facts_in(path) == [FACTS[0], Fact("判断する", "RelatedTo", "ice cream")]
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(InputError, match="Cannot read"):
        facts_in(path)


def said(kind, text_key="text", names=("user", "bot")):
    return [{kind: names[n > 0], text_key: text} for n, text in enumerate([TEXTS[0], *TEXTS[1].split()])]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yml", "- turns:\n  - user: 猫を飼っています\n  - Bot: いいですね。\n  - bot: 何歳ですか？\n"),
        ("a.jsonl", "\ufeff\n" + json.dumps({"turns": said("speaker")}) + "\r\n\n"),
        ("a.json", json.dumps({"utterances": said("interlocutor_id", names=("AA", "AB"))})),
        (
            "a.json",
            json.dumps([{"events": [{"event": "session_started"}, {"event": "user", "text": "/x"}, *said("event")]}]),
        ),
    ],
)
def test_dialogues_read_the_same_in_every_format(tmp_path, name, text):
    assert [dialogue.texts for dialogue in read_dialogues(SourceFile(write(tmp_path / name, text)))] == [TEXTS]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.yml", "- turns:\n  - usr: はい\n", "line 2: unknown speaker `usr`"),
        ("a.yml", "- turns:\n  - user：はい\n", "line 2: expected `name: value`"),
        ("a.jsonl", '{"turns": []}\n{"turns": [{"text": "a"}]}', 'line 2: turn 0 needs "speaker"'),
        ("a.jsonl", '{"turns": []}\n{"turns": ', "line 2: not JSON"),
        pytest.param("a.json", "[" * 100_000, "nested too deeply", id="deep"),
        ("a.json", '{"chat": []}', 'expected an object with "turns"'),
    ],
)
def test_a_bad_dialogue_is_reported_with_its_place(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        list(read_dialogues(SourceFile(write(tmp_path / name, text))))


def test_the_digest_follows_content_and_not_place(tmp_path):
    same, moved, other = (
        Sources.named(facts=write(tmp_path / name, text)).digest()
        for name, text in (("a.csv", TABLE), ("b/c.csv", TABLE), ("d.csv", TABLE + "\n"))
    )
    assert same == moved != other


def test_a_missing_or_empty_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"a\.yml is empty"):
        Sources.named(dialogues=write(tmp_path / "a.yml", ""))
    with pytest.raises(InputError, match=r"nowhere\.csv does not exist"):
        Sources.named(facts="nowhere.csv")


def test_the_starter_data_is_as_large_as_promised(starter):
    assert len(starter.graph) >= 2500
    assert len(starter_exchanges()) >= 4000


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("excel-utf16.txt", "encoding: utf-16"),
        ("header-only.csv", "holds no facts"),
        ("null-tail.yml", "line 1: `null` means no value"),
        ("stray-quote.csv", "line 2: a quote opens here and closes on line 4"),
    ],
)
def test_a_file_that_would_lose_facts_is_refused(name, message):
    with pytest.raises(InputError, match=message):
        facts_in(FAULTS / name)


def test_the_encoding_that_the_message_names_reads_the_file():
    assert facts_in(FAULTS / "excel-utf16.txt", "utf-16")[0] == facts_in(FAULTS / "japanese-header.csv")[0]


def test_only_other_peoples_facts_are_left_out_as_offensive():
    own = list(read_facts(SourceFile(FAULTS / "own-words.csv")))
    assert [edge.fact for edge in make_edges(own)] == [item.fact for item in own]
    assert "クズ" not in [edge.head for edge in make_edges(replace(item, own=False) for item in own)]


def test_a_folder_is_read_whole_or_refused(tmp_path):
    for name in ("a.csv", "README.md", ".DS_Store", "~$b.xlsx"):
        write(tmp_path / name, TABLE)
    assert [file.path.name for file in Sources.named(facts=tmp_path).facts] == ["a.csv"]
    write(tmp_path / "more/b.xls", TABLE)
    with pytest.raises(InputError, match=r"b\.xls cannot be read"):
        Sources.named(facts=tmp_path)


def test_a_cache_that_cannot_be_written_does_not_stop_a_build(tmp_path, caplog):
    blocked = write(tmp_path / "cache", "A file, since root can write to any folder.")
    folder = cached_folder(blocked / "knowledge/key", lambda made: write(made / "a", "built"))
    assert (folder / "a").read_text() == "built"
    assert "will not be kept" in caplog.text
