"""A turn in which the user admits a petty wrong. The network takes 割り込んだ for bad news, and sympathises."""

import re

from dialogue.morphology import nfkc

_DEED = re.compile(
    "割り込[んみ]|横入り|ポイ捨て|カンニング|丸写し|盗(?:ん|みま)|パク[っり](?!と)|万引き|横取り|無断(?:欠|で\\w)|仮病|水増し"
    "|[嘘噓]を?つ[いき]|うそを?つ[いき]|(?:悪口|陰口)[をで]|言いふら|仲間(?:外|はず)れに|八つ当たり|いじめ[たてま]"
    "|[ズず][ルる]を?し[たてま]|信号を?無視|歩き[タた][バば][コこ]|落書きを?し|浮気し|踏み倒|わざと"
    "|の[^。]{0,8}(?:勝手に|こっそり|黙って)(?:食べ|飲[んみ]|使[っい]|見[たてま]|読[んみ]|着[たてま]|捨て|売[っり]|取[っり]|持[っち])"
    "|(?:後輩|部下|同僚|友達|[兄弟姉妹人])のせいにし|(?:泣かせ|笑っ|あおっ|からかっ|無視し|蹴っ)てやっ"
)
_DONE = re.compile(r"(?:[たてでだ]|てる|ている|てます|ています)(?:んです|んだ|の|よ|わ|けど)?[^\w?]*[w笑]*$")
# Someone else did it, it was done to the user, it was not done, or the user is sorry already.
_NOT_OWN = re.compile(
    "(?<!私)(?<!僕)(?<!俺)(?<!自分)[がは](?![ずっ])|[かがさたなばまらわ]れ[たてまるち]|てき[たてま]|てく[るれ]|なかった|ません|ずに"
    "|(?:人|の|ところ)を(?:見|注意)|注意|後悔|反省|やめ|謝|あやま|らしい|そう|みたい|って(?:言|聞)|夢|ゲーム|ドラマ|映画"
)


def admits_a_wrong(said: str) -> bool:
    """By its wording, so it misses a wrong that no listed word names."""
    sentence = re.split("[。!? ](?=.)", nfkc(said[-200:]).strip())[-1]
    return bool(_DEED.search(sentence) and _DONE.search(sentence) and not _NOT_OWN.search(sentence))
