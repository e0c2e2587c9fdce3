"""The records that readings are made from, and what the bot makes of each."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from dialogue.completion.result import Completion, Insertion
from dialogue.readings.names import Named, Thing
from dialogue.turns import Span, Turn

# With these the user asks in so many words for the earlier turns to be read in.
EXPLICIT = frozenset({"choice", "return", "predicate", "correction", "offer"})

# Terms, each with the turn and the word at which it was said.
Topics = Mapping[str, tuple[int, int]]


@dataclass(frozen=True)
class Referent:
    span: Span
    thing: Thing


@dataclass(frozen=True)
class Subject:
    """Some `things`, and the `topics` of the `label` that they came up under. `turn` is where it was last spoken of.

    One that `is_unknown` is of something that the bot has no word for, and hides all earlier things.
    """

    turn: int
    things: tuple[Referent, ...] = ()
    topics: Topics = field(default_factory=dict)
    label: str | None = None
    is_unknown: bool = False


@dataclass(frozen=True)
class Button:
    """What a click would send."""

    label: str | None = None
    things: tuple[Thing, ...] = ()


@dataclass(frozen=True)
class Heard:
    """A turn, with what the bot made of it: its label, and the things that it `named` or that were `inferred`.

    `carried` are the earlier words that were read into it. `buttons` has an item for each of the turn's options.
    """

    turn: Turn
    label: str | None = None
    named: tuple[Named, ...] = ()
    inferred: tuple[Referent, ...] = ()
    carried: tuple[Span, ...] = ()
    buttons: tuple[Button, ...] = ()


@dataclass(frozen=True)
class Inferred:
    """A thing that the bot knows, the insertion that names it, and where it was named before."""

    insertion: Insertion
    thing: Thing
    span: Span


@dataclass(frozen=True)
class Reading:
    """`terms` are those that it adds. With a `label` it needs no classifying: a button or a repeat settles that."""

    completion: Completion
    terms: frozenset[str] = frozenset()
    things: tuple[Inferred, ...] = ()
    label: str | None = None
    from_vocabulary: bool = False
    paraphrase: str | None = None
    # It makes the last request again for another thing, or its things go beside those that the turn names.
    is_repeat: bool = False
    adds: bool = False

    @property
    def text(self) -> str:
        """What the classifier reads. For a turn that only points, the name alone is nearer to the bot's examples."""
        return self.paraphrase or self.completion.text

    @property
    def kinds(self) -> set[str]:
        return {insertion.kind for insertion in self.completion.insertions}

    @property
    def is_explicit(self) -> bool:
        return bool(self.kinds & EXPLICIT)


@dataclass(frozen=True)
class Verdict:
    """The pipeline's best `label` for a text. If it `fell_back`, the bot will not act on that label.

    `confidence` is the intent's. A retrieval intent's answer has an `answer_confidence` besides.
    """

    label: str | None
    confidence: float
    fell_back: bool = False
    answer_confidence: float = 1.0
    has_entities: bool = False

    def beside(self, other: "Verdict") -> "Verdict":
        """The selector's confidence compares only with its own, so it counts only between answers of one intent."""
        if (self.label or "").partition("/")[0] != (other.label or "").partition("/")[0]:
            return self
        return replace(self, confidence=self.confidence * self.answer_confidence)


@dataclass(frozen=True)
class Waiting:
    """A form's request for a slot, which takes these `kinds` of entity, or any text at all."""

    kinds: frozenset[str] = frozenset()
    takes_text: bool = False
