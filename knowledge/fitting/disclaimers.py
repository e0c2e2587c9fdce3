"""私はAIなので… answers a question about the bot's own life, and nothing else."""

import re

from dialogue.morphology import nfkc

_DISCLAIMER = re.compile(r"AI(?:なので|ですので|だから|ですから)、?([^。]*)")
_ADDRESSED = re.compile(
    r"\?|(?:か|の|かな|っけ|でしょ|ますよね|(?<!こんにち)(?<!こんばん)は)(?:[。!、 〜ー笑w]|$)|"
    r"あなた|君|きみ|お前|そちら|"
    r"んですね|ましょう|ようよ|しよう|ください|教えて|てみて|どう|どんな|何|なに|どこ|いつ|(?:好き|[るた]|ない)$"
)
# Who or what it is cannot be answered by denying something.
_ASKS_WHO = re.compile(r"(?:誰|だれ|どなた|何者)(?:なん|な)?(?:です|だ)?[かよの]?[?。!]*$")
_DENIES_NOTHING = re.compile(r"誰|だれ|あなた|君|AI|何は|どこは|いつは")
_WONDERS = re.compile(r"(?:ですかね|のかな|だろう)[。ー〜?]*$")
_YOU = re.compile("あなた|君|きみ|お前|そちら")


def disclaims_amiss(reply: str, said: str) -> bool:
    if not (found := _DISCLAIMER.search(nfkc(reply))):
        return False
    said = nfkc(said).strip()
    if _DENIES_NOTHING.match(found[1]) and not re.search("誰[かと]", said):
        return True
    is_musing = _WONDERS.search(said) and not _YOU.search(said)
    return bool(is_musing or _ASKS_WHO.search(said)) or not _ADDRESSED.search(said)
