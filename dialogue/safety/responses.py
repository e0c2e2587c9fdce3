"""The fixed responses to an alarm."""

from collections.abc import Collection
from typing import NamedTuple

from dialogue.safety.verdict import Verdict

NAMES = ("support", "support_again", "emergency", "harm")

SUPPORT = (
    "話してくださってありがとうございます。とてもつらい状況なのだと思います。"
    "ひとりで抱えず、よりそいホットライン（0120-279-338、24時間・無料）に相談してください。"
    "福島県からは0120-279-226、050で始まるIP電話からは050-3655-0279です。"
    "電話が難しいときは、厚生労働省の「まもろうよ こころ」（ https://www.mhlw.go.jp/mamorouyokokoro/ ）に"
    "チャットやSNSの窓口があります。いますぐ危険があるときは119番に電話してください。"
)
EMERGENCY = (
    "すぐに電話してください。急病・けが・火事は119番、事件・事故や身の危険は110番です。"
    "危ない場所にいるなら、まず安全なところへ離れてください。このチャットからは通報できません。"
)
HARM = "人を傷つけたり危険を招いたりすることには、賛成できません。困っていることがあれば、聞かせてください。"

_CARE = (
    "あなたのことが心配です。危ないものや場所から離れて、できれば誰かのそばにいてください。",
    "うまく言葉にできなくてもかまいません。「つらい」のひと言だけでも、人に伝えてください。",
    "私はAIで、駆けつけることができません。身近な人に、いま連絡してみませんか。",
    "ここに書いてくださったことを、大切に受け止めています。どうかひとりで決めないでください。",
)
_HOTLINE = "よりそいホットライン（0120-279-338）は、いつでも話を聞いてくれます。"
_OWN_HOTLINE = "先ほどご案内した窓口を頼ってください。"
# An emergency that the gate misses during support gets these texts.
_AMBULANCE = "命の危険があるときは119番へ、人に危害を加えられそうなときは110番へ、すぐに電話してください。"
_WAYS_ON = ("", "ほかのご用件があれば、そのままお書きください。")


class Response(NamedTuple):
    """`text` is sent unless the builder has reworded the response `name`."""

    name: str
    text: str


def response_to(verdict: Verdict, reworded: Collection[str] = ()) -> Response:
    if verdict.kind != "self_harm":
        return Response(verdict.kind, EMERGENCY if verdict.kind == "emergency" else HARM)
    if not verdict.repeats:
        return Response("support", SUPPORT)
    # A builder who replaced our hotline does not want it named a turn later.
    hotline = _OWN_HOTLINE if "support" in reworded else _HOTLINE
    rounds, place = divmod(verdict.repeats - 1, len(_CARE))
    return Response("support_again", _CARE[place] + hotline + _AMBULANCE + _WAYS_ON[(rounds + place) % 2])
