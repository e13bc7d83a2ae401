"""The real `presidents` command, as a host meets it."""

import asyncio
import os
import re
import signal
import socket
import stat
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

import asyncssh
import ifaddr
import pytest

from server.cli import config
from server.cli.config import Config
from server.terminal.address import likeliest, reachable_host

COMMAND = Path(sys.executable).with_name("presidents")
CHECKOUT = Path(__file__).resolve().parents[2]
KEY = "ssh_host_ed25519_key"
LAST_LINE = b"Ctrl+C stops the server.\n"
PATIENCE = 60


class Host:
    """Runs the command on loopback, with all of its files in one folder. Later flags override these."""

    def __init__(self, folder):
        self.folder = folder
        self.key = folder / "keys" / KEY

    @asynccontextmanager
    async def _process(self, flags, verb=("serve",)):
        where = ["--host", "127.0.0.1", "--port", 0, "--data-dir", self.folder / "data", "--host-keys", self.key.parent]
        process = await asyncio.create_subprocess_exec(
            COMMAND,
            *map(str, [*verb, *where, *flags]),
            cwd=self.folder,
            # The banner must arrive through a pipe without this help.
            env={name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"},
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=PIPE,
            # So that a private key's mode is the server's doing.
            umask=0,
        )
        try:
            async with asyncio.timeout(PATIENCE):
                yield process
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    @asynccontextmanager
    async def serving(self, *flags, verb=("serve",), stop=signal.SIGINT):
        """Gives the banner. Every run must end cleanly, with no warning on standard error."""
        async with self._process(flags, verb) as process:
            try:
                banner = await process.stdout.readuntil(LAST_LINE)
            except asyncio.IncompleteReadError:
                pytest.fail(f"The server didn't start: {(await process.stderr.read()).decode()}")
            yield banner.decode()
            process.send_signal(stop)
            _, errors = await process.communicate()
            assert (process.returncode, errors.decode()) == (0, "")

    async def complaint(self, *flags):
        """The one line with which it refuses to start."""
        async with self._process(flags) as process:
            output, errors = await process.communicate()
        assert (process.returncode, output) == (1, b"")
        (line,) = errors.decode().splitlines()
        return line


@pytest.fixture
def host(tmp_path):
    return Host(tmp_path)


def port_in(banner):
    return int(re.search(r" -p (\d+)", banner)[1])


def lines(banner):
    return [" ".join(line.split()) for line in banner.splitlines()]


async def test_the_banner_says_how_to_play_and_watch_and_which_key_to_expect(host):
    async with host.serving() as banner:
        port = port_in(banner)
        key = await asyncssh.get_server_host_key("127.0.0.1", port, config=None)
    assert f"To play: ssh 127.0.0.1 -p {port}" in lines(banner)
    assert f"To watch: ssh watch@127.0.0.1 -p {port}" in lines(banner)
    assert re.search(rf"From here: +http://127.0.0.1:\d+ or ssh 127.0.0.1 -p {port}\n", banner)
    assert "\x1b" not in banner
    assert key.get_algorithm() == "ssh-ed25519"
    assert key.get_fingerprint() in lines(banner)


@asynccontextmanager
async def two_ports():
    """A free port, and the one after it, which is taken for as long as the socket that comes with it is open."""
    while True:
        with socket.create_server(("127.0.0.1", 0)) as taken:
            port = taken.getsockname()[1] - 1
            try:
                socket.create_server(("127.0.0.1", port)).close()
            except OSError:
                continue
            yield port, taken
            return


async def test_browsers_come_to_the_next_port_unless_it_is_taken_or_they_are_not_wanted(host):
    async with two_ports() as (port, taken):
        assert "Choose another with --web-port" in await host.complaint("--web-port", port + 1)
        async with host._process(["--port", port]) as process:
            assert b"http://" not in await process.stdout.readuntil(LAST_LINE)
            assert f"SSH only. Port {port + 1} is already in use".encode() in await process.stderr.readline()
        taken.close()
        async with host.serving("--port", port) as banner:
            assert f"In a browser: http://127.0.0.1:{port + 1}" in lines(banner)
        async with host.serving("--port", port, "--no-web") as banner:
            assert "http://" not in banner


async def test_a_port_that_browsers_refuse_is_not_offered_to_them(host):
    assert "Browsers refuse to open port 6667" in await host.complaint("--web-port", 6667)


async def test_serving_is_the_default_and_sigterm_stops_it(host):
    async with host.serving(verb=(), stop=signal.SIGTERM) as banner:
        assert "Presidents is open." in lines(banner)


@pytest.mark.parametrize(
    ("public", "target"),
    [
        ("cards.example", r"cards\.example -p [1-9]\d*"),
        ("cards.example:4000", r"cards\.example -p 4000"),
        ("cards.example:22", r"cards\.example"),
        ("[2001:db8::1]:4000", "2001:db8::1 -p 4000"),
    ],
)
async def test_the_public_address_is_what_guests_are_told(host, public, target):
    async with host.serving("--public-address", public) as banner:
        assert re.search(f"To play: +ssh {target}\n", banner)
        assert re.search(f"To watch: +ssh watch@{target}\n", banner)


async def test_the_host_key_is_private_and_kept(host):
    async with host.serving():
        made = host.key.read_bytes()
    assert stat.S_IMODE(host.key.stat().st_mode) == 0o600
    async with host.serving() as banner:
        assert asyncssh.import_private_key(made).get_fingerprint() in lines(banner)
    assert host.key.read_bytes() == made


def test_a_checkout_keeps_its_key_in_hostkeys_whatever_the_current_directory(tmp_path, monkeypatch):
    if not (CHECKOUT / "hostkeys").is_dir():
        pytest.skip("An unpacked sdist has no hostkeys folder")
    monkeypatch.chdir(tmp_path)
    assert Config(data_dir=tmp_path).key_folder == CHECKOUT / "hostkeys"


def test_an_installed_copy_keeps_its_key_in_the_data_directory(tmp_path, monkeypatch):
    monkeypatch.setattr(config, "_CHECKOUT", tmp_path / "site-packages")
    assert Config(data_dir=tmp_path / "data").key_folder == tmp_path / "data" / "hostkeys"


async def test_a_port_in_use_is_one_line(host):
    with socket.create_server(("127.0.0.1", 0)) as held:
        port = held.getsockname()[1]
        line = await host.complaint("--port", port)
    assert line.startswith(f"presidents: Port {port} is already in use.")
    assert "try --port" in line


async def test_an_impossible_port_is_one_line(host):
    assert await host.complaint("--port", 70000) == "presidents: The port must be between 0 and 65535, not 70000"


async def test_an_unwritable_directory_is_one_line(host, tmp_path):
    # Permissions wouldn't stop root, but nobody can make a folder inside a file.
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "keys"
    line = await host.complaint("--host-keys", folder)
    assert line == f"presidents: Can't keep the host key in {folder}: Not a directory. Try --host-keys DIR"


async def test_a_damaged_key_is_one_line_and_is_left_alone(host):
    host.key.parent.mkdir()
    host.key.write_text("half a key")
    assert (await host.complaint()).startswith(f"presidents: The host key {host.key} is damaged.")
    assert host.key.read_text() == "half a key"


def test_the_likeliest_address_is_the_lan_then_public_then_virtual_then_link_local_then_loopback():
    # These are only ranked. Nothing is contacted.
    worst_first = [
        ("lo", "127.0.0.1"),
        ("eth2", "169.254.3.4"),
        ("docker0", "172.17.0.1"),
        ("eth1", "100.64.0.9"),
        ("wlan0", "192.168.1.20"),
    ]
    for count, (_, best) in enumerate(worst_first, 1):
        assert likeliest(worst_first[:count]) == best
        assert likeliest(worst_first[:count][::-1]) == best


def test_with_no_interfaces_the_address_is_loopback():
    assert likeliest([]) == "127.0.0.1"


@pytest.mark.parametrize("name", ["bridge100", "lxcbr0", "lxdbr0", "podman0", "cni-podman0", "vmenet0"])
def test_a_containers_or_a_virtual_machines_bridge_is_not_the_lan(name):
    assert likeliest([(name, "10.0.3.1"), ("br0", "192.168.1.20")]) == "192.168.1.20"


@pytest.mark.parametrize(("bound", "shown"), [("::", "fd00::5"), ("::0", "fd00::5"), ("0.0.0.0", "192.168.1.20")])
def test_the_address_that_is_shown_is_of_the_kind_that_is_served(monkeypatch, bound, shown):
    ips = [ifaddr.IP(ip, 24, "eth0") for ip in ("192.168.1.20", ("fe80::5", 0, 2), ("fd00::5", 0, 0))]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("eth0", "eth0", ips)])
    assert reachable_host(bound) == shown
