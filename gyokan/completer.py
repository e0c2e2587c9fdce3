"""Completion, from its options."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from dialogue.analysis import analyser
from dialogue.completion import completer
from dialogue.completion.placement import Placer, place_by_grammar
from dialogue.completion.result import Completion
from dialogue.storage.build_cache import user_cache
from gyokan.conversation import Conversation, batch_of, turns_of
from gyokan.options import checked_arguments, require


@dataclass(frozen=True)
class CompletionOptions:
    """What ZeroAnaphoraCompleter and gyokan.Completer both take."""

    threshold: float = completer.DEFAULT_THRESHOLD
    insert_participants: bool = False
    examples: str | Path | None = None
    model: str | Path | None = None
    placement_model: str | Path | None = None

    def __post_init__(self) -> None:
        require(0 < self.threshold <= 1, f"`threshold` is {self.threshold}. It must be above 0 and at most 1.")


class Completer:
    """Puts omitted words back into a turn. One instance can serve many threads and conversations."""

    def __init__(
        self,
        *,
        threshold: float = completer.DEFAULT_THRESHOLD,
        insert_participants: bool = False,
        examples: str | Path | None = None,
        model: str | Path | None = None,
        placement_model: str | Path | None = None,
    ) -> None:
        checked_arguments(CompletionOptions, locals(), owner="gyokan.Completer")
        folder = Path(model) if model else analyser.WEIGHTS
        if examples:
            from training.analyser.fine_tuning import fine_tuned

            folder = fine_tuned(folder, Path(examples), cache=user_cache())
        placer: Placer = place_by_grammar
        if placement_model:
            from dialogue.completion.likelihood_placement import LikelihoodPlacer

            placer = LikelihoodPlacer.load(str(placement_model))
        self.core = completer.Completer(
            analyser.Analyser(folder), threshold=threshold, insert_participants=insert_participants, placer=placer
        )

    def complete(self, conversation: Conversation) -> Completion:
        """Complete the last turn."""
        return self.core.complete(turns_of(conversation))

    def complete_batch(self, conversations: Iterable[Conversation]) -> list[Completion]:
        """Uses up to four cores, since most of the time goes to the network, which runs beside Python."""
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as workers:
            return list(workers.map(self.complete, batch_of(conversations)))
