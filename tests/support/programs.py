"""Outside programs that some tests run."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager, suppress
from subprocess import PIPE, STDOUT

import pytest

from tests.support.guest import PATIENCE

SSH = "ssh -tt -F/dev/null -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null -oIdentitiesOnly=yes -p {port}"


def require(program):
    """Skip the test if this program is missing. CI installs them all, so there it is a failure."""
    if shutil.which(program):
        return
    if os.environ.get("CI"):
        pytest.fail(f"{program} is not installed, and CI must run every test")
    pytest.skip(f"{program} is not installed")


@asynccontextmanager
async def program(command, home, stdin=PIPE):
    environment = {"TERM": "xterm", "PATH": os.environ["PATH"], "HOME": str(home)}
    process = await asyncio.create_subprocess_exec(
        *command.split(), stdin=stdin, stdout=PIPE, stderr=STDOUT, env=environment, cwd=home, start_new_session=True
    )
    try:
        async with asyncio.timeout(PATIENCE):
            yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()
