"""A pretrained encoder. A multilingual SentencePiece vocabulary is cut down to what Japanese needs."""

import json
from collections import Counter
from collections.abc import Iterable

import regex
import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import AutoModel, AutoTokenizer, PreTrainedModel

from dialogue.analysis.encoding import Vocabulary, spell, tag_of
from dialogue.errors import InputError
from dialogue.morphology import split_words

_MULTILINGUAL = 100_000
_PIECES = 20_000
_RAREST_TAG = 20
_LATIN_PIECES = 1500
_LATIN = regex.compile(r"▁?[ -~]+")


def load_encoder(name: str, texts: Iterable[str]) -> tuple[PreTrainedModel, Vocabulary]:
    """`texts` decide the grammatical classes, and which pieces of a large vocabulary are kept."""
    try:
        encoder = AutoModel.from_pretrained(name, attention_probs_dropout_prob=0.0)
        tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
        encoder.get_submodule("encoder.layer")
    except (OSError, ValueError, TypeError, AttributeError) as error:
        raise InputError(
            f"Cannot use {name}. It must be a BERT-style encoder with a fast tokenizer: {error}"
        ) from error
    encoder.pooler = None
    tokenizer.no_padding()
    tokenizer.no_truncation()
    is_unigram = isinstance(tokenizer.model, models.Unigram)
    if is_unigram:
        # The text is already in NFKC, and SentencePiece's normaliser would blur its offsets.
        tokenizer.normalizer = None
        tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()

    piece_counts: Counter[int] = Counter()
    tag_counts: Counter[str] = Counter()
    for text in texts:
        words = split_words(text)
        tag_counts.update(map(tag_of, words))
        piece_counts.update(tokenizer.encode(spell(words)[0]).ids)
    if is_unigram and tokenizer.get_vocab_size() > _MULTILINGUAL:
        tokenizer = _cut(encoder, tokenizer, piece_counts)
    tags = sorted(tag for tag, count in tag_counts.items() if count >= _RAREST_TAG)
    return encoder, Vocabulary(tokenizer=tokenizer, tags=tags)


def _cut(encoder: PreTrainedModel, tokenizer: Tokenizer, counts: Counter[int]) -> Tokenizer:
    """Keep the common pieces, with enough others to spell any Japanese name."""
    description = json.loads(tokenizer.to_str())
    pieces = description["model"]["vocab"]
    # <s>, <pad>, </s> and <unk> come first and keep their ids.
    description["added_tokens"] = [token for token in description["added_tokens"] if token["id"] < 4]
    needed = [token["id"] for token in description["added_tokens"]]
    needed += [i for i, (piece, _) in enumerate(pieces) if len(piece) == 1 and _is_common_character(piece)]
    needed += [i for i, (piece, _) in enumerate(pieces) if _LATIN.fullmatch(piece)][:_LATIN_PIECES]
    common = (i for i, _ in counts.most_common() if i < len(pieces))
    kept = sorted(list(dict.fromkeys([*needed, *common]))[:_PIECES])
    description["model"]["vocab"] = [pieces[i] for i in kept]
    encoder.set_input_embeddings(torch.nn.Embedding.from_pretrained(encoder.get_input_embeddings().weight[kept]))
    encoder.config.vocab_size = len(kept)
    return Tokenizer.from_str(json.dumps(description))


def _is_common_character(character: str) -> bool:
    # Shift JIS puts symbols, kana and the 2,965 commonest kanji before 0x9873.
    encoded = character.encode("shift_jis", errors="ignore")
    return character == "▁" or 0 < int.from_bytes(encoded, "big") < 0x9873
