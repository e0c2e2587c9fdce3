"""Which runs of a turn's words are read as names, and which as wordings that point to columns."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from dialogue.morphology import Word
from knowledge.answers.columns import VALUE, ColumnIndex, Scores
from knowledge.answers.names import Hit
from knowledge.answers.spelling import is_grammar, is_katakana, kanji_of
from knowledge.concepts import is_content

_UNITS = "年月日歳階部目"
_MARKS_TOPIC = ("は", "の", "って")


class Term(NamedTuple):
    """Words `first` up to `last` point to `columns`, or to an attribute that the tables lack.

    Such an attribute `fits` some question words, which may then be asking for it.
    """

    first: int
    last: int
    role: Literal["noun", "cue", "pair", "value"]
    columns: Scores
    fits: frozenset[str] = frozenset()

    @property
    def best(self) -> float:
        return max(self.columns.values(), default=0)


def names_and_terms(
    words: Sequence[Word],
    wordings: Sequence[tuple[int, int, str]],
    hits: Sequence[Hit],
    index: ColumnIndex,
    kinds: dict[int, str],
    classes: Sequence[set[str]],
) -> tuple[list[Hit], list[Term]]:
    """Where readings overlap, the longest wins, and then the likeliest kind."""
    terms: dict[tuple[int, int], Term] = {}
    for first, last, key in wordings:
        is_unit = (
            len(key) == 1
            and key in _UNITS
            and any(w.subpos == "数詞" for w in words[max(first - 1 - (key == "目"), 0) : first])
        )
        # Keys leave particles out, but 曜日と時間 is two things.
        is_list = "ト" not in key and any(word.text == "と" for word in words[first:last])
        if (
            (meaning := index.meanings.get(key))
            and not (is_unit or is_list)
            and not all(map(_is_empty_word, words[first:last]))
        ):
            known = terms.get((first, last), Term(first, last, "cue", {}))
            columns = {c: max(s, known.columns.get(c, 0)) for c, s in (known.columns | meaning.columns).items()}
            role = "noun" if meaning.is_noun and (columns or words[last - 1].pos != "動詞") else known.role
            terms[first, last] = Term(first, last, role, columns, known.fits | meaning.fits)
    last_evidence = max([*kinds, *(term.first for term in terms.values() if term.columns)], default=-1)
    ranked: list[tuple[int, Hit | Term]] = [(3 if term.columns else 7, term) for term in terms.values()]
    for hit in hits:
        is_marked = hit.last < len(words) and words[hit.last].text in _MARKS_TOPIC
        is_subject = is_marked and hit.last <= last_evidence
        is_asked = hit.first == 0 and hit.last in kinds
        is_word = hit.last - hit.first == 1
        if hit.entry.columns and not is_grammar(words[hit.first]) and words[hit.last - 1].pos != "動詞":
            ranked.append((5, Term(hit.first, hit.last, "value", dict.fromkeys(hit.entry.columns, VALUE))))
        # A sushi bar has a row いくら, and a name may be spelt like a particle or a verb.
        if "kind" in classes[hit.first] and "kind" in classes[hit.last - 1] and not is_subject:
            continue
        if hit.entry.whole and (not is_word or words[hit.first].is_nominal or (is_marked and len(hit.key) > 1)):
            term = terms.get(hit[:2])
            ranked.append((4 if term and term.columns and term.role == "noun" and not is_subject else 1, hit))
        elif (hit.entry.part or hit.entry.crowded) and _may_be_part(
            words[hit.first : hit.last], hit.key, is_marked or is_asked
        ):
            is_row = is_subject and "sort" not in classes[hit.first]
            ranked.append((2 if is_row else 6 if hit.entry.columns and not is_marked else 4, hit))

    def order(item: tuple[int, Hit | Term]) -> tuple[bool, int, int]:
        rank, found = item
        is_idle = isinstance(found, Term) and found.role == "cue" and not found.columns
        return is_idle, words[found.first].start - words[found.last - 1].end, rank

    taken: set[int] = set()
    chosen = []
    for _, found in sorted(ranked, key=order):
        if taken.isdisjoint(span := range(found.first, found.last)):
            taken.update(span)
            chosen.append(found)
    chosen.sort(key=lambda found: found.first)
    return [hit for hit in chosen if isinstance(hit, Hit)], [term for term in chosen if isinstance(term, Term)]


def _is_empty_word(word: Word) -> bool:
    return is_grammar(word) or word.pos in ("接続詞", "感動詞")


def _may_be_part(words: Sequence[Word], key: str, is_marked: bool) -> bool:
    is_noun = words[-1].is_nominal and words[-1].pos != "代名詞" and not is_grammar(words[0])
    # The number in a code or a room's name, but not a count of something.
    if is_marked and len(key) > 2 and words[-1].text.isdecimal():
        return True
    # MeCab finds no noun in 二輪, and only a prefix at the end of 東小.
    if is_marked and len(words) > 1 and len(kanji_of(key)) == len(key) and words[-1].text not in "人日年月回個":
        return True
    is_year = words[0].subpos == "数詞" and words[-1].text in ("年", "月")
    return (is_noun and not is_year and any(map(is_content, words))) or (
        len(key) > 3 - is_katakana(words[0].text[0]) and (is_marked or words[-1].pos == "感動詞")
    )
