"""Finding and reading the files of an existing Rasa project."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from dialogue.errors import InputError
from dialogue.storage.files import files_in
from gyokan.cli.yaml_text import YamlText

_SUFFIXES = (".yml", ".yaml")


def yaml_file(project: Path, stem: str) -> Path:
    """`stem`.yml, unless only `stem`.yaml exists."""
    paths = [project / f"{stem}{suffix}" for suffix in _SUFFIXES]
    return next(filter(Path.exists, paths), paths[0])


def find_domain(project: Path) -> Path | None:
    """What `rasa train --domain` would be given: a file, or a folder of them."""
    for place in (project, project / "data"):
        for path in (yaml_file(place, "domain"), place / "domain"):
            if path.exists():
                return path
    return project / "data" if any("intents" in file.data for file in data_files(project)) else None


def domain_files(domain: Path | None) -> list[YamlText]:
    """The file that lists the intents comes first."""
    files = [YamlText(path) for path in files_in(domain, _SUFFIXES)] if domain else []
    return sorted(files, key=lambda file: "intents" not in file.data)


def component_names(config: YamlText, key: str) -> list[str]:
    """Rasa's own components go by their class's name, with or without its module."""
    if not all(isinstance(item, dict) and isinstance(item.get("name"), str) for item in config.get(key, list)):
        raise InputError(f"{config.path}: each item under `{key}` must have a `name`.")
    names = (item["name"] for item in config.get(key, list))
    return [name.rpartition(".")[2] if name.startswith("rasa.") else name for name in names]


def data_files(project: Path) -> Iterator[YamlText]:
    for path in sorted((project / "data").rglob("*")):
        # They are only looked at, and Rasa itself will say what is wrong with one.
        with suppress(InputError):
            if path.suffix in _SUFFIXES:
                yield YamlText(path)
