from rasa.shared.core.events import ActionExecuted, BotUttered, UserUtteranceReverted, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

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
