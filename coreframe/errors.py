"""Errors that a user can mend. Each message names the place and the remedy."""

from collections.abc import Iterable


class CoreframeError(Exception):
    """Base of every error that is shown without a traceback."""


class UsageError(CoreframeError):
    """The call, a pipeline file or the installation is wrong. Exit status 2."""


class InputError(CoreframeError):
    """One input cannot be read, resolved or written. Exit status 1."""


def unknown(what: str, name: str, choices: Iterable[str]) -> UsageError:
    return UsageError(f"unknown {what} '{name}'; choose from: {', '.join(choices) or '(none)'}")
