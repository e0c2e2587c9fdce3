"""DCZAR's placement: try each position, and keep the sentence that a masked language model finds likeliest."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

from dialogue.completion.placement import Place, place_by_grammar
from dialogue.errors import InputError
from dialogue.morphology import Word
from dialogue.phrases import compound_start

# Pseudo-likelihood takes a pass for every token, so only this many words round the predicate are read.
_WORDS_BEFORE, _WORDS_AFTER = 12, 4


class LikelihoodPlacer:
    def __init__(self, model: Any, tokenizer: Any) -> None:
        self._model, self._tokenizer = model.eval(), tokenizer

    @classmethod
    def load(cls, name: str) -> "LikelihoodPlacer":
        try:
            return cls(AutoModelForMaskedLM.from_pretrained(name), AutoTokenizer.from_pretrained(name))
        except (OSError, ValueError) as error:
            raise InputError(f"cannot load {name} as a masked language model: {error}") from error

    def __call__(self, words: Sequence[Word], predicate: int, role: str, phrase: str) -> Place:
        usual = place_by_grammar(words, predicate, role, phrase)
        if usual.after in ("の", "）"):
            return usual
        first = max(predicate - _WORDS_BEFORE, 0)
        positions = _positions(words, predicate, first)
        texts = [word.text for word in words[first : predicate + _WORDS_AFTER]]

        def score(position: int) -> float:
            return self.pseudo_likelihood(
                "".join([*texts[: position - first], phrase, usual.after, *texts[position - first :]])
            )

        best = max(positions, key=score) if len(positions) > 1 else positions[0]
        return replace(usual, offset=words[best].start)

    @torch.inference_mode()
    def pseudo_likelihood(self, text: str) -> float:
        """The mean log-probability of each token when it alone is masked."""
        ids = torch.tensor(self._tokenizer(text).input_ids)
        inner = torch.arange(1, len(ids) - 1)
        masked = ids.repeat(len(inner), 1)
        masked[inner - 1, inner] = self._tokenizer.mask_token_id
        # Only the masked position goes on to the vocabulary, which is most of a multilingual model's work.
        hook = self._model.get_output_embeddings().register_forward_pre_hook(
            lambda _, states: states[0][inner - 1, inner]
        )
        with hook:
            logits = self._model(input_ids=masked).logits
        return float(logits.log_softmax(-1)[inner - 1, ids[inner]].mean())


def _positions(words: Sequence[Word], predicate: int, earliest: int) -> list[int]:
    """The start of each phrase between the previous predicate and this one."""
    positions = [compound_start(words, predicate)]
    for index in range(positions[0] - 1, earliest - 1, -1):
        word = words[index]
        if word.subpos == "句点" or word.pos in ("動詞", "助動詞"):
            break
        if word.pos != "助詞" and not word.is_symbol and compound_start(words, index) == index:
            positions.append(index)
    return positions
