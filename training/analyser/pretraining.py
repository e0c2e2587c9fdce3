"""DCZAR's two kinds of pretraining on unlabelled conversation: cloze, and PZERO."""

import random
from collections.abc import Iterator, Sequence

import torch
from torch import nn

from dialogue.analysis.encoding import Vocabulary, Window
from dialogue.morphology import split_words
from dialogue.phrases import compound_start
from dialogue.turns import SPEAKERS, Span, Turn
from training.analyser.batches import padded_pieces
from training.analyser.network import AnalyserNetwork
from training.labels import LabelledDialogue, Link, character

_TURNS = 6
_MASKED_SHARE = 0.15
_UNKNOWN_PIECE = 3
# A word that the tagger reads as a noun, and that says nothing about which.
_HIDDEN = "XX"


def excerpts(chats: Sequence[Sequence[str]], rng: random.Random) -> Iterator[list[Turn]]:
    while True:
        chat = rng.choice(chats)
        first = rng.randrange(max(len(chat) - _TURNS, 1))
        yield [Turn(SPEAKERS[number % 2], text[:80]) for number, text in enumerate(chat[first : first + _TURNS])]


def pzero(turns: Sequence[Turn], rng: random.Random) -> LabelledDialogue | None:
    """Hide one occurrence of a repeated noun phrase, which must then point at an earlier one."""
    mentions: dict[str, list[Span]] = {}
    for number, turn in enumerate(turns):
        words = split_words(turn.text)
        for index, word in enumerate(words[:-1]):
            if word.pos == "名詞" and words[index + 1].pos == "助詞":
                start = words[compound_start(words, index)].start
                mentions.setdefault(turn.text[start : word.end], []).append(Span(number, start, word.end))
    repeated = [spans for spans in mentions.values() if len(spans) > 1]
    if not repeated:
        return None
    *earlier, hidden = rng.choice(repeated)
    turn = turns[hidden.turn]
    changed = Turn(turn.speaker, turn.text[: hidden.start] + _HIDDEN + turn.text[hidden.end :])
    link = Link(character(hidden.turn, hidden.start), "COREF", tuple(character(s.turn, s.end - 1) for s in earlier))
    return LabelledDialogue([*turns[: hidden.turn], changed], links=[link])


class Cloze(nn.Module):
    """Predicts hidden pieces. Its own layer is thrown away afterwards."""

    def __init__(self, network: AnalyserNetwork) -> None:
        super().__init__()
        size = network.encoder.config.hidden_size
        self.network = network
        self.head = nn.Sequential(nn.Linear(size, size), nn.GELU(), nn.LayerNorm(size))

    def loss_of(self, windows: Sequence[Window]) -> torch.Tensor:
        embeddings = self.network.encoder.get_input_embeddings().weight
        pieces = padded_pieces([window.piece_table for window in windows], embeddings.device)
        ids = pieces[..., 0].clone()
        hidden = (ids > _UNKNOWN_PIECE) & (torch.rand(ids.shape, device=ids.device) < _MASKED_SHARE)
        pieces[..., :3][hidden] = torch.tensor([_UNKNOWN_PIECE, 0, 0], device=ids.device)
        return nn.functional.cross_entropy(
            self.head(self.network.read_pieces(pieces)[hidden]) @ embeddings.T, ids[hidden]
        )


def window_of(turns: Sequence[Turn], vocabulary: Vocabulary) -> Window:
    return Window([vocabulary.encode(turn) for turn in turns], vocabulary.opening)
