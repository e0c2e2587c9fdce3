"""Real conversations as the analyser's labels, from model-labelled links and from people's rewrites."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from dialogue.completion.grammar.mentions import Mention, mentions_in
from dialogue.completion.grammar.parse import parse
from dialogue.completion.guards import is_bare
from dialogue.morphology import split_words
from dialogue.phrases import is_demonstrative
from dialogue.turns import Span, Turn
from training.corpora.asdc import Rewritten, says_most_of
from training.corpora.conversations import as_met
from training.corpora.links import LinkedTalk, Omission
from training.labels import LabelledDialogue, Link, Phrase, character, mentions_of, omitted

_ROLES = {"が": "NOM", "を": "ACC", "に": "DAT", "の": "GEN", "=": "COREF"}
_TURNS_BACK = 6
# A noun that this share of all rewrites add, such as 宿, is the corpus's formula and not what a turn lacks.
_FORMULA_SHARE = 0.025
_RENAMED_SHARE = 0.35


def from_links(linked: LinkedTalk) -> LabelledDialogue:
    turns, labelled = as_met(linked.talk, len(linked.talk) - 1), frozenset(linked.labelled)
    dialogue = LabelledDialogue(turns, checked_turns=labelled, settled_turns=labelled)
    for omission in linked.omissions:
        anchor, span = omission.anchor, omission.phrase
        said = mentions_of(turns[span.turn].text[span.start : span.end], turns[: anchor.turn])
        targets = tuple(character(mention.turn, mention.end - 1) for mention in said)
        dialogue.phrases.append(Phrase(character(span.turn, span.end - 1), (span.start,)))
        dialogue.links += omitted(turns, anchor, targets, needed=omission.needed)
        if omission.relation in _ROLES:
            dialogue.links.append(Link(_source(turns[anchor.turn], omission), _ROLES[omission.relation], targets))
    return dialogue


def _source(turn: Turn, omission: Omission) -> Span:
    """The anchor's first word past any honorific, or the noun that a demonstrative such as その describes."""
    said, anchor = parse(turn), omission.anchor
    first = said.word_at(anchor.start)
    first += said.words[first].pos == "接頭辞" and first + 1 < len(said.words)
    if omission.relation == "=":
        pointing = range(first, said.word_at(anchor.end - 1) + 1)
        first = next((index for index in reversed(pointing) if is_demonstrative(said.words, index)), first)
    elif omission.relation == "の":
        first = next((found.last for found in mentions_in(said) if found.core <= first <= found.last), first)
    return character(anchor.turn, said.words[first].start)


def from_rewrites(rewritten: Sequence[Rewritten]) -> list[LabelledDialogue]:
    """A sentence lacks each earlier noun phrase that its rewrite adds. The turns of one chat share a dialogue."""
    added = [list(_added(each)) for each in rewritten]
    counts = Counter(head for turn in added for head in {found.head for _, said in turn for _, found in said})
    formulas = {head for head, count in counts.items() if count > _FORMULA_SHARE * len(rewritten)}
    dialogues: dict[str, LabelledDialogue] = {}
    for each, sentences in zip(rewritten, added, strict=True):
        dialogue, now = dialogues.setdefault(each.dialogue, LabelledDialogue([])), len(each.turns) - 1
        dialogue.turns, dialogue.settled_turns = each.turns, dialogue.settled_turns | {now}
        for place, said in sentences:
            wanted = [(turn, found) for turn, found in said if found.head not in formulas or found.sort == "attribute"]
            targets = tuple(character(turn, found.end - 1) for turn, found in wanted or said)
            dialogue.links += omitted(each.turns, place, targets, needed=bool(wanted))
        if not sentences:
            dialogue.checked_turns |= {now}
    return list(dialogues.values())


def _added(rewritten: Rewritten) -> Iterator[tuple[Span, list[tuple[int, Mention]]]]:
    """Each typed sentence that lacks something, with the earlier phrases that its rewrite has and the turn has not."""
    now, typed = len(rewritten.turns) - 1, rewritten.turns[-1].text
    earlier = [
        (turn, mention)
        for turn in range(max(now - _TURNS_BACK, 0), now)
        for mention in mentions_in(parse(rewritten.turns[turn]))
        if mention.sort not in ("empty", "person") and mention.head not in typed
    ]
    for text, full in rewritten.sentences if not is_bare(typed) else ():
        said = [(turn, m) for turn, m in earlier if m.head in full and says_most_of(full, m.text, besides=typed)]
        if said and text.strip() and (start := typed.find(text)) >= 0:
            yield Span(now, start, start + len(text)), said


def nouns_by_length(texts: Sequence[str]) -> dict[int, list[str]]:
    nouns: dict[int, dict[str, None]] = {}
    for noun in (noun for text in texts for noun in _plain_nouns(text)):
        nouns.setdefault(len(noun), {})[noun] = None
    return {length: list(found) for length, found in nouns.items()}


def renamed(dialogue: LabelledDialogue, nouns: Mapping[int, Sequence[str]], rng: random.Random) -> LabelledDialogue:
    """The dialogue about other things, so that one domain's nouns are not learnt. Equal lengths keep every offset."""
    said = dict.fromkeys(noun for turn in dialogue.turns for noun in _plain_nouns(turn.text))
    others = {
        noun: rng.choice(nouns[len(noun)]) for noun in said if len(noun) in nouns and rng.random() < _RENAMED_SHARE
    }
    if not others:
        return dialogue
    pattern = re.compile("|".join(map(re.escape, sorted(others, key=len, reverse=True))))
    turns = [replace(turn, text=pattern.sub(lambda found: others[found[0]], turn.text)) for turn in dialogue.turns]
    return replace(dialogue, turns=turns)


def _plain_nouns(text: str) -> Iterator[str]:
    """Nouns that name a thing. The others, such as 予約 and 料金, decide what a sentence lacks."""
    words = split_words(text)
    for found in mentions_in(parse(Turn("user", text))):
        if found.is_thing:
            own = words[found.core : found.last + 1]
            yield from (
                w.text for w in own if w.pos == "名詞" and w.usage != "サ変可能" and w.text in text and w.text[1:]
            )
