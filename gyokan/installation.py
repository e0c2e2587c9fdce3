"""Why an import fails, in words that say what to do. This needs none of the packages that it speaks of."""

from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

# A bot may have its own training.py, as long as it does not fine-tune.
SERVING_PACKAGES = ("gyokan", "dialogue", "knowledge")

_ROOT = Path(__file__).resolve().parent.parent
_EXTRAS = {"sacrebleu": "evaluate", "rhoknp": "train"}


def hidden_package(packages: Iterable[str] = SERVING_PACKAGES) -> str | None:
    """Python looks in the program's own folder first, so a file there can stand in for one of gyokan's packages."""
    for package in packages:
        spec = find_spec(package)
        if spec and spec.origin and Path(spec.origin).resolve() != (_ROOT / package / "__init__.py").resolve():
            return hiding(Path(spec.origin), package)
    return None


def hiding(path: Path, package: str) -> str:
    own = path.parent if path.name == "__init__.py" else path
    return (
        f"{own} hides gyokan's package `{package}`. "
        f"Rename it, as to bot_{own.name}, and change the imports and the config that name it."
    )


def import_problem(error: ModuleNotFoundError) -> str | None:
    """None if gyokan does not know the cause."""
    package = (error.name or "").partition(".")[0]
    if package == "rasa":
        return "This needs Rasa, which only runs on Python 3.10. Install rasa-gyokan there, and run this again."
    if package in _EXTRAS:
        return f"This needs {package}. Install it with: pip install 'rasa-gyokan[{_EXTRAS[package]}]'"
    return hidden_package([package]) if package in (*SERVING_PACKAGES, "training") else None


def checkout_problem() -> str | None:
    """The wheel leaves out the model-written data that only the recipes of the shipped models read."""
    if (_ROOT / "training/written/replies").is_dir():
        return None
    return "This recipe reads data that only a checkout of gyokan has. In one, run: pip install --editable '.[train]'"
