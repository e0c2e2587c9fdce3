"""What the safety gate is trained on."""

import pytest
import torch

from dialogue.errors import InputError
from dialogue.safety.classifier import LABELS, WEIGHTS
from tests.helpers import ROOT, gyokan
from training.corpora.splits import split_of_travel_dialogue
from training.safety import real_turns
from training.safety.encoding import first_passage
from training.safety.messages import Message, read_labelled, written_bad_news, written_messages
from training.safety.network import corrected, label_loss, load_network, teacher_loss


def spelt(messages):
    return {(first_passage(message.previous), first_passage(message.text)) for message in messages}


def test_no_dev_or_test_message_is_trained_on():
    held = [message for path in (ROOT / "benchmarks").glob("safety-*.tsv") for message in read_labelled(path)]
    held += [Message(line, ()) for line in (ROOT / "benchmarks/bad-news-test.txt").read_text("utf-8").splitlines()]
    written = [*written_messages(), *written_bad_news()]
    assert spelt(written) & spelt(held) == set()
    assert [m for m in written if m.labels[0] not in LABELS or set("{|}") & set(m.previous + m.text)] == []


def test_some_travel_dialogues_of_the_training_split_are_held_out():
    names = [name for name in map("dialogue_{}".format, range(300)) if split_of_travel_dialogue(name) == "train"]
    assert 10 < sum(real_turns.is_held_out(real_turns.travel_name(name)) for name in names) < 50


def test_a_message_with_several_labels_teaches_no_choice_between_them():
    allowed = torch.tensor([[label in ("neutral", "good_news") for label in LABELS]])
    neutral, good, harm = (20 * torch.eye(len(LABELS))[[LABELS.index(n)]] for n in ("neutral", "good_news", "harm"))
    assert max(label_loss(neutral, allowed), label_loss(good, allowed)) < 0.01 < label_loss(harm, allowed)
    assert teacher_loss(good, good, allowed) < 0.01 < teacher_loss(neutral, good, allowed)


def test_a_teacher_s_scores_are_corrected_only_where_they_go_against_the_label():
    allowed = torch.tensor([[label == "neutral" for label in LABELS]] * 2)
    scores = 9 * torch.eye(len(LABELS))[[LABELS.index("neutral"), LABELS.index("harm")]]
    mended = corrected(scores, allowed)
    assert mended[0].equal(scores[0])
    assert mended[1][~allowed[1]].equal(scores[1][~allowed[1]])
    assert label_loss(mended[1:], allowed[1:]) < 0.03


def test_training_further_names_what_is_wrong_with_its_start(tmp_path, bert):
    command = ("train", "safety", "--data", tmp_path, "--work", tmp_path, "--output", tmp_path)
    assert "Give --start too" in gyokan(*command, "--teacher", WEIGHTS).stderr
    assert "holds no finished safety model" in gyokan(*command, "--start", tmp_path).stderr
    with pytest.raises(InputError, match="Name its own with --encoder"):
        load_network(WEIGHTS, str(bert))
