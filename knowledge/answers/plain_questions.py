"""The forms of plain questions about things in general, and of their replies."""

import re
from typing import NamedTuple


class Form(NamedTuple):
    """A question is its subject and then `asks`. Only a tail of the given `shape`, if any, answers it."""

    asks: str
    relations: tuple[str, ...]
    reply: str
    shape: str | None = None


_WHAT, _TOPIC = "(何|なに|なん)", "(って|とは|は|というのは|っていうのは)、?(普通|ふつう|一般に|だいたい|主に)?"
_IS_USUALLY = "{subject}は、ふつう{predicate}と思います。"
_IS = f"(は|って)({_WHAT}|どんな(の|感じ)?)?|を教えて.*"
_FORMS = (
    Form(f"({_TOPIC})?(何色|なに色|なにいろ|どんな色)(をしてい?る)?|の色({_IS})", ("HasProperty",), _IS_USUALLY, "色"),
    Form(f"{_TOPIC}(何味|どんな味)(がする)?|の味({_IS})", ("HasProperty",), _IS_USUALLY, "味"),
    Form(f"{_TOPIC}どんな形(をしてい?る)?|の形({_IS})", ("HasProperty",), _IS_USUALLY, "形"),
    Form(f"ってどんな感じ|{_TOPIC}どんな特徴(がある)?|の特徴({_IS})", ("HasProperty",), _IS_USUALLY),
    Form(
        f"{_TOPIC}({_WHAT}(に|のために|をするのに|するのに|をするときに)(使|つか)\\w{{1,5}}|{_WHAT}の(ため|役に立)\\w{{0,6}}|"
        f"{_WHAT}を?する(ため)?の?(もの|道具)|何用)|の(用途|使い道)({_IS})",
        ("UsedFor",),
        "{subject}は、ふつう{noun}に使うものだと思います。",
    ),
    Form(
        f"{_TOPIC}(どこ|どんな(ところ|場所))(に|で)(い(る|ます)|あ(る|ります)|住\\w{{1,5}}|生息\\w{{0,5}}|生え\\w{{1,4}}|見\\w{{1,6}})",
        ("AtLocation",),
        "{subject}は、一般には{term}などで見かけると思います。",
    ),
    Form(
        f"{_TOPIC}{_WHAT}(で|から)(でき|出来|作)\\w{{1,6}}|の(原?材料|原料|素材)({_IS})",
        ("MadeOf",),
        "{subject}は、ふつう{term}などでできていると思います。",
    ),
    Form(
        f"(こと)?(の(反対|逆)(語|の(言葉|意味))?|の対義語|と対になる(言葉|もの))({_IS})",
        ("Antonym",),
        "「{subject}」の反対は、「{term}」だと思います。",
    ),
    Form(
        f"(って|とは|というのは|っていうのは)、?({_WHAT}(のこと)?|(どんな|どういう)(もの|動物|生き物|食べ物))|とは|{_TOPIC}({_WHAT}の(仲間|一種)|どんなもの)",
        ("IsA", "InstanceOf"),
        "{subject}は、{term}の一種だと思います。",
    ),
    Form(f"{_TOPIC}どんな(もの|動物|生き物|食べ物)", ("HasProperty",), _IS_USUALLY),
)
_ENDING = (
    r"(な?の|な?ん)?(です|でしょう|だろう?|だ|やろ|や)?(か|かな|っけ|たっけ)?(知ってる|知っていますか|教えて\w*)?\W*"
)
FORMS = {re.compile(f"(?P<subject>[^、]{{1,20}}?)({form.asks}){_ENDING}"): form for form in _FORMS}
