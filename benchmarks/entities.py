"""Lookups and tokens on JMultiWOZ-TC's place names: python -m benchmarks.entities DATA."""

import random
import sys
import time
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from pathlib import Path

from sklearn_crfsuite import CRF

from dialogue.names.lookup import Lookup, Name
from dialogue.names.segmenter import Piece, Segmenter, misread
from training.corpora.tool_calls import read_requests

Example = tuple[str, list[tuple[int, int]]]

_PLACES = ("name", "departurepoint", "arrivalpoint")
_TRAINING_TURNS = 600


def read_examples(folder: Path) -> list[Example]:
    """The users' turns that name a place as their tool call does."""
    examples = {}
    for request in read_requests(folder):
        text = request.turns[-1].text
        names = {str(name) for call in request.calls for key in _PLACES if (name := call["arguments"].get(key))}
        spans = sorted((text.index(name), text.index(name) + len(name)) for name in names if name in text)
        if spans and all(left[1] <= right[0] for left, right in pairwise(spans)):
            examples[text] = spans
    return random.Random(0).sample(list(examples.items()), len(examples))


def names_in(examples: Sequence[Example]) -> set[str]:
    return {text[start:end] for text, spans in examples for start, end in spans}


def report_lookup(examples: Sequence[Example]) -> None:
    names = names_in(examples)
    lookup, started = Lookup(Name(name, "place", name) for name in sorted(names)), time.process_time()
    found = sum(len({mention[:2] for mention in lookup.find(text)} & set(spans)) for text, spans in examples)
    milliseconds = 1000 * (time.process_time() - started) / len(examples)
    total = sum(len(spans) for _, spans in examples)
    print(f"A lookup of {len(names)} names finds {found} of {total}, in {milliseconds:.2f} ms a turn.")


def report_tokens(examples: Sequence[Example], label: str, keep: Callable[[set[str]], Collection[str]]) -> None:
    training, test = examples[:_TRAINING_TURNS], examples[_TRAINING_TURNS:]
    known = names_in(training)
    uncut = Segmenter(keep(known))
    cuts = {cut for text, spans in training for span in spans for cut in uncut.cuts_for(text, *span)}
    split = Segmenter(keep(known), cuts).split
    crf = CRF(c1=0.1, c2=0.1, max_iterations=50)
    crf.fit([_features(text, split(text)) for text, _ in training], [_tags(split(t), spans) for t, spans in training])
    results: dict[bool, list[bool]] = {True: [], False: []}
    for text, spans in test:
        pieces = split(text)
        tags = crf.predict_single(_features(text, pieces))
        starts = [piece.start for piece, tag in zip(pieces, tags, strict=True) if tag in "BU"]
        ends = [piece.end for piece, tag in zip(pieces, tags, strict=True) if tag in "LU"]
        for span in spans:
            results[text[slice(*span)] in known].append(span in zip(starts, ends, strict=False))
    seen, new = (f"{sum(found) / len(found):.1%} of {len(found)}" for found in results.values())
    print(f"With {label} kept whole, a CRF finds {seen} names that it has seen, and {new} new ones.")


def _features(text: str, pieces: Sequence[Piece]) -> list[dict[str, str]]:
    words = ["", *(text[piece.start : piece.end] for piece in pieces), ""]
    return [
        {"before": before, "word": word, "after": after, "prefix": word[:2], "suffix": word[-2:], "ending": word[-3:]}
        for before, word, after in zip(words, words[1:], words[2:], strict=False)
    ]


def _tags(pieces: Sequence[Piece], spans: Sequence[tuple[int, int]]) -> list[str]:
    return [
        next(("IBLU"[(p.start == start) + 2 * (p.end == end)] for start, end in spans if start <= p.start < end), "O")
        for p in pieces
    ]


if __name__ == "__main__":
    marked = read_examples(Path(sys.argv[1], "jmultiwoz-tc"))
    report_lookup(marked)
    report_tokens(marked, "no names", lambda _: ())
    report_tokens(marked, "misread names", misread)
    report_tokens(marked, "all names", lambda names: names)
