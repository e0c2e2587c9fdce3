"""Dialogues in from the command line or standard input, and answers out."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

import click

from dialogue.errors import InputError
from dialogue.json_turns import turns_from_json
from dialogue.turns import Turn
from gyokan.conversation import turns_of

Answer = dict[str, Any]

turns_argument = click.argument("texts", metavar="[TURN]...", nargs=-1)
HOW_TURNS = "Give the turns as arguments or as lines of standard input. They alternate, and the user's is last."

_SPEAKER = re.compile(r"(user|bot)\s*[:：]\s*", re.IGNORECASE)
# JSON allows these raw, but many programs split lines at them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def answer_each(
    texts: Sequence[str], answer: Callable[[list[Turn]], Answer], show: Callable[[Answer], str], *, as_json: bool
) -> None:
    """A bad line gets an `error` in its answer's place, so that the rest stay in order, and the exit status is 1."""
    failed = False
    for name, turns in [(None, _alternating(texts))] if texts else _from_standard_input(only_json=as_json):
        if isinstance(turns, InputError):
            failed = True
            click.echo(f"Error: {turns}", err=True)
        answered = {"error": str(turns)} if isinstance(turns, InputError) else answer(turns)
        if as_json:
            print(json.dumps({"id": name, **answered}, ensure_ascii=False).translate(_LINE_BREAKS), flush=True)
        elif "error" not in answered:
            print(show(answered), flush=True)
    if failed:
        sys.exit(1)


def _from_standard_input(*, only_json: bool) -> Iterator[tuple[object, list[Turn] | InputError]]:
    if sys.stdin.isatty() and not only_json:
        click.echo("Type one turn a line, the user's last, and then an empty line.", err=True)

    def kind(numbered: tuple[int, bytes]) -> str:
        line = numbered[1].removeprefix(b"\xef\xbb\xbf").strip()
        return "blank" if not line else "json" if only_json or line.startswith(b"{") else "text"

    for name, lines in groupby(enumerate(sys.stdin.buffer, start=1), key=kind):
        if name == "json":
            yield from (_read_json(number, line) for number, line in lines)
        elif name == "text":
            yield _read_text(lines)


def _read_json(number: int, line: bytes) -> tuple[object, list[Turn] | InputError]:
    name = None
    try:
        record = json.loads(line.decode("utf-8-sig"))
        name = record.get("id") if isinstance(record, dict) else None
        return name, turns_from_json(record.get("turns") if isinstance(record, dict) else None)
    except InputError as error:
        return name, InputError(f"line {number}: {error}")
    except (ValueError, RecursionError) as error:
        return name, InputError(f"line {number}: expected one JSON object a line, in UTF-8 ({error})")


def _read_text(lines: Iterable[tuple[int, bytes]]) -> tuple[None, list[Turn] | InputError]:
    try:
        return None, _alternating([line.decode("utf-8-sig").rstrip("\r\n") for _, line in lines])
    except UnicodeDecodeError:
        return None, InputError("standard input is not UTF-8 text")


def _alternating(texts: Sequence[str]) -> list[Turn]:
    """A turn that starts with `user:` or `bot:` is that speaker's, wherever it stands."""

    def said(text: str) -> str | Turn:
        named = _SPEAKER.match(text)
        return Turn("user" if named[1].lower() == "user" else "bot", text[named.end() :]) if named else text

    return turns_of(list(map(said, texts)))
