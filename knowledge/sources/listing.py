"""Which files a knowledge base is built from, and the hash of their content."""

import codecs
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dialogue.errors import InputError
from dialogue.storage.files import data_files_in, reading

STARTER = "starter"
_STARTER_FOLDER = Path(__file__).parent.parent / "starter"
_SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
_FACT_SUFFIXES = (*_SHEET_SUFFIXES, ".csv.gz", ".yml", ".yaml")
_DIALOGUE_SUFFIXES = (".yml", ".yaml", ".json", ".jsonl")
_FIELDS = {
    "facts": ("path", "encoding", "sheet"),
    "dialogues": ("path", "encoding"),
    "tables": ("path", "encoding", "sheet", "aliases"),
}
# The other files in a copy of RealPersonaChat's repository are not dialogues.
_CORPUS_DIALOGUES = "real_persona_chat/dialogues"


@dataclass(frozen=True)
class SourceFile:
    """`sheet` picks one sheet of a workbook. `aliases` are other names for a table's rows and columns."""

    path: Path
    encoding: str = "utf-8"
    sheet: str | None = None
    aliases: tuple[tuple[str, tuple[str, ...]], ...] = ()

    @property
    def is_starter(self) -> bool:
        return self.path.is_relative_to(_STARTER_FOLDER)


@dataclass(frozen=True)
class Sources:
    facts: tuple[SourceFile, ...]
    dialogues: tuple[SourceFile, ...]
    tables: tuple[SourceFile, ...] = ()

    @classmethod
    def named(cls, *, facts: object = STARTER, dialogues: object = STARTER, tables: object = None) -> "Sources":
        """Each option is a file, a folder, `{path, encoding}`, or a list of those. The first two take `starter`."""
        return cls(
            tuple(_files("facts", facts, _FACT_SUFFIXES)),
            tuple(_files("dialogues", dialogues, _DIALOGUE_SUFFIXES)),
            tuple(_files("tables", [] if tables is None else tables, _SHEET_SUFFIXES)),
        )

    def digest(self) -> str:
        """Changes with the files' content, and not with their place or date."""
        whole = hashlib.sha256()
        for kind, files in (("facts", self.facts), ("dialogues", self.dialogues), ("tables", self.tables)):
            for file in files:
                content = hashlib.sha256()
                with reading(file.path), file.path.open("rb") as stream:
                    while block := stream.read(1 << 20):
                        content.update(block)
                # A table is cited by its file's name.
                name = file.path.name if kind == "tables" else ""
                settings = (kind, name, file.encoding, file.sheet, file.aliases, file.is_starter)
                whole.update(f"{settings} {content.hexdigest()}\n".encode())
        return whole.hexdigest()


def _files(option: str, value: object, suffixes: tuple[str, ...]) -> Iterator[SourceFile]:
    for entry in value if isinstance(value, list) else [value]:
        fields = entry if isinstance(entry, dict) else {"path": entry}
        name, encoding = fields.get("path"), str(fields.get("encoding", "utf-8"))
        if not isinstance(name, str | Path) or not name or set(fields) - set(_FIELDS[option]):
            starter = "" if option == "tables" else f"`{STARTER}`, "
            mapping = ", ".join(f"{field}: ..." for field in _FIELDS[option])
            raise InputError(f"`{option}` takes {starter}a path, {{{mapping}}} or a list of those, not {entry!r}.")
        try:
            codecs.lookup(encoding)
        except LookupError as error:
            raise InputError(f"`{option}`: unknown encoding {encoding!r}. Try utf-8 or cp932.") from error
        path = _STARTER_FOLDER / option if name == STARTER and option != "tables" else Path(name).expanduser()
        if option == "dialogues":
            path = next(
                (p for p in (path / _CORPUS_DIALOGUES, path.parent / _CORPUS_DIALOGUES) if _within(p, path)), path
            )
        for file in data_files_in(path, suffixes):
            if not file.stat().st_size:
                raise InputError(f"{file} is empty. Save it again, or remove it.")
            sheet = str(fields["sheet"]) if "sheet" in fields else None
            yield SourceFile(file, encoding, sheet, tuple(_aliases(fields.get("aliases", {}))))


def _aliases(given: object) -> Iterator[tuple[str, tuple[str, ...]]]:
    if not isinstance(given, dict):
        raise InputError("`aliases` maps the name of a row or column to a list, as in {価格: [お代, 値段]}.")
    for name, others in given.items():
        listed = others if isinstance(others, list) else [others]
        if not all(isinstance(text, str) and text.strip() for text in (name, *listed)):
            raise InputError(f"`aliases` of {name} must be text. Put quotes round numbers and words such as no.")
        yield name, tuple(listed)


def _within(folder: Path, parent: Path) -> bool:
    return folder.is_relative_to(parent) and folder.is_dir()
