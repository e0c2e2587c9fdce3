import random

import pytest

from dialogue.analysis.encoding import NON_WORDS, ROLES
from dialogue.errors import InputError
from dialogue.turns import Span
from tests.helpers import ROOT, turns, write
from training.analyser.examples import examples_of
from training.analyser.pretraining import pzero
from training.corpora import knp
from training.generator.listeners import listener_part
from training.omissions import WRITTEN, label, read_marked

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
    names = [*NON_WORDS, *(word.text for word in example.window.words)]
    row = example.answers[[example.window.words[query].text for query in example.queries].index("返品")]
    right = {role: [name for name, flag in zip(names, row[ROLES.index(role)], strict=True) if flag] for role in ROLES}
    assert right["ACC"] == ["傘"]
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
    written = {dialogue.turns for dialogue in read_marked(WRITTEN)}
    held_out = {
        dialogue.turns for name in ("dev", "test") for dialogue in read_marked(ROOT / f"benchmarks/everyday-{name}.yml")
    }
    assert len(written) > 2000
    assert not written & held_out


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
