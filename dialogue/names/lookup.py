"""Lookup tables for a language without spaces."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import regex

from dialogue.morphology import Word, fold, split_words
from dialogue.names.compounds import is_about_the_thing, names_another_thing
from dialogue.names.spelling import other_keys, spell

# From this length, a name is seldom met by chance in other words.
_DISTINCTIVE = 4
_PARTICLES = "のとはがをにでもやか"
_GRAMMAR = ("助詞", "助動詞", "副詞", "代名詞", "連体詞", "接続詞")
_ONE_RUN = regex.compile(r"\d[.,]?\d|\p{Latin}{2}|[〇一二三四五六七八九十百千万]{2}")


class Name(NamedTuple):
    """`text` is one way to say the `value` of an entity of this `kind`."""

    text: str
    kind: str
    value: str


class Mention(NamedTuple):
    """The offsets index the text as typed."""

    start: int
    end: int
    name: Name


class Lookup:
    """`followers` gives, for a kind, words that may follow its names with no particle, as 曜 may follow 月."""

    def __init__(self, names: Iterable[Name], followers: Mapping[str, Collection[str]] | None = None) -> None:
        self._followers = followers or {}
        listed: dict[str, list[Name]] = defaultdict(list)
        guessed: dict[str, list[Name]] = defaultdict(list)
        for name in names:
            listed[spell(name.text).key].append(name)
            for key in other_keys(name.text):
                guessed[key].append(name)
        # こうえん could be 公園 or 講演, so with both listed it is neither.
        sure = {key: some for key, some in guessed.items() if len({name.value for name in some}) == 1}
        self._names = sure | listed
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for key in filter(None, self._names):
            self._lengths[key[0]].add(len(key))

    def find(self, text: str) -> list[Mention]:
        """The things that `text` names, in order. テレビ台 does not name テレビ."""
        words = _Words(text, split_words(text))
        mentions = self._longest(words)
        starts = defaultdict(set)
        for mention in mentions:
            starts[mention.name.kind].add(mention.start)
        return [m for m in mentions if not self._is_part_of_another(m, words, starts[m.name.kind])]

    def occurrences(self, text: str, words: Sequence[Word]) -> list[Mention]:
        """Where names stand in `text`, whose words are given, even as part of a compound."""
        return self._longest(_Words(text, words))

    def _longest(self, words: "_Words") -> list[Mention]:
        """Of two that overlap, the longer. One name may be of several kinds."""
        owners: dict[int, tuple[int, int]] = {}
        kept: dict[tuple[int, str], Mention] = {}
        for mention in sorted(self._candidates(words), key=lambda m: m.start - m.end):
            span = mention.start, mention.end
            if all(owners.get(offset, span) == span for offset in range(*span)):
                owners |= dict.fromkeys(range(*span), span)
                kept.setdefault((mention.start, mention.name.kind), mention)
        return sorted(kept.values())

    def _candidates(self, words: "_Words") -> Iterator[Mention]:
        key, starts, ends = spell(words.text)
        for first, letter in enumerate(key):
            for length in self._lengths.get(letter, ()):
                if first + length <= len(key) and (names := self._names.get(key[first : first + length])):
                    start, end = starts[first], ends[first + length - 1]
                    typed = fold(words.text[start:end])
                    as_listed = [name for name in names if fold(name.text) == typed]
                    for name in as_listed or names:
                        if self._stands_alone(mention := Mention(start, end, name), words, length, bool(as_listed)):
                            yield mention

    def _stands_alone(self, mention: Mention, words: "_Words", length: int, as_listed: bool) -> bool:
        """Whether it is the name, and not letters that other words happen to hold, as 東京都 holds 京都."""
        start, end, _ = mention
        covered = words.between(start, end)
        if not covered or words.splits_a_run(start) or words.splits_a_run(end):
            return False
        rest = fold(words.text[end : covered[-1].end])
        ends_well = not rest or rest in self._followers.get(mention.name.kind, ())
        ends_well = ends_well or (length > 2 and is_about_the_thing(rest))
        starts_well = covered[0].start == start
        if length >= _DISTINCTIVE and len(covered) > 1:
            # The dictionary often misreads a name in hiragana, and joins its edge to a particle.
            starts_well = starts_well or words.text[start - 1] in _PARTICLES
            ends_well = ends_well or (length > _DISTINCTIVE and rest[0] in _PARTICLES)
        if not (starts_well and ends_well):
            return False
        if as_listed:
            return not all(word.pos in ("助詞", "助動詞") or word.subpos == "非自立可能" for word in covered)
        return _may_be_respelt(covered, length)

    def _is_part_of_another(self, mention: Mention, words: "_Words", names: Collection[int]) -> bool:
        own = self._followers.get(mention.name.kind, ())
        if fold(words.text[mention.end : words.between(mention.start, mention.end)[-1].end]) in own:
            return False
        return names_another_thing(words.words, bisect_left(words.starts, mention.end), own=own, names=names)


class _Words:
    def __init__(self, text: str, words: Sequence[Word]) -> None:
        self.text, self.words = text, words
        self.starts, self._ends = [word.start for word in words], [word.end for word in words]

    def between(self, start: int, end: int) -> Sequence[Word]:
        return self.words[bisect_right(self._ends, start) : bisect_left(self.starts, end)]

    def splits_a_run(self, offset: int) -> bool:
        """The dictionary parts 十二 and 1.5, which are one number each."""
        spans = ((offset - 1, offset + 1), (offset - 2, offset + 1), (offset - 1, offset + 2))
        return any(
            start >= 0 and end <= len(self.text) and _ONE_RUN.fullmatch(self.text, start, end) for start, end in spans
        )


def _may_be_respelt(words: Sequence[Word], length: int) -> bool:
    """Everyday words in hiragana sound like many names: けっこう is not 欠航, and そのまま holds no ママ."""
    if len(words) == 1:
        return words[0].pos == "名詞" and words[0].usage not in ("副詞可能", "形状詞可能")
    is_phrase = words[-1].text in _PARTICLES and words[-1].pos == "助詞" and words[-2].pos == "名詞"
    is_phrase = is_phrase or (words[-1].pos == "動詞" and words[-1].subpos == "非自立可能")
    return length >= _DISTINCTIVE and not is_phrase and not all(word.pos in _GRAMMAR for word in words)


def followers_in(text: str, end: int) -> list[str]:
    """What an example whose entity ends at `end` shows may follow such a name: the rest of a word, or a noun."""
    words = _Words(text, split_words(text)).between(end, end + 1)
    return [fold(text[end : word.end]) for word in words if word.start < end or word.is_nominal]
