import pytest
from rasa.shared.core.events import ActionExecuted, BotUttered, UserUtteranceReverted, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_components.hearing import heard_in
from rasa_components.history import typed_turns


def exchange(typed, answer, action="utter_answer", reverts=0):
    said = [ActionExecuted("action_listen"), UserUttered(typed), ActionExecuted(action), BotUttered(answer)]
    return said + [UserUtteranceReverted() for _ in range(reverts)]


def texts(*events):
    return [turn.text for turn in typed_turns(DialogueStateTracker.from_events("a", list(events)))]


def test_a_reminder_is_left_out_but_what_the_bot_then_said_stays():
    reminder = [UserUttered.create_external("remind"), BotUttered("お時間です")]
    assert texts(*exchange("傘", "はい"), *reminder) == ["傘", "はい", "お時間です"]


def test_what_back_undid_is_left_out():
    back = exchange("/back", "戻ります", "action_back", reverts=2)
    assert texts(*exchange("傘", "はい"), *exchange("靴", "ええ"), *back) == ["傘", "はい"]


def test_what_a_fallback_took_back_was_still_said():
    fallback = exchange("靴", "え？", "action_default_fallback", reverts=1)
    assert texts(*exchange("傘", "はい"), *fallback) == ["傘", "はい", "靴", "え？"]


def heard(*events):
    return heard_in(DialogueStateTracker.from_events("a", list(events)))


@pytest.mark.parametrize(
    "data",
    [
        {"buttons": [{"title": "傘", "payload": "/a"}, {"title": "靴", "payload": "/b"}]},
        {"elements": [{"title": title, "buttons": [{"title": "買う", "payload": "/a"}]} for title in "傘靴"]},
        {"attachment": {"type": "template", "payload": {"elements": [{"title": "傘"}, {"title": "靴"}]}}},
        {"custom": {"quickReply": {"items": [{"action": {"label": title}} for title in "傘靴"]}}},
    ],
)
def test_buttons_and_cards_are_options_even_with_no_text(data):
    assert [each.turn.options for each in heard(BotUttered(None, data))] == [("傘", "靴")]


@pytest.mark.parametrize(
    ("title", "value", "shown", "name"),
    [
        ("青い傘を買う", "傘", "青い傘を買う", "傘"),
        ("はい", "傘", "はい\n傘", "傘"),
        ("青い傘", "sku-1", "青い傘", "青い傘"),
    ],
)
def test_a_click_is_heard_as_its_title_and_its_entities(title, value, shown, name):
    payload = f'/order{{"item": "{value}"}}'
    click = UserUttered(payload, {"name": "order"}, [{"entity": "item", "value": value}])
    last = heard(BotUttered("どうぞ", {"buttons": [{"title": title, "payload": payload}]}), click)[-1]
    ((start, end, thing),) = last.named
    assert (last.turn.shown, shown[start:end], thing, last.label) == (shown, name, ("item", value), "order")
