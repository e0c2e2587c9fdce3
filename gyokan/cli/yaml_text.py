"""Adding lines to a YAML file as text, so that its comments, quotes and layout stay as they are."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from dialogue.errors import InputError
from dialogue.storage.files import reading
from gyokan.cli import yaml_edits
from gyokan.cli.yaml_edits import load


class YamlText:
    """An edit is kept only if the new text reads as the old data plus that edit.

    `steps` describes each edit for someone who makes it by hand, and `failed` says that one could not be made.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        with reading(path):
            self.before = path.read_bytes().decode() if path.exists() else None
        self._newline = "\r\n" if "\r\n" in (self.before or "") else "\n"
        self._mark = "\ufeff" if (self.before or "").startswith("\ufeff") else ""
        self._text = (self.before or "").removeprefix("\ufeff").replace("\r\n", "\n")
        try:
            self.data: dict[str, Any] = load(self._text) or {}
        except (yaml.YAMLError, ValueError) as error:
            raise InputError(f"{path} is not valid YAML: {error}") from error
        if not isinstance(self.data, dict):
            raise InputError(f"{path} must be a mapping, with one top-level key a line.")
        self.steps: list[str] = []
        self.failed = False

    @property
    def after(self) -> str:
        return self._mark + self._text.replace("\n", self._newline)

    def get(self, key: str, kind: type[list[Any]] | type[dict[Any, Any]]) -> Any:
        """The list or mapping under a top-level key, which may be empty or missing."""
        value = self.data.get(key) or kind()
        if not isinstance(value, kind):
            raise InputError(f"{self.path}: `{key}` must be a {'list' if kind is list else 'mapping'}.")
        return value

    def add(self, key: str, lines: str, *, before: int | None = None) -> None:
        """Add `lines` under `key`: before its item number `before`, or else at the end."""
        added = load(lines)
        old = self.get(key, type(added))
        place = len(old) if before is None else before
        value = old | added if isinstance(old, dict) else [*old[:place], *added, *old[place:]]
        where = "at the end" if place == len(old) else f"as item {place + 1}"
        edits = yaml_edits.with_lines(self._text, key, lines, None if place == len(old) else place)
        self._change(key, value, edits, f"Under `{key}`, add {where}:\n{lines}")

    def set(self, key: str, item: int, field: str, value: str) -> None:
        """Set one field of an item of the list under `key`."""
        items = list(self.data[key])
        step = f"Under `{key}`, give {items[item].get('name')}:\n{field}: {value}\n"
        items[item] = items[item] | {field: load(value)}
        self._change(key, items, yaml_edits.with_field(self._text, key, item, field, value), step)

    def nest(self, key: str, lines: str, inner: str) -> None:
        """Put `lines` under `key`, and what was there under its new key `inner`."""
        step = f"Move what is under `{key}` one level down, under `{inner}:`, and add beside that:\n{lines}"
        edits = yaml_edits.nested(self._text, key, f"{lines}{inner}:")
        self._change(key, load(lines) | {inner: self.data[key]}, edits, step)

    def _change(self, key: str, value: object, texts: Iterable[str], step: str) -> None:
        # A new mapping, since an alias may share the old value with a key that must not change.
        self.data = self.data | {key: value}
        self.steps.append(step)
        text = None if self.failed else next((text for text in texts if _reads_as(text, self.data)), None)
        self._text, self.failed = text or self._text, text is None


def _reads_as(text: str, data: object) -> bool:
    try:
        return bool(load(text) == data)
    except yaml.YAMLError:
        return False
