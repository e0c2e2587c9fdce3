"""Choice: 2つ目ので, 後者, 真ん中のやつ, 安い方 and 両方 point at options that were set out."""

import re
from collections.abc import Iterator, Sequence

from dialogue.completion import guards
from dialogue.completion.grammar.mentions import mentions_in
from dialogue.completion.grammar.nouns import clause_start
from dialogue.completion.grammar.options import Range, options_in, sets_out_options
from dialogue.completion.grammar.parse import ASIDE, Parse
from dialogue.completion.grammar.pointers import ONE, POINTER, SAID, places_of
from dialogue.completion.placement import Place
from dialogue.completion.proposers.proposal import Proposal, insertion
from dialogue.completion.scene import Scene
from dialogue.turns import Span

_TURNS_BACK = 6
_MOST_JOINED = 4
_DESCRIBING_WORDS = 2
_PLAIN = ("number", "rank", "circled", "former", "latter", "middle", "other", "first", "last")
# The judge weighs a pick by size as it does one by price.
_LIKE = {"least": "cheap", "most": "dear"}
_TAIL = re.compile(rf"{SAID}?の?{ONE}|{SAID}?の(?=[でをがにはもっ]|の|\W|$|くだ|下さ|お願)の?|{SAID}")
_DESCRIBED = re.compile(r"の?(?:方|ほう|やつ)(?![法向面角])|の(?=[はをが]|に[しす]|(?:で|でお願い.*)?\W*$)")
_AMOUNT = r"(?<![\d,.])(?=\d)(?:(?P<myriads>\d+(?:\.\d+)?)万)?(?P<ones>(?:\d[\d,]*(?:\.\d+)?)?)"
_PRICE = re.compile(rf"(?:¥|(?=[\d,.万]+円)){_AMOUNT}(?P<unit>)")
_SIZE = re.compile(rf"{_AMOUNT}(?P<unit>[a-z]+|[ァ-ヶー]+|(?![円万])[一-龥])")


def propose_choices(scene: Scene) -> Iterator[Proposal]:
    typed = scene.typed
    pointers = [found for found in POINTER.finditer(typed.text) if typed.is_edge(found.start())]
    for found in pointers[:_MOST_JOINED]:
        how = found.lastgroup or ""
        pair = how in ("former", "latter") or found[0] in ("両方", "どちら", "どっち")
        if not (
            shown := latest_options(
                scene,
                pair=pair,
                is_plain=how in _PLAIN
                or (
                    pair
                    and not re.search("[。、]", typed.text[: found.start()])
                    and typed.text[found.end() :][:2] != "でも"
                ),
            )
        ):
            continue
        turn, options = shown
        end = _pointer_end(typed, found, scene.parses[turn], options, is_latest=turn in scene.prompts)
        chosen = _chosen(scene, found, turn, options)
        if how == "all" and re.search("(?:で?も|[のと]|[一-龥ァ-ヶ])、?$", typed.text[: found.start()]):
            # 朝と夜のどちらも names its own.
            continue
        before = typed.text[: found.start()]
        if how in ("first", "last", "middle", "number") and (
            (re.search("[一-龥ァ-ヶそ]の$", before) and how != "number")
            or (found[0] == "一番" and re.search("[がは]$", before))
        ):
            continue
        if end is not None and chosen and len(chosen) <= _MOST_JOINED:
            notes = (
                f"pointer:{_LIKE.get(how, how)}",
                f"pointer:{_LIKE.get(how, how)}:{typed.text[end : end + 1]}",
                f"word:{found[0] if how in ('first', 'last', 'all') else ''}",
            )
            yield _proposal(scene, turn, chosen, end, notes, joint="か" if typed.text.startswith("でも", end) else "と")
    if not pointers:
        yield from _described(scene)


def latest_options(scene: Scene, *, pair: bool, is_plain: bool = False) -> tuple[int, Sequence[Range]] | None:
    """Words such as 全部 and 上の have other uses, so only a plain pointer reaches past the bot's last turn.

    A user who has been picking from a list goes on with it, past any two things that an answer happened to join.
    """
    picked_at, incidental = scene.now, None
    for turn in scene.earlier() if is_plain else scene.prompts:
        said = scene.parses[turn]
        if turn < scene.topic_start or scene.turns_back(turn) - scene.turns_back(picked_at) > _TURNS_BACK:
            break
        if options := options_in(said, pair=pair):
            if sets_out_options(said, pair=pair):
                return incidental if incidental and picked_at > incidental[0] else (turn, options)
            if not guards.is_example(said.turn, *options[-1]):
                incidental = incidental or (turn, options)
        elif said.turn.speaker == "user" and any(found.lastgroup in _PLAIN for found in POINTER.finditer(said.text)):
            picked_at = turn
    return incidental


def _pointer_end(
    typed: Parse, found: re.Match[str], shown: Parse, options: Sequence[Range], *, is_latest: bool
) -> int | None:
    """None where the words count something else, as in 2番出口 and 最初の日."""
    end = found.end()
    if tail := _TAIL.match(typed.text, end):
        return tail.end()
    following = next((m for m in mentions_in(typed) if m.start <= end + 1 and end < m.end), None)
    if following and typed.text[end] == "の" and found.lastgroup != "all":
        is_vague = found.lastgroup in ("first", "last") and len(found[0]) < 2
        if found[0] in ("一番", "1番"):
            return None
        if following.sort == "attribute" and found.lastgroup not in ("first", "last"):
            return end
        if all(shown.text.endswith(following.head, 0, stop) for _, stop in options):
            return following.end
        # Well after a list of shops, 2つ目の回線 is not one of them.
        may_be_one = following.sort == "thing" and not is_vague and (is_latest or following.head in shown.text)
        names_options = shown.text.count(following.head) > 1 or may_be_one
        return following.end if names_options and following.sort != "time" else None
    is_inside = (
        following
        and following.start < end
        and not re.match(
            "お願|くだ|下さ|希望|欲し|とも|[一-龥ァ-ヶー]{2,5}(?:し|でき)|購入|注文|予約", typed.text[end:]
        )
    )
    return (
        None
        if is_inside or (found.lastgroup in ("first", "last") and len(found[0]) < 2 and found[0] not in "上下左右")
        else end
    )


def _chosen(scene: Scene, found: re.Match[str], turn: int, options: Sequence[Range]) -> Sequence[Range]:
    how = found.lastgroup or ""
    if how == "alone" and not re.search(rf"(?<![\da-z]){found[how]}[.):番\]]|[①-⑳]", scene.parses[turn].text):
        return []
    if how in ("cheap", "dear", "least", "most"):
        amounts = _amounts(scene.parses[turn], options, _PRICE if how in ("cheap", "dear") else _SIZE)
        wanted = (min if how in ("cheap", "least") else max)(amounts, default=0)
        is_clear = amounts.count(wanted) == 1
        return [options[amounts.index(wanted)]] if is_clear else _naming(scene, turn, options, found[how])
    if how == "other":
        since = "".join(said.text for said in scene.parses[turn + 1 : -1])
        left = [option for option in options if scene.parses[turn].text[slice(*option)] not in since]
        return left if len(left) == 1 else []
    return [options[place] for place in places_of(found, len(options))]


def _amounts(shown: Parse, options: Sequence[Range], pattern: re.Pattern[str]) -> list[float]:
    """Each option's price or size, if all have one in the same unit between their own start and the next one's."""
    stops = [*(start for start, _ in options[1:]), len(shown.text)]
    found = [pattern.search(shown.text, start, stop) for (start, _), stop in zip(options, stops, strict=True)]
    given = [each for each in found if each]
    if len(given) < len(options) or len({each["unit"] for each in given}) > 1:
        return []
    return [float(each["myriads"] or 0) * 10_000 + float(each["ones"].replace(",", "") or 0) for each in given]


def _described(scene: Scene) -> Iterator[Proposal]:
    """魚の方 names a word that only one option has."""
    typed = scene.typed
    endings = list(_DESCRIBED.finditer(typed.text, 1))[:2]
    if not endings or not (shown := latest_options(scene, pair=False, is_plain=True)):
        return
    for found in endings:
        last = typed.word_at(found.start() - 1)
        words = typed.words[max(clause_start(typed, last), last - _DESCRIBING_WORDS) : last + 1]
        stems = (
            word.text.lower().removesuffix("い" if word.pos == "形容詞" else "")
            for word in reversed(words)
            if word.pos in ("名詞", "形容詞", "形状詞")
        )
        chosen = next(filter(None, (_naming(scene, *shown, stem) for stem in stems)), None)
        if chosen and scene.parses[shown[0]].text[slice(*chosen[0])] not in typed.text:
            yield _proposal(scene, shown[0], chosen, found.end(), ("pointer:described",))


def _naming(scene: Scene, turn: int, options: Sequence[Range], word: str) -> list[Range]:
    matching = [option for option in options if word in scene.parses[turn].text[slice(*option)]]
    return matching if len(matching) == 1 else []


def _without_aside(shown: Parse, option: Range) -> Range:
    start, end = option
    asides = (found for found in ASIDE.finditer(shown.text, start + 1, end) if found.end() == end)
    return start, next((found.start() for found in asides), end)


def _proposal(
    scene: Scene, turn: int, chosen: Sequence[Range], offset: int, notes: tuple[str, ...], joint: str = "と"
) -> Proposal:
    insertions = tuple(
        insertion(
            scene,
            "choice",
            Span(turn, *_without_aside(scene.parses[turn], option)),
            Place(offset, joint if number else "（", "）" * (number == len(chosen) - 1)),
        )
        for number, option in enumerate(chosen)
    )
    shown = scene.turns[turn]
    asks = (
        "buttons"
        if shown.options
        else "which"
        if re.search("どちら|どっち|どれ|いずれ|それとも|選", shown.text)
        else "plain"
    )
    seen = (f"options:{asks}", f"options back:{min(scene.turns_back(turn), 4)}")
    return Proposal(insertions, scene.typed.word_at(offset - 1), (*notes, *seen))
