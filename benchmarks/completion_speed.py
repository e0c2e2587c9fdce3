"""The completer against its own network in fp32 torch, and against DCZAR's procedure. Argument: a bookings file."""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.measuring import median_ms, memory_mb, read_gold, report
from dialogue.analysis import analyser
from dialogue.analysis.decoding import CASES
from dialogue.completion.completer import Completer
from dialogue.json_turns import turns_from_json
from dialogue.morphology import split_words
from dialogue.turns import Turn


def main(gold: str) -> None:
    dialogues = [turns_from_json(item["turns"]) for item in read_gold(gold)][::8]
    before = memory_mb()
    ours = Completer(analyser.Analyser())
    median_ms(ours.complete, dialogues)
    figures: dict[str, float] = {"added memory, MB": memory_mb() - before}

    import torch
    from transformers import BertForMaskedLM, PreTrainedTokenizerFast

    from dialogue.completion.likelihood_placement import LikelihoodPlacer
    from training.analyser.export import load_analyser

    torch.set_num_threads(1)
    network, _ = load_analyser(analyser.WEIGHTS)
    seen = []

    @torch.inference_mode()
    def in_torch(inputs: dict[str, NDArray[Any]]) -> list[NDArray[Any]]:
        seen.append(inputs)
        return [output.numpy() for output in network(*map(torch.from_numpy, inputs.values()))]

    plain = Completer(analyser.Analyser(network=in_torch))
    pieces = PreTrainedTokenizerFast(tokenizer_file=str(analyser.WEIGHTS / analyser.TOKENIZER), mask_token="<unk>")
    # Only its time matters, so the masked language model's head is untrained.
    placer = LikelihoodPlacer(BertForMaskedLM(network.encoder.config), pieces)

    def by_the_paper(turns: Sequence[Turn]) -> None:
        words = split_words(turns[-1].text)
        indices = {word.start: index for index, word in enumerate(words)}
        for predicate in ours.analyser.analyse(turns).predicates:
            if cases := {role: found for role, found in predicate.arguments.items() if role in CASES}:
                plain.analyser.analyse(turns)
                for role, found in cases.items():
                    if found.span is None or found.span.turn < len(turns) - 1:
                        placer(words, indices[predicate.start], role, found.text if found.span else "私")

    figures["cold completer, ms"] = median_ms(Completer(analyser.Analyser()).complete, dialogues)
    figures["fp32 torch, ms"] = median_ms(plain.complete, dialogues)
    figures["pieces"] = float(np.median([len(inputs["pieces"]) for inputs in seen]))
    figures["the paper's procedure, ms"] = median_ms(by_the_paper, dialogues[::3])
    figures["cold completer on those turns, ms"] = median_ms(Completer(analyser.Analyser()).complete, dialogues[::3])
    said = [turn for dialogue in dialogues for turn in dialogue[:10]]
    for count in (10, 200):
        figures[f"turns {count} to {count + 40}, ms"] = median_ms(
            ours.complete, (said[:end] for end in range(count + 1, count + 40, 2))
        )
    figures["a megabyte, ms"] = median_ms(ours.complete, [[*said[:9], Turn("user", "あ" * 333_333)]] * 5)
    report(figures)


if __name__ == "__main__":
    main(*sys.argv[1:])
