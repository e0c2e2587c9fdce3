"""What the builder's tables say to a tracker's last message."""

import logging

from rasa.shared.core.trackers import DialogueStateTracker

from dialogue.errors import without_message
from gyokan.bundle import Bundle
from knowledge.answers.answer import Answer
from rasa_components.history import typed_turns

logger = logging.getLogger(__name__)


def table_answer(tracker: DialogueStateTracker, bundle: Bundle) -> Answer | None:
    """None unless the tables have the row and the column. It runs on the event loop, and so asks no server."""
    if bundle.base.tables is None:
        return None
    try:
        answer = bundle.base.tables.answer(typed_turns(tracker))
    except Exception as error:  # A fault here must not cost the bot its turn.
        logger.error("The tables were not consulted: %s", without_message(error))
        return None
    return answer if answer and answer.is_found else None
