"""Answer: after ご予算は？, 5000円くらい means 予算は5000円くらい."""

import re
from collections.abc import Iterator
from dataclasses import replace

from dialogue.completion.grammar.mentions import Mention
from dialogue.completion.grammar.nouns import clause_start
from dialogue.completion.grammar.parse import Parse, Sentence
from dialogue.completion.placement import Place
from dialogue.completion.proposers.gaps import ACCEPTING
from dialogue.completion.proposers.proposal import Proposal, insertion
from dialogue.completion.scene import Scene, Thing
from dialogue.completion.subjects import described_from, is_deictic

_N = r"[\d一二三四五六七八九十百千万,.]+"
# What is asked for, and what an answer to it looks like.
_VALUES = {
    "duration": (
        "日数|泊数|期間|所要時間",
        rf"(?<![月/\d]){_N}(?:泊|日間|週間|[かヶカケ]月|時間|年間?|分間?|日(?!から|に|の|で))|日帰り|半[日年]",
    ),
    "date": (
        "日付|日にち|日程|日時|時期|日$|期限",
        rf"{_N}月|\d+/\d+|(?<![泊\d]){_N}日(?![間目])|曜|[今明昨]後?日|あした|あさって|[今来先再][週月年]|[週月年]末|[上中下初]旬|連休|休み",
    ),
    "time": ("時間帯?$|時刻", rf"{_N}時|\d:\d\d|午[前後]|朝|昼|夕方|夜|正午"),
    "money": ("予算|金額|値段|料金|価格|費用?$|額$|年収|家賃", rf"{_N}(?:円|万|千|ドル)|\d{{4}}|¥|安|いくらでも"),
    "people": ("人数", rf"{_N}[人名]|ひとり|ふたり"),
    "count": ("[個枚台回部冊本点]数|数量|^数$", rf"{_N}(?:[つ個枚台回部冊本点通室]|\W*$|で)|ひとつ|ふたつ"),
    "number": ("番号|コード|id$", r"\d{3}|[a-z]-?\d"),
    "place": (
        "場所|地域|エリア|地区|[き泊行届]け?先|地$|都道府県|住所",
        "[都道府県市区町村駅]|周辺|付近|近く|[辺あ]た?り",
    ),
    "age": ("年齢", rf"{_N}(?:[歳才代]|\W*$|で)"),
}
_UNSURE = ("unknown", "misfit")
_UNDECIDED = re.compile("未定|決ま|決め|でも(?:いい|良い|大丈夫|構|かま)|[分わ]か[らり](?:ない|ません)|特に|こだわ")
_REQUEST = re.compile(
    "お決まり|教えて|お聞かせ|お知らせ|お教え|入力|お伺い|伺え|お選び|選んで|選択|お申し付け|記入|指定|をお願い|をどうぞ"
)
_ASKED = re.compile(
    r"(?:の?ご?(?:希望|要望|指定|予定)|の(?:方|ほう)|など|等)?(?:\([^)]*\))?の?(?:ご希望)?(は|を|について|に関して|につきまして|ですが|って|が|も|で(?=しょうか|すか))"
)


def propose_answers(scene: Scene) -> Iterator[Proposal]:
    for rank, (group, question, particle) in enumerate(_asked(scene)):
        notes = (
            f"asked by:{particle}",
            f"asked with:{question.question_word or ('request' if _REQUEST.search(question.text) else 'yes or no')}",
            f"asked rank:{min(rank, 2)}",
        )
        unsaid = [thing for thing in group if thing.mention.head not in scene.folded[-1]]
        places = [
            (thing, place)
            for thing in unsaid
            if (place := _answer_to(scene, thing.mention)) and (place[1] not in _UNSURE or len(group) == 1)
        ]
        if len(places) > 1 and len({place[0] for _, place in places}) == 1 and len(places) == len(group):
            both = replace(group[-1].mention, first=group[0].mention.first)
            places = [(Thing(group[0].turn, both), places[0][1])]
        for thing, (word, fit) in places:
            topics = [mention for mention in scene.own(scene.typed.sentence_of(word)) if mention.particle == "は"]
            if any(mention.sort == "attribute" and mention.first == word for mention in topics):
                # 日付は11月です says for itself what it answers.
                continue
            pause = "、" * bool(topics)
            made = insertion(scene, "answer", thing.span, Place(scene.typed.words[word].start, "", "は" + pause))
            yield Proposal((made,), word, (*notes, f"fit:{fit}", f"fits:{fit not in _UNSURE}"), thing)


def _asked(scene: Scene) -> Iterator[tuple[list[Thing], Sentence, str]]:
    """What each of the bot's questions asks about. One may ask about several things, as in 日付と人数は."""
    for turn, said, sentence in list(scene.prompt_sentences())[:3]:
        if not (sentence.is_question or _REQUEST.search(sentence.text)):
            continue
        things = [thing for thing in scene.things_in(turn) if sentence.lead <= thing.mention.last < sentence.stop]
        for number, thing in enumerate(things):
            mention, asked = thing.mention, _ASKED.match(said.after(thing.mention.last))
            if not asked or mention.sort in ("empty", "person", "amount") or is_deictic(mention):
                continue
            if (
                asked[1] in ("を", "が", "も", "で")
                and mention.sort != "attribute"
                and not _REQUEST.search(sentence.text)
            ):
                continue
            if (
                mention.cue == "offered"
                and mention.sort != "attribute"
                and not re.search("いかが(?:なさ|いた|致|し|され|でした)", sentence.text)
            ):
                continue
            group = [thing]
            for other in reversed(things[:number]):
                if said.text[other.mention.end : group[0].mention.start] not in ("と", "、", "や", "と、"):
                    break
                group.insert(0, other)
            if mention.sort == "attribute" or described_from(mention) == mention.first or len(group) > 1:
                yield [Thing(turn, _without_honorifics(said, each.mention)) for each in group], sentence, asked[1]
                break


def _without_honorifics(said: Parse, mention: Mention) -> Mention:
    """The user would say 名前 for お客様のお名前."""
    first = mention.first
    for index in range(mention.first, mention.last):
        word = said.words[index]
        if (
            word.lemma == "御"
            and not said.text.startswith(
                ("子", "客", "嬢", "孫", "母", "父", "連れ", "届", "支払", "問", "住ま", "好み"), word.end
            )
        ) or (
            word.text == "の"
            and said.words[index - 1].text
            in (
                "様",
                "さま",
                "希望",
                "使い",
                "持ち",
                "探し",
                "求め",
                "利用",
                "住まい",
            )
        ):
            first = index + 1
    return replace(mention, first=first, core=max(first, mention.core))


def _answer_to(scene: Scene, asked: Mention) -> tuple[int, str] | None:
    """The word at which the answer begins, and the sort of value that shows it to be one."""
    typed = scene.typed
    statements = [
        sentence
        for sentence in scene.sentences[:4]
        if not sentence.text.endswith(("?", "すか", "すか。")) and not ACCEPTING.match(sentence.text)
    ]
    sort = next((sort for sort, (name, _) in _VALUES.items() if re.search(name, asked.head)), None)
    for sentence in statements if sort else ():
        start = typed.words[sentence.lead].start
        if sort and (value := re.search(_VALUES[sort][1], sentence.text)):
            word = typed.word_at(start + value.start())
            clause = clause_start(typed, word)
            is_list = clause > sentence.lead and not re.search(
                "(?:[がで]|けど|から)、?$", typed.between(sentence.lead, clause)
            )
            return (sentence.lead if is_list else clause), sort
    if (
        sort == "place"
        and statements
        and any(word.usage == "地名" for word in typed.words[statements[0].lead : statements[0].stop])
    ):
        return statements[0].lead, sort
    if not statements or statements[0] is not scene.sentences[0]:
        return None
    if _UNDECIDED.search(statements[0].text):
        return statements[0].lead, "undecided"
    if re.match("そ[れこ]|そちら", statements[0].text):
        return None
    return statements[0].lead, "unknown" if sort in (None, "place") else "misfit"
