"""The options that a turn sets out: as buttons, as a list, or in a sentence."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from dialogue.completion.grammar.mentions import Mention, mentions_in
from dialogue.completion.grammar.nouns import clause_start, compound_start, ends_noun, is_noun, phrase_start, sort_of
from dialogue.completion.grammar.parse import QUOTED, Parse, Sentence

Range = tuple[int, int]

_MARKER = re.compile(
    r"[①-⑳]|(?:^|(?<=[\s、。:]))(?:\(?(?:\d{1,2}|[a-e])(?:[.):](?!\d)|番(?:目は|[:、 ]))|\[\d\]"
    r"|[1-9一二三四五]つ目は、?)|^[ \t]*[・●○■◆▼*\-]",
    re.MULTILINE,
)
_ITEM = re.compile(
    r"\s*([^\n、。:(…]{1,60}?)\s*(?:$|[\n、。:(…]|\s[-¥\d]|です|で、|[がのと]?(?:ござい|あり)ま|の(?:どれ|どちら|中から|\d)|から(?:お選|選))"
)
_CLOSER = re.compile(
    r"(?:[とかのはで、 ]|でしたら|だったら|ですと|なら|のうち|の中で|ですが)*(?:どちら|どっち|どれ|いずれ|何方)"
    r"|(?:など|と)?(?:[のと、]*[2-9二三四五](?:つ|種類?|点|件|色|タイプ|コース|プラン|店舗|か所))?(?:の?(?:ご用意|空き|お?取り?扱い))?(?:と?[がをもと]|から|の中から)?、?"
    r"(?:ござい|御座い|あり|有り|ご用意|ご案内|お選び|ご利用いただ|お使いいただ|使え|ご紹介|選べ|選択|選ん|おすすめ|お勧め|人気|見つか|空いて|取り扱|販売)"
    r"|(?:など)?[はが]いかが|(?:の[2-9二三四五](?:つ|種類?|点|件|色))?(?:です|でございます|になります|となります)(?!が|の|と)"
)
_OR = re.compile(
    r"[とか]?、?(?:もしくは|または|あるいは|それとも|又は|そして|および|及び|それから|or)、?|[とかや]、?|[、,/]"
)
_NOT_AND = re.compile(
    r"と(?:同じ|一緒|いう|言|し[てた]|な[るりっ]|違|の|は別|別|同様|比べ|もう)|、(?:[こそ]ちら|という)"
)
_OPENING = ("time", "empty", "amount")
_ASKS = re.compile(r"(?:です|ます|ません|でしょう|ましょう)か[、?。 ]*|\?")
_OPEN = re.compile(
    "どちら|どっち|いかが(?:なさ|いた|致)|何|なに|ど[のんこう]|いつ|いく[らつ]|誰|^もし|^また|でしたら|^さよう|^そう|ほかに|他に"
)
_ASKED = re.compile(
    r"(?:の(?:方|ほう))?(?:[がでにをはも]|でも)?(?:よろし|宜し|いい|良い|よい|なさい|され|いたし|致し|しま|ご?希望|お?好|ご利用|お探し|お考え|構|大丈夫|いかが|お調べ|ご用意|です|でしょう)"
)


@lru_cache(maxsize=512)
def options_in(said: Parse, *, pair: bool = False, loosely: bool = True) -> tuple[Range, ...]:
    """The character ranges of at least two options, or none.

    With `pair`, a sentence is read as giving just two. Things that merely stand side by side count only `loosely`.
    """
    loose = (_quoted(said), _topics(said)) if loosely else ()
    for found in (*_set_out(said, pair), _side_by_side(said), *loose):
        if len(ranges := tuple(found)) > 1:
            return tuple(
                (start + 1, end - 1) if re.fullmatch("「[^「]+」", said.text[start:end]) else (start, end)
                for start, end in ranges
            )
    return ()


@lru_cache(maxsize=512)
def sets_out_options(said: Parse, *, pair: bool = False) -> bool:
    """Whether the options are there to be chosen from, and not just nouns that stand together."""
    return any(len(list(found)) > 1 for found in _set_out(said, pair))


def _set_out(said: Parse, pair: bool) -> Iterator[Iterable[Range]]:
    yield from (_buttons(said), _listed(said), _asked_in_turn(said))
    yield from _joined(said, pair)


def _buttons(said: Parse) -> Iterator[Range]:
    start = len(said.turn.text) + 1
    for option in said.turn.options:
        if start + len(option) <= len(said.shown):
            yield start, start + len(option)
        start += len(option) + 1


def _listed(said: Parse) -> Iterator[Range]:
    markers = list(_MARKER.finditer(said.text))
    for marker, stop in zip(markers, [*(m.start() for m in markers[1:]), len(said.text)], strict=False):
        if item := _ITEM.match(said.text, marker.end(), stop):
            yield item.span(1)


def _asked_in_turn(said: Parse) -> Iterator[Range]:
    """AにしますかそれともBにしますか: each question in a row holds one option."""
    found: list[Range] = []
    for sentence in said.sentences:
        first = sentence.lead
        if first == sentence.stop:
            continue
        asks = list(_ASKS.finditer(said.text, said.words[first].start, said.words[sentence.stop - 1].end))
        if not asks:
            found = found if len(found) > 1 else []
        for ask in asks:
            stop = said.word_from(ask.start())
            if joiner := re.compile(r"(?:それ[とど]も|または|もしくは|あるいは)、?").match(
                said.text, said.words[first].start
            ):
                first, found = said.word_from(joiner.end()), found[-2:]
            if first < stop and not _OPEN.search(said.between(first, stop)):
                found.append(_asked_option(said, first, stop))
            elif len(found) < 2:
                found = []
            first = min(said.word_from(ask.end()), sentence.stop - 1)
    yield from found


def _asked_option(said: Parse, first: int, stop: int) -> Range:
    words = said.words
    for last in range(first, stop):
        asked = _ASKED.match(said.text, words[last].end)
        if asked and ends_noun(said, last) and said.word_from(asked.end()) >= stop - 3:
            return words[max(phrase_start(said, last, clauses=True), first)].start, words[last].end
    # The option is an action, and its polite ending is left off.
    nouns = [last for last in range(first, stop) if ends_noun(said, last)]
    last = nouns[-1] if nouns else stop - 1
    return words[max(clause_start(said, last), first)].start, words[last].end


def _joined(said: Parse, pair: bool) -> Iterator[list[Range]]:
    """AとBのどちら, and A、B、Cがございます. The sentence nearest the turn's end comes first."""
    for sentence in reversed(said.sentences):
        for last in range(sentence.lead + 2, sentence.stop - 1):
            closer = _CLOSER.match(said.text, said.words[last].end)
            is_which = bool(closer and re.search("どちら|どっち|何方", closer[0]))
            if (
                closer
                and not said.text.startswith(("ますか", "ますでしょ", "ません"), closer.end())
                and (is_which or _ends_option(said, last))
                and said.words[last].subpos != "読点"
            ):
                yield _items(said, sentence, last, pair=pair or is_which)


def _ends_option(said: Parse, last: int) -> bool:
    word = said.words[last]
    is_nounlike = word.subpos == "準体助詞" or word.pos in ("形状詞", "接尾辞")
    return ends_noun(said, last) or is_nounlike or (is_noun(word) and said.words[last + 1].text == "/")


def _items(said: Parse, sentence: Sentence, last: int, *, pair: bool) -> list[Range]:
    words = said.words
    cuts: list[tuple[int, int, str]] = []
    index = sentence.lead
    while index < last - 1:
        end = words[index].end
        if (aside := said.bracket_round(index + 1)) and said.text[end] == "(":
            end = aside[1]
        joint = _OR.match(said.text, end)
        if (
            joint
            and not re.fullmatch(r"\d,\d{3}", said.text[end - 1 : end + 4])
            and said.is_edge(joint.end())
            and not _NOT_AND.match(said.text, end)
            and not said.bracket_round(said.word_at(end))
        ):
            is_or = len(joint[0]) > 2 or (pair and joint[0][0] == "か")
            if (_ends_option(said, index) or (is_or and words[index].subpos != "読点")) and said.word_from(
                joint.end()
            ) <= last:
                cuts.append((index, said.word_from(joint.end()), joint[0]))
                index = cuts[-1][1] - 1
        index += 1
    # 本日、 opens a sentence and not a list.
    cuts = [
        cut
        for cut in cuts
        if cut[2] != "、" or sort_of(said, cut[0]) not in _OPENING or sort_of(said, last) in _OPENING
    ]
    if pair and len(cuts) > 1 and not _is_plain_list(said, cuts, last):
        cuts = [max(cuts, key=lambda cut: _parts_two(said, cut, last))]
    items: list[Range] = []
    for before, first, _ in reversed(cuts):
        if items and not pair and re.search("[^で]は|ですが|ますが|ので", said.between(first, last + 1)):
            break
        items.append((words[first].start, words[last].end))
        last = before
    if not items or (not pair and re.search("[すた]が、|ので|[^で]は", said.text[slice(*items[0])])):
        return []
    first = phrase_start(said, last, clauses=True) if ends_noun(said, last) else clause_start(said, last)
    return [(words[first].start, words[last].end), *reversed(items)]


def _is_plain_list(said: Parse, cuts: list[tuple[int, int, str]], last: int) -> bool:
    ends = [*(cut[0] for cut in cuts[1:]), last]
    return all(compound_start(said, end) <= cut[1] for cut, end in zip(cuts, ends, strict=True))


def _parts_two(said: Parse, cut: tuple[int, int, str], last: int) -> tuple[float, int]:
    """The two options most often end alike, and a comma after と is a surer joint than either alone."""
    before, first, joint = cut
    alike = said.words[before].lemma == said.words[last].lemma
    length = min(last - first + 1, before - clause_start(said, before) + 1)
    return 3 * alike + 2 * (len(joint) > 1) + (joint in "とか") - (joint == "や") + min(length, 6) / 4, before


def _side_by_side(said: Parse) -> Iterator[Range]:
    """炊飯器と掃除機が届きました sets out two things, though it asks for no choice."""
    row: list[Mention] = []
    for mention in mentions_in(said):
        if row and not (mention.is_thing and said.text[row[-1].end : mention.start] in ("と", "か", "や", "と、")):
            if len(row) > 1 and row[-1].particle != "の":
                break
            row = []
        row += [mention] * mention.is_thing
    return ((mention.start, mention.end) for mention in row)


def _quoted(said: Parse) -> Iterator[Range]:
    return iter({found[0]: found.span() for found in QUOTED.finditer(said.text)}.values())


def _topics(said: Parse) -> Iterator[Range]:
    """Aは千円、Bは二千円です, and Aがおすすめです。Bもございます."""
    things = [mention for mention in mentions_in(said) if mention.is_thing]
    offered = [mention for mention in things if mention.cue in ("offered", "found", "named")]
    topics = [m for m in things if m.particle in ("は", "なら", "が") and m.first == clause_start(said, m.first)]
    return iter({m.head: (m.start, m.end) for m in (offered if len(offered) > 1 else topics)}.values())
