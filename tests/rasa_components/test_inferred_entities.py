import pytest
from rasa.shared.core.events import BotUttered, SlotSet, UserUttered
from rasa.shared.core.slots import TextSlot
from rasa.shared.core.trackers import DialogueStateTracker

from dialogue.analysis.arguments import Argument
from dialogue.completion.placement import Place
from dialogue.completion.result import Completion, Insertion, Mark
from dialogue.turns import Span
from rasa_components.inferred_entities import admit, restore_entity, without_rivals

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


def item(value, confidence=None, turn=0):
    inferred = {"inferred": {"confidence": confidence, "turn": turn}} if confidence else {}
    return {"entity": "item", "value": value} | inferred


def holding(entity):
    """The slot is filled by the second of three messages."""
    events = [
        BotUttered("傘"),
        UserUttered("靴", entities=[entity]),
        SlotSet("item", entity["value"]),
        BotUttered("傘"),
    ]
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
    assert without_rivals([item("傘", 0.9), item("靴", 0.7)]) == [item("傘", 0.9)]


@pytest.mark.parametrize(
    ("held", "turn", "pointed", "admitted"),
    [
        (item("靴"), 0, False, False),
        (item("靴"), 2, False, True),
        (item("靴"), 0, True, True),
        (item("靴", 0.8), 0, False, True),
    ],
)
def test_a_typed_value_gives_way_only_to_a_later_thing_or_one_that_is_pointed_at(held, turn, pointed, admitted):
    assert bool(admit([item("傘", 0.9, turn)], allowed=None, tracker=holding(held), pointed=pointed)) == admitted
