import pytest
from rasa.engine.storage.local_model_storage import LocalModelStorage
from rasa.shared.core.domain import Domain

from dialogue.readings.learning import Example, learn
from rasa_components.bot_domain import with_domain
from rasa_components.bot_stories import Step, steps_in

DOMAIN = """
intents: [price, stock, book, cancel, faq]
entities: [item, {place: {roles: [from, to]}}]
slots:
  item: {type: text, mappings: [{type: from_entity, entity: item, not_intent: cancel}]}
  goal: {type: text, mappings: [{type: from_entity, entity: place, role: to, conditions: [active_loop: ride]}]}
  mode: {type: text, mappings: [{type: custom}]}
forms:
  ride: {required_slots: [goal, item]}
responses:
  utter_price: [text: "{item}は千円です。"]
  utter_selected: [{text: あります。, condition: [{type: slot, name: item, value: 傘}]}, text: ありません。]
  utter_by_mode: [{text: "{item}ですね。", condition: [{type: slot, name: mode, value: a}]}, text: はい。]
  utter_goal: [text: "{goal}ですね。"]
  utter_faq/size: [text: "{item}の大きさです。"]
"""
WORDS = {"price": "値段", "stock": "在庫", "book": "予約", "cancel": "解約", "faq/size": "寸法"}


def vocabulary_with(*steps):
    examples = [Example(word + tail, label) for label, word in WORDS.items() for tail in ("です", "について")]
    return with_domain(learn(examples), Domain.from_yaml(DOMAIN), steps)


@pytest.mark.parametrize(
    ("step", "kind", "takes", "needs"),
    [
        (Step("price", "utter_price"), "item", True, True),
        (Step("stock", "utter_selected"), "item", True, True),
        (Step("stock", "action_look_up", slots=("item",)), "item", True, True),
        (Step("stock", "action_look_up", entities=("item",)), "item", True, False),
        (Step("faq/size", "action_listen"), "item", True, True),
        (Step("book", "ride"), "place", True, True),
        (Step("book", "ride"), "item", True, False),
        (Step("stock", "utter_by_mode"), "item", False, False),
        (Step("cancel", "utter_price"), "item", False, False),
        (Step("price", "utter_goal"), "place", False, False),
    ],
)
def test_what_follows_an_intent_shows_what_it_takes(step, kind, takes, needs):
    vocabulary = vocabulary_with(step)
    assert (vocabulary.takes(step.intent, kind), vocabulary.needs(step.intent, kind)) == (takes, needs)


@pytest.mark.parametrize(
    ("step", "is_stock"),
    [
        (Step("book", "utter_goal", is_unconditional=True), True),
        (Step("book", "utter_goal"), False),
        (Step("book", "utter_selected", is_unconditional=True), False),
        (Step("book", "action_confirm", is_unconditional=True), False),
    ],
)
def test_an_intent_is_stock_only_if_nothing_can_vary_its_answer(step, is_stock):
    assert vocabulary_with(step).usage("book").is_stock == is_stock


def test_a_slot_s_mapping_gives_the_role():
    assert vocabulary_with(Step("book", "ride")).usage("book").roles == {"place": ["to"]}


def test_rules_and_stories_are_read_from_the_model(model, tmp_path):
    storage, metadata = LocalModelStorage.from_model_archive(tmp_path, model)
    steps = steps_in(storage, metadata.predict_schema)
    assert {step.is_unconditional for step in steps} == {True, False}
    assert {step._replace(is_unconditional=False) for step in steps} >= {
        Step("arrived", "utter_thanks", entities=("item",)),
        Step("exchange", "utter_exchanged"),
        Step("order", "utter_ordered"),
        Step("complain", "complaint"),
    }
