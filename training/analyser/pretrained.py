"""A pretrained multilingual encoder, cut down to the pieces that Japanese text needs."""

import json
from collections import Counter
from collections.abc import Iterable

import regex
import torch
from tokenizers import Tokenizer, pre_tokenizers
from transformers import AutoModel, AutoTokenizer, PreTrainedModel

from dialogue.encoding import Vocabulary, spell, tag_of
from dialogue.errors import InputError
from dialogue.morphology import split_words

_PIECES = 20_000
_RAREST_TAG = 20
_LATIN_PIECES = 1500
_LATIN = regex.compile(r"▁?[ -~]+")


def cut_encoder(name: str, texts: Iterable[str]) -> tuple[PreTrainedModel, Vocabulary]:
    """Load `name` and keep the pieces common in `texts`, with enough others to spell any Japanese name."""
    tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    # The text is already in NFKC, and the normaliser would blur its offsets.
    tokenizer.normalizer = None
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    description = json.loads(tokenizer.to_str())
    if description["model"]["type"] != "Unigram":
        raise InputError(f"{name} does not use a SentencePiece unigram vocabulary. Choose one of the XLM-R family.")
    pieces = description["model"]["vocab"]

    piece_counts: Counter[int] = Counter()
    tag_counts: Counter[str] = Counter()
    for text in texts:
        words = split_words(text)
        tag_counts.update(map(tag_of, words))
        piece_counts.update(tokenizer.encode(spell(words)[0]).ids)

    # <s>, <pad>, </s> and <unk> come first and keep their ids.
    description["added_tokens"] = [token for token in description["added_tokens"] if token["id"] < 4]
    needed = [token["id"] for token in description["added_tokens"]]
    needed += [i for i, (piece, _) in enumerate(pieces) if len(piece) == 1 and _is_common_character(piece)]
    needed += [i for i, (piece, _) in enumerate(pieces) if _LATIN.fullmatch(piece)][:_LATIN_PIECES]
    kept = sorted(list(dict.fromkeys([*needed, *(i for i, _ in piece_counts.most_common())]))[:_PIECES])
    description["model"]["vocab"] = [pieces[i] for i in kept]

    encoder = AutoModel.from_pretrained(name, add_pooling_layer=False, attention_probs_dropout_prob=0.0)
    encoder.set_input_embeddings(torch.nn.Embedding.from_pretrained(encoder.get_input_embeddings().weight[kept]))
    encoder.config.vocab_size = len(kept)
    tags = sorted(tag for tag, count in tag_counts.items() if count >= _RAREST_TAG)
    return encoder, Vocabulary(tokenizer=Tokenizer.from_str(json.dumps(description)), tags=tags)


def _is_common_character(character: str) -> bool:
    # Shift JIS puts symbols, kana and the 2,965 commonest kanji before 0x9873.
    encoded = character.encode("shift_jis", errors="ignore")
    return character == "▁" or 0 < int.from_bytes(encoded, "big") < 0x9873
