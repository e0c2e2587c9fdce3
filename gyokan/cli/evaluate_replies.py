"""`gyokan evaluate replies`."""

from pathlib import Path
from typing import Any, Literal

import click

from dialogue.turns import Turn
from gyokan.cli.reports import report_option, show
from gyokan.cli.shared_options import EXISTING, generator_option, knowledge_options, make_responder


@click.command()
@click.argument("held_out", type=EXISTING)
@report_option
@knowledge_options
@generator_option
@click.option("--without", type=click.Choice(["prototype-facts", "entity-facts", "separate-sets"]), help="An ablation.")
def replies(
    held_out: Path,
    as_json: bool,
    generator_model: Path | None,
    without: Literal["prototype-facts", "entity-facts", "separate-sets"] | None,
    **options: Any,
) -> None:
    """Replies to each HELD_OUT dialogue's last user turn. A bot's turn after it is the reference."""
    from tqdm import tqdm

    from knowledge.generation.builtin.generator import BuiltinGenerator
    from knowledge.sources.dialogue_files import read_dialogues
    from knowledge.sources.listing import Sources
    from knowledge.vectors import WEIGHTS
    from training.evaluation.replies import Ablated, summarise

    held = [dialogue for file in Sources.named(dialogues=held_out).dialogues for dialogue in read_dialogues(file)]
    generator = Ablated(BuiltinGenerator(generator_model or WEIGHTS), without) if without else None
    responder = make_responder(generator=generator, generator_model=generator_model, **options)
    answers, references = [], []
    for dialogue in tqdm(held, desc="Replying"):
        turns = [
            Turn("user" if (n % 2 == 0) == dialogue.user_first else "bot", t) for n, t in enumerate(dialogue.texts)
        ]
        references.append(turns.pop().text if turns and turns[-1].speaker == "bot" else None)
        answers.append(responder.reply(turns or ""))
    show(summarise(answers, references, responder.core.selector.graph), as_json)
