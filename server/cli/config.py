"""The host's settings."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import platformdirs

from server.faults import CannotStart
from server.ssh.address import Address, reachable_host

_CHECKOUT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True, kw_only=True)
class Config:
    host: str = ""
    port: int = 2222
    public_address: str = ""
    data_dir: Path = field(default_factory=lambda: platformdirs.user_data_path("presidents"))
    host_keys: Path | None = None
    family: bool = False

    @property
    def key_folder(self) -> Path:
        if self.host_keys:
            return self.host_keys
        in_checkout = (_CHECKOUT / "pyproject.toml").exists() and (_CHECKOUT / "hostkeys").is_dir()
        return (_CHECKOUT if in_checkout else self.data_dir) / "hostkeys"

    def address(self, bound_port: int) -> Address:
        """What guests type. A forwarded port or a tunnel can have a port of its own."""
        host, _, port = self.public_address.rpartition(":")
        if port.isdecimal() and host and (":" not in host or host.endswith("]")):
            return Address(host.strip("[]"), int(port))
        return Address(self.public_address.strip("[]") or reachable_host(self.host), bound_port)


def configure(flags: dict[str, Any]) -> Config:
    config = Config(**flags)
    if not 0 <= config.port <= 65535:
        raise CannotStart(f"The port must be between 0 and 65535, not {config.port}")
    return config
