"""What a turn is said against: the turns before it, and the things that they have brought up."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from dialogue.analysis.arguments import Analysis, Argument
from dialogue.completion import guards
from dialogue.completion.grammar.mentions import Mention, mention_ending, mentions_in
from dialogue.completion.grammar.nouns import ends_noun, is_noun
from dialogue.completion.grammar.parse import Parse, Sentence, parse
from dialogue.morphology import fold
from dialogue.turns import Span, Turn

_TURNS_READ = 30
_LONGEST_KNOWN = 12


@dataclass(frozen=True)
class Thing:
    """A mention in the scene's turn with index `turn`."""

    turn: int
    mention: Mention

    @cached_property
    def span(self) -> Span:
        start, end = self.mention.start, self.mention.end
        is_quoted = (
            self.mention.text[0] + self.mention.text[-1] in ("「」", "【】") and self.mention.first == self.mention.core
        )
        return Span(self.turn, start + is_quoted, end - is_quoted)

    @cached_property
    def text(self) -> str:
        return self.mention.said.shown[self.span.start : self.span.end]

    @cached_property
    def key(self) -> str:
        return fold(self.text).strip("『』")

    def share_in(self, text: str) -> float:
        """The share of the phrase's nouns that `text` has."""
        words = self.mention.said.words[self.mention.first : self.mention.last + 1]
        nouns = [word.text for word in words if word.pos == "名詞" and word.subpos != "数詞"]
        return sum(noun in text for noun in nouns) / max(len(nouns), 1)

    def is_like(self, other: "Thing") -> bool:
        return self.key in other.key or other.key in self.key


class Scene:
    """`turns` are the latest few, with the speaker of the last as the user. `skipped` counts those left off."""

    def __init__(self, turns: Sequence[Turn], *, known: Collection[str] = (), analysis: Analysis | None = None) -> None:
        self.skipped = max(len(turns) - _TURNS_READ, 0)
        self.turns = [
            replace(turn, speaker="user" if turn.speaker == turns[-1].speaker else "bot")
            for turn in turns[self.skipped :]
        ]
        self.parses = [parse(turn) for turn in self.turns]
        self.now = len(self.turns) - 1
        self.typed = self.parses[-1]
        self.folded = [said.folded for said in self.parses]
        self.known = known
        self.analysis = analysis or Analysis()
        self.topic_start = guards.topic_start(self.turns[:-1])
        self.break_offset = guards.break_offset(self.typed.text)
        self.subjects: dict[int, list[Thing]] = {}
        self._things: dict[int, list[Thing]] = {}
        self._lacked: dict[Sentence, list[Argument]] = {}

    @cached_property
    def sentences(self) -> list[Sentence]:
        """Those of the typed turn that say more than yes, no or thanks."""
        return [sentence for sentence in self.typed.sentences if not guards.is_bare(sentence.text)]

    @cached_property
    def prompts(self) -> list[int]:
        """The bot's messages since the user last spoke, the latest first."""
        spoken = max((number for number in self.earlier("bot")), default=-1)
        since = max((number for number in self.earlier("user") if number < spoken), default=-1)
        return list(range(spoken, since, -1)) if self.now - spoken == 1 else []

    def earlier(self, speaker: str | None = None) -> Iterator[int]:
        """The latest first."""
        return (number for number in reversed(range(self.now)) if speaker in (None, self.turns[number].speaker))

    def things_in(self, turn: int) -> list[Thing]:
        if turn not in self._things:
            self._things[turn] = [Thing(turn, self._as_known(mention)) for mention in mentions_in(self.parses[turn])]
        return self._things[turn]

    def own(self, sentence: Sentence) -> list[Mention]:
        """The noun phrases of a typed sentence."""
        return [t.mention for t in self.things_in(self.now) if sentence.lead <= t.mention.last < sentence.stop]

    def lacked_by(self, sentence: Sentence) -> list[Argument]:
        if sentence not in self._lacked:
            words, lacked = self.typed.words, self.analysis.lacked
            self._lacked[sentence] = lacked(words[sentence.first].start, words[sentence.stop - 1].end) if lacked else []
        return self._lacked[sentence]

    def thing_at(self, span: Span) -> Thing | None:
        said = self.parses[span.turn]
        first, last = said.word_from(span.start), said.word_at(span.end - 1)
        if span.end > len(said.shown) or not first <= last < len(said.words):
            return None
        # 市街地 and 寒暖差 are one noun, though the dictionary cuts a suffix off each.
        suffix = said.between(last + 1, min(last + 2, len(said.words)))
        last += (
            len(suffix) == 1 and is_noun(said.words[last]) and not ends_noun(said, last) and ends_noun(said, last + 1)
        )
        return Thing(span.turn, mention_ending(said, last, first=first))

    def prompt_sentences(self) -> Iterator[tuple[int, Parse, Sentence]]:
        """The latest first. Buttons are no sentences."""
        for turn in self.prompts:
            said = self.parses[turn]
            for sentence in reversed(said.sentences):
                if sentence.text and said.words[sentence.first].start < len(said.turn.text):
                    yield turn, said, sentence

    def last_said(self, thing: Thing) -> int:
        return next((number for number in self.earlier() if thing.key in self.folded[number]), thing.turn)

    def turns_back(self, turn: int) -> int:
        """A speaker's consecutive messages count as one."""
        return sum(a.speaker != b.speaker for a, b in zip(self.turns[turn:], self.turns[turn + 1 :], strict=False))

    def is_known(self, mention: Mention) -> bool:
        return fold(mention.text) in self.known or mention.head in self.known

    def _as_known(self, mention: Mention) -> Mention:
        """A name that the bot knows is a thing, and keeps its edges, whatever parts of speech it is made of."""
        said = mention.said
        for first in range(max(mention.last - _LONGEST_KNOWN, 0), mention.first) if self.known else ():
            if fold(said.between(first, mention.last + 1)) in self.known:
                return replace(mention, first=first, sort="name")
        return (
            replace(mention, sort="thing")
            if mention.sort in ("empty", "amount") and self.is_known(mention)
            else mention
        )
