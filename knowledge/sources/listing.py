"""Which files a knowledge base is built from, and the hash of their content."""

import codecs
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dialogue.errors import InputError
from dialogue.storage.files import files_in, reading

STARTER = "starter"
_STARTER_FOLDER = Path(__file__).parent.parent / "starter"
_FACT_SUFFIXES = (".csv", ".tsv", ".csv.gz", ".yml", ".yaml")
_DIALOGUE_SUFFIXES = (".yml", ".yaml", ".json", ".jsonl")
# The other files in a copy of RealPersonaChat's repository are not dialogues.
_CORPUS_DIALOGUES = "real_persona_chat/dialogues"


@dataclass(frozen=True)
class SourceFile:
    path: Path
    encoding: str = "utf-8"

    @property
    def is_starter(self) -> bool:
        return self.path.is_relative_to(_STARTER_FOLDER)


@dataclass(frozen=True)
class Sources:
    facts: tuple[SourceFile, ...]
    dialogues: tuple[SourceFile, ...]

    @classmethod
    def named(cls, *, facts: object = STARTER, dialogues: object = STARTER) -> "Sources":
        """Each option is `starter`, a file, a folder, `{path, encoding}`, or a list of those."""
        return cls(
            tuple(_files("facts", facts, _FACT_SUFFIXES)), tuple(_files("dialogues", dialogues, _DIALOGUE_SUFFIXES))
        )

    def digest(self) -> str:
        """Changes with the files' content, and not with their place or date."""
        whole = hashlib.sha256()
        for kind, files in (("facts", self.facts), ("dialogues", self.dialogues)):
            for file in files:
                content = hashlib.sha256()
                with reading(file.path), file.path.open("rb") as stream:
                    while block := stream.read(1 << 20):
                        content.update(block)
                whole.update(f"{kind} {file.encoding} {file.is_starter} {content.hexdigest()}\n".encode())
        return whole.hexdigest()


def _files(option: str, value: object, suffixes: tuple[str, ...]) -> Iterator[SourceFile]:
    for entry in value if isinstance(value, list) else [value]:
        fields = entry if isinstance(entry, dict) else {"path": entry}
        name, encoding = fields.get("path"), str(fields.get("encoding", "utf-8"))
        if not isinstance(name, str | Path) or not name or set(fields) - {"path", "encoding"}:
            raise InputError(
                f"`{option}` takes `{STARTER}`, a path, {{path: ..., encoding: ...}} or a list of those, not {entry!r}."
            )
        try:
            codecs.lookup(encoding)
        except LookupError as error:
            raise InputError(f"`{option}`: unknown encoding {encoding!r}. Try utf-8 or cp932.") from error
        path = _STARTER_FOLDER / option if name == STARTER else Path(name).expanduser()
        if option == "dialogues":
            path = next(
                (p for p in (path / _CORPUS_DIALOGUES, path.parent / _CORPUS_DIALOGUES) if _within(p, path)), path
            )
        for file in files_in(path, suffixes):
            if not file.stat().st_size:
                raise InputError(f"{file} is empty. Save it again, or remove it.")
            yield SourceFile(file, encoding)


def _within(folder: Path, parent: Path) -> bool:
    return folder.is_relative_to(parent) and folder.is_dir()
