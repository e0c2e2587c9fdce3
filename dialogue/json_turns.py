"""Turns from the JSON that the commands and data files share."""

from dialogue.errors import InputError
from dialogue.morphology import fold
from dialogue.turns import Turn


def turns_from_json(turns: object) -> list[Turn]:
    if not isinstance(turns, list):
        raise InputError('expected "turns": [{"speaker": "user", "text": "..."}, ...]')
    return [_turn(turn, number) for number, turn in enumerate(turns)]


def _turn(turn: object, number: int) -> Turn:
    if not isinstance(turn, dict) or not isinstance(turn.get("text"), str):
        raise InputError(f'turn {number} needs a "text" string')
    speaker = fold(str(turn.get("speaker")))
    if speaker not in ("user", "bot"):
        raise InputError(f'turn {number} needs "speaker": "user" or "bot"')
    options = turn.get("options") or []
    if not isinstance(options, list) or not all(isinstance(option, str) for option in options):
        raise InputError(f'the "options" of turn {number} must be a list of strings')
    return Turn("user" if speaker == "user" else "bot", turn["text"], tuple(options))
