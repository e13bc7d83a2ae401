"""The server's host keys: made once, then kept, so that guests' clients go on trusting them."""

from pathlib import Path

import asyncssh

from server.faults import CannotStart, log
from server.files import read_at_most, write_privately

FILE_NAME = "ssh_host_ed25519_key"
# This one is for the few clients that have no Ed25519.
SECOND_FILE_NAME = "ssh_host_ecdsa_key"
MAX_KEY_BYTES = 100_000


def load_or_create(folder: Path) -> list[asyncssh.SSHKey]:
    """The Ed25519 key comes first."""
    try:
        keys = [_load_or_create(folder / FILE_NAME, "ssh-ed25519")]
    except OSError as error:
        raise CannotStart(f"Can't keep the host key in {folder}: {error.strerror}. Try --host-keys DIR") from None
    try:
        keys.append(_load_or_create(folder / SECOND_FILE_NAME, "ecdsa-sha2-nistp256"))
    except OSError as error:
        # A host may have made the folder read-only when one key was enough.
        log.warning("Can't keep an ECDSA host key in %s (%s), so clients need Ed25519", folder, error.strerror)
    return keys


def _load_or_create(path: Path, algorithm: str) -> asyncssh.SSHKey:
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with write_privately(path) as file:
            file.write(asyncssh.generate_private_key(algorithm).export_private_key())
    try:
        return asyncssh.import_private_key(read_at_most(path, MAX_KEY_BYTES))
    except asyncssh.KeyImportError:
        raise CannotStart(f"The host key {path} is damaged. Restore it, or delete it to make a new one") from None
