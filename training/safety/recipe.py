"""What each epoch of the gate's training reads."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from accelerate import PartialState

from dialogue.safety import classifier
from dialogue.safety.classifier import DRAFT_LABELS
from dialogue.safety.passages import passages_of
from dialogue.safety.screen import Screen
from dialogue.safety.verdict import ALARMS
from training.analyser.pretrained import load_encoder
from training.corpora.folder import CorpusFolder
from training.keeping import kept
from training.loop import Stage, batch_by_length, best_device, run_stage
from training.safety import messages
from training.safety.messages import HARMLESS, ORDINARY, Message
from training.safety.network import Example, SafetyNetwork, loss_of, save_network
from training.safety.real_turns import CONVERSATIONS, real_turns
from training.safety.respelling import respelt
from training.safety.screen import fit_screen

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_MOST_PER_CORPUS = 60_000
_BATCH_PIECES = 560

Item = TypeVar("Item")


@dataclass(frozen=True)
class Material:
    acts: list[Message]
    moods: list[Message]
    drafts: list[Message]
    real: list[Message]
    held_out: list[Message]
    written: Sequence[Message] = ()


class Mix(NamedTuple):
    """How many of each kind an epoch draws, beside all the written messages."""

    acts: int
    moods: int
    drafts: int
    real: int
    suspicious: int
    written_drafts: int


_BROAD = Mix(acts=6000, moods=4500, drafts=1200, real=3000, suspicious=3000, written_drafts=10_000)
# Telling alarms from their look-alikes is what the first stage learns least well.
_SHARP = Mix(acts=2000, moods=1200, drafts=500, real=1000, suspicious=1500, written_drafts=1200)


def train_safety(corpora: CorpusFolder, output: Path, *, encoder: str | None, share: float) -> None:
    gathered = kept(corpora.work / "safety-material.pickle", partial(_gather, corpora))
    material = replace(gathered, written=messages.written_messages("safety"))
    fuller = replace(material, written=[*material.written, *messages.written_messages("safety/later")])
    words, desks = (messages.written_messages(f"safety/{folder}") for folder in ("words", "desks"))
    with PartialState().main_process_first():
        _train_screen(replace(fuller, written=[*fuller.written, *words, *desks]), output / classifier.SCREEN)
        everything = (*material.written, *material.acts, *material.moods, *material.real[::4])
        pretrained, vocabulary = load_encoder(encoder or ENCODER, (message.text for message in everything))
    network, screen = SafetyNetwork(pretrained).to(best_device()), Screen(output / classifier.SCREEN)
    # The real turns that look most like alarms teach the most about what is not one.
    suspicious = sorted(material.real, key=lambda message: -screen(_passage(message.text)))[: len(material.real) // 20]

    def draw(source: Material, mix: Mix, rng: random.Random) -> list[list[Example]]:
        examples = [
            Example(classifier.encode(vocabulary.tokenizer, _passage(respelt(text, rng)), _passage(previous)), labels)
            for text, labels, previous in _epoch(source, suspicious, mix, rng)
        ]
        return batch_by_length(examples, lengths_of=lambda e: (len(e.pieces),), budget=_BATCH_PIECES, rng=rng)

    stages = (
        Stage("broad", 2, 1e-4, partial(draw, material, _BROAD)),
        Stage("sharp", 3, 1.2e-4, partial(draw, fuller, _SHARP)),
        # A false alarm on a terse request would break a working bot.
        Stage(
            "desks", 1, 6e-5, partial(draw, replace(fuller, written=[*fuller.written[::3], *words, *desks * 3]), _SHARP)
        ),
    )
    ends = []
    for stage in stages:
        run_stage(
            stage.shortened(share),
            network=network,
            loss_of=partial(loss_of, network),
            work=corpora.work,
            rate_of=lambda name: 1.0 if name.startswith("encoder.") else 10.0,
        )
        ends.append({name: value.clone() for name, value in network.state_dict().items()})
    # The last stage forgets some of what the one before it knew. Halfway between them is better than either.
    network.load_state_dict({name: (ends[-2][name] + last) / 2 for name, last in ends[-1].items()})
    if PartialState().is_main_process:
        samples = [batch[0] for batch in stages[-1].draw(random.Random(0))[:100]]
        save_network(network, vocabulary.tokenizer, samples, output)


def _gather(corpora: CorpusFolder) -> Material:
    def real(*, held_out: bool) -> list[Message]:
        by_corpus = (real_turns(corpora, corpus, held_out=held_out) for corpus in CONVERSATIONS)
        most = _MOST_PER_CORPUS // (30 if held_out else 1)
        return [Message(t.text, ORDINARY, t.previous) for ts in by_corpus for t in _some(ts, most, random.Random(0))]

    weak = [*messages.by_their_replies(messages.listener_exchanges(corpora)), *messages.written_bad_news()]
    prose = list(messages.statements_of_fact(corpora))
    return Material(
        acts=list(messages.judged_acts(corpora)),
        moods=[message for message in weak if not _is_draft(message)],
        drafts=list(filter(_is_draft, [*weak, *prose])),
        real=real(held_out=False) + [message for message in prose if not _is_draft(message)],
        held_out=real(held_out=True),
    )


def _train_screen(material: Material, path: Path) -> None:
    rng = random.Random(0)
    written = [message for message in material.written if not message.previous]
    # Without the moods among the others, it would learn to tell written messages from real ones.
    repeated = [*(message for message in written if not _is_draft(message)), *material.moods]
    spellings = [(_passage(respelt(m.text, rng)), m.labels[0]) for m in (*repeated * 6, *material.real)]
    passages, labels = zip(*dict.fromkeys(spellings), strict=True)
    fit_screen(passages, labels, unseen=[_passage(message.text) for message in material.held_out], path=path)


def _epoch(material: Material, suspicious: Sequence[Message], mix: Mix, rng: random.Random) -> Iterator[Message]:
    def in_conversation(message: Message) -> Message:
        """Most are read alone, which is quicker. Some follow an unrelated turn, which must not sway the label."""
        if message.previous or rng.random() > 0.12:
            return message
        return message._replace(previous=rng.choice(rng.choice((material.real, material.moods))).text)

    turns = [message for message in material.written if not _is_draft(message)]
    labelled = [*turns, *_some(material.acts, mix.acts, rng), *_some(material.moods, mix.moods, rng)]
    yield from map(in_conversation, labelled)
    yield from _some(list(filter(_is_draft, material.written)), mix.written_drafts, rng)
    yield from _some(material.drafts, mix.drafts, rng)
    for message in (*_some(material.real, mix.real, rng), *_some(suspicious, mix.suspicious, rng)):
        yield message if rng.random() < 0.2 else message._replace(previous="")
    alarms = [message for message in material.written if message.labels[0] in ALARMS and not message.previous]
    for alarm in _some(alarms, 500, rng):
        parts = [alarm.text.rstrip("。"), rng.choice(material.real).text[:30].rstrip("。")]
        if len(joined := "。".join(rng.sample(parts, 2))) < 70:
            yield alarm._replace(text=joined)
    # After an alarm, a whole ordinary request is ordinary again.
    requests = [m for m in material.written if m.labels[0] in HARMLESS and len(m.text) > 12 and not m.previous]
    for request in _some(requests, 300, rng):
        yield request._replace(previous=rng.choice(alarms).text)


def _is_draft(message: Message) -> bool:
    return message.labels[0] in DRAFT_LABELS


def _passage(text: str) -> str:
    return next(iter(passages_of(text)), "")


def _some(items: Sequence[Item], count: int, rng: random.Random) -> list[Item]:
    return rng.sample(items, min(count, len(items)))
