"""Checking options against a dataclass, with errors that name the nearest valid one."""

from collections.abc import Mapping
from dataclasses import Field
from difflib import get_close_matches
from numbers import Integral, Real
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, ClassVar, Literal, Protocol, TypeVar, Union, get_args, get_origin, get_type_hints

from dialogue.errors import InputError

_NAMES = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    dict: "a mapping",
    Mapping: "a mapping",
    Path: "a path",
    NoneType: "null",
}


class _Dataclass(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]


Options = TypeVar("Options", bound=_Dataclass)


def checked_options(kind: type[Options], given: Mapping[str, Any], *, owner: str) -> Options:
    """Values are never shown in an error, since one may be a password."""
    hints = get_type_hints(kind)
    for name, value in given.items():
        if name not in hints:
            nearest = get_close_matches(str(name), hints, n=1, cutoff=0)[0]
            raise InputError(
                f"{owner} has no option `{name}`. Did you mean `{nearest}`? Its options are {', '.join(hints)}."
            )
        if not _fits(value, hints[name]):
            raise InputError(f"{owner}: `{name}` must be {_describe(hints[name])}.")
    try:
        return kind(**given)
    except InputError as error:
        raise InputError(f"{owner}: {error}") from error


def checked_arguments(kind: type[Options], arguments: Mapping[str, Any], *, owner: str) -> Options:
    """For a function whose `locals()` hold each of the options, and more besides."""
    return checked_options(kind, {name: arguments[name] for name in kind.__dataclass_fields__}, owner=owner)


def require(condition: bool, problem: str) -> None:
    if not condition:
        raise InputError(problem)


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
    return isinstance(value, {int: Integral, float: Real}.get(hint, origin or hint))


def _describe(hint: Any) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return " or ".join(map(_describe, arguments))
    if origin is Literal:
        return " or ".join(f"`{argument}`" for argument in arguments)
    return "a list, such as [a, b]" if origin is list else _NAMES[origin or hint]
