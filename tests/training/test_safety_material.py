"""What the safety gate is trained on."""

import torch

from dialogue.safety.classifier import LABELS
from tests.helpers import ROOT
from training.corpora.splits import split_of_travel_dialogue
from training.safety import real_turns
from training.safety.encoding import first_passage
from training.safety.messages import Message, read_labelled, written_bad_news, written_messages
from training.safety.network import label_loss, teacher_loss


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
