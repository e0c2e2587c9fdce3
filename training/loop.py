"""The training loop that the recipes use. It can be stopped at any time and started again."""

import logging
import math
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs, PartialState
from tqdm import tqdm

logger = logging.getLogger(__name__)

Example = TypeVar("Example")

_SECONDS_BETWEEN_CHECKPOINTS = 120
_WARM_UP = 0.06


@dataclass(frozen=True)
class Stage(Generic[Example]):
    """Some epochs under one learning-rate schedule. `draw` gives an epoch's batches from a seeded generator."""

    name: str
    epochs: int
    learning_rate: float
    draw: Callable[[random.Random], list[list[Example]]]

    def shortened(self, share: float) -> "Stage[Example]":
        """About `share` of the stage's steps. Above 1, it is longer."""
        epochs = math.ceil(self.epochs * share)

        def draw(rng: random.Random) -> list[list[Example]]:
            batches = self.draw(rng)
            return batches[: max(round(len(batches) * self.epochs * share / epochs), 2)]

        return Stage(self.name, epochs, self.learning_rate, draw)


class _Objective(torch.nn.Module, Generic[Example]):
    """Gradients are only shared between processes for what passes through `forward`."""

    def __init__(self, network: torch.nn.Module, loss_of: Callable[[list[Example]], torch.Tensor]) -> None:
        super().__init__()
        self.network, self._loss_of = network, loss_of

    def forward(self, batch: Iterator[Example]) -> torch.Tensor:
        """An iterator, since torch would take a list of examples apart in search of tensors."""
        return self._loss_of(list(batch))


def run_stage(
    stage: Stage[Example],
    *,
    network: torch.nn.Module,
    loss_of: Callable[[list[Example]], torch.Tensor],
    work: Path,
    rate_of: Callable[[str], float] = lambda parameter_name: 1.0,
) -> None:
    """Train `network`, going on from the stage's checkpoint in `work` if there is one.

    Under `accelerate launch`, each process takes its share of every epoch's batches.
    """
    accelerator = Accelerator(kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)])
    device = next(network.parameters()).device
    if device.type == "cuda":
        torch.set_float32_matmul_precision("high")
        # cuDNN plans its attention anew for each shape of batch.
        torch.backends.cuda.enable_cudnn_sdp(False)
    optimizer = _optimizer(network, rate_of)
    checkpoint = work / f"{stage.name}.pt"
    first_epoch = first_batch = 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=device)
        network.load_state_dict(state["network"])
        first_epoch, first_batch = state["position"]
        if first_epoch < stage.epochs:
            optimizer.load_state_dict(state["optimizer"])

    def save(epoch: int, batch: int) -> None:
        moments = optimizer.state_dict() if epoch < stage.epochs else None
        if accelerator.is_main_process:
            save_whole({"network": network.state_dict(), "optimizer": moments, "position": (epoch, batch)}, checkpoint)

    objective = accelerator.prepare_model(_Objective(network, loss_of)).train()
    saved_at = time.monotonic()
    for epoch in range(first_epoch, stage.epochs):
        batches = stage.draw(random.Random(f"{stage.name} {epoch}"))
        if not batches:
            continue
        whole_rounds = len(batches) // accelerator.num_processes * accelerator.num_processes
        batches = batches[accelerator.process_index : whole_rounds : accelerator.num_processes]
        # The losses stay on the device, since reading one would make each step wait for the GPU.
        started, total, steps = time.monotonic(), torch.zeros((), device=device), range(first_batch, len(batches))
        for number in tqdm(steps, desc=f"{stage.name} {epoch + 1}/{stage.epochs}", disable=None):
            torch.manual_seed(epoch * len(batches) + number)
            progress = (epoch + (number + 0.5) / len(batches)) / stage.epochs
            scale = min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
            for group in optimizer.param_groups:
                group["lr"] = stage.learning_rate * group["rate"] * scale
            with fast_precision(device):
                loss = objective(iter(batches[number]))
            accelerator.backward(loss)
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            total += loss.detach()
            if time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
                save(epoch, number + 1)
                saved_at = time.monotonic()
        first_batch = 0
        mean, seconds = total.item() / max(len(steps), 1), time.monotonic() - started
        logger.info("%s epoch %d: mean loss %.4f, %d steps in %.0f s", stage.name, epoch + 1, mean, len(steps), seconds)
    if first_epoch < stage.epochs:
        save(stage.epochs, 0)
    network.eval()


def _optimizer(network: torch.nn.Module, rate_of: Callable[[str], float]) -> torch.optim.AdamW:
    """Parameters that are treated alike share a group, which is stepped in one call."""
    alike = defaultdict(list)
    for name, parameter in network.named_parameters():
        if parameter.requires_grad:
            alike[rate_of(name), 0.01 if parameter.ndim > 1 else 0.0].append(parameter)
    groups = [{"params": members, "rate": rate, "weight_decay": decay} for (rate, decay), members in alike.items()]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)


def save_whole(state: Any, path: Path) -> None:
    """Save so that a killed process leaves the old file or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    torch.save(state, partial)
    partial.replace(path)


def batch_by_length(
    examples: Sequence[Example], *, lengths_of: Callable[[Example], tuple[int, ...]], budget: int, rng: random.Random
) -> list[list[Example]]:
    """Shuffled batches whose sequences have similar lengths, and pad to at most `budget` positions in all."""
    measured = [(lengths_of(example), example) for example in examples]
    measured.sort(key=lambda pair: (*(length // 3 for length in pair[0][:-1]), pair[0][-1] * rng.uniform(0.93, 1.07)))
    batches: list[list[Example]] = []
    longest: tuple[int, ...] = ()
    for lengths, example in measured:
        longest = tuple(map(max, longest or lengths, lengths))
        if not batches or sum(longest) * (len(batches[-1]) + 1) > budget:
            batches.append([])
            longest = lengths
        batches[-1].append(example)
    rng.shuffle(batches)
    return batches


def best_device() -> torch.device:
    return PartialState().device


def fast_precision(device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, dtype=torch.bfloat16, enabled=_has_fast_bfloat16(device))


@cache
def _has_fast_bfloat16(device: torch.device) -> bool:
    # Emulated bfloat16 is several times slower than float32.
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()
