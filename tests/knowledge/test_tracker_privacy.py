"""What a knowledge base keeps of customers' conversations."""

import json

from knowledge.base import KnowledgeBase
from knowledge.building.build import build
from knowledge.sources.listing import Sources
from tests.helpers import ROOT, selector_of, write

TRACKER = json.loads((ROOT / "tests/data/tracker.json").read_text(encoding="utf-8"))
FACTS = "head,relation,tail\n炊飯器,HasA,内釜\n炊飯器,UsedFor,ご飯\n陽性,RelatedTo,検査\n新宿区,IsA,街\n"


def built(folder, *trackers):
    logs = write(folder / "logs.jsonl", "".join(json.dumps(tracker) + "\n" for tracker in trackers))
    build(Sources.named(facts=write(folder / "facts.csv", FACTS), dialogues=logs), folder / "base")
    return folder / "base"


def stored(folder):
    """Lucene's files hold a random id, and only concept numbers."""
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix in (".json", ".jsonl")}


def said(sender, *texts):
    events = [{"event": ("user", "bot")[number % 2], "text": text} for number, text in enumerate(texts)]
    return {"sender_id": sender, "events": events}


def test_one_customer_leaves_no_trace_however_often_they_write(tmp_path):
    base = built(tmp_path / "with", TRACKER, TRACKER, said("x", "陽性でした", "検査はいつですか"))
    assert stored(base) == stored(built(tmp_path / "without", said("y", "こんにちは")))
    assert KnowledgeBase(base).prototypes.keys == []
    assert selector_of(KnowledgeBase(base)).select(["炊飯器を買いました"]).facts


def test_a_fact_that_several_customers_used_is_kept_alone_and_in_the_graph_s_words(tmp_path):
    base = KnowledgeBase(built(tmp_path, TRACKER, TRACKER | {"sender_id": "y"}))
    assert sorted(base.prototypes.spellings) == ["内釜", "炊飯器"]
    assert base.prototypes.texts_of(0) == ("", "")
    facts = selector_of(base).select(["炊飯器が届いた"]).facts
    assert {fact.term: fact.source for fact in facts} == {"内釜": "prototype", "ご飯": "entity"}
