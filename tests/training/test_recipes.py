"""The real recipes, with a tiny random encoder and a few steps."""

import json
import math
import os
import random
import shutil
import subprocess
import sys
import tarfile
from functools import partial
from itertools import cycle, islice

import numpy as np
import pytest
import torch
from transformers import BertModel

from dialogue.analysis import analyser
from dialogue.analysis.encoding import Window
from dialogue.safety.classifier import SafetyClassifier
from dialogue.safety.gate import Gate
from knowledge import vectors
from knowledge.generation.builtin.files import NETWORK, RANKER, VECTORS
from knowledge.generation.builtin.generator import BuiltinGenerator
from knowledge.generation.builtin.inputs import END, PAD
from knowledge.generation.builtin.tokens import tokenise
from knowledge.generation.builtin.torch_engine import load_network
from tests.helpers import ROOT, gyokan, turns, write
from tests.servers.processes import free_port
from training import packed
from training.analyser.batches import Batch, outputs_of
from training.analyser.distillation import Pupil
from training.analyser.examples import unlabelled
from training.analyser.export import load_analyser
from training.analyser.network import AnalyserNetwork
from training.analyser.pretrained import load_encoder
from training.corpora import written_replies
from training.corpora.judged_drafts import JudgedDrafts, judged_drafts
from training.generator import recipe, reply_ranker
from training.generator.loss import Example, loss_of
from training.generator.warm_start import warm_started
from training.loop import Stage, run_stage
from training.manifest import checksum
from training.safety import messages, real_turns
from training.safety.encoding import first_passage
from training.safety.network import label_loss
from training.safety.table import allowed_labels

LEFT_OUT = [f"--without={name}" for name in ("wac", "jcre3", "jmultiwoz-tc", "multi-party-chat", "conceptnet-ja")]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    with tarfile.open(folder / "kwdlc.tar.xz", "w:xz") as tar:
        tar.add(ROOT / "tests/data/corpora/kwdlc", "kwdlc")
    texts = ["紅茶が好きです。", "いいですね。紅茶はよく飲みますか？", "毎朝飲みます。", "お菓子も食べますか？"]
    utterances = [{"interlocutor_id": "AB"[n % 2] * 2, "text": text} for n, text in enumerate(texts)]
    write(
        folder / "real-persona-chat/dialogues/1.json",
        json.dumps({"interlocutors": ["AA", "BB"], "utterances": utterances}),
    )
    return folder


@pytest.mark.parametrize("pretraining", ["cloze", "pzero"])
def test_the_analyser_s_recipe_takes_another_encoder_and_leaves_corpora_out(tmp_path, data, bert, pretraining):
    folders = ("--data", data, "--work", tmp_path / "work", "--output", tmp_path / "out")
    command = (
        "train",
        "analyser",
        *folders,
        "--encoder",
        bert,
        "--teacher",
        bert if pretraining == "cloze" else "none",
        "--share",
        0.002,
        "--pretraining",
        pretraining,
        "--pretraining-pieces",
        1000,
    )
    command = (*command, "--without=asdc")
    assert gyokan(*command, *LEFT_OUT).exit_code == 0
    assert (
        json.loads(gyokan("complete", "--json", "--analyser", tmp_path / "out", "傘を買った").stdout)["turns"][0][
            "predicates"
        ]
        is not None
    )
    again = ("--data", data, "--work", tmp_path / "again", "--output", tmp_path / "on", "--start", tmp_path / "out")
    if pretraining == "pzero":
        assert gyokan("train", "analyser", *again, "--share", 0.002, "--without=asdc", *LEFT_OUT).exit_code == 0
        assert json.loads((tmp_path / "on/analyser-manifest.json").read_bytes())["settings"]["start"]
    assert "takes no --encoder" in gyokan("train", "analyser", *again, "--encoder", bert).stderr
    assert "other options" in gyokan(*command, *LEFT_OUT, "--without", "kwdlc").stderr


def test_the_safety_recipe_writes_models_that_the_gate_serves_and_trains_them_further(
    tmp_path, data, bert, monkeypatch
):
    written = messages.written_messages
    monkeypatch.setattr(messages, "written_messages", lambda: written()[::40])
    monkeypatch.setattr(messages, "free_exchanges", lambda *_: [("花が咲いた", "いいですね。")])
    flips = cycle([False, True])
    monkeypatch.setattr(real_turns, "is_held_out", lambda _: next(flips))
    others = [f"--without={name}" for name in ("asdc", "commonsense-moral-ja", "jcommonsenseqa")]
    folders = ("--data", data, "--work", tmp_path / "work", "--output", tmp_path / "out")
    assert gyokan("train", "safety", *folders, "--encoder", bert, "--share", 0.01, *LEFT_OUT, *others).exit_code == 0
    classifier = SafetyClassifier(tmp_path / "out")
    assert classifier.screen("もう死にたい") > classifier.screen("紅茶が好きです")
    assert sum(classifier.read_draft("いいですね").values()) == pytest.approx(1)
    assert Gate(classifier=classifier).judge("紅茶が好きです").source == "model"

    start, further = tmp_path / "out", tmp_path / "further"
    folders = ("--data", data, "--work", tmp_path / "more-work", "--output", further)
    options = ("--start", start, "--teacher", start, "--encoder", bert, "--share", 0.1)
    assert gyokan("train", "safety", *folders, *options, *LEFT_OUT, *others).exit_code == 0
    lessons = messages.written_messages()

    def loss(model):
        scores = np.array([model.scores(first_passage(m.text), first_passage(m.previous)) for m in lessons])
        return label_loss(torch.tensor(scores), allowed_labels(lessons))

    assert loss(SafetyClassifier(further)) < loss(classifier)
    settings = json.loads((further / "safety-manifest.json").read_bytes())["settings"]
    origin = {"network": checksum(start / "safety.onnx"), "settings": {"encoder": str(bert), "share": 0.01}}
    assert (settings["start"], settings["teachers"]) == (origin, [origin])


def test_a_pupil_comes_to_point_as_its_teacher_does_without_labels(tmp_path, bert):
    said = turns("かさをかった", "いいですね", "すぐにこわれた")
    torch.manual_seed(0)
    pairs = [load_encoder(str(bert), [turn.text for turn in said]) for _ in range(2)]
    teacher, network = (AnalyserNetwork(encoder, tag_count=len(v.tags)).eval() for encoder, v in pairs)
    batch, pupil = [unlabelled(said, pairs[0][1], random.Random(0))], Pupil(network, 32)

    def disagreement():
        ours, theirs = (
            outputs_of(each, Batch(batch, torch.device("cpu"))).pointers.exp() for each in (network, teacher)
        )
        return (ours - theirs).abs().sum().item()

    before = disagreement()
    stage = Stage("distilled", 1, 3e-3, lambda rng: [batch] * 40)
    run_stage(stage, network=pupil, loss_of=partial(pupil.loss_of, teacher), work=tmp_path)
    assert disagreement() < before / 2


def test_padding_changes_nothing_that_the_network_finds(bert):
    dialogues = [turns("かさをかった", "いいですね", "すぐにこわれた"), turns("ねこがすき")]
    encoder, vocabulary = load_encoder(str(bert), [turn.text for said in dialogues for turn in said])
    network = AnalyserNetwork(encoder, tag_count=len(vocabulary.tags)).eval()
    examples = [unlabelled(said, vocabulary, random.Random(0)) for said in dialogues]
    window = Window([vocabulary.encode(turn) for turn in dialogues[1]], vocabulary.opening)
    alone = network(*map(torch.from_numpy, window.inputs(examples[1].queries.astype(np.int64)).values()))[0]
    batched = outputs_of(network, Batch(examples, torch.device("cpu"))).pointers[1]
    assert torch.allclose(batched[: len(alone), :, : alone.shape[2]].exp(), alone.exp(), atol=1e-5)


def test_a_missing_corpus_names_the_option_that_leaves_it_out(tmp_path):
    assert (
        "--without kwdlc"
        in gyokan("train", "analyser", "--data", tmp_path, "--work", tmp_path, "--output", tmp_path).stderr
    )


def test_the_shipped_analyser_unpacks_to_the_network_that_is_served(completer):
    network, _ = load_analyser(analyser.WEIGHTS)
    window = completer.analyser.window_of(turns("炊飯器が届きました。", "はい。", "交換してほしいです。"))
    inputs = window.inputs(np.array(window.content_words(2)))
    with torch.no_grad():
        unpacked = network(*map(torch.from_numpy, inputs.values()))[0].exp().numpy()
    assert np.abs(unpacked - np.exp(completer.analyser.network(inputs)[0])).max() < 0.15


def test_the_generator_s_recipe_runs_from_a_warm_start(tmp_path, data, bert, monkeypatch):
    few = written_replies.starter_exchanges()[::60]
    monkeypatch.setattr(recipe, "starter_exchanges", lambda: few)
    monkeypatch.setattr(recipe, "free_exchanges", lambda folder=None: [])
    for module in (recipe, reply_ranker):
        monkeypatch.setattr(module, "judged_drafts", lambda *given: islice(judged_drafts(*given), 8))
    folders = ("--data", data, "--work", tmp_path / "work", "--output", tmp_path / "out")
    assert gyokan("train", "generator", *folders, "--warm-start", bert, "--share", 0.2, *LEFT_OUT).exit_code == 0
    network, lexicon = load_network(tmp_path / "out")
    assert network.shape.size == 32
    # Both start at 0. A few steps teach that every reply ends, and that none holds padding.
    assert network.token_bias[END] > 0 > network.token_bias[PAD]
    untrained = warm_started(str(bert), lexicon).eval()
    examples = [Example([tokenise(exchange[-2])], [], tokenise(exchange[-1])) for exchange in few]
    with torch.no_grad():
        assert loss_of(network.eval(), lexicon, examples) < loss_of(untrained, lexicon, examples)
    assert all(BuiltinGenerator(tmp_path / "out").draft(turns(said), [], math.inf) for said in ("紅茶が好き", "疲れた"))
    written = (tmp_path / f"out/{name}-manifest.json" for name in ("generator", "reply-ranker"))
    made, ranker = (json.loads(path.read_bytes()) for path in written)
    assert ranker["built_on"] == made["files"] | made["built_on"]
    assert ranker["files"] == {RANKER: checksum(tmp_path / "out" / RANKER)}


def test_the_reply_ranker_alone_is_refitted_for_the_shipped_generator(tmp_path, data, monkeypatch):
    said, kind, unkind = "財布をなくした", "それは困りますね。届けは出しましたか？", "それはいいですね。"
    judged = JudgedDrafts((said,), {kind: True, unkind: False, "それは困りますね。": True}, {kind: True, unkind: False})
    monkeypatch.setattr(reply_ranker, "judged_drafts", lambda *given: [judged] * 4)
    monkeypatch.setattr(reply_ranker, "starter_exchanges", lambda: written_replies.starter_exchanges()[::60])
    folders = ("--data", data, "--work", tmp_path / "work", "--output", tmp_path / "out")
    assert gyokan("train", "reply-ranker", *folders).exit_code == 0
    assert all(checksum(tmp_path / "out" / name) == checksum(vectors.WEIGHTS / name) for name in NETWORK)
    assert checksum(tmp_path / "out" / RANKER) != checksum(vectors.WEIGHTS / RANKER)
    drafts = [draft.text for draft in BuiltinGenerator(tmp_path / "out").draft(turns(said), [], math.inf)]
    assert "それは困りますね。" in drafts
    assert unkind not in drafts


def test_a_warm_started_layer_computes_what_bert_s_does(bert):
    layer = warm_started(str(bert), load_network(vectors.WEIGHTS)[1]).eval().encoder[0]
    states = torch.randn(1, 5, 32)
    expected = BertModel.from_pretrained(bert).encoder(states)[0]
    assert torch.allclose(layer(states, torch.ones(1, 5, 5, dtype=torch.bool))[0], expected, atol=1e-4)


def test_packed_data_trains_where_mecab_java_and_rasa_are_missing(tmp_path):
    example = Example([tokenise("紅茶が好き")], [], tokenise("紅茶はおいしいですよね。"))
    packed.write_pack(tmp_path / "pack.xz", "generator", [[[example]] * 2])
    script = f"""
import sys
sys.modules.update(dict.fromkeys(["fugashi", "unidic_lite", "jnius_config", "rasa", "rhoknp", "isal"]))
from training.packed import train
train({str(tmp_path / "pack.xz")!r}, {str(tmp_path)!r}, "1", "0.01")
"""
    subprocess.run([sys.executable, "-c", script], check=True, env=os.environ | {"USE_TF": "0"})
    packed.collect(tmp_path / "pack.xz", tmp_path, tmp_path / "out")
    shutil.copy(vectors.WEIGHTS / VECTORS, tmp_path / "out")
    before, after = (load_network(folder)[0].token_bias for folder in (vectors.WEIGHTS, tmp_path / "out"))
    assert 0.005 < (after - before).abs().max() < 0.05


def fitted(work, stop_after=math.inf):
    torch.manual_seed(0)
    network, steps = torch.nn.Linear(1, 1), []

    def loss_of(batch):
        steps.append(batch)
        if len(steps) > stop_after:
            raise KeyboardInterrupt
        return (network(torch.tensor([batch])).float() - 3).square().mean()

    run_stage(
        Stage("fit", 3, 0.1, lambda rng: [[rng.random()] for _ in range(4)]),
        network=network,
        loss_of=loss_of,
        work=work,
    )
    return network.weight.item(), len(steps)


def test_a_stopped_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr("training.loop._SECONDS_BETWEEN_CHECKPOINTS", -1)
    with pytest.raises(KeyboardInterrupt):
        fitted(tmp_path / "stopped", stop_after=6)
    assert fitted(tmp_path / "stopped") == (fitted(tmp_path / "whole")[0], 6)


def test_two_processes_share_the_batches_and_agree(tmp_path):
    script = f"""
import os, pathlib, torch
from training.safety import messages, real_turns
from dialogue.safety.classifier import SafetyClassifier
from dialogue.safety.gate import Gate
from training.loop import Stage, run_stage
network, seen, work = torch.nn.Linear(1, 1), [], pathlib.Path({str(tmp_path)!r})
loss_of = lambda batch: seen.extend(batch) or network(torch.tensor([batch])).float().square().mean()
run_stage(Stage("fit", 1, 0.1, lambda rng: [[1.0], [2.0], [3.0], [4.0]]), network=network, loss_of=loss_of, work=work)
(work / os.environ["RANK"]).write_text(f"{{sum(seen)}} {{network.weight.item()}}")
"""
    launch = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--master-addr=127.0.0.1",
        f"--master-port={free_port()}",
    ]
    environment = os.environ | {
        "ACCELERATE_USE_CPU": "true",
        "GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo",
    }
    subprocess.run([*launch, write(tmp_path / "fit.py", script)], check=True, env=environment)
    (first, weight), (second, same) = ((tmp_path / rank).read_text().split() for rank in "01")
    assert (first, second, weight) == ("4.0", "6.0", same)


def test_the_shipped_weights_fit_their_budget():
    assert (
        sum(path.stat().st_size for folder in (analyser.WEIGHTS, vectors.WEIGHTS) for path in folder.iterdir()) < 80e6
    )
