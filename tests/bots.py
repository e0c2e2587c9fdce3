"""Small Rasa projects, trained and served in this process by the real Rasa."""

import asyncio
import copy
import os
import shutil
from contextlib import contextmanager

import yaml
from rasa.core.agent import Agent
from rasa.model_training import train
from rasa.utils.endpoints import EndpointConfig

from dialogue.storage.build_cache import user_cache
from gyokan.project import BUILD_CACHE
from knowledge.building.build import build_cached
from knowledge.sources.listing import Sources
from tests.helpers import write

COMPLETER, TOKENIZER, RESTORER, POLICY, NLG = (
    f"rasa_components.{name}"
    for name in ("ZeroAnaphoraCompleter", "JapaneseTokenizer", "CompletionRestorer", "KnowledgePolicy", "KnowledgeNLG")
)
FIXED = "決まった返事です。"
ITEMS = ["炊飯器", "掃除機", "電気ケトル"]
_EXAMPLES = {
    "arrived": ["炊飯器が届きました。", "掃除機が届いた", "届きました"],
    "exchange": ["炊飯器を交換してほしいです。", "掃除機を交換したい", "交換してほしいです。"],
    "recommend": ["おすすめは？", "おすすめを教えて"],
    "order": ["電気ケトルを二つください", "二つください", "炊飯器をください"],
    "complain": ["苦情があります", "苦情を言いたい"],
    "book": ["予約をしたい", "予約をお願いします"],
    "chitchat": ["犬を飼い始めました", "キャンプに行ってきた", "昨日カレーを作った", "来週京都に行きます"],
}
_DOMAIN = {
    "intents": list(_EXAMPLES),
    "entities": ["item"],
    "slots": {
        "item": {
            "type": "text",
            "influence_conversation": False,
            "mappings": [{"type": "from_entity", "entity": "item"}],
        },
        "detail": {
            "type": "text",
            "influence_conversation": False,
            "mappings": [
                {
                    "type": "from_text",
                    "not_intent": "chitchat",
                    "conditions": [{"active_loop": "complaint", "requested_slot": "detail"}],
                }
            ],
        },
    },
    "forms": {"complaint": {"required_slots": ["detail"]}},
    "responses": {
        name: [{"text": text}]
        for name, text in {
            "utter_thanks": "ありがとうございます。",
            "utter_exchanged": "{item}を交換します。",
            "utter_recommend": "電気ケトルがおすすめです。",
            "utter_ordered": "{item}を送ります。",
            "utter_ask_detail": "内容をどうぞ。",
            "utter_noted": "記録しました: {detail}",
            "utter_default": "わかりません。",
            "utter_gyokan_reply": FIXED,
        }.items()
    },
}
_STORIES = """
stories:
- story: exchange
  steps:
  - {intent: arrived, entities: [item: 炊飯器]}
  - action: utter_thanks
  - intent: exchange
  - action: utter_exchanged
"""
_RULES = """
rules:
- {rule: recommend, steps: [intent: recommend, action: utter_recommend]}
- {rule: order, steps: [intent: order, action: utter_ordered]}
- {rule: start, steps: [intent: complain, action: complaint, active_loop: complaint]}
- rule: end
  condition: [active_loop: complaint]
  steps: [action: complaint, active_loop: null, slot_was_set: [requested_slot: null], action: utter_noted]
"""


def project(folder, *, completer=(), policy=(), stories_only=False, ted=False, without=()):
    """`completer` and `policy` are their options, or None to leave them out."""
    pipeline = [
        {"name": TOKENIZER},
        {"name": "CountVectorsFeaturizer"},
        {"name": "LogisticRegressionClassifier"},
        {"name": "RegexEntityExtractor", "use_word_boundaries": False},
    ]
    if completer is not None:
        pipeline = [{"name": COMPLETER, **dict(completer)}, *pipeline, {"name": RESTORER}]
    policies = [{"name": "MemoizationPolicy"}, *[{"name": "RulePolicy"}] * (not stories_only)]
    policies += [
        {"name": "TEDPolicy", "epochs": 1, "number_of_transformer_layers": {"dialogue": 0}, "entity_recognition": False}
    ] * ted
    policies += [] if policy is None else [{"name": POLICY, **dict(policy)}]
    domain = copy.deepcopy(_DOMAIN)
    domain["responses"] = {name: texts for name, texts in domain["responses"].items() if name not in without}
    if stories_only:
        del domain["forms"], domain["slots"]["detail"]
    nlu = [{"intent": name, "examples": _listed(texts)} for name, texts in _EXAMPLES.items()]
    nlu[0]["examples"] = nlu[0]["examples"].replace("炊飯器", "[炊飯器](item)").replace("掃除機", "[掃除機](item)")
    pipeline = [component for component in pipeline if component["name"] not in without]
    files = {
        "config.yml": {
            "recipe": "default.v1",
            "assistant_id": "test",
            "language": "ja",
            "pipeline": pipeline,
            "policies": policies,
        },
        "domain.yml": domain,
        "data/nlu.yml": {"nlu": [*nlu, {"lookup": "item", "examples": _listed(ITEMS)}]},
        "data/stories.yml": yaml.safe_load(_STORIES + _RULES * (not stories_only)),
        "credentials.yml": {"rest": None},
    }
    for name, content in files.items():
        version = {} if name in ("config.yml", "credentials.yml") else {"version": "3.1"}
        write(folder / name, yaml.safe_dump(version | content, allow_unicode=True, sort_keys=False))
    if policy is not None and not {"facts", "dialogues", "tables"} & set(dict(policy)):
        # The starter knowledge takes seconds to build, and is the same for every such bot.
        starter = build_cached(Sources.named(), user_cache())
        shutil.copytree(starter, folder / BUILD_CACHE / starter.relative_to(user_cache()), dirs_exist_ok=True)
    return folder


def _listed(texts):
    return "".join(f"- {text}\n" for text in texts)


@contextmanager
def inside(folder):
    before = os.getcwd()
    os.chdir(folder)
    try:
        yield
    finally:
        os.chdir(before)


def trained(folder, name="model"):
    with inside(folder):
        return folder / train("domain.yml", "config.yml", ["data"], fixed_model_name=name).model


class Bot:
    def __init__(self, model, nlg=()):
        self.agent = Agent.load(
            model, generator=None if nlg is None else EndpointConfig(type=NLG, **{"timeout": 120, **dict(nlg)})
        )

    def send(self, sender, text):
        return asyncio.run(self.agent.handle_text(text, sender_id=sender))

    def say(self, sender, *texts):
        """The texts of the answers to the last of `texts`."""
        return [[message["text"] for message in self.send(sender, text) if "text" in message] for text in texts][-1]

    def tracker(self, sender):
        return asyncio.run(self.agent.tracker_store.retrieve(sender))

    def parsed(self, sender):
        return next(e for e in reversed(self.tracker(sender).events) if e.type_name == "user").parse_data
