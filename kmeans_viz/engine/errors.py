"""The package's one error type."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the remedy."""
