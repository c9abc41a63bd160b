"""Errors meant for users: the message names the cause and the fix."""


class FootpathError(Exception):
    """Someone has to act; trying again would fail again."""


class PassingError(FootpathError):
    """A fault that may be gone on the next try, such as a server that is down."""


class CheckFailedError(FootpathError):
    """A day failed a critical check, so its later stages do not run."""
