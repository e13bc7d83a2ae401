"""The real `presidents` command in a process of its own, on a loopback port."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

from tests.support.ssh import SshHost

COMMAND = Path(sys.executable).with_name("presidents")
PATIENCE = 60


class Served:
    """Only the network reaches this server, so of `SshHost` it has just the ways of connecting."""

    connect, guest, in_lobby = SshHost.connect, SshHost.guest, SshHost.in_lobby

    def __init__(self, process):
        self.process = process
        self.port = self.web_port = None
        self.connections = []

    async def stop(self, signal):
        """Returns the exit status and whatever was written to standard error."""
        self.process.send_signal(signal)
        _, errors = await asyncio.wait_for(self.process.communicate(), PATIENCE)
        return self.process.returncode, errors.decode()


@asynccontextmanager
async def served(folder, *more_flags, before=None):
    """`before` is called in the server's process, before the command starts."""
    flags = ["--host", "127.0.0.1", "--port", "0", "--data-dir", folder / "data", "--host-keys", folder / "keys"]
    # On a disk that a test has filled, Python would leave half of a module's bytecode for every later run.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    # With no umask, a private file's mode is the server's doing.
    process = await asyncio.create_subprocess_exec(
        COMMAND,
        *flags,
        *more_flags,
        stdin=DEVNULL,
        stdout=PIPE,
        stderr=PIPE,
        umask=0,
        preexec_fn=before,
        env=env,
    )
    server = Served(process)
    try:
        try:
            banner = await asyncio.wait_for(process.stdout.readuntil(b"stops the server.\n"), PATIENCE)
        except asyncio.IncompleteReadError:
            raise AssertionError(f"The server didn't start: {(await process.stderr.read()).decode()}") from None
        server.port = int(re.search(rb" -p (\d+)", banner)[1])
        server.web_port = int(found[1]) if (found := re.search(rb"http://\S+:(\d+)", banner)) else None
        yield server
    finally:
        for connection in server.connections:
            connection.abort()
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    for log in (folder / "data").glob("*.log"):
        assert "Crash in" not in log.read_text(encoding="utf-8")
