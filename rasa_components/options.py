"""Checking a component's options against a dataclass, with errors that name the nearest valid one."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import Field
from difflib import get_close_matches
from types import NoneType, UnionType
from typing import Any, ClassVar, Literal, Protocol, TypeVar, Union, get_args, get_origin, get_type_hints

from rasa.shared.exceptions import InvalidConfigException

from dialogue.errors import InputError

# Rasa adds these itself when fine-tuning.
ADDED_BY_RASA = ("epochs", "finetuning_epoch_fraction")
_NAMES = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    dict: "a mapping",
    NoneType: "null",
}


class _Dataclass(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]


Options = TypeVar("Options", bound=_Dataclass)


def read_options(kind: type[Options], given: Mapping[str, Any], *, owner: str) -> Options:
    """Values are never shown in an error, since one may be a password."""
    hints = get_type_hints(kind)
    values = {name: value for name, value in given.items() if name not in ADDED_BY_RASA}
    for name, value in values.items():
        if name not in hints:
            nearest = get_close_matches(str(name), hints, n=1, cutoff=0)[0]
            raise InvalidConfigException(
                f"{owner} has no option `{name}`. Did you mean `{nearest}`? Its options are {', '.join(hints)}."
            )
        if not _fits(value, hints[name]):
            raise InvalidConfigException(f"{owner}: `{name}` must be {_describe(hints[name])}.")
    with shown_by_rasa(owner):
        return kind(**values)


def require(condition: bool, problem: str) -> None:
    if not condition:
        raise InputError(problem)


@contextmanager
def shown_by_rasa(owner: str) -> Iterator[None]:
    """Rasa prints its own exceptions as a message, and any other as a traceback."""
    try:
        yield
    except InputError as error:
        raise InvalidConfigException(f"{owner}: {error}") from error


def _fits(value: object, hint: Any) -> bool:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return any(_fits(value, argument) for argument in arguments)
    if origin is Literal:
        return value in arguments
    if origin is list:
        return isinstance(value, list) and all(_fits(item, arguments[0]) for item in value)
    if isinstance(value, bool):
        return hint in (bool, object)
    return isinstance(value, (int, float) if hint is float else origin or hint)


def _describe(hint: Any) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return " or ".join(map(_describe, arguments))
    if origin is Literal:
        return " or ".join(f"`{argument}`" for argument in arguments)
    return "a list, such as [a, b]" if origin is list else _NAMES[origin or hint]
