"""What the server asks of the operating system, where Windows differs from the rest."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

if sys.platform == "win32":

    def allow_open_files(wanted: int) -> None:
        """Windows has no such limit on sockets."""

    def is_in_the_foreground() -> bool:
        return True

    def before_suspending(tidy: Callable[[], None]) -> None:
        """Windows has no Ctrl+Z."""

    def on_stop(stop: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))

else:
    import resource

    def allow_open_files(wanted: int) -> None:
        """The usual limit is below our limit on connections."""
        with suppress(ValueError, OSError, OverflowError):
            soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
            wanted = max(soft, wanted)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))

    def is_in_the_foreground() -> bool:
        try:
            return os.tcgetpgrp(sys.stdout.fileno()) == os.getpgrp()
        except OSError:
            return False

    def before_suspending(tidy: Callable[[], None]) -> None:
        def suspend() -> None:
            tidy()
            signal.raise_signal(signal.SIGSTOP)

        asyncio.get_running_loop().add_signal_handler(signal.SIGTSTP, suspend)

    def on_stop(stop: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop)
        # This comes when the host's window closes, unless they ran the server under nohup to outlive that.
        if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
            loop.add_signal_handler(signal.SIGHUP, stop)
