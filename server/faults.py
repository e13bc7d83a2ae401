"""What the host is told when something goes wrong. The host also plays, so never anybody's cards."""

import logging
import traceback

log = logging.getLogger("presidents")


_LONGEST_LINE = 400


class CannotStart(Exception):
    """Shown to the host as one line, with no traceback."""


def one_line(complaint: str) -> str:
    """A complaint may quote any amount of anything. Its two ends say where and why, so the middle is cut."""
    if len(complaint) > _LONGEST_LINE:
        complaint = f"{complaint[: _LONGEST_LINE // 2]} ... {complaint[-_LONGEST_LINE // 2 :]}"
    return printable(complaint)


def printable(text: str) -> str:
    """Anything that could drive a terminal is spelled out instead."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def describe(error: BaseException) -> str:
    """Where and what kind. An exception's message and locals can hold a hand, so both are left out."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    cause = error.__cause__
    return f"{type(error).__name__}\n{frames}" + (f"caused by {describe(cause)}" if cause else "")


def report(where: str, error: BaseException) -> None:
    log.error("Crash in %s: %s", where, describe(error).rstrip())
