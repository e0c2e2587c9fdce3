"""A conversation as a caller gives it."""

from collections.abc import Iterable, Mapping, Sequence, Set

from dialogue.errors import InputError
from dialogue.turns import SPEAKERS, Turn

Conversation = str | Sequence[str | Turn]


def turns_of(conversation: Conversation) -> list[Turn]:
    """Strings alternate, and the user's is last. One string is one turn of the user's."""
    if not isinstance(conversation, Iterable) or isinstance(conversation, Mapping | Set):
        raise InputError(f"A conversation is a string or a list of turns, not {type(conversation).__name__}.")
    said = [conversation] if isinstance(conversation, str) else list(conversation)
    if not said:
        raise InputError("A conversation needs at least one turn.")
    turns = [
        turn if isinstance(turn, Turn) else Turn("user" if (len(said) - number) % 2 else "bot", turn)
        for number, turn in enumerate(said)
    ]
    for number, turn in enumerate(turns):
        if turn.speaker not in SPEAKERS or not isinstance(turn.text, str):
            raise InputError(f'Turn {number} must be a string, or Turn("user" or "bot", text).')
    return turns


def batch_of(conversations: Iterable[Conversation]) -> list[list[Turn]]:
    if isinstance(conversations, str):
        raise InputError("A batch is a list of conversations, not one string.")
    return list(map(turns_of, conversations))
