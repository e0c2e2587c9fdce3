"""A pretrained encoder. A multilingual SentencePiece vocabulary is cut down to what Japanese needs."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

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
    tokenizer, tags = choose_vocabulary(name, texts)
    vocabulary = Vocabulary(tokenizer=Tokenizer.from_str(tokenizer), tags=tags)
    return encoder_for(name, vocabulary), vocabulary


def choose_vocabulary(name: str, texts: Iterable[str]) -> tuple[str, list[str]]:
    """A tokenizer as JSON, and the grammatical classes. `texts` decide those, and which pieces are kept."""
    with _refusing(name):
        tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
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
        tokenizer = _cut(tokenizer, piece_counts)
    return tokenizer.to_str(), sorted(tag for tag, count in tag_counts.items() if count >= _RAREST_TAG)


def encoder_for(name: str, vocabulary: Vocabulary) -> PreTrainedModel:
    """The encoder with only the vocabulary's pieces, which may have been chosen for another with the same ones."""
    with _refusing(name):
        encoder = AutoModel.from_pretrained(name, attention_probs_dropout_prob=0.0)
        own = AutoTokenizer.from_pretrained(name).get_vocab()
        encoder.get_submodule("encoder.layer")
    wanted = vocabulary.tokenizer.get_vocab()
    if not wanted.keys() <= own.keys():
        raise InputError(f"The teacher {name} has other subwords than the encoder. Name another, or `none`.")
    rows = [own[piece] for piece in sorted(wanted, key=wanted.__getitem__)]
    encoder.set_input_embeddings(torch.nn.Embedding.from_pretrained(encoder.get_input_embeddings().weight[rows]))
    encoder.pooler, encoder.config.vocab_size = None, len(rows)
    return encoder


@contextmanager
def _refusing(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, TypeError, AttributeError) as error:
        raise InputError(
            f"Cannot use {name}. It must be a BERT-style encoder with a fast tokenizer: {error}"
        ) from error


def _cut(tokenizer: Tokenizer, counts: Counter[int]) -> Tokenizer:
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
    return Tokenizer.from_str(json.dumps(description))


def _is_common_character(character: str) -> bool:
    # Shift JIS puts symbols, kana and the 2,965 commonest kanji before 0x9873.
    encoded = character.encode("shift_jis", errors="ignore")
    return character == "▁" or 0 < int.from_bytes(encoded, "big") < 0x9873
