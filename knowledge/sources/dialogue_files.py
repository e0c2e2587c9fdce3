"""Prototype dialogues from YAML, JSON Lines, RealPersonaChat's JSON and exported Rasa trackers."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from dialogue.errors import InputError
from dialogue.json_turns import turns_from_json
from dialogue.storage.files import read_yaml_list, read_yaml_turns, reading
from knowledge.sources.listing import SourceFile


@dataclass(frozen=True)
class SourcedDialogue:
    """Alternating turns. `own` dialogues rank above general ones; `private` ones are a customer's, the `sender`."""

    texts: list[str]
    own: bool
    private: bool = False
    user_first: bool = True
    sender: str = ""


def read_dialogues(file: SourceFile) -> Iterator[SourcedDialogue]:
    suffix = file.path.suffix.lower()
    if suffix in (".yml", ".yaml"):
        for item in read_yaml_list(file.path, "dialogues", file.encoding):
            turns = read_yaml_turns(item.fields(required=("turns",), optional=("id",))["turns"])
            yield _merged([(turn.speaker, turn.text) for turn, _ in turns], own=not file.is_starter)
    elif suffix in (".json", ".jsonl"):
        with reading(file.path, file.encoding) as codec, file.path.open(encoding=codec) as stream:
            for line, text in enumerate(stream if suffix == ".jsonl" else [stream.read()], start=1):
                if text.strip():
                    yield from _read_json(text, file, line)
    else:
        raise InputError(f"{file.path}: dialogues are read from .yml, .json and .jsonl files, or a folder of them.")


def _read_json(text: str, file: SourceFile, line: int) -> Iterator[SourcedDialogue]:
    try:
        parsed = json.loads(text)
        for record in parsed if isinstance(parsed, list) else [parsed]:
            yield from _read_record(record)
    except json.JSONDecodeError as error:
        raise InputError(f"{file.path}, line {line + error.lineno - 1}: not JSON ({error.msg}).") from error
    except InputError as error:
        raise InputError(f"{file.path}, line {line}: {error}.") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{file.path}, line {line}: the JSON is nested too deeply, or has a huge number.") from error
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(
            f'{file.path}, line {line}: expected an object with "turns", RealPersonaChat\'s "utterances" '
            f'or a Rasa tracker\'s "events".'
        ) from error


def _read_record(record: dict[str, Any]) -> Iterator[SourcedDialogue]:
    if "turns" in record:
        yield _merged([(turn.speaker, turn.text) for turn in turns_from_json(record["turns"])], own=True)
    elif "utterances" in record:
        yield _merged([(said["interlocutor_id"], said["text"]) for said in record["utterances"]], own=False)
    else:
        for is_break, events in groupby(record["events"], key=lambda e: e["event"] in ("session_started", "restart")):
            said = [(e["event"], e["text"]) for e in events if e["event"] in ("user", "bot") and e.get("text")]
            if not is_break:
                session = _merged([turn for turn in said if turn[1][0] != "/"], own=True)
                yield replace(session, private=True, sender=str(record.get("sender_id")))


def _merged(turns: Sequence[tuple[str, str]], *, own: bool) -> SourcedDialogue:
    texts = [" ".join(text for _, text in group) for _, group in groupby(turns, key=lambda turn: turn[0])]
    return SourcedDialogue(texts, own, user_first=not turns or turns[0][0] != "bot")
