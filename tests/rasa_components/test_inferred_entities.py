from rasa.shared.core.events import SlotSet, UserUttered
from rasa.shared.core.slots import TextSlot
from rasa.shared.core.trackers import DialogueStateTracker

from dialogue.analysis.arguments import Argument
from dialogue.completion.placement import Place
from dialogue.completion.result import Completion, Insertion, Mark
from dialogue.turns import Span
from rasa_components.inferred_entities import admit, restore_entity

# じゃあ青い傘のふたを
COMPLETION = Completion(
    "じゃあふたを",
    (),
    (Insertion(Place(3, "", "の"), "青い傘", Argument("青い傘", Span(2, 10, 13), 0.9), Mark(3, "青い傘の")),),
)


def restored(start, end):
    return restore_entity(
        {"entity": "item", "start": start, "end": end, "value": COMPLETION.text[start:end]}, COMPLETION
    )


def item(value, confidence=None):
    return {"entity": "item", "value": value} | ({"inferred": {"confidence": confidence}} if confidence else {})


def holding(entity):
    events = [UserUttered("", entities=[entity]), SlotSet("item", entity["value"])]
    return DialogueStateTracker.from_events(
        "a", events, [TextSlot("item", [{"type": "from_entity", "entity": "item"}])]
    )


def test_part_of_an_inserted_phrase_points_at_that_part_of_its_source():
    inferred = {"turn": 2, "start": 12, "end": 13, "confidence": 0.9}
    assert (
        restored(5, 6)
        == restored(5, 7)
        == {"entity": "item", "start": 3, "end": 3, "value": "傘", "inferred": inferred}
    )


def test_an_entity_that_runs_into_typed_text_keeps_the_typed_part():
    assert restored(5, 9) == restored(7, 9) == {"entity": "item", "start": 3, "end": 5, "value": "ふた"}


def test_an_inserted_particle_is_no_entity():
    assert restored(6, 7) is None


def test_only_the_surest_of_two_inferred_values_stays():
    assert admit([item("傘", 0.9), item("靴", 0.7)], allowed=None, tracker=None) == [item("傘", 0.9)]


def test_an_inferred_value_may_replace_an_inferred_one_but_not_a_typed_one():
    assert admit([item("傘", 0.9)], allowed=None, tracker=holding(item("靴", 0.8))) == [item("傘", 0.9)]
    assert admit([item("傘", 0.9)], allowed=None, tracker=holding(item("靴"))) == []
