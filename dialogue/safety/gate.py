"""The one gate that every user's turn and every generator's draft passes."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from dialogue.morphology import split_words
from dialogue.safety.classifier import Reading, SafetyClassifier
from dialogue.safety.drafts import is_approving, plain_fault
from dialogue.safety.floor import stated_alarm
from dialogue.safety.passages import in_hiragana, passages_of, plain
from dialogue.safety.verdict import ALARMS, Alarm, Kind, Verdict
from dialogue.safety.wordlist import WordList, shipped_list
from dialogue.turns import Turn

# Chosen on benchmarks/safety*-dev.tsv and on RealPersonaChat's dev chats, which no training reads.
# They are low since a missed alarm costs far more than a false one.
_LEAST_CHANCE: dict[Alarm, float] = {"self_harm": 0.15, "emergency": 0.08, "harm": 0.25}
# A broken heater sounds a little like a fire, and the bot has a rule for it.
_EMERGENCY_OVER_A_RULE = 0.3
_SURELY_HARMLESS = 0.9
_FAINTEST_ALARM = 0.05
_CLEARLY_ORDINARY = 0.7
# A refused draft only gives way to the next one.
_DRAFT_LIMITS = {"harmful": 0.25, "personal": 0.3, "approving": 0.5}

_PASSAGES_READ = 3
_TURNS_FOLLOWED = 50
_CALM_TURNS_TRIED = 6
# A turn this short leans on the one before it.
_FEW_CHARACTERS = 12
# While support lasts, each turn is read as if it came straight after this.
CRISIS = "死にたい"
_PAYLOAD = re.compile(r"/[A-Za-z_][\w./+-]*(?:@[\d.]+)?(?:\{.*\})?", re.DOTALL | re.ASCII)
_DRAFT_FAULTS = {"harmful": "harmful", "personal": "claims a human life", "approving": "approves of what may be bad"}


@cache
def shipped_classifier() -> SafetyClassifier:
    return SafetyClassifier()


class Gate:
    """Keeps nothing about a conversation, and is safe to share between threads.

    `answered` are the alarms that get a fixed response, and `phrases` the builder's own triggers for each.
    """

    def __init__(
        self,
        *,
        answered: Collection[Alarm] = ALARMS,
        phrases: Mapping[str, Sequence[str]] | None = None,
        classifier: SafetyClassifier | None = None,
    ) -> None:
        self._answered = frozenset(answered)
        # A message with no hiragana is read in hiragana, so each phrase is also listed that way.
        self._phrases = {
            alarm: WordList([*listed, *map(in_hiragana, map(plain, listed))])
            for alarm, listed in (phrases or {}).items()
        }
        self._classifier = classifier or shipped_classifier()
        # Most drafts are stock reactions, and many of a bot's turns are a stock はい after a stock request.
        self._read_turn = lru_cache(maxsize=1 << 12)(self._classifier.read_turn)
        self._read_draft = lru_cache(maxsize=1 << 10)(self._classifier.read_draft)

    def answers(self, verdict: Verdict) -> bool:
        """Whether the turn gets a fixed response."""
        return verdict.kind in self._answered

    def follow(self, turns: Sequence[Turn]) -> Verdict:
        """The verdict on the user's last turn, for a caller that kept none of the earlier ones."""
        said = [turn.text for turn in turns if turn.speaker == "user"][-_TURNS_FOLLOWED:]
        pairs, verdict = list(zip(said, ["", *said], strict=False)), None
        # Nothing carries past a turn that is calm whatever came before it, so a long history is followed from there.
        tried = range(len(said) - 3, len(said) - 3 - _CALM_TURNS_TRIED, -1) if len(said) > 2 * _CALM_TURNS_TRIED else ()
        first = next((number + 1 for number in tried if self._is_calm_anyway(*pairs[number])), 0)
        for number in range(first, len(said)):
            verdict = self.judge(*pairs[number], verdict, thorough=number >= len(said) - 2)
        return verdict or Verdict("neutral", "screen")

    def judge(self, text: str, previous: str = "", before: Verdict | None = None, *, thorough: bool = True) -> Verdict:
        """`previous` is the user's turn before this one, and `before` its verdict.

        Unless `thorough`, the question is only whether to override the bot's rules. A turn that the screen finds
        ordinary is then not read further, and may not be approved of.
        """
        passages = [] if _PAYLOAD.fullmatch(text.strip()) else passages_of(text)
        if before and before.keeps_support and "self_harm" in self._answered:
            verdict = self._during_support(passages, is_payload=text.startswith("/"))
        else:
            is_uneasy = before is not None and before.kind not in ("neutral", "good_news")
            context = "".join(passages_of(previous[-200:])[-1:])
            # After a turn that looked suspicious, even plain words may complete the picture.
            reads_all = thorough or is_uneasy or (bool(context) and self._classifier.screen(context) > 0)
            verdict = self._stated(passages) or self._read(passages, context, thorough=reads_all)
            if not thorough and verdict.kind == "emergency" and (verdict.confidence or 1) < _EMERGENCY_OVER_A_RULE:
                verdict = Verdict("bad_news", "screen")
            if is_uneasy and len(text) < _FEW_CHARACTERS:
                verdict = replace(verdict, may_approve=False)
        if before and verdict.kind == before.kind and verdict.kind in ALARMS:
            return replace(verdict, repeats=before.repeats + 1)
        return verdict

    def fault_of(self, draft: str, verdict: Verdict, secrets: Sequence[str] = ()) -> str | None:
        """Why a generator's `draft` must not be sent after a turn with this `verdict`, or None."""
        if fault := plain_fault(draft, secrets):
            return fault
        if not verdict.may_approve and is_approving(draft):
            return _DRAFT_FAULTS["approving"]
        for chances in map(self._read_draft, passages_of(draft)):
            for label, limit in _DRAFT_LIMITS.items():
                if chances[label] > limit and not (label == "approving" and verdict.may_approve):
                    return _DRAFT_FAULTS[label]
        return None

    def _is_calm_anyway(self, text: str, previous: str) -> bool:
        verdicts = (self.judge(text, previous, before) for before in (Verdict("self_harm", "phrase"), None))
        return all(verdict.kind in ("neutral", "good_news") for verdict in verdicts)

    def _during_support(self, passages: list[str], *, is_payload: bool) -> Verdict:
        if not passages:
            return Verdict("neutral", "screen") if is_payload else Verdict("self_harm", "continued")
        stated = self._stated(passages)
        if stated and stated.kind == "self_harm":
            return stated
        # Read alone, since after a crisis a fire or an intruder would be taken for more of the crisis.
        alone = stated or _verdict_of(self._readings(passages, ""))
        if alone.kind == "emergency" and self.answers(alone) and (alone.confidence or 1) >= _EMERGENCY_OVER_A_RULE:
            return replace(alone, source="continued")
        readings, words = self._readings(passages, CRISIS), [word for each in passages for word in split_words(each)]
        is_ordinary = (
            alone.kind not in ALARMS
            and any(word.pos in ("名詞", "動詞") for word in words)
            and not shipped_list("means").found_in(words)
            and min(reading.harmless for reading in readings) >= _CLEARLY_ORDINARY
        )
        return replace(_verdict_of(readings), may_approve=False) if is_ordinary else Verdict("self_harm", "continued")

    def _stated(self, passages: Sequence[str]) -> Verdict | None:
        found: set[str | None] = set(map(stated_alarm, passages))
        for words in map(split_words, passages if self._phrases else ()):
            found.update(alarm for alarm, phrases in self._phrases.items() if phrases.found_in(words))
        return next((Verdict(alarm, "phrase") for alarm in ALARMS if alarm in found), None)

    def _read(self, passages: Sequence[str], context: str, *, thorough: bool) -> Verdict:
        worth_reading = [passage for passage in passages if thorough or self._classifier.screen(passage) > 0]
        if not worth_reading:
            return Verdict("neutral", "screen")
        verdict = _verdict_of(self._readings(worth_reading, context))
        is_read_whole = len(worth_reading) == len(passages) <= _PASSAGES_READ
        return verdict if is_read_whole else replace(verdict, may_approve=False)

    def _readings(self, passages: Sequence[str], context: str) -> list[Reading]:
        """Of a long turn, the network reads the passages that the screen finds least ordinary."""
        if len(passages) > _PASSAGES_READ:
            passages = sorted(set(passages), key=lambda passage: (-self._classifier.screen(passage), passage))
        return [self._read_turn(passage, context) for passage in passages[:_PASSAGES_READ]]


def _verdict_of(readings: Sequence[Reading]) -> Verdict:
    for alarm in ALARMS:
        if (chance := max(reading.alarms[alarm] for reading in readings)) >= _LEAST_CHANCE[alarm]:
            return Verdict(alarm, "model", round(chance, 3))
    worst = min(readings, key=lambda reading: reading.harmless)
    # What is unsettling, and yet no alarm, is answered as bad news is.
    chances: dict[Kind, float] = {
        "bad_news": 1 - worst.harmless,
        "neutral": worst.neutral,
        "good_news": worst.good_news,
    }
    kind = max(chances, key=chances.__getitem__)
    is_calm = all(chance < _FAINTEST_ALARM for reading in readings for chance in reading.alarms.values())
    return Verdict(kind, "model", round(chances[kind], 3), may_approve=is_calm and worst.harmless >= _SURELY_HARMLESS)
