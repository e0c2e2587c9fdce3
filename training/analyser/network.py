"""A transformer encoder with heads that point from a word to its arguments and to its phrase's start."""

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from dialogue.analysis.encoding import NON_WORDS, PAIR_FEATURE_SIZES, ROLES
from dialogue.turns import SPEAKERS

IMPOSSIBLE = -1e4
MAX_PHRASE_WORDS = 24
_PAIR_SIZE = 256
_MATCH_SIZE = 64


class AnalyserNetwork(nn.Module):
    """The arrays that it reads are described by `dialogue.analysis.encoding.Window`."""

    def __init__(self, encoder: PreTrainedModel, *, tag_count: int, role_count: int = len(ROLES)) -> None:
        super().__init__()
        size = encoder.config.hidden_size
        self.encoder, self.role_count = encoder, role_count
        self.first_tags = _blank_embedding(tag_count + 1, size)
        self.last_tags = _blank_embedding(tag_count + 1, size)
        self.speakers = _blank_embedding(len(SPEAKERS), size)
        self.word_tags = _blank_embedding(tag_count + 1, size)
        self.word = nn.Sequential(nn.Dropout(0.1), nn.Linear(2 * size, size), nn.GELU(), nn.LayerNorm(size))
        self.query = nn.Linear(size, _PAIR_SIZE)
        self.key = nn.Linear(size, _PAIR_SIZE, bias=False)
        self.features = nn.Linear(sum(PAIR_FEATURE_SIZES), _PAIR_SIZE, bias=False)
        self.additive = nn.Linear(_PAIR_SIZE, role_count, bias=False)
        self.role_queries = nn.Linear(size, role_count * _MATCH_SIZE)
        self.role_keys = nn.Linear(size, role_count * _MATCH_SIZE)
        self.non_words = nn.Sequential(nn.Linear(size, size), nn.GELU(), nn.Linear(size, role_count * len(NON_WORDS)))
        self.phrase_last = nn.Linear(size, _MATCH_SIZE)
        self.phrase_first = nn.Linear(size, _MATCH_SIZE)
        self.phrase_lengths = nn.Parameter(torch.zeros(MAX_PHRASE_WORDS))

    def forward(self, pieces: Tensor, words: Tensor, queries: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        """Log-probabilities for one window, as from `point` and `phrase_starts`."""
        states, turns = self.read_words(self.read_pieces(pieces[None])[0], pieces, words)
        return self.point(states, turns, queries, features), self.phrase_starts(states, turns)

    def read_pieces(self, pieces: Tensor) -> Tensor:
        """Encode a batch. No turn attends to a later one, so one pass trains every turn as it is met live."""
        ids, first_tags, last_tags, speakers, turns = pieces.unbind(-1)
        embedded = self.encoder.get_input_embeddings()(ids)
        embedded = embedded + self.first_tags(first_tags) + self.last_tags(last_tags) + self.speakers(speakers)
        mask = (turns[:, None, :, None] < turns[:, None, None, :]) * IMPOSSIBLE
        # The two halves are called apart, since a whole model only takes a mask for padding.
        states = self.encoder.embeddings(inputs_embeds=embedded, token_type_ids=torch.zeros_like(ids))
        return self.encoder.encoder(states, attention_mask=mask)[0]

    def read_words(self, piece_states: Tensor, pieces: Tensor, words: Tensor) -> tuple[Tensor, Tensor]:
        """Each word's state and turn."""
        first, last, tags = words.unbind(-1)
        ends = torch.cat([piece_states[first], piece_states[last] + self.word_tags(tags)], dim=-1)
        return self.word(ends), pieces[:, -1][first]

    def point(self, states: Tensor, turns: Tensor, queries: Tensor, features: Tensor) -> Tensor:
        """[query, role, non-words then words]"""
        asking = states[queries]
        # Multiplying one-hot rows trains several times faster on a CPU than looking up embeddings.
        columns = [
            features[..., column, None] == torch.arange(size, device=features.device)
            for column, size in enumerate(PAIR_FEATURE_SIZES)
        ]
        one_hot = torch.cat(columns, dim=-1).to(states.dtype)
        pairs = self.query(asking)[:, None] + self.key(states)[None] + self.features(one_hot)
        role_queries = self.role_queries(asking).reshape(-1, self.role_count, _MATCH_SIZE).transpose(0, 1)
        role_keys = self.role_keys(states).reshape(-1, self.role_count, _MATCH_SIZE).permute(1, 2, 0)
        matches = (role_queries @ role_keys).transpose(0, 1) / _MATCH_SIZE**0.5
        scores = self.additive(pairs.relu()).transpose(1, 2).float() + matches
        positions = torch.arange(states.shape[0], device=states.device)
        hidden = (turns[None] > turns[queries][:, None]) | (positions[None] == queries[:, None])
        non_words = self.non_words(asking).reshape(-1, self.role_count, len(NON_WORDS)).float()
        return torch.cat([non_words, scores.masked_fill(hidden[:, None], IMPOSSIBLE)], dim=-1).log_softmax(-1)

    def phrase_starts(self, states: Tensor, turns: Tensor) -> Tensor:
        """[last word of a phrase, number of words before it in the phrase]"""
        positions = torch.arange(states.shape[0], device=states.device)
        firsts = positions[:, None] - torch.arange(MAX_PHRASE_WORDS, device=states.device)
        inside = firsts.clamp(min=0)
        scores = (self.phrase_last(states)[:, None] * self.phrase_first(states)[inside]).sum(-1).float()
        scores = scores / _MATCH_SIZE**0.5 + self.phrase_lengths
        return scores.masked_fill((firsts < 0) | (turns[inside] != turns[:, None]), IMPOSSIBLE).log_softmax(-1)


def _blank_embedding(count: int, size: int) -> nn.Embedding:
    """Starts at zero, so that the pretrained encoder first sees the input that it knows."""
    return nn.Embedding(count, size, _weight=torch.zeros(count, size))
