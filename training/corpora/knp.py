"""Predicate-argument labels from the KNP format of KWDLC, WAC and J-CRe3."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from pathlib import Path

from rhoknp import BasePhrase, Morpheme, Sentence
from rhoknp.cohesion import RelTag

from dialogue.turns import Span, Speaker, Turn
from training.labels import LabelledDialogue, Link, Phrase, character

_ROLES = {"ガ": "NOM", "ヲ": "ACC", "ニ": "DAT", "ノ": "GEN", "ノ？": "GEN"}
_WRITER, _READER, _ANYONE, _OPTIONAL = "著者", "読者", "不特定:人", "なし"

# A base phrase as (sentence id, index), or the name of something outside the text.
Mention = tuple[str, int] | str


def read_sentences(path: Path) -> list[Sentence]:
    blocks = path.read_text(encoding="utf-8").split("EOS\n")
    return [Sentence.from_knp(block + "EOS\n", post_init=False) for block in blocks if block.strip()]


def label(sentence_turns: Sequence[tuple[Speaker, Sequence[Sentence]]]) -> LabelledDialogue:
    """Label sentences that are grouped into turns. The corpus's writer is the user, and its reader the bot."""
    turns, places = [], {}
    for number, (speaker, sentences) in enumerate(sentence_turns):
        text = ""
        for morpheme in (morpheme for sentence in sentences for morpheme in sentence.morphemes):
            places[id(morpheme)] = Span(number, len(text), len(text) + len(morpheme.text))
            text += morpheme.text
        turns.append(Turn(speaker, text))
    phrases = [phrase for _, sentences in sentence_turns for sentence in sentences for phrase in sentence.base_phrases]
    document = _Document(turns, phrases, places)
    return LabelledDialogue(
        turns=turns,
        links=[link for phrase in phrases for link in document.links_of(phrase)],
        phrases=[
            document.extent_of(phrase) for phrase in phrases if _head(phrase).pos == "名詞" and _ends_unit(phrase)
        ],
        exhaustive=True,
    )


class _Document:
    def __init__(self, turns: Sequence[Turn], phrases: Sequence[BasePhrase], places: Mapping[int, Span]) -> None:
        self._turns = turns
        self._places = places
        self._phrases: dict[Mention, BasePhrase] = {_mention(phrase): phrase for phrase in phrases}
        self._entities: dict[Mention, set[Mention]] = {}
        for phrase in phrases:
            for tag in phrase.rel_tags:
                if tag.type == "=" and tag.mode is None and not tag.target.startswith("不特定"):
                    self._join(_mention(phrase), _target(tag))

    def links_of(self, phrase: BasePhrase) -> Iterator[Link]:
        source = self._as_predicate(phrase)
        named: dict[str, list[Mention]] = defaultdict(list)
        for tag in phrase.rel_tags:
            if role := _ROLES.get(tag.type):
                named[role].append(_target(tag))
        neighbours = {_mention(other) for other in (*phrase.children, phrase.parent) if other}
        for role, targets in named.items():
            mentions = {mention for target in targets for mention in self._entity(target)}
            # An argument that is really there must be found there, or it would be inserted again.
            yield self._link(source, role, mentions & neighbours or mentions)
        if others := self._entity(_mention(phrase)) - {_mention(phrase)}:
            yield self._link(self._as_argument(phrase), "COREF", others)
        if phrase.parent:
            yield Link(self._as_argument(phrase), "HEAD", (self._as_predicate(phrase.parent),))

    def extent_of(self, phrase: BasePhrase) -> Phrase:
        units = [phrase.phrase]
        for earlier in reversed(phrase.sentence.phrases[: phrase.phrase.index]):
            if earlier.parent_index != units[-1].index or earlier.morphemes[-1].pos == "特殊":
                break
            units.append(earlier)
        openings = [next((m for m in unit.morphemes if m.pos != "特殊"), unit.morphemes[0]) for unit in units]
        return Phrase(self._as_argument(phrase), tuple(self._places[id(morpheme)].start for morpheme in openings))

    def _link(self, source: Span, role: str, mentions: set[Mention]) -> Link:
        targets = sorted(self._as_argument(self._phrases[m]) for m in mentions if m in self._phrases)
        by_user = self._turns[source.turn].speaker == "user"
        names = {
            _WRITER: "speaker" if by_user else "listener",
            _READER: "listener" if by_user else "speaker",
            _ANYONE: "general",
            _OPTIONAL: "none",
        }
        non_words = sorted(name for mention, name in names.items() if mention in mentions)
        return Link(source, role, tuple(targets), tuple(non_words if non_words or targets else ["none"]))

    def _as_predicate(self, phrase: BasePhrase) -> Span:
        place = self._places[id(_head(phrase))]
        return character(place.turn, place.end - 1 if _head(phrase).pos == "名詞" else place.start)

    def _as_argument(self, phrase: BasePhrase) -> Span:
        if _head(phrase).pos in ("動詞", "形容詞"):
            return self._as_predicate(phrase)
        following = phrase.morphemes[phrase.morphemes.index(_head(phrase)) + 1 :]
        place = self._places[id([_head(phrase), *takewhile(_continues_noun, following)][-1])]
        return character(place.turn, place.end - 1)

    def _entity(self, mention: Mention) -> set[Mention]:
        return self._entities.get(mention, {mention})

    def _join(self, phrase: Mention, other: Mention) -> None:
        members = self._entity(phrase) | self._entity(other)
        self._entities.update(dict.fromkeys(members, members))


def _mention(phrase: BasePhrase) -> Mention:
    return phrase.sentence.sid, phrase.index


def _target(tag: RelTag) -> Mention:
    return (tag.sid, tag.base_phrase_index) if tag.sid and tag.base_phrase_index is not None else tag.target


def _head(phrase: BasePhrase) -> Morpheme:
    # rhoknp's own head needs feature tags, which these corpora mostly lack.
    return next((m for m in phrase.morphemes if m.pos not in ("接頭辞", "特殊")), phrase.morphemes[0])


def _continues_noun(morpheme: Morpheme) -> bool:
    return (morpheme.pos == "名詞" and morpheme.subpos != "形式名詞") or (
        morpheme.pos == "接尾辞" and morpheme.subpos.startswith("名詞性")
    )


def _ends_unit(phrase: BasePhrase) -> bool:
    return phrase is phrase.phrase.base_phrases[-1]
