"""The errors that are meant for users."""


class InputError(ValueError):
    """Something the user gave cannot be used. The message says what was found and what to do, in plain text."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the work that called it."""


class InputWarning(UserWarning):
    """A part of the user's input was left out, and the work goes on without it."""
