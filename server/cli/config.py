"""The host's settings: flags, over a TOML file, over the defaults."""

import difflib
import json
import re
import tomllib
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import asyncssh
import msgspec
import platformdirs
from msgspec import Struct, structs

from server.faults import CannotStart
from server.files import read_at_most
from server.game.refusal import Refused
from server.game.rules import Rules
from server.lobby.players.rule_sets import from_config
from server.terminal.address import Address, local_host, reachable_host, with_port
from server.terminal.switchboard import Limits

_CHECKOUT = Path(__file__).resolve().parents[2]
MAX_BYTES = 100_000
# Alone, or in the line that `ssh-keygen -l` prints.
_FINGERPRINT = re.compile(r"SHA256:[A-Za-z0-9+/]{43}(?![A-Za-z0-9+/])")

_PATH = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)
# A proxy may or may not take its path off a request, so that path must not look like one of these.
_PAGES_OWN = ("tv", "solo", "tutorial", "join", "watch", "rejoin", "page", "stream", "input")
_DEFAULT_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[\w.:-]+")


class Config(Struct, frozen=True, kw_only=True):
    host: str = ""
    port: int = 2222
    public_address: str = ""
    # The SSH port plus one, unless given.
    web_port: int | None = None
    no_web: bool = False
    public_url: str = ""
    data_dir: Path = msgspec.field(default_factory=lambda: platformdirs.user_data_path("presidents"))
    host_keys: Path | None = None
    password: str = ""
    family: bool = False
    admins: tuple[str, ...] = ()
    presets: dict[str, dict[str, Any]] = msgspec.field(default_factory=dict)
    max_connections: int = Limits().connections
    max_per_address: int = Limits().per_address

    @property
    def key_folder(self) -> Path:
        if self.host_keys:
            return self.host_keys
        in_checkout = (_CHECKOUT / "pyproject.toml").exists() and (_CHECKOUT / "hostkeys").is_dir()
        return (_CHECKOUT if in_checkout else self.data_dir) / "hostkeys"

    @property
    def admin_fingerprints(self) -> frozenset[str]:
        return frozenset(map(_fingerprint, self.admins))

    @property
    def rule_sets(self) -> dict[str, Rules]:
        try:
            return from_config(self.presets)
        except Refused as refusal:
            raise CannotStart(refusal.reason) from None

    def address(self, bound_port: int, web_port: int | None = None) -> Address:
        ssh = self._ssh_address(bound_port)
        if web_port is None:
            return ssh
        return ssh._replace(web=self.public_url or f"http://{with_port(ssh.host, web_port)}".removesuffix(":80"))

    def local_address(self, bound_port: int, web_port: int | None) -> Address:
        host = local_host(self.host)
        return Address(host, bound_port, "" if web_port is None else f"http://{with_port(host, web_port)}")

    def _ssh_address(self, bound_port: int) -> Address:
        """A forwarded port or a tunnel can have a port of its own."""
        host, _, port = self.public_address.rpartition(":")
        if port.isdecimal() and host and (":" not in host or host.endswith("]")):
            # Six digits are enough to be refused, and Python won't convert thousands.
            return Address(host.strip("[]"), int(port.lstrip("0")[:6] or 0))
        return Address(self.public_address.strip("[]") or reachable_host(self.host), bound_port)


def configure(flags: dict[str, Any]) -> Config:
    file = flags.pop("config", None)
    if "admins" in flags:
        flags["admins"] = tuple(flags["admins"])
    config = Config(**(_read(file) if file else {}) | flags)
    for port in (config.port, config.address(config.port).port, config.web_port or 0):
        if not 0 <= port <= 65535:
            raise CannotStart("The port must be between 0 and 65535" + (f", not {port}" if abs(port) < 100_000 else ""))
    if min(config.max_connections, config.max_per_address) < 1:
        raise CannotStart("A limit on connections must be at least 1")
    return structs.replace(config, public_url=_tidied(config.public_url)) if config.public_url else config


def _tidied(public_url: str) -> str:
    """As a browser would write it: its host in lower case, with no default port and no slash at its end."""
    complaint = (
        f"The public URL must be like https://party.example.com or https://example.com/party, not {public_url!r}"
    )
    try:
        url = urlsplit(public_url.strip())
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise CannotStart(complaint) from None
    path, extras = url.path.rstrip("/"), url.query or url.fragment or url.username is not None
    if url.scheme not in _DEFAULT_PORTS or not _HOST.fullmatch(host) or not _PATH.fullmatch(path) or extras:
        raise CannotStart(complaint)
    if (taken := path.lower().split("/")[1:2]) and taken[0] in _PAGES_OWN:
        raise CannotStart(f"The public URL's path can't start with /{taken[0]}, which is one of the game's addresses")
    usual = _DEFAULT_PORTS[url.scheme]
    return f"{url.scheme}://{with_port(host, port or usual)}".removesuffix(f":{usual}") + path


def _read(file: Path) -> dict[str, Any]:
    try:
        data = read_at_most(file, MAX_BYTES)
        # Windows editors add a byte order mark or save as UTF-16.
        written = tomllib.loads(data.decode(json.detect_encoding(data)))
    except OSError as error:
        raise CannotStart(f"Can't read {file}: {error.strerror}") from None
    except UnicodeError:
        raise CannotStart(f"{file} is not UTF-8 text. Save it as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise CannotStart(f"{file} is not valid TOML: {error}") from None
    except RecursionError:
        raise CannotStart(f"{file} is nested too deeply. No setting goes more than three deep") from None
    except ValueError:
        raise CannotStart(f"{file} has a number that is thousands of digits long") from None

    def beside_the_file(kind: type, value: object) -> Path:
        if not isinstance(value, str) or "\0" in value:
            raise ValueError("Expected a path in quotes")
        try:
            return file.parent / Path(value).expanduser()
        except RuntimeError:
            raise CannotStart(f"{file}: {value!r} is in the home of an unknown user") from None

    kinds, settings = {field.name: field.type for field in msgspec.structs.fields(Config)}, {}
    for key, value in written.items():
        name = key.replace("-", "_")
        if name not in kinds:
            near = difflib.get_close_matches(name.lower(), kinds, n=1)
            advice = f"Did you mean {near[0]}?" if near else f"The settings are {', '.join(kinds)}"
            raise CannotStart(f"{file}: there is no setting {key!r}. {advice}")
        if name in settings:
            raise CannotStart(f"{file}: {name} is set twice")
        try:
            settings[name] = msgspec.convert(value, kinds[name], dec_hook=beside_the_file)
        except msgspec.ValidationError as error:
            raise CannotStart(f"{file}: {key} is wrong. {error}") from None
    if "admins" in settings:
        settings["admins"] = tuple(
            each if _is_key(each) or "\0" in each else str(beside_the_file(Path, each)) for each in settings["admins"]
        )
    return settings


def _is_key(admin: str) -> bool:
    return "SHA256:" in admin or " AAAA" in admin


def _fingerprint(admin: str) -> str:
    """From a public key, a file that holds one, or its fingerprint."""
    if found := _FINGERPRINT.search(admin):
        return found[0]
    try:
        key = asyncssh.import_public_key(admin if _is_key(admin) else read_at_most(Path(admin).expanduser(), MAX_BYTES))
    except (OSError, ValueError, RuntimeError):
        raise CannotStart(
            f"The admin {admin[:60]!r} is not a public key, a .pub file or a whole SHA256: fingerprint"
        ) from None
    return key.get_fingerprint()
