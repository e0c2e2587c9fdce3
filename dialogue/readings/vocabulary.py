"""What a bot knows: its things, the words that tell its labels apart, and what each label takes.

A label is an intent, or one answer of a retrieval intent, such as faq/opening_hours.
"""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from dialogue.completion.guards import is_bare
from dialogue.errors import InputError
from dialogue.morphology import fold, split_words
from dialogue.names.lookup import Name
from dialogue.readings.names import Names, Thing
from dialogue.readings.wording import FILLERS, term_of

FORMAT_VERSION = 1
# From this score, a key term alone is good evidence of its label.
TYPICAL = 0.4

# A key term is in this share of a label's examples, and has most of its uses in the labels where that is so.
_KEY_RATE = 0.2
_KEY_CONCENTRATION = 0.6
_BELONGS = 0.25
_SUBJECT_RATE = 0.6
# How far a label's own examples outweigh the whole bot's in the chance of a term.
_OWN_WEIGHT = 3.0
# A label needs a thing when this share of its examples name or point at one.
_NEEDS = 0.4
_MOOD_RATE = 0.1


@dataclass
class Usage:
    """How many of a label's `examples` have each term, each mood, and each kind of thing."""

    examples: int = 0
    terms: dict[str, int] = field(default_factory=dict)
    moods: dict[str, int] = field(default_factory=dict)
    kinds: dict[str, int] = field(default_factory=dict)
    # Those that say something of a thing of each kind, that name several of one kind, and that only point at one.
    about: dict[str, int] = field(default_factory=dict)
    several: dict[str, int] = field(default_factory=dict)
    pointing: int = 0
    # The roles that each kind is given, the commonest first. No role is an empty one.
    roles: dict[str, list[str]] = field(default_factory=dict)
    # The kinds that the bot's answer to the label depends on.
    used: list[str] = field(default_factory=list)
    # Whatever came before, the bot answers it with the same words.
    is_stock: bool = False


class Taking(NamedTuple):
    """A kind of thing that a label takes, though no example may show it. It `is_used` if the answer depends on it."""

    label: str
    kind: str
    role: str | None = None
    is_used: bool = False


class Vocabulary:
    """`particles` holds, for a term, the particle that a thing takes before it: を for 交換, の for 在庫."""

    def __init__(self, labels: Mapping[str, Usage], names: Names, particles: Mapping[str, str]) -> None:
        self.labels, self.names, self.particles = labels, names, particles
        self._weights: dict[str, dict[str, float]] = {}
        self._keyed: dict[str, frozenset[str]] = {}
        self._keys: dict[str, dict[str, float]] = defaultdict(dict)
        counts: dict[str, dict[str, int]] = defaultdict(dict)
        for label, usage in labels.items():
            for term, count in usage.terms.items():
                counts[term][label] = count
        lengths = {label: sum(usage.terms.values()) for label, usage in labels.items()}
        for term, by_label in counts.items():
            chances = {label: count / lengths[label] for label, count in by_label.items()}
            usual = sum(chances.values()) / len(labels)
            self._weights[term] = {label: math.log1p(_OWN_WEIGHT * p / usual) for label, p in chances.items()}
            self._note_if_key(term, by_label)

    def _note_if_key(self, term: str, counts: Mapping[str, int]) -> None:
        rates = {label: count / self.labels[label].examples for label, count in counts.items()}
        keyed = {label: rate for label, rate in rates.items() if rate >= _KEY_RATE and counts[label] > 1}
        concentration = sum(keyed.values()) / sum(rates.values())
        # Many labels may share a subject, but then it is in most of their examples.
        share = 1 / 2 if sum(keyed.values()) >= _SUBJECT_RATE * len(keyed) else 1 / 5
        if concentration >= _KEY_CONCENTRATION and len(keyed) <= max(share * len(self.labels), 2):
            self._keyed[term] = frozenset(keyed)
            for label, rate in keyed.items():
                self._keys[label][term] = rate * concentration

    def keys(self, label: str | None) -> Mapping[str, float]:
        """A label's key terms, each with how typical of the label it is."""
        return self._keys.get(label or "", {})

    def belonging(self, term: str, label: str | None) -> float:
        """The share of a term's uses that are a label's, however rare the term is. One use shows nothing."""
        rates = {user: self.labels[user].terms[term] / self.labels[user].examples for user in self.users(term)}
        return rates[label] / sum(rates.values()) if label and self.usage(label).terms.get(term, 0) > 1 else 0

    def is_topic_of(self, term: str, label: str | None) -> bool:
        return term in self.keys(label) or self.belonging(term, label) >= _BELONGS

    def keyed_by(self, term: str) -> frozenset[str]:
        return self._keyed.get(term, frozenset())

    def users(self, term: str) -> Collection[str]:
        """The labels whose examples have a term at all."""
        return self._weights.get(term, {})

    def evidence(self, terms: Iterable[str]) -> Counter[str]:
        """Naive Bayes on the terms that are there. Unlike a classifier, it holds nothing against what is left out."""
        scores: Counter[str] = Counter()
        for term in sorted(terms):
            scores.update(self._weights.get(term, {}))
        return scores

    def usage(self, label: str | None) -> Usage:
        return self.labels.get(label or "") or Usage()

    def takes(self, label: str | None, kind: str) -> bool:
        return kind in self.usage(label).kinds

    def own_things(self, label: str | None) -> set[str]:
        """The terms of the things that a label is wholly about, as an FAQ on one product is."""
        return {term for term in self.usage(label).terms if term.startswith("=")}

    def may_be_about(self, label: str | None, thing: Thing) -> bool:
        own = self.own_things(label)
        return self.takes(label, thing.kind) and (thing.term in own or not own)

    def has_examples_of(self, kind: str) -> bool:
        """A pretrained extractor's entities need none, and then nothing shows which labels take them."""
        return any(kind in usage.kinds for usage in self.labels.values())

    def needs(self, label: str | None, kind: str) -> bool:
        """Whether a label is about such a thing even where none is named, as a request for a price is."""
        return kind in self.usage(label).used or self.is_said_of(label, kind)

    def is_said_of(self, label: str | None, kind: str) -> bool:
        """Whether the examples themselves show that need."""
        usage = self.usage(label)
        # A label may be about either of two kinds, as a fault may be a device's or an app's.
        share = min(sum(usage.about.values()), 2 * usage.about.get(kind, 0))
        return kind in usage.about and share + usage.pointing >= _NEEDS * usage.examples

    def takes_several(self, label: str | None, kind: str) -> bool:
        """Whether a label is ever about more than one such thing, as a comparison or a route is."""
        return self.usage(label).several.get(kind, 0) > 0

    def is_about_things(self, label: str | None) -> bool:
        return any(self.is_said_of(label, kind) for kind in self.usage(label).kinds)

    def suits(self, label: str | None, mood: str) -> bool:
        """Whether a label is ever put this way. An order is not put as a refusal, nor as a mere question."""
        usage = self.usage(label)
        return mood == "statement" or usage.moods.get(mood, 0) >= _MOOD_RATE * usage.examples

    def is_familiar(self, term: str) -> bool:
        """Whether a term is used in the bot's own business. Small talk has no key terms, and takes no things."""
        return any(self.keys(label) or self.is_about_things(label) for label in self.users(term))

    def is_no_name(self, value: str) -> bool:
        """Whether an extractor has taken an everyday word of the bot's, such as 店 or 制限, for a name."""
        terms = [term_of(word) for word in split_words(value) if word.subpos != "数詞"]
        return (
            fold(value) not in self.names.by_text
            and len(terms) == 1
            and (len(value) == 1 or self.is_familiar(terms[0]))
        )

    def _is_a_request(self, label: str) -> bool:
        """A yes or a no leads to an answer about a thing too, but that thing was settled before."""
        return not self.suits(label, "refusal") and any(t not in FILLERS and not is_bare(t) for t in self.keys(label))

    def extended(self, names: Iterable[Name], taking: Iterable[Taking], stock: Collection[str] = ()) -> "Vocabulary":
        labels = {label: replace(usage, is_stock=label in stock) for label, usage in self.labels.items()}
        for label, kind, role, is_used in (each for each in taking if each.label in labels):
            usage = labels[label]
            labels[label] = replace(
                usage,
                kinds={kind: 0} | usage.kinds,
                roles=({kind: [role]} if role else {}) | usage.roles,
                used=[*usage.used, kind] if is_used and self._is_a_request(label) else usage.used,
            )
        new = [name for name in names if fold(name.text) not in self.names.by_text]
        return Vocabulary(labels, Names([*self.names.by_text.values(), *new]) if new else self.names, self.particles)

    def save(self, path: Path) -> None:
        labels = {label: asdict(usage) for label, usage in self.labels.items()}
        stored = {
            "version": FORMAT_VERSION,
            "labels": labels,
            "names": list(self.names.by_text.values()),
            "particles": self.particles,
        }
        path.write_text(json.dumps(stored), encoding="utf-8")

    @classmethod
    def from_json(cls, text: str) -> "Vocabulary":
        try:
            stored = json.loads(text)
        except ValueError as error:
            raise InputError("The bot's vocabulary is damaged. Train the model again.") from error
        if stored["version"] != FORMAT_VERSION:
            raise InputError(
                f"The bot's vocabulary has format {stored['version']}, not {FORMAT_VERSION}. Upgrade rasa-gyokan."
            )
        labels = {label: Usage(**usage) for label, usage in stored["labels"].items()}
        return cls(labels, Names(Name(*name) for name in stored["names"]), stored["particles"])
