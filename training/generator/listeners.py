"""Finding, in people's chats, the replies that an assistant could have given."""

import re
import unicodedata

_SENTENCE = re.compile(r"[^。!? ]+[。!?]*")
_ABOUT_THE_OTHER = re.compile(r".*(?:ね[。!]*|\?|か[。!]*)")
_OWN_LIFE = re.compile(
    r"私|わたし|僕|俺|自分|うち|我が家|こちら|こっち|地元|一緒です|同じ|仲間|わかり|分かり|[0-9<*笑()]"
)
_REACTION = re.compile(r"(?:です|ます|でした|ました|でしょう)よ?(?:ね|か)|\?")
_LONGEST = 45


def listener_part(reply: str) -> str:
    """The opening sentences of `reply`, as far as they are polite reactions and questions."""
    kept = ""
    for sentence in _SENTENCE.findall(unicodedata.normalize("NFKC", reply)):
        fits = _ABOUT_THE_OTHER.fullmatch(sentence) and _REACTION.search(sentence) and not _OWN_LIFE.search(sentence)
        if not fits or len(kept + sentence) > _LONGEST:
            break
        kept += re.sub(r"(?<=[ねか])[。!]*$", "。", sentence, count=1).replace("か。", "か?")
        if kept.endswith("?"):
            break
    return kept
