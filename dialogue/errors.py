"""The one error that gyokan raises for faults that its user can mend."""


class InputError(ValueError):
    """A file, option or dialogue cannot be used. The message names the cause and the remedy."""
