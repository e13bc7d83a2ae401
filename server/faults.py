"""What the host is told when something goes wrong. The host also plays, so never anybody's cards."""

import logging
import traceback

log = logging.getLogger("presidents")


class CannotStart(Exception):
    """Shown to the host as one line, with no traceback."""


def describe(error: BaseException) -> str:
    """Where and what kind. An exception's message and locals can hold a hand, so both are left out."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    cause = error.__cause__
    return f"{type(error).__name__}\n{frames}" + (f"caused by {describe(cause)}" if cause else "")


def report(where: str, error: BaseException) -> None:
    log.error("Crash in %s: %s", where, describe(error).rstrip())
