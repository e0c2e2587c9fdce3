"""Dialogues in YAML with each omitted phrase marked inline, as in 【炊飯器を】交換したい."""

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from dialogue.analysis.encoding import ROLES
from dialogue.completion.grammar.parse import parse
from dialogue.morphology import Word, split_words
from dialogue.phrases import is_demonstrative
from dialogue.storage.files import YamlValue, data_files_in, read_yaml_list, read_yaml_turns
from dialogue.turns import Turn
from training.labels import LabelledDialogue, Link, Phrase, character, mentions_of, omitted

WRITTEN = Path(__file__).parent / "written" / "omissions"
KINDS, DESKS = WRITTEN.parent / "kinds", WRITTEN.parent / "desks"

# The analyser has no role for the last three, of which it learns only that the sentence lacks them.
_ROLES = {"が": "NOM", "を": "ACC", "に": "DAT", "の": "GEN", "=": "COREF", "は": "TOPIC", "で": "MEANS", "+": "WORDS"}
_MARK = re.compile(
    r"【(?:[=＝](?P<referent>[^【】]+)|[+＋][のは]?(?P<words>[^【】]+)|(?P<phrase>[^【】]+)(?P<particle>[がをにのはで]))】"
)
_PLACEHOLDER = re.compile(r"<([A-Z])>")
_PRONOUNS = {
    "が": ("それは", "それって", "そちらは", "これは"),
    "を": ("それを", "それ", "そちらを", "これを"),
    "に": ("そこに", "そちらに"),
}


@dataclass(frozen=True)
class Mark:
    """`offset` is in the text as typed, that is, without its marks."""

    turn: int
    offset: int
    role: str
    phrase: str


@dataclass(frozen=True)
class MarkedDialogue:
    """`names` lists what may fill each placeholder such as <A>. `intent` is that of the last turn."""

    turns: tuple[Turn, ...]
    names: Mapping[str, Sequence[str]]
    intent: str | None = None

    def filled(self, rng: random.Random) -> "MarkedDialogue":
        chosen: dict[str, str] = {}
        for key, fillers in self.names.items():
            chosen[key] = rng.choice([name for name in fillers if name not in chosen.values()] or fillers)
        turns = (replace(t, text=_PLACEHOLDER.sub(lambda m: chosen.get(m[1], m[0]), t.text)) for t in self.turns)
        return replace(self, turns=tuple(turns), names={key: [name] for key, name in chosen.items()})

    def typed(self) -> list[Turn]:
        return [replace(t, text=_MARK.sub("", t.text)) if t.speaker == "user" else t for t in self.turns]

    def marks(self) -> Iterator[Mark]:
        for number, turn in enumerate(self.turns):
            for found in _MARK.finditer(turn.text) if turn.speaker == "user" else ():
                offset = len(_MARK.sub("", turn.text[: found.start()]))
                role = _ROLES[found["particle"] or ("+" if found["words"] else "=")]
                yield Mark(number, offset, role, found["referent"] or found["words"] or found["phrase"])


def read_marked(path: Path) -> list[MarkedDialogue]:
    return [
        _read(item) for file in data_files_in(path, (".yml", ".yaml")) for item in read_yaml_list(file, "dialogues")
    ]


def _read(item: YamlValue) -> MarkedDialogue:
    fields = item.fields(required=("turns",), optional=("names", "id", "intent"))
    pairs = fields["names"].pairs() if "names" in fields else []
    names = {key: [name.text() for name in fillers.items()] for key, fillers in pairs if fillers.items()}
    turns = list(read_yaml_turns(fields["turns"]))
    intent = fields["intent"].text() if "intent" in fields else None
    dialogue = MarkedDialogue(tuple(turn for turn, _ in turns), names, intent)
    typed = dialogue.typed()
    for turn, (_, place) in zip(typed, turns, strict=True):
        if turn.speaker == "user" and "【" in turn.text:
            raise place.error(
                "a mark is 【phrase】 ending in が, を, に, の, は or で, 【=phrase】 after a demonstrative, or "
                "【+words】."
            )
        if missing := set(_PLACEHOLDER.findall(turn.text)) - set(names):
            raise place.error(f"<{min(missing)}> is not listed under `names`.")
    for mark in dialogue.marks():
        place = turns[mark.turn][1]
        if not any(mark.phrase in turn.text for turn in typed[: mark.turn]):
            raise place.error(f"no earlier turn has {mark.phrase!r}. Spell it as that turn does.")
        if mark.role != "WORDS" and _marked_word(split_words(typed[mark.turn].text), mark) is None:
            raise place.error(
                f"the mark for {mark.phrase!r} belongs just before its predicate, or after its demonstrative."
            )
    return dialogue


def draw_labelled(dialogues: Sequence[MarkedDialogue], rng: random.Random) -> list[LabelledDialogue]:
    """Each dialogue once, with new names. Some follow another, which teaches that an old topic is over."""
    drawn = [label(varied(dialogue.filled(rng), rng)) for dialogue in rng.sample(dialogues, len(dialogues))]
    joined: list[LabelledDialogue] = []
    while drawn:
        dialogue = drawn.pop()
        # An opening such as 返品したいです would rightly point back, so only one that names its own subject may follow.
        may_follow = bool(drawn) and any(phrase.last.turn == 0 for phrase in drawn[-1].phrases)
        joined.append(dialogue.followed_by(drawn.pop()) if may_follow and rng.random() < 0.6 else dialogue)
    return joined


def varied(dialogue: MarkedDialogue, rng: random.Random) -> MarkedDialogue:
    """The same dialogue as someone else might type it: with a pronoun, with the thing named, or with no full stop."""

    def vary(turn: Turn) -> Turn:
        found, chance = list(_MARK.finditer(turn.text)), rng.random()
        text = turn.text.rstrip("。") if rng.random() < 0.25 else turn.text
        # Before a phrase with a particle of its own, as in 予約をお願いします, the result would not be Japanese.
        if (
            len(found) != 1
            or found[0]["particle"] not in _PRONOUNS
            or re.search("[はをが]", text[found[0].end() :][:6])
        ):
            return replace(turn, text=text)
        phrase, particle = found[0]["phrase"], found[0]["particle"]
        if chance < 0.1:
            pronoun = rng.choice(_PRONOUNS[particle])
            cut = 3 if pronoun.startswith("そちら") else 2
            text = text.replace(found[0][0], f"{pronoun[:cut]}【={phrase}】{pronoun[cut:]}")
        elif chance < 0.22:
            text = text.replace(
                found[0][0], phrase + rng.choice((particle, particle, "は" if particle != "に" else "には"))
            )
        return replace(turn, text=text)

    return replace(dialogue, turns=tuple(vary(turn) if turn.speaker == "user" else turn for turn in dialogue.turns))


def label(dialogue: MarkedDialogue) -> LabelledDialogue:
    """Label a filled dialogue. In a user's turn, whatever is not marked takes nothing from earlier turns."""
    turns = dialogue.typed()

    links: list[Link] = []
    marks = [mark for mark in dialogue.marks() if is_for_analyser(dialogue, mark)]
    for mark in dialogue.marks():
        targets = tuple(character(m.turn, m.end - 1) for m in mentions_of(mark.phrase, turns[: mark.turn]))
        links += omitted(turns, character(mark.turn, mark.offset - (mark.role in ("COREF", "WORDS"))), targets)
        if mark in marks and (word := _marked_word(split_words(turns[mark.turn].text), mark)):
            links.append(Link(character(mark.turn, word.start), mark.role, targets))
    named = {mark.phrase for mark in marks} | {fillers[0] for fillers in dialogue.names.values()}
    # Where one phrase ends another, as セーター ends 青いセーター, the longer is the whole name.
    starts = {
        character(m.turn, m.end - 1): m.start for phrase in sorted(named, key=len) for m in mentions_of(phrase, turns)
    }
    typed = frozenset(number for number, turn in enumerate(turns) if turn.speaker == "user")
    return LabelledDialogue(
        turns=turns,
        links=links,
        phrases=[Phrase(last, (start,)) for last, start in sorted(starts.items())],
        checked_turns=typed,
        # Those who mark dialogues often leave a plain answer to a question unmarked.
        settled_turns=frozenset(
            n for n in typed if not n or not any(s.is_question for s in parse(turns[n - 1]).sentences)
        ),
    )


def is_for_analyser(dialogue: MarkedDialogue, mark: Mark) -> bool:
    """Of the marks that point, as in 後者【=和室】, the analyser learns only those on a demonstrative."""
    if mark.role != "COREF":
        return mark.role in ROLES
    words = [word for word in split_words(dialogue.typed()[mark.turn].text) if word.start < mark.offset]
    return bool(words) and is_demonstrative(words, len(words) - 1)


def _marked_word(words: Sequence[Word], mark: Mark) -> Word | None:
    if mark.role == "COREF":
        return next((word for word in reversed(words) if word.start < mark.offset), None)
    following = [word for word in words if word.end > mark.offset and word.pos != "接頭辞" and not word.is_symbol]
    if not following:
        return None
    # A compound's head is its last noun.
    head = following[0]
    for word in following[1:]:
        if not (head.is_nominal and word.pos == "名詞" and word.start == head.end):
            break
        head = word
    return head
