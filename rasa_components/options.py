"""A component's options, with faults in them raised as Rasa shows them best."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from rasa.shared.exceptions import InvalidConfigException

from dialogue.errors import InputError
from gyokan.installation import import_problem
from gyokan.options import Options, checked_options

# Rasa adds these itself when fine-tuning.
ADDED_BY_RASA = ("epochs", "finetuning_epoch_fraction")


def read_options(kind: type[Options], given: Mapping[str, Any], *, owner: str) -> Options:
    with shown_by_rasa():
        return checked_options(kind, {k: v for k, v in given.items() if k not in ADDED_BY_RASA}, owner=owner)


@contextmanager
def shown_by_rasa(owner: str | None = None) -> Iterator[None]:
    """Rasa prints its own exceptions as a message, and any other as a traceback."""
    try:
        yield
    except InputError as error:
        raise InvalidConfigException(f"{owner}: {error}" if owner else str(error)) from error
    except ModuleNotFoundError as error:
        if problem := import_problem(error):
            raise InvalidConfigException(problem) from error
        raise
