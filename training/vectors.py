"""Word vectors that join what dialogues show about topics to what a sentence encoder knows about meaning."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from scipy import sparse
from scipy.sparse.linalg import svds
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from dialogue.morphology import split_words
from dialogue.safety.wordlist import shipped_list
from knowledge.concepts import concepts_in, key_of
from knowledge.vectors import Vectors, save_vectors, unit_length

_WORDS = 34_000
_RAREST_COMPOUND = 15
_TOPIC_SIZE = 80
_MEANING_SIZE = 80


def train_vectors(chats: Iterable[Sequence[str]], *, encoder: str, output: Path) -> None:
    numbers: dict[str, int] = {}
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    compounds = set()
    columns, row_ends = array("i"), array("q", [0])
    for chat in tqdm(chats, desc="Counting words"):
        # The empty turn keeps one chat's end apart from the next one's start.
        for text in (*chat, ""):
            words = split_words(text)
            mentions = concepts_in(words)
            compounds |= {key for key, mention in mentions.items() if mention.is_compound}
            said = {key_of([w]): w.base for w in words if w.pos not in ("助詞", "助動詞") and not w.is_symbol}
            for key, spelling in (said | {key: mention.spelling for key, mention in mentions.items()}).items():
                spellings[key][spelling] += 1
                columns.append(numbers.setdefault(key, len(numbers)))
            row_ends.append(len(columns))
    counts = Counter({key: spelled.total() for key, spelled in spellings.items()})
    usual = {key: spelled.most_common(1)[0][0] for key, spelled in spellings.items()}
    keys = [key for key, count in counts.most_common() if count >= (_RAREST_COMPOUND if key in compounds else 2)]
    keys = [key for key in keys[:_WORDS] if not shipped_list("offensive").found_in(split_words(usual[key]))]
    turns = sparse.csr_matrix((np.ones(len(columns), np.float32), columns, row_ends))[:, [numbers[key] for key in keys]]
    # A rare word's contexts say little, so its vector leans on the encoder.
    trust = np.array([counts[key] / (counts[key] + 5) for key in keys], dtype=np.float32)[:, None]
    meanings = _meanings([usual[key] for key in keys], encoder)
    save_vectors(output, keys, np.hstack([trust * _topics(turns), 0.8 * meanings]))


def _topics(turns: sparse.csr_matrix) -> Vectors:
    """The SVD of positive pointwise mutual information within a turn and between neighbouring turns."""
    across = turns[:-1].T @ turns[1:]
    together = (turns.T @ turns + 0.5 * (across + across.T)).tocoo()
    totals = np.asarray(together.sum(axis=1)).ravel()
    contexts = totals**0.75 / (totals**0.75).sum()
    information = np.log(together.data / totals[together.row] / contexts[together.col])
    kept = information > 0
    values = information[kept] * together.data[kept] / (together.data[kept] + 1)
    matrix = sparse.csr_matrix((values.astype(np.float32), (together.row[kept], together.col[kept])), together.shape)
    left, strengths, _ = svds(matrix, k=min(_TOPIC_SIZE, min(matrix.shape) - 1), random_state=0)
    vectors = unit_length(left * strengths**0.5)
    return unit_length(vectors - vectors.mean(axis=0))


@torch.inference_mode()
def _meanings(words: Sequence[str], name: str) -> Vectors:
    tokenizer, encoder = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()
    lengths = [len(ids) for ids in tokenizer(list(words)).input_ids]
    vectors = torch.zeros(len(words), encoder.config.hidden_size)
    for rows in tqdm(torch.tensor(lengths).argsort().split(256), desc="Encoding words"):
        batch = tokenizer([words[row] for row in rows], padding=True, return_tensors="pt")
        states = encoder(**batch).last_hidden_state * batch.attention_mask[..., None]
        vectors[rows] = torch.nn.functional.normalize(states.sum(dim=1))
    left, strengths, _ = torch.linalg.svd(vectors - vectors.mean(dim=0), full_matrices=False)
    return unit_length((left * strengths**0.5)[:, :_MEANING_SIZE].numpy())
