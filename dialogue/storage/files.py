"""Reading the text and YAML files that users write, with errors that name the file and line."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import yaml
from isal import isal_zlib

from dialogue.errors import InputError
from dialogue.turns import Turn

FORMAT_VERSION = "1"
MAX_YAML_DEPTH = 100
_NOT_DATA = re.compile(r"(readme|licen[cs]e)(\..*)?|thumbs\.db|desktop\.ini", re.IGNORECASE)


@contextmanager
def reading(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """Yield the codec to open `path` with, and turn a failure to read it into an InputError."""
    try:
        yield "utf-8-sig" if encoding.lower().replace("-", "") == "utf8" else encoding
    except UnicodeError as error:
        with path.open("rb") as file:
            is_wide = file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        likely, origin = ("utf-16", "Excel's Unicode text") if is_wide else ("cp932", "a CSV from Japanese Excel")
        raise InputError(
            f"{path} is not {encoding} text. Save it as UTF-8, or give its `encoding`, as in "
            f"{{path: {path.name}, encoding: {likely}}} for {origin}."
        ) from error
    except (OSError, EOFError, isal_zlib.error) as error:  # type: ignore[misc]
        raise InputError(f"Cannot read {path}: {error}") from error


def files_in(path: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """`path` itself, or the files of the given kinds below it."""
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    if not path.is_dir():
        return [path]
    found = [file for file in _visible_files(path) if file.name.lower().endswith(suffixes)]
    if not found:
        raise InputError(f"{path} holds no file that ends in {', '.join(suffixes)}.")
    return found


def data_files_in(path: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """As `files_in`, for a folder that is meant to be read whole, so that a file of another kind is an error."""
    for file in _visible_files(path):
        if not file.name.lower().endswith(suffixes) and not _NOT_DATA.fullmatch(file.name):
            raise InputError(
                f"{file} cannot be read, since its name does not end in {', '.join(suffixes)}. "
                f"Save it as one of those, or move it out of {path}."
            )
    return [file for file in files_in(path, suffixes) if file == path or not _NOT_DATA.fullmatch(file.name)]


def _visible_files(folder: Path) -> Iterator[Path]:
    """Excel's lock files start with ~$."""
    for path in sorted(folder.iterdir()) if folder.is_dir() else []:
        if not path.name.startswith((".", "~$")):
            yield from _visible_files(path) if path.is_dir() else [path]


@dataclass(frozen=True)
class YamlValue:
    """A YAML node with its place. Scalars stay text, so `no` and `0120` are read as typed."""

    path: Path
    node: yaml.Node

    @property
    def place(self) -> str:
        return f"{self.path}, line {self.node.start_mark.line + 1}"

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.place}: {problem}")

    def text(self) -> str:
        if not isinstance(self.node, yaml.ScalarNode):
            raise self.error("expected text. Put quotes round text that starts with [ or { or holds a colon.")
        if self.node.value and self.node.tag.endswith(":null"):
            raise self.error(f"`{self.node.value}` means no value in YAML. Give one, or put quotes round the word.")
        return str(self.node.value)

    def items(self) -> list["YamlValue"]:
        if not isinstance(self.node, yaml.SequenceNode):
            raise self.error("expected a list, with `- ` before each item.")
        return [YamlValue(self.path, node) for node in self.node.value]

    def pairs(self) -> list[tuple[str, "YamlValue"]]:
        """The entries in order, repeated keys included."""
        if not isinstance(self.node, yaml.MappingNode):
            raise self.error("expected `name: value`, with an ASCII colon and a space after it.")
        return [(YamlValue(self.path, key).text(), YamlValue(self.path, value)) for key, value in self.node.value]

    def fields(self, *, required: tuple[str, ...], optional: tuple[str, ...] = ()) -> dict[str, "YamlValue"]:
        fields: dict[str, YamlValue] = {}
        for key, value in self.pairs():
            if key.lower() in fields:
                raise value.error(f"`{key}` is given twice. Is a `- ` missing before it?")
            if key.lower() not in required + optional:
                raise value.error(f"unknown key `{key}`. Expected {', '.join(required + optional)}.")
            fields[key.lower()] = value
        if missing := [key for key in required if key not in fields]:
            raise self.error(f"`{missing[0]}` is missing.")
        return fields


def read_yaml_list(path: Path, name: str, encoding: str = "utf-8") -> Iterator[YamlValue]:
    """The items of a file that is either a list, or `version` and that list under `name`."""
    with reading(path, encoding) as codec:
        text = path.read_text(encoding=codec)
    try:
        # The C composer recurses without a limit, and would end the process.
        steps = (
            isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            for event in yaml.parse(text, Loader=yaml.CSafeLoader)
        )
        if any(depth > MAX_YAML_DEPTH for depth in accumulate(steps)):
            raise InputError(f"{path} is nested more than {MAX_YAML_DEPTH} levels deep.")
        documents = [YamlValue(path, node) for node in yaml.compose_all(text, Loader=yaml.CSafeLoader)]
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {error}") from error
    for document in documents:
        if isinstance(document.node, yaml.MappingNode):
            fields = document.fields(required=(name,), optional=("version",))
            if "version" in fields and fields["version"].text() != FORMAT_VERSION:
                raise fields["version"].error(f"this gyokan reads version {FORMAT_VERSION}. Upgrade rasa-gyokan.")
            yield from fields[name].items()
        elif document.node.value != "":
            yield from document.items()


def read_yaml_turns(turns: YamlValue) -> Iterator[tuple[Turn, YamlValue]]:
    """Each `user:` or `bot:` turn, with its place."""
    for turn in turns.items():
        for speaker, text in turn.pairs():
            if speaker.lower() not in ("user", "bot"):
                raise text.error(f"unknown speaker `{speaker}`. A turn starts with `user:` or `bot:`.")
            yield Turn("user" if speaker.lower() == "user" else "bot", text.text().strip()), text
