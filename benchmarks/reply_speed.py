"""The built-in generator against a plain fp32 torch decoding loop, and 32 conversations against one.

Argument: a torch device such as `cuda` for the second comparison, which is left out without one.
"""

import math
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import torch

import gyokan
from benchmarks.measuring import report
from dialogue.turns import Turn
from knowledge.generation.builtin.engine import CHOICES
from knowledge.generation.builtin.generator import BuiltinGenerator
from knowledge.generation.builtin.inputs import END, MAX_EXTRAS, MAX_REPLY_TOKENS, Context, stacked
from knowledge.generation.builtin.layers import KeysAndValues
from knowledge.generation.builtin.model import DRAWS, ReplyModel, Request
from knowledge.generation.builtin.network import GeneratorNetwork
from knowledge.generation.builtin.sampling import FAINTEST_SHARE, TEMPERATURE
from knowledge.generation.builtin.tokens import tokenise
from knowledge.generation.builtin.torch_engine import load_network
from knowledge.vectors import WEIGHTS

_MESSAGES = (Path(__file__).parent / "messages-dev.txt").read_text(encoding="utf-8").splitlines()[1:97]
_CONVERSATIONS = 32


@torch.inference_mode()
def draw_plainly(network: GeneratorNetwork, table: torch.Tensor, context: Context) -> None:
    """One row for each candidate, with a key-value cache, until all have ended."""
    memory = network.read(*map(torch.from_numpy, stacked([context])))
    inputs, ended = memory.bridge.expand(DRAWS, -1, -1), torch.zeros(DRAWS, dtype=torch.bool)
    past: list[KeysAndValues] | None = None
    for step in range(MAX_REPLY_TOKENS):
        states, past = network.decode(inputs, torch.tensor([step]), torch.ones(1, 1, 1).bool(), memory, past)
        choice = network.choose(states, memory)
        chances = network.lexicon_scores(states[:, 0], table).softmax(-1) * choice.gates[..., 0]
        chances = torch.nn.functional.pad(chances, (0, MAX_EXTRAS))
        best, numbers = chances.index_add(1, memory.numbers[0], choice.copies()[:, 0]).topk(CHOICES)
        weights = (best / best[:, :1]).pow(1 / TEMPERATURE) * (best >= best[:, :1] * FAINTEST_SHARE)
        drawn = numbers.gather(1, torch.multinomial(weights, 1))[:, 0]
        if (ended := ended | (drawn == END)).all():
            break
        inputs = network.embed(torch.tensor([[context.features(number)] for number in drawn.tolist()]))


def per_second(run: Callable[[Request], object], requests: Sequence[Request], threads: int = 1) -> float:
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(run, requests[:threads]))
        started = time.perf_counter()
        list(pool.map(run, requests))
    return round(len(requests) / (time.perf_counter() - started), 1)


def main(device: str | None = None) -> None:
    torch.set_num_threads(1)
    selector = gyokan.Responder(completer=False).core.selector
    requests = [Request([Turn("user", text)], selector.select([text]).facts) for text in _MESSAGES]
    (network, lexicon), model = load_network(WEIGHTS), ReplyModel(WEIGHTS)
    table = network.embed(network.lexicon_features).detach()

    def draft(generator: BuiltinGenerator, request: Request) -> object:
        return generator.draft(*request, math.inf)

    def plainly(request: Request) -> None:
        draw_plainly(network, table, Context([tokenise(request.turns[0].text)], request.facts, lexicon))

    runs: dict[str, Callable[[Request], object]] = {
        "plain fp32 loop": plainly,
        "gyokan": lambda request: model.draw(*model.read([request])),
        "gyokan, with ranking": partial(draft, BuiltinGenerator()),
    }
    report({f"{name}, replies a second": per_second(run, requests) for name, run in runs.items()})
    started = time.process_time()
    for request in requests:
        runs["gyokan, with ranking"](request)
    report({"ms of processor time a reply": round((time.process_time() - started) / len(requests) * 1000, 1)})
    if device:
        run = partial(draft, BuiltinGenerator(device=device))
        report({f"{count} at once on {device}": per_second(run, requests * 4, count) for count in (1, _CONVERSATIONS)})


if __name__ == "__main__":
    main(*sys.argv[1:])
