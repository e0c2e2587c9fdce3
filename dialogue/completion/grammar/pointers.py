"""Words that point at some of a row of options: 2つ目, 後者, 真ん中, 両方, 安い方."""

import re
import unicodedata

_NUMBERS = {"ひと": 1, "ふた": 2, "みっ": 3, "よっ": 4, "いち": 1}
_NUMBER = r"(?<![\d一-十])(?:\d{1,2}|[一二三四五六七八九十]|ひと|ふた|みっ|よっ|いち)"
ONE = r"(?:やつ|奴|ヤツ|方|ほう|もの|物|選択肢|ところ|とこ)"
SAID = r"(?:に(?:言っ|いっ|おっしゃっ|仰っ|言われ|挙げ|出|紹介|教え|あっ)[ぁ-ん]{0,8}?た)"
POINTER = re.compile(
    rf"(?:(?P<end>後ろ|うしろ|最後|下|右)から|(?:上|左|前|最初)から)?(?P<number>{_NUMBER})(?:(?:つ|番|ばん|個|こ|件|点|軒|本|冊|枚|台)[目め]|番(?=[のでをがにはも]|\W|$|お願|くだ)|(?=の{ONE}))"
    r"|第(?P<rank>[1-9一二三])(?:案|候補)|(?P<circled>[①-⑳])|^(?P<alone>\d{1,2}|[a-e])(?=(?:で|です|を|が|に)[^\d]*$|\W*$)"
    r"|(?P<former>前者)|(?P<latter>後者)|(?P<middle>真ん?中|まんなか|まん中|中央)"
    rf"|(?:一番|いちばん|1番|(?<![\d年月週日分間]))(?:(?P<first>最初|さいしょ|初め|はじめ|始め|先頭|左側?|上|先|前)|(?P<last>最後|さいご|ラスト|右側?|下|後ろ?|あと))"
    rf"(?=の|{SAID}|で(?:お願|いい|\W*$)|(?<=[番ん][上下左右]|最[初後])\W*$)"
    r"|(?P<all>両方|両者|りょうほう|(?:どちら|どっち|いずれ|どれ)(?=で?も)|全部|ぜんぶ|すべて|全て|[2-4二三四]つ(?=とも)|ふたつ(?=とも))"
    r"|(?P<other>もう(?:一つ|ひとつ|1つ|一方|片方|一個|1個)(?=の))"
    rf"|(?:一番|いちばん)?(?:(?P<cheap>安い)|(?P<dear>高い)|(?P<least>小さい|少ない|短い|狭い)|(?P<most>大きい|多い|長い|広い))"
    rf"(?={ONE}|の)"
)


def places_of(found: re.Match[str], count: int) -> range:
    """Which of `count` options a POINTER means. None for one that needs more than their number, as 安い方 does."""
    how = found.lastgroup or ""
    if how in ("number", "rank", "circled", "alone"):
        said = found[how]
        number = (
            _NUMBERS.get(said)
            or ("abcde".find(said) + 1)
            or int(said if said.isdecimal() else unicodedata.numeric(said))
        )
        place = count - number if found["end"] else number - 1
    elif how == "all":
        return range(count if count == 2 or found[0] not in ("両方", "どちら", "どっち") else 0)
    else:
        middle = count // 2 if count % 2 else -1
        place = {"former": 0, "first": 0, "latter": count - 1, "last": count - 1, "middle": middle}.get(how, -1)
    return range(place, place + 1) if 0 <= place < count else range(0)
