"""Outside programs that some tests run."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from subprocess import PIPE, STDOUT

import pytest

from tests.support.guest import PATIENCE

_CI = Path(__file__).resolve().parents[2] / ".ci"
SSH = "ssh -tt -F/dev/null -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null -oIdentitiesOnly=yes -p {port}"


def require(program):
    """Returns the program's path."""
    return shutil.which(program) or shutil.which(program, path=_CI / "conda" / "bin") or _do_without(program)


def npm_file(name):
    path = _CI / "node_modules" / name
    return path if path.exists() else _do_without(f"{name}, which `make lint-page` fetches,")


def _do_without(missing):
    """Skip the test. CI installs everything, so there it is a failure."""
    if os.environ.get("CI"):
        pytest.fail(f"{missing} is not installed, and CI must run every test")
    pytest.skip(f"{missing} is not installed")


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
