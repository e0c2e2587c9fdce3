"""Two kinds of turn that the ranker misjudges, since its judged turns hold few of them: courtesies and denials."""

import re
from collections.abc import Sequence

from knowledge.generation.builtin.clauses import Clause
from knowledge.generation.builtin.drafts import SYMPATHY
from knowledge.generation.builtin.offers import Offers
from knowledge.generation.builtin.tokens import halves_of
from knowledge.generation.interface import Draft

# These take for granted that the user does or likes the thing.
_PRESUMES = re.compile("(?:好き|どんな|定番|よく|たい|いちばん|一番).*？")
_DENIED_TROUBLE = re.compile(
    r"(?:疲れ|困っ|怒っ|悩んで)て?い?(?:な|ませ)|(?:痛|つら|辛|怖|寂し|忙し)く[はも]?(?:な|あり)"
)
# Above any worth, as a fact of the builder's own is.
_FIRST = 1.0


def overridden(drafts: Sequence[Draft], clauses: Sequence[Clause], offers: Offers) -> list[Draft]:
    last, cued = clauses[0], {text: offer for text, offer in offers.items() if offer.match}
    if last.form == "not":
        drafts = [draft for draft in drafts if halves_of(draft.text)[1] in cued or not _PRESUMES.search(draft.text)]
        if _DENIED_TROUBLE.match(last.said):
            drafts = [draft for draft in drafts if not SYMPATHY.search(draft.text)]
    sure = [
        offer.match.reply for offer in cued.values() if offer.match and offer.match.cue.is_sure and len(clauses) == 1
    ]
    return [*(Draft(text, _FIRST) for text in sure), *(draft for draft in drafts if draft.text not in sure)]
