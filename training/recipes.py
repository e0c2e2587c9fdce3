"""The shipped models' recipes, stage by stage. Each resumes from the work folder."""

import shutil
from pathlib import Path

from accelerate import PartialState

from knowledge import vectors
from knowledge.generation.builtin.files import NETWORK, VECTORS
from knowledge.selection.selector import RANKER_FILE
from training.corpora.folder import CorpusFolder
from training.generator.export import save_generator
from training.generator.preference import preference_loss
from training.generator.recipe import GeneratorRecipe
from training.generator.reply_ranker import refit_reply_ranker
from training.loop import Stage
from training.manifest import write_manifest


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
        write_manifest(
            output,
            "generator",
            corpora,
            read=("real-persona-chat", "multi-party-chat", "conceptnet-ja"),
            files=NETWORK,
            built_on=[output / VECTORS],
            warm_start=warm_start,
            share=share,
        )
        refit_reply_ranker(corpora, output)
