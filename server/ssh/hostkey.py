"""The server's host key: made once, then kept, so that guests' clients go on trusting it."""

import os
import tempfile
from pathlib import Path

import asyncssh

from server.faults import CannotStart

FILE_NAME = "ssh_host_ed25519_key"


def load_or_create(folder: Path) -> asyncssh.SSHKey:
    path = folder / FILE_NAME
    try:
        if not path.exists():
            _create(path)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise CannotStart(f"Can't keep the host key in {folder}: {error.strerror}. Try --host-keys DIR") from None
    except asyncssh.KeyImportError:
        raise CannotStart(f"The host key {path} is damaged. Restore it, or delete it to make a new one") from None


def _create(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # mkstemp's mode is 0600 from the start, and the rename means that a crash leaves no half of a key.
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(descriptor, "wb") as file:
        file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        file.flush()
        os.fsync(descriptor)
    Path(draft).replace(path)
