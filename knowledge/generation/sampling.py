"""Drawing replies from the built-in generator's network, and measuring how likely given replies are."""

import torch
from torch import Tensor

from knowledge.generation.inputs import END, MAX_REPLY_TOKENS, PAD, UNKNOWN, Batch, Context, Lexicon, pad
from knowledge.generation.layers import KeysAndValues
from knowledge.generation.network import GeneratorNetwork
from knowledge.generation.tokens import Token

_TEMPERATURE = 0.7
_CHOICES = 12
_FAINTEST_SHARE = 0.06
# A few draws favour the facts' terms, which are each too unlikely to come up otherwise.
_FACT_BOOSTS = (1.0, 1.0, 1.0, 3.0)


class Sampler:
    def __init__(self, network: GeneratorNetwork, lexicon: Lexicon) -> None:
        self._network, self._lexicon = network, lexicon
        self._device = network.vectors.device
        with torch.inference_mode():
            self._table = network.embed(network.lexicon_features)

    @torch.inference_mode()
    def sample(self, context: Context, count: int, seed: int) -> list[list[Token]]:
        """Distinct, finished replies."""
        network, device = self._network, self._device
        random = torch.Generator(device).manual_seed(seed)
        memory = network.read(Batch.of([context], device))
        extras = torch.tensor([self._lexicon.features(token) for token in context.extras], dtype=torch.long)
        table = torch.cat([self._table, network.embed(extras.view(-1, 4).to(device))])
        boosts = torch.ones(count, 1, 4, device=device)
        boosts[:, 0, 2:] = torch.tensor(_FACT_BOOSTS * count)[:count, None]
        inputs, written = memory.bridge.expand(count, -1, -1), torch.zeros(count, 0, dtype=torch.long, device=device)
        past: list[KeysAndValues] | None = None
        finished: dict[tuple[int, ...], None] = {}
        for _ in range(MAX_REPLY_TOKENS):
            states, past = network.decode(inputs, memory, past)
            choice = network.choose(states, memory)
            choice = choice._replace(gates=choice.gates * boosts)
            chances = network.lexicon_scores(states[:, 0], self._table).softmax(-1) * choice.gates[..., 0]
            chances = torch.nn.functional.pad(chances, (0, len(context.extras)))
            chances = chances.index_add(1, memory.numbers[0], choice.copies()[:, 0])
            chances[:, [PAD, UNKNOWN]] = 0
            best, numbers = chances.topk(_CHOICES)
            weights = (best / best[:, :1]).pow(1 / _TEMPERATURE) * (best >= best[:, :1] * _FAINTEST_SHARE)
            drawn = numbers.gather(1, torch.multinomial(weights, 1, generator=random))
            going = drawn[:, 0] != END
            finished.update(dict.fromkeys(map(tuple, written[~going].tolist())))
            if not going.any():
                break
            inputs, written, boosts = table[drawn[going]], torch.cat([written, drawn], 1)[going], boosts[going]
            past = [(keys[going], values[going]) for keys, values in past]
        return [[context.token(number) for number in reply] for reply in finished if reply]

    @torch.inference_mode()
    def log_probabilities(self, context: Context, rows: list[list[tuple[int, ...]]]) -> Tensor:
        """[reply, step] for `Context.reply_rows`, with 0 past a reply's end."""
        network = self._network
        memory, reply = network.read(Batch.of([context], self._device)), pad(rows, 5, self._device)
        states = network.follow(reply, memory)
        chances = network.probability_of(reply[..., 4], states, network.choose(states, memory), memory, self._table)
        return ((chances + 1e-6).log() * (reply[..., 4] != PAD)).cpu()
