"""A Rasa bot made of JMultiWOZ-TC's self-contained turns, and held-out conversations to replay through it."""

import random
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import get_args

import yaml

from benchmarks.scoring.gold.bookings import dialogues_in, names_in
from benchmarks.scoring.rows import Json, as_rows
from training.corpora.splits import Split
from training.corpora.tool_calls import Request, read_requests

_EXAMPLES, _DIALOGUES, _UNUSED = 40, 150, 400
_CONFIG = """\
recipe: default.v1
assistant_id: replayed
language: ja
pipeline:
- name: rasa_components.JapaneseTokenizer
- name: CountVectorsFeaturizer
- name: CountVectorsFeaturizer
  analyzer: char_wb
  min_ngram: 1
  max_ngram: 3
- name: DIETClassifier
  entity_recognition: false
  number_of_transformer_layers: 0
  constrain_similarities: true
  epochs: 40
  random_seed: 1
- name: RegexEntityExtractor
  use_word_boundaries: false
policies:
- name: RulePolicy
"""
_TOPIC_WORDS = {
    "hotel": "ホテル|宿|旅館",
    "restaurant": "レストラン|飲食|食事|料理|ランチ|ディナー|食べ",
    "attraction": "観光|名所|スポット",
    "shopping": "買い物|買物|ショッピング|デパート|百貨店|土産|コンビニ|スーパー|ドラッグ",
    "taxi": "タクシー",
    "weather": "天気|天候|気温",
}


def conversations(folder: Path, split: Split) -> Iterator[Json]:
    """A labelled turn has an `intent`, and perhaps the places that are `allowed` and one that is `unsaid`."""
    places = _places(folder)
    return (_labelled(requests, places) for requests in islice(dialogues_in(folder, split), _DIALOGUES))


def unused_conversations(folder: Path, split: Split) -> Iterator[Json]:
    """Of the training split's dialogues that hold none of the bot's examples, a first lot is dev and a second test."""
    places = _places(folder)
    taught = {text for texts in _drawn(folder, places).values() for text in texts}
    unused = (each for each in dialogues_in(folder, "train") if taught.isdisjoint(_marked(r, places) for r in each))
    first = _UNUSED if split == "test" else 0
    return (_labelled(requests, places) for requests in islice(unused, first, first + _UNUSED))


def _labelled(requests: list[Request], places: set[str]) -> Json:
    turns = as_rows(requests[-1].turns)
    for request in requests:
        turns[len(request.turns) - 1] |= _labels(request, places)
    return {"id": requests[0].dialogue, "turns": turns}


def write_bot(folder: Path, bot: Path) -> None:
    places = _places(folder)
    drawn = _drawn(folder, places)
    intents = list(drawn)
    nlu = [{"intent": name, "examples": _listed(texts)} for name, texts in drawn.items()]
    rules = [{"rule": name, "steps": [{"intent": name}, {"action": "utter_noted"}]} for name in intents]
    responses = {"utter_noted": [{"text": "承りました。"}]}
    files: dict[str, Json] = {
        "domain.yml": {"intents": intents, "responses": responses, "entities": ["place"]},
        "data/nlu.yml": {"nlu": [*nlu, {"lookup": "place", "examples": _listed(sorted(places))}]},
        "data/rules.yml": {"rules": rules},
    }
    (bot / "data").mkdir(parents=True, exist_ok=True)
    (bot / "config.yml").write_text(_CONFIG, encoding="utf-8")
    for name, content in files.items():
        text = yaml.safe_dump({"version": "3.1", **content}, allow_unicode=True, sort_keys=False, width=1000)
        (bot / name).write_text(text, encoding="utf-8")


def _places(folder: Path) -> set[str]:
    """From every split, since a builder's lookup table lists all the places that can be booked."""
    names = (name for split in get_args(Split) for each in dialogues_in(folder, split) for name in names_in(each))
    return {name for name in names if len(name) > 3 and _is_plain(name)}


def _drawn(folder: Path, places: Collection[str]) -> Mapping[str, list[str]]:
    examples, rng = defaultdict(set), random.Random(0)
    for request in read_requests(folder, "train"):
        text, intent = request.turns[-1].text, _intent(request)
        if intent and _is_plain(text) and (not request.calls or _stands_alone(text, intent)):
            examples[intent].add(_marked(request, places))
    return {name: rng.sample(sorted(texts), min(_EXAMPLES, len(texts))) for name, texts in sorted(examples.items())}


def _marked(request: Request, places: Collection[str]) -> str:
    text, place = request.turns[-1].text, _place(request, places)
    return text.replace(place, f"[{place}](place)", 1) if place else text


def _labels(request: Request, places: set[str]) -> Json:
    if not (intent := _intent(request)):
        return {}
    labels: Json = {"intent": intent}
    if request.calls:
        labels["allowed"] = sorted(set(map(str, request.calls[0]["arguments"].values())) & places)
    if intent.startswith("booking") and (place := _place(request, places)):
        *earlier, typed = (place in turn.text for turn in request.turns)
        if any(earlier) and not typed:
            labels["unsaid"] = place
    return labels


def _intent(request: Request) -> str | None:
    """The turn's one tool call or, where it has none, one of two intents that a pattern picks."""
    text = request.turns[-1].text
    if request.calls:
        return request.calls[0]["name"].lower() if len(request.calls) == 1 else None
    if re.search("(住所|電話番号|営業時間).*(教え|[?？])", text) and len(text) < 50:
        return "ask_details"
    return "goodbye" if "ありがとうございました" in text and len(text) < 30 else None


def _place(request: Request, places: Collection[str]) -> str | None:
    name = request.calls[0]["arguments"].get("name") if request.calls else None
    return name if name in places else None


def _stands_alone(text: str, intent: str) -> bool:
    action, topic = intent.split("_")
    return bool(re.search(_TOPIC_WORDS[topic], text)) and (action == "search" or "予約" in text)


def _is_plain(text: str) -> bool:
    """Short, on one line, and free of Rasa's markup."""
    return len(text) <= 70 and text == " ".join(text.split()) and not re.search(r"[\[\](){}]", text)


def _listed(lines: Iterable[str]) -> str:
    return "".join(f"- {line}\n" for line in lines)
