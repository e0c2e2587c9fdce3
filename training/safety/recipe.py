"""The safety gate's recipe. Given the student's weights in its work folder, it goes straight to the export."""

import copy
import json
import logging
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from accelerate import PartialState
from tokenizers import Tokenizer

from dialogue.errors import InputError
from dialogue.safety import classifier
from dialogue.safety.verdict import ALARMS
from training.analyser.pretrained import load_encoder
from training.corpora.folder import CorpusFolder
from training.loop import save_whole
from training.manifest import SUFFIX, checksum, write_manifest
from training.safety.continuation import continue_training
from training.safety.distillation import Distillation
from training.safety.encoding import first_passage
from training.safety.material import Material, some
from training.safety.messages import Message
from training.safety.network import SafetyNetwork, Teachers, load_network, save_network
from training.safety.real_turns import CONVERSATIONS
from training.safety.screen import train_screen

logger = logging.getLogger(__name__)

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TEACHER = "FacebookAI/xlm-roberta-base"
STUDENT_FILE = "safety-student.pt"
_LAYERS = 6
_CORPORA = (*CONVERSATIONS, "commonsense-moral-ja", "kwdlc", "wac")
_FILES = (classifier.DESCRIPTION, classifier.TOKENIZER, classifier.NETWORK, classifier.SCREEN)


def train_safety(
    corpora: CorpusFolder,
    output: Path,
    *,
    encoder: str | None,
    share: float,
    start: Path | None = None,
    teachers: Sequence[Path] = (),
) -> None:
    """Another `encoder` is its own only teacher, with all its layers.

    With `start`, the finished network in that folder goes on learning, and those in `teachers` help to teach it.
    """
    settings: dict[str, Any] = {"encoder": encoder, "share": share}
    if start:
        settings |= {"start": _origin(start), "teachers": list(map(_origin, teachers))}
        student, tokenizer = load_network(start, encoder or ENCODER)
        material = Material(corpora)
        continue_training(student, tokenizer, material, [start, *teachers], work=corpora.work, share=share)
    else:
        material = Material(corpora)
        student, tokenizer = train_network(material, corpora.work, encoder=encoder, share=share)
    if PartialState().is_main_process:
        samples = [first_passage(message.text) for message in some(material.written, 200, random.Random(0))]
        save_network(student, tokenizer, samples, output)
        train_screen(material, output / classifier.SCREEN)
        write_manifest(output, "safety", corpora, read=_CORPORA, files=_FILES, seed=0, **settings)


def train_network(
    material: Material, work: Path, *, encoder: str | None, share: float, dev: Sequence[Message] = ()
) -> tuple[SafetyNetwork, Tokenizer]:
    """The part that wants a GPU. Each network's alarms on held-out turns and on `dev` are logged."""
    torch.manual_seed(0)
    texts = [message.text for message in (*material.written, *material.acts[::3], *material.real[::40])]
    pretrained, vocabulary = load_encoder(encoder or ENCODER, texts)
    student = SafetyNetwork(copy.deepcopy(pretrained), _LAYERS)
    if (work / STUDENT_FILE).exists():
        student.load_state_dict(student.state_dict() | torch.load(work / STUDENT_FILE))
        return student.eval(), vocabulary.tokenizer
    teacher = Teachers([SafetyNetwork(pretrained)])
    if not encoder:
        larger, its_vocabulary = load_encoder(TEACHER, texts)
        if its_vocabulary.tokenizer.get_vocab() != vocabulary.tokenizer.get_vocab():
            raise InputError(f"{TEACHER} and {ENCODER} no longer share their subwords. Name one with --encoder.")
        teacher.append(SafetyNetwork(larger))
    course = Distillation(material, vocabulary.tokenizer, work=work, share=share)
    course.train_teacher(teacher)
    checked = [*some(material.held_out, round(len(material.held_out) * share) + 1, random.Random(0)), *dev]
    _log_alarms("teacher", course.chances(teacher, checked), checked)
    course.train_student(student, teacher)
    if PartialState().is_main_process:
        learnt = {
            name: value.detach().half().cpu() for name, value in student.named_parameters() if value.requires_grad
        }
        save_whole(learnt, work / STUDENT_FILE)
    _log_alarms("student", course.chances(student, checked), checked)
    return student, vocabulary.tokenizer


def _origin(folder: Path) -> dict[str, object]:
    """Which network a folder holds, and what its own manifest, if it has one, says that it was made with."""
    if missing := [name for name in _FILES if not (folder / name).is_file()]:
        raise InputError(f"{folder} holds no finished safety model: it lacks {missing[0]}.")
    manifest = folder / f"safety{SUFFIX}"
    settings = json.loads(manifest.read_bytes())["settings"] if manifest.exists() else None
    return {"network": checksum(folder / classifier.NETWORK), "settings": settings}


def _log_alarms(name: str, chances: torch.Tensor, messages: Sequence[Message]) -> None:
    for labels in sorted({message.labels for message in messages if not message.is_draft}):
        rows = chances[[number for number, message in enumerate(messages) if message.labels == labels]]
        counts = (rows[:, : len(ALARMS)] > 0.3).sum(0).tolist()
        logger.info("%s: %d of %s raise %s", name, len(rows), "/".join(labels), dict(zip(ALARMS, counts, strict=True)))
