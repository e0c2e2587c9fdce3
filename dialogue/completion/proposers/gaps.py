"""Places in the typed turn where something may have been left out, as far as grammar alone shows them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from dialogue.completion.grammar.mentions import Mention, is_verbal
from dialogue.completion.grammar.nouns import clause_start, compound_start
from dialogue.completion.grammar.parse import Parse, Sentence
from dialogue.completion.guards import is_relaxing
from dialogue.completion.scene import Scene
from dialogue.completion.subjects import described_from, is_deictic

ACCEPTING = re.compile(
    r"(?:(?:ぜひ|是非){1,2}(?:とも)?[、!]?|どうぞ|では|じゃあ)?(?:(?P<please>(?:よろしく|宜しく)?(?:お願|おねが|頼[みむ]))"
    r"|(?P<good>(?:とても|すごく|なかなか)?(?:(?:いい|良い|素敵|すてき|最高|[良よ]さそう|[一-龥ぁ-ん]{2,4}そう)(?:です|だ)?[ねな]|(?:いい|良い)と思|助かり|嬉し|うれし|ありがたい))"
    r"|(?P<so>そう(?:して|します|しよう|させて)|そのように))"
)
_POINTING = re.compile(
    r"(?!こ(?:ちら|っち)[はも])(?:それ|そこ|そちら|そっち|これ|ここ|こちら|こっち|あれ(?![、?!っば])|あそこ|そういうの|そんなの)(?!から|と[、も]|ぞれ|こそ|とも|ほど|なり|だけ|以|[くぐ]らい|じゃな|ではな|まで|ら|なの|は(?:どう|いかが))"
)
_NO_REFERENT = re.compile(
    "他|ほか|場合|際|時|とき|ため|為|後|前|間|まま|よう|辺|へん|あたり|通り|うち|分|度|たび|頃|中|上|点"
)
_TAKES_NI = frozenset(
    (
        "行く 泊まる 乗る 入る 通う 住む 会う 着く 寄る 伺う 向かう 参加 宿泊 加入 入会 応募 出席 電話 連絡 相談 "
        "ログイン 登る 嵌まる 似る"
    ).split()
)
_TAKES_NO_OBJECT = frozenset(
    (
        "有る 居る 成る 出来る 掛かる 届く 壊れる 動く 来る 分かる 違う 思う 言う 助かる 困る 願う 要る 付く 開く "
        "空く 始まる 終わる 変わる 見える 出る 考える 帰る 待つ 為る 頑張る 構う 拘る 決まる"
    ).split()
)


@dataclass(frozen=True)
class Gap:
    """`role` is one of the analyser's, or TOPIC, or the way in which an offer is accepted: please, good or so."""

    word: int
    role: str


def gaps_in(scene: Scene, sentence: Sentence) -> Iterator[Gap]:
    typed, own = scene.typed, scene.own(sentence)
    accepting = list(_acceptances(typed, sentence))
    pointing = list(_demonstratives(typed, sentence, own))
    yield from (*accepting[:1], *pointing[:1])
    if pointing or (accepting and accepting[0].word == sentence.lead):
        return
    if is_relaxing(sentence.text):
        yield Gap(sentence.lead, "TOPIC")
        return
    attributes = [m for m in own if m.sort == "attribute" and described_from(m) == m.core and not is_deictic(m)]
    if attributes and not attributes[0].text.startswith("何"):
        yield Gap(attributes[0].last, "GEN")
    verb = _main_verb(typed, sentence)
    has_object = any(
        mention.particle in ("を", "は", "も", "って") and mention.sort not in ("time", "amount", "person")
        for mention in own
    )
    if verb is not None and not has_object and typed.words[verb].lemma not in _TAKES_NO_OBJECT:
        yield Gap(verb, "DAT" if typed.words[verb].lemma in _TAKES_NI else "ACC")
    yield Gap(sentence.lead, "TOPIC")


def is_grammatical(scene: Scene, gap: Gap) -> bool:
    """The analyser often finds the right thing and gives it a case that the sentence cannot take."""
    word, sentence = scene.typed.words[gap.word], scene.typed.sentence_of(gap.word)
    if gap.role != "COREF" and is_relaxing(sentence.text):
        return False
    if gap.role in ("ACC", "DAT") and word.lemma == "願う" and not _is_asked_alone(scene.typed, gap.word):
        return False
    if (
        gap.role == "ACC"
        and word.lemma in ("変更", "変える", "為る")
        and "に" in scene.typed.between(sentence.lead, gap.word)[-1:]
    ):
        return not any(
            mention.particle == "を" or mention.sort in ("time", "amount") for mention in scene.own(sentence)
        )
    if gap.role == "ACC":
        return (
            not any(m.particle == "は" and m.sort == "attribute" and m.last < gap.word for m in scene.own(sentence))
            and word.lemma not in _TAKES_NO_OBJECT - {"願う", "為る", "考える", "待つ"}
            and word.pos in ("動詞", "名詞")
            and not re.match("やって[いるま]", scene.typed.text[word.start :])
        )
    if gap.role == "NOM":
        return not any(
            found.text == "が" and found.subpos == "格助詞"
            for found in scene.typed.words[sentence.lead : sentence.stop]
        )
    return gap.role != "GEN" or (word.is_nominal and not word.text.startswith("何"))


def _is_asked_alone(typed: Parse, verb: int) -> bool:
    """In 2部屋でお願いします, what is asked for has been said."""
    return not re.search("[でを](?:よろしく|宜しく)?、?お?$", typed.between(clause_start(typed, verb), verb))


def _acceptances(typed: Parse, sentence: Sentence) -> Iterator[Gap]:
    for index in range(sentence.lead, sentence.stop):
        if not (found := ACCEPTING.match(typed.text, typed.words[index].start)):
            continue
        follows_clause = index == sentence.lead or (
            clause_start(typed, index) == index
            and re.search("(?:ので|から|けど|が|なら|たら|れば)、?$", typed.between(sentence.lead, index))
        )
        if follows_clause:
            yield Gap(index, found.lastgroup or "")


def _demonstratives(typed: Parse, sentence: Sentence, own: list[Mention]) -> Iterator[Gap]:
    for index in range(sentence.lead, sentence.stop):
        word = typed.words[index]
        following = next((m for m in own if m.last > index and m.first <= index + 2), None)
        found = _POINTING.match(typed.text, word.start)
        is_determiner = word.text in ("その", "この", "あの") or (
            word.text in ("そちら", "こちら") and typed.after(index).startswith("の")
        )
        if is_determiner and following and following.sort != "attribute":
            if following.sort != "time" and not _NO_REFERENT.fullmatch(following.head):
                yield Gap(following.last, "COREF")
        elif found and typed.is_edge(found.end()):
            yield Gap(typed.word_at(found.end() - 1), "COREF")


def _main_verb(typed: Parse, sentence: Sentence) -> int | None:
    """The first verb of the sentence's last clause."""
    words = typed.words
    for index in range(max(clause_start(typed, sentence.stop - 1), sentence.lead), sentence.stop):
        word = words[index]
        if word.pos == "名詞" and is_verbal(typed, index) and words[index + 1].text != "な":
            return index
        is_helper = index > sentence.lead and words[index - 1].text in ("て", "で") and word.subpos == "非自立可能"
        describes = word.inflection == "連体形" and index + 1 < sentence.stop and words[index + 1].is_nominal
        if (
            word.pos == "動詞"
            and not is_helper
            and not describes
            and not (index + 1 < sentence.stop and compound_start(typed, index + 1) <= index)
        ):
            return index
    return None
