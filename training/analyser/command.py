"""`gyokan train analyser`, from the corpora to the files that are served."""

import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Literal

import torch
from accelerate import PartialState
from tokenizers import Tokenizer

from dialogue.analysis.analyser import FILES, NETWORK
from dialogue.analysis.encoding import Vocabulary
from training.analyser.continuing import continued
from training.analyser.export import blank_network, save_analyser
from training.analyser.mixture import CORPORA
from training.analyser.recipe import ENCODER, TEACHER, AnalyserRecipe
from training.corpora.folder import CorpusFolder
from training.loop import save_whole
from training.manifest import checksum, write_manifest

_MOST_WORKERS = 8


def train_analyser(
    corpora: CorpusFolder,
    output: Path,
    *,
    encoder: str | None,
    teacher: str | None,
    pretraining: Literal["cloze", "pzero"] | None,
    pretraining_pieces: int,
    share: float,
) -> None:
    """The default teacher goes with the default encoder. A `teacher` of "none" leaves distillation out.

    Once the work folder holds analyser/trained.pt, nothing is trained, so another machine can do the export.
    """
    teacher, encoder = teacher or ("none" if encoder else TEACHER), encoder or ENCODER
    path = corpora.work / "analyser" / "trained.pt"
    if not path.exists():
        with ProcessPoolExecutor(min(os.cpu_count() or 1, _MOST_WORKERS)) as workers:
            with PartialState().main_process_first():
                recipe = AnalyserRecipe(corpora, workers, encoder=encoder, share=share)
            if pretraining:
                recipe.pretrain(pretraining, pretraining_pieces)
            recipe.train(None if teacher == "none" else teacher)
        weights = {name: table.half().cpu() for name, table in recipe.network.state_dict().items()}
        words = {"tokenizer": recipe.vocabulary.tokenizer.to_str(), "tags": recipe.vocabulary.tags}
        if PartialState().is_main_process:
            save_whole({"weights": weights, "config": recipe.network.encoder.config.to_diff_dict(), **words}, path)
    if PartialState().is_main_process:
        trained = torch.load(path)
        vocabulary = Vocabulary(tokenizer=Tokenizer.from_str(trained["tokenizer"]), tags=trained["tags"])
        network = blank_network(trained["config"], vocabulary)
        network.load_state_dict(trained["weights"])
        save_analyser(network, vocabulary, output)
        settings = {"encoder": encoder, "teacher": teacher, "pretraining": pretraining, "share": share}
        write_manifest(output, "analyser", corpora, read=CORPORA, files=FILES, built_on=(), seed=0, **settings)


def continue_analyser(corpora: CorpusFolder, output: Path, start: Path, *, share: float) -> None:
    started_from = checksum(start / NETWORK)
    network, vocabulary = continued(start, corpora, share=share)
    if PartialState().is_main_process:
        save_analyser(network, vocabulary, output)
        write_manifest(output, "analyser", corpora, read=CORPORA, files=FILES, start=started_from, share=share)
