"""The one error that gyokan raises for faults that its user can mend."""

import traceback


class InputError(ValueError):
    """A file, option or dialogue cannot be used. The message names the cause and the remedy."""


def without_message(error: Exception) -> str:
    """An error's type and traceback, fit for a log. Its own message may quote the user."""
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"
