"""The shipped models' recipes, stage by stage. Each resumes from the work folder."""

import shutil
from pathlib import Path
from typing import Literal

from accelerate import PartialState

from knowledge import vectors
from knowledge.generation.builtin.files import FILES, VECTORS
from knowledge.selection.selector import RANKER_FILE
from training.analyser.export import save_analyser
from training.analyser.recipe import ENCODER, TEACHER, AnalyserRecipe
from training.corpora.chats import chats_in
from training.corpora.folder import CorpusFolder
from training.generator.export import save_generator
from training.generator.preference import preference_loss
from training.generator.recipe import GeneratorRecipe
from training.generator.reply_ranker import train_reply_ranker
from training.loop import Stage
from training.manifest import write_manifest

_TEMPERATURE = 1.0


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
    """The default teacher goes with the default encoder. A `teacher` of "none" leaves distillation out."""
    with PartialState().main_process_first():
        recipe = AnalyserRecipe(corpora, encoder=encoder or ENCODER)
    if pretraining:
        recipe.pretrain(pretraining, pretraining_pieces)
    # The rates suit a small encoder. One of BERT-base's size diverges at them.
    rate = (384 / recipe.network.encoder.config.hidden_size) ** 2
    recipe.run(Stage("research", 5, 2e-4 * rate, recipe.draw_research).shortened(share))
    recipe.run(Stage("dialogues", 7, 1.5e-4 * rate, recipe.draw_dialogues).shortened(share))
    if (teacher := teacher or ("none" if encoder else TEACHER)) != "none":
        stage = Stage("distilled", 5, 1.5e-4 * rate, recipe.draw_with_unlabelled).shortened(share)
        recipe.distil(stage, recipe.train_teacher(teacher, share))
    if PartialState().is_main_process:
        save_analyser(recipe.network, recipe.vocabulary, output, temperature=_TEMPERATURE)


def train_generator(corpora: CorpusFolder, output: Path, *, warm_start: str | None, share: float) -> None:
    """Uses the vectors and fact ranker in `output`, or else the shipped ones."""
    with PartialState().main_process_first():
        output.mkdir(parents=True, exist_ok=True)
        for name in (vectors.FILE_NAME, RANKER_FILE):
            if not (output / name).exists():
                shutil.copy(vectors.WEIGHTS / name, output)
        recipe = GeneratorRecipe(corpora, weights=output, warm_start=warm_start)
    rate = 0.1 if warm_start else 1.0
    recipe.run(Stage("chats", 1, 1.2e-3 * rate, recipe.draw_chats).shortened(share))
    recipe.run(Stage("listeners", 1, 8e-4 * rate, recipe.draw_listeners).shortened(share))
    recipe.run(Stage("written", 5, 6e-4 * rate, recipe.draw_written).shortened(share))
    recipe.run(Stage("written-again", 7, 9e-4 * rate, recipe.draw_written).shortened(share))
    recipe.run(Stage("reflections", 7, 9e-4 * rate, recipe.draw_reflections).shortened(share))
    recipe.run(Stage("judged", 3, 3e-4 * rate, recipe.draw_judged).shortened(share), preference_loss)
    if PartialState().is_main_process:
        save_generator(recipe.network, recipe.lexicon, output)
        shutil.copy(output / vectors.FILE_NAME, output / VECTORS)
        train_reply_ranker(chats=chats_in(corpora, "real-persona-chat"), weights=output)
        write_manifest(
            output,
            "generator",
            corpora,
            read=("real-persona-chat", "multi-party-chat", "conceptnet-ja"),
            files=FILES,
            built_on=[output / VECTORS],
            warm_start=warm_start,
            share=share,
        )
