import json
import random
import re

import pytest

from dialogue.analysis.encoding import NON_WORDS, ROLES
from dialogue.errors import InputError
from dialogue.morphology import split_words
from dialogue.turns import Span
from tests.helpers import ROOT, turns, write
from training.analyser.examples import examples_of
from training.analyser.pretraining import pzero
from training.analyser.real_labels import from_links, from_rewrites, renamed
from training.corpora import knp, links, travel_desk
from training.corpora.asdc import Rewritten
from training.corpora.tool_calls import Request
from training.generator.listeners import listener_part
from training.labels import LabelledDialogue
from training.omissions import DESKS, WRITTEN, label, read_marked

MARKED = "- names: {A: [青い傘]}\n  turns: [user: <A>を買った, bot: はい。, user: 【<A>を】返品したい]\n"


def test_knp_arguments_become_character_links_seen_from_whoever_speaks():
    first, second = knp.read_sentences(ROOT / "tests/data/corpora/kwdlc/knp/a/one.knp")
    dialogue = knp.label([("user", [first]), ("bot", [second])])
    links = {
        (link.source.turn, link.role): (link.targets, link.non_words) for link in dialogue.links if link.role != "HEAD"
    }
    assert [turn.text for turn in dialogue.turns] == ["傘を買った。", "ご返品した。"]
    assert links == {
        (0, "NOM"): ((), ("speaker",)),
        (0, "ACC"): ((Span(0, 0, 1),), ()),
        (1, "NOM"): ((), ("listener",)),
        (1, "ACC"): ((Span(0, 0, 1),), ()),
    }


def test_a_mark_teaches_its_word_and_leaves_other_roles_open_within_the_turn(tmp_path, completer):
    (dialogue,) = read_marked(write(tmp_path / "a.yml", MARKED))
    (example,) = examples_of(label(dialogue.filled(random.Random(0))), completer.analyser.vocabulary)
    words = [word.text for turn in dialogue.filled(random.Random(0)).typed() for word in split_words(turn.text)]
    names, row = [*NON_WORDS, *words], example.answers[example.queries.tolist().index(words.index("返品"))]
    right = {role: [name for name, flag in zip(names, row[ROLES.index(role)], strict=True) if flag] for role in ROLES}
    assert right["ACC"] == right["OMITTED"] == ["傘"]
    assert right["NOM"] == [*NON_WORDS, "返品", "し", "たい"]
    assert example.starts[1].nonzero()[0].tolist() == [1]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("【<A>を】", "【靴を】", "line 2: no earlier turn has '靴'"),
        ("を】", "】", "a mark is"),
        ("{A:", "{B:", "<A> is not listed"),
    ],
)
def test_a_bad_mark_is_reported_with_its_line(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read_marked(write(tmp_path / "a.yml", MARKED.replace(old, new)))


def test_the_written_dialogues_are_valid_and_share_none_with_the_benchmarks():
    written = {dialogue.turns for dialogue in (*read_marked(WRITTEN), *read_marked(DESKS))}
    held_out = {
        dialogue.turns for name in ("dev", "test") for dialogue in read_marked(ROOT / f"benchmarks/everyday-{name}.yml")
    }
    assert len(written) > 2000
    assert not written & held_out


def lacked(dialogue):
    """For each turn, the last characters of what its sentences lack, and whether each is needed."""
    links = [link for link in dialogue.links if link.role == "OMITTED"]
    return {
        (link.source.turn, dialogue.turns[target.turn].text[target.start], link.needed)
        for link in links
        for target in link.targets
    }


def test_links_hold_only_ids_and_offsets_and_are_read_against_the_corpus(tmp_path, monkeypatch):
    for path in links.LINKS.glob("*.tsv"):
        assert re.sub("[がをにのでとは]", "", path.read_text(encoding="utf-8")).isascii()
    texts = ("梨が好き", "甘いよね", "それ買う", "どうかな")
    said = [{"interlocutor_id": "ab"[number % 2], "text": text} for number, text in enumerate(texts)]
    write(tmp_path / "dialogues/1.json", json.dumps({"utterances": said}))
    monkeypatch.setattr(links, "LINKS", write(tmp_path / "chat.tsv", "1\t4\t1:0-2が0:0-1 2:?0-2=0:0-1 3:!\n").parent)
    (dialogue,) = map(from_links, links.read_linked("chat", tmp_path))
    assert lacked(dialogue) == {(1, "梨", True), (2, "梨", False)}
    assert {(link.source.turn, link.role) for link in dialogue.links if link.role != "OMITTED"} == {
        (1, "NOM"),
        (2, "COREF"),
    }
    assert dialogue.settled_turns == {0, 1, 2}


def test_a_rewrite_teaches_the_earlier_phrase_that_it_adds_and_no_other():
    def rewritten(name, typed, full):
        return Rewritten(name, name, "main", turns("梨と鍋はいかがですか。", typed), [(typed, full)])

    others = [rewritten(str(number), "鍵をなくした", "鍵をなくした。") for number in range(50)]
    changed, unchanged, *_ = from_rewrites([rewritten("a", "二つください", "梨が二つ欲しい。"), *others])
    assert (lacked(changed), lacked(unchanged), unchanged.checked_turns) == ({(1, "梨", True)}, set(), {1})


def test_renaming_changes_a_noun_everywhere_and_keeps_every_offset():
    dialogue = LabelledDialogue(turns("温泉を予約したい", "温泉ですね"))
    drawn = {tuple(t.text for t in renamed(dialogue, {2: ["病院"]}, random.Random(n)).turns) for n in range(20)}
    assert drawn == {("温泉を予約したい", "温泉ですね"), ("病院を予約したい", "病院ですね")}


@pytest.mark.parametrize(("typed", "is_linked"), [("2部屋予約します", True), ("2部屋でお願いします", False)])
def test_a_booking_s_tool_call_gives_no_object_to_a_request_that_may_have_its_own(typed, is_linked):
    call = {"name": "Booking_hotel", "arguments": {"name": "松屋"}}
    request = Request("1", "1", turns("宿を探しています", "松屋はいかがですか", typed), [call])
    assert bool(travel_desk._booking(request)) == is_linked


def test_pzero_hides_a_repeated_phrase_and_points_at_the_earlier_one():
    dialogue = pzero(turns("紅茶が好き", "私も紅茶を飲みます"), random.Random(0))
    assert (dialogue.turns[1].text, dialogue.links[0].targets) == ("私もXXを飲みます", (Span(0, 1, 2),))


@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        ("いいですね！何を買いましたか？私は靴です。", "いいですね。何を買いましたか?"),
        ("私も好きですね。どうですか？", ""),
        ("昨日行きました。", ""),
    ],
)
def test_only_a_listener_s_part_of_a_reply_is_kept(reply, kept):
    assert listener_part(reply) == kept
