"""Answers to questions about the bot itself, from the name and description that its builder gave it."""

import re
from dataclasses import dataclass

from dialogue.errors import InputError
from dialogue.morphology import fold, nfkc

_MOST_CHARACTERS = {"name": 40, "description": 300}
_TURN_CHARACTERS = 200
_DEFAULT_DESCRIPTION = "お話を聞いたり、質問に答えたりしています。"

_CLAUSE = re.compile(r"[^。!?\n]+\??")
_YOU = "(?:あなた|貴方|貴女|アナタ|あんた|きみ|君|キミ|お前|おまえ|そちら|そっち|おたく|この(?:ボット|bot|ai|チャット))"
_OPENING = (
    "(?:(?:こんにちは|こんばんは|はじめまして|初めまして|すみません|ところで|そういえば|ちなみに|そもそも|じゃあ|では|"
    "ねえ|ねぇ|あの|えっと|え|で|まず|もしかして|ひょっとして|本当[はに]|ほんと[はに]|実は|一体|いったい|簡単に)[、,ー〜]*)*"
)
_TO_YOU = f"{_OPENING}(?:{_YOU}(?:自身)?(?:には|って|は|の|を|に)?、?)?{_OPENING}"
_ASKING = "(?:なん|な?の|ん)?(?:です|でしょう|だ|でした|や)?(?:っけ|か|い|よ|ね|な|ねん)*"
_TELL = "(?:を|について)?(?:教えて|おしえて|聞かせて|知りたい|聞いても|伺っても|うかがっても)[ぁ-ん下頂]{0,12}"
_OR = f"{_ASKING}[、,]?(?:それとも)?"
_WHAT = "(?:何|なに|なん)"
_MACHINE = "(?:ai|人工知能|ロボット|(?:チャット)?ボット|bot|機械|プログラム|自動応答|chatgpt|(?:本物の|生身の)?人間)"
# Each must match a whole clause, so that 犬の名前は何がいい？ is no question about the bot.
_QUESTIONS = {
    "name": (
        f"お?(?:名前|なまえ)(?:(?:は|って)?、?(?:{_WHAT}(?:て|と|って)(?:い|言|おっしゃ)[ぁ-ん]+|{_WHAT}|ある|あります)|は|(?=\\?))"
        f"|お?(?:名前|なまえ)(?:は|って)?{_TELL}|(?:{_WHAT}(?:て|と)(?:いう|言う)?|どんな)お?名前|(?:{_WHAT}(?:て|と)|どう)お?呼[ぁ-ん良]+"
    ),
    "introduction": (
        f"誰|だれ|どなた|どちら(?:様|さま)|何者|なにもの|(?<=[はて]){_WHAT}|自己紹介(?:を?(?:して|お願い)[ぁ-ん下頂]*)?"
        f"|(?:どんな|どういう|何の)(?:ai|ボット|bot|存在)|(?:(?<=の)こと|自分のこと|(?<=に)ついて){_TELL}"
    ),
    "abilities": (
        f"(?:{_WHAT}|どんなこと|どういうこと)[がを]?(?:でき|出来|してくれ|手伝ってくれ|答えられ)(?:る|ます)(?:人|ボット)?"
        f"|(?:でき|出来)ること(?:は|って)?(?:{_WHAT}|{_TELL})?|{_WHAT}をする(?:人|ボット|ai)|(?:役割|役目)(?:は|って){_WHAT}?"
    ),
    "nature": (
        f"{_MACHINE}(?:じゃない|ではない|が(?:答え|返事し|書い)てい?(?:る|ます))?(?:{_OR}{_MACHINE})?(?=.*[?か]$|なの$)"
        "|(?:これ(?:って|は))?中の人[はがも]?い(?:る|ます)"
    ),
    "maker": "(?:誰|だれ|どこ)[がに](?:作|つく|開発)[ぁ-ん]+|(?:(?:作った|開発した)(?:の|人)|開発者)は(?:誰|だれ)?",
    "age": f"(?:今|いま)?(?:何歳|何才|なんさい|おいくつ)|(?:年齢|お?歳|お?年)は(?:お?いくつ|何歳|{_TELL})?",
    "gender": f"性別は(?:どっち|どちら|{_WHAT})?|[男女](?:性|の人|の子)?{_OR}[男女](?:性|の人|の子)?(?:どっち)?",
}
_PATTERNS = {
    kind: re.compile(f"(?P<to>{_TO_YOU})(?:{question}){_ASKING}[ー〜]*\\??") for kind, question in _QUESTIONS.items()
}
# With no あなた, these ask about whoever or whatever was being talked of, unless they open the conversation.
_NEEDS_YOU = re.compile(f"誰|だれ|どこ|作った|開発|歳|才|年|性別|^{_WHAT}{_ASKING}\\??$")


@dataclass(frozen=True)
class Persona:
    """`description` is one or two whole sentences, which are sent as they are."""

    name: str | None = None
    description: str | None = None

    def __post_init__(self) -> None:
        for field, most in _MOST_CHARACTERS.items():
            value = getattr(self, field)
            if value is not None and not (isinstance(value, str) and 0 < len(value.strip()) <= most):
                raise InputError(f"`bot_{field}` must be text of 1 to {most} characters. Put quotes round a number.")

    def answer(self, text: str, *, is_first: bool = False) -> str | None:
        """None unless `text` asks about the bot. `is_first` says that nothing else has been talked of."""
        said = nfkc(text[-_TURN_CHARACTERS:])
        if self.name:
            said = re.sub(f"{re.escape(nfkc(self.name.strip()))}(?:さん|ちゃん|くん)?(?=って|は|の)", "あなた", said)
        clauses = [re.sub(r"[^\w?]+$", "", fold(clause)) for clause in _CLAUSE.findall(said)]
        for clause in reversed(clauses):
            for kind, pattern in _PATTERNS.items():
                if not (found := pattern.fullmatch(clause)):
                    continue
                # Another sentence may have named someone else: 犬を飼います。名前は何？
                is_alone = all(re.fullmatch(_OPENING, other) or other.endswith("?") for other in clauses[:-1])
                is_clear = is_alone and (is_first or not _NEEDS_YOU.search(clause[found.end("to") :]))
                if is_clear or re.search(_YOU, clause) or clause.startswith(("お名前", "自己紹介")):
                    return self._answer_to(kind)
        return None

    def _answer_to(self, kind: str) -> str:
        name, description = (self.name or "").strip(), " ".join((self.description or _DEFAULT_DESCRIPTION).split())
        description += "。" * description[-1].isalnum()
        who = f"AIアシスタントの{name}です。" if name else "AIアシスタントです。"
        return {
            "name": f"{name}といいます。" if name else "名前は特にない、AIアシスタントです。",
            "introduction": f"私は{who}{description}",
            "abilities": description,
            "nature": f"私は人間ではなく、{who}",
            "maker": f"誰が作ったかは、私にはわからないんです。私は{who}",
            "age": "私はAIなので、年齢はないんです。",
            "gender": "私はAIなので、性別はないんです。",
        }[kind]
