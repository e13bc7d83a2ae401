"""Every client gets in, nothing but the game is on offer, and no connection costs the others anything."""

import asyncio
import gc
import logging
import os
from contextlib import suppress

import asyncssh
import paramiko
import pytest
from asyncssh.constants import MSG_IGNORE
from asyncssh.encryption import get_encryption_algs

from server.lobby.commands import Say
from server.terminal.protocol import MAX_UNSENT
from server.terminal.switchboard import Limits
from tests.support.guest import CTRL_C, PATIENCE, Guest, until
from tests.support.programs import SSH, program, require
from tests.support.ssh import hosted
from tui.runtime.terminal_app import TerminalApp


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


@pytest.mark.parametrize(
    ("command", "keyed"),
    [
        (f"{SSH} -C -oPubkeyAuthentication=no ann@127.0.0.1", False),
        (f"{SSH} {' '.join(f'-i key{n}' for n in range(10))} ann@127.0.0.1", True),
        (f"{SSH} -oBatchMode=yes -i key0 guest@127.0.0.1", False),
        (f"{SSH} -i stolen.pub ann@127.0.0.1", False),
        (f"{SSH} -oHostKeyAlgorithms=ecdsa-sha2-nistp256 -i key0 ann@127.0.0.1", True),
        ("plink -t -batch -no-antispoof -noagent -hostkey {fingerprint} -P {port} ann@127.0.0.1", False),
        ("dbclient -t -y -y -p {port} ann@127.0.0.1", False),
    ],
    ids=["compression", "ten keys", "batch guest", "only a public key", "no ed25519", "plink", "dbclient"],
)
async def test_real_clients_reach_the_lobby(host, tmp_path, command, keyed):
    require(command.split()[0])
    keys = [new_key() for _ in range(10)]
    for number, key in enumerate(keys):
        key.write_private_key(tmp_path / f"key{number}")
        (tmp_path / f"key{number}").chmod(0o600)
    keys[0].write_public_key(tmp_path / "stolen.pub")
    keyboard, terminal = os.openpty()
    try:
        command = command.format(port=host.port, fingerprint=host.server.fingerprints[0])
        async with program(command, tmp_path, terminal) as client:
            await client.stdout.readuntil(b"That's me")
            os.write(keyboard, b"Annie\r")
            await client.stdout.readuntil(b"Join the party")
            assert host.client("Annie").player.key == (keys[0].get_fingerprint() if keyed else None)
    finally:
        os.close(keyboard)
        os.close(terminal)


async def test_paramiko_reaches_the_lobby(host):
    def visit():
        with paramiko.Transport(("127.0.0.1", host.port)) as transport:
            transport.start_client()
            transport.auth_interactive_dumb("ann")
            channel = transport.open_session()
            channel.settimeout(PATIENCE)
            channel.get_pty("xterm")
            channel.invoke_shell()
            for wanted in (b"That's me", b"Join the party"):
                seen = b""
                while wanted not in seen:
                    data = channel.recv(1 << 16)
                    assert data
                    seen += data
                channel.send(b"\r")

    await asyncio.to_thread(visit)


async def test_the_first_app_leaves_the_loop_fit_for_the_next_login(host):
    await host.in_lobby("Ann")
    assert asyncio.get_running_loop().get_task_factory() is None
    await host.in_lobby("Bob")


async def test_a_key_with_a_wrong_signature_is_no_identity(host):
    (pair,), (other,) = asyncssh.load_keypairs([new_key()]), asyncssh.load_keypairs([new_key()])
    pair.sign = other.sign
    await host.in_lobby("Ann", key=pair)
    assert host.client("Ann").player.key is None


async def test_a_hostile_user_name_reaches_neither_the_screen_nor_the_log(host, caplog, monkeypatch):
    caplog.set_level(logging.INFO, "presidents")
    # Our own client would refuse to send these.
    monkeypatch.setattr(asyncssh.connection, "saslprep", lambda text: text)
    for user in ("\x1b[2Jx\nforged", "[@click=app.quit]x[/]", "😀日本語\u202eשלום", "x" * 900):
        guest = await host.guest(user)
        await guest.sees("That's me")
        assert b"\x1b[2Jx" not in guest.raw
    assert all(record.getMessage().isprintable() for record in caplog.records if record.name == "presidents")


async def test_files_and_forwarding_are_refused(host, tmp_path):
    reached = []
    connection, path = await host.connect("Ann"), str(tmp_path / "s")
    async with await asyncio.start_server(lambda *ends: reached.append(ends), "127.0.0.1", 0) as ours:
        port = ours.sockets[0].getsockname()[1]
        for request in (
            connection.start_sftp_client,
            lambda: connection.open_connection("127.0.0.1", port),
            lambda: connection.open_unix_connection(path),
        ):
            with pytest.raises(asyncssh.ChannelOpenError, match=r"refused|request failed"):
                await request()
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.forward_remote_port("127.0.0.1", port, "127.0.0.1", port)
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.forward_remote_path(path, path)
    (served,) = host.server.switchboard.connections
    # The port was taken anyway, so ask the server what it had decided.
    assert served.server_requested("127.0.0.1", port) is False
    assert not served._ssh._agent_forwarding
    assert not served._ssh._x11_forwarding
    assert not reached


@pytest.mark.parametrize(("limits", "reason"), [(Limits(connections=2), "full"), (Limits(per_address=2), "address")])
async def test_one_connection_too_many_is_told_why(tmp_path, limits, reason):
    async with hosted(tmp_path, limits=limits) as host:
        first, _ = await host.connect("Ann"), await host.connect("Bob")
        for user in ("Cleo", "guest"):
            with pytest.raises(asyncssh.DisconnectError, match=reason):
                await host.connect(user)
        first.close()
        await until(lambda: len(host.server.switchboard.connections) == 1)
        await host.in_lobby("Cleo")


async def test_one_channel_too_many_is_told_why(tmp_path):
    async with hosted(tmp_path, limits=Limits(terminals_per_connection=1)) as host:
        guest = await host.in_lobby("Ann")
        with pytest.raises(asyncssh.ChannelOpenError, match="Too many sessions"):
            await guest.connection.create_process(term_type="xterm")
        await guest.press("c", "Table code")


async def test_a_connection_that_never_logs_in_is_closed(tmp_path):
    async with hosted(tmp_path, limits=Limits(seconds_to_log_in=0.05)) as host:
        reader, writer = await asyncio.open_connection("127.0.0.1", host.port)
        await asyncio.wait_for(reader.read(), PATIENCE)
        writer.close()
        await until(lambda: not host.server.switchboard.connections)


async def test_a_connection_that_starts_no_session_is_closed(tmp_path):
    async with hosted(tmp_path, limits=Limits(seconds_unused=0.2)) as host:
        with suppress(asyncssh.DisconnectError):
            await asyncio.wait_for((await host.connect("Ann")).wait_closed(), PATIENCE)
        await until(lambda: not host.server.switchboard.connections)


@pytest.mark.parametrize("window", [1 << 14, 1 << 30])
async def test_a_client_that_stops_reading_is_cut_off_while_others_play_on(host, window):
    zoe, (ann, *_) = await host.seated()
    connection = await host.connect("watch")
    process = await connection.create_process(
        f"watch {ann.view().table}", term_type="xterm", encoding=None, window=window
    )
    await Guest(connection, process, (80, 24)).sees("round 1")
    (terminal,) = [app.terminal for app in host.apps() if app.client.read_only]
    connection._transport.pause_reading()
    # Stands in for hours of play.
    await until(lambda: terminal.write(" " * (MAX_UNSENT // 8)) or terminal.closed)
    await until(lambda: len(host.apps()) == len(host.server.switchboard.connections) == 1)
    ann.send(Say("still here"))
    await zoe.sees("still here")


async def test_keepalives_drop_a_client_that_vanished_and_keep_an_idle_one(tmp_path):
    async with hosted(tmp_path, limits=Limits(seconds_between_keepalives=0.2)) as host:
        idle, gone = await host.in_lobby("Ann"), await host.in_lobby("Bob")
        gone.connection._transport.pause_reading()
        await until(lambda: [client.player.name for client in host.clients()] == ["Ann"])
        await idle.press("c", "Table code")


async def test_nothing_is_left_however_and_whenever_connections_end(host):
    def apps():
        gc.collect()
        return {each for each in gc.get_objects() if isinstance(each, TerminalApp)}

    earlier = apps()
    before = asyncio.all_tasks()
    for started in (False, True):
        for end in (
            lambda guest: guest.connection.abort(),
            lambda guest: guest.process.close(),
            lambda guest: guest.process.stdin.write_eof(),
            lambda guest: guest.type(CTRL_C),
        ):
            guest = await host.guest("Ann")
            if started:
                await guest.sees("That's me")
            end(guest)
            await guest.ends()
            guest.connection.close()
    await until(lambda: asyncio.all_tasks() <= before, lambda: str(asyncio.all_tasks() - before))
    await until(lambda: not host.server.switchboard.connections and not host.clients())
    await until(lambda: apps() <= earlier)


@pytest.mark.parametrize("methods", ["password", "publickey,password"])
async def test_any_password_gets_in_and_a_key_that_was_only_offered_is_then_no_identity(host, methods):
    (pair,), (other,) = asyncssh.load_keypairs([new_key()]), asyncssh.load_keypairs([new_key()])
    pair.sign = other.sign
    connection = await host.connect("ann", pair, password="anything", preferred_auth=methods)
    await (await connection.create_process("api")).stdout.readline()
    assert host.client("ann").player.key is None


async def test_an_empty_user_name_does_not_pass_the_limit_on_connections(tmp_path):
    def log_in(port):
        with paramiko.Transport(("127.0.0.1", port)) as transport:
            transport.start_client()
            transport.auth_password("", "")
            transport.open_session(timeout=PATIENCE)

    async with hosted(tmp_path, limits=Limits(connections=1)) as host:
        await asyncio.to_thread(log_in, host.port)
        await until(lambda: not host.server.switchboard.connections)
        await host.connect("Zoe")
        with pytest.raises((paramiko.SSHException, EOFError, OSError)):
            await asyncio.to_thread(log_in, host.port)


async def test_it_starts_where_the_post_quantum_exchange_is_missing(tmp_path, monkeypatch):
    monkeypatch.setattr(asyncssh.kex, "_kex_algs", [name for name in asyncssh.kex._kex_algs if b"mlkem" not in name])
    async with hosted(tmp_path) as host:
        await host.connect("Zoe", kex_algs=["curve25519-sha256"])


async def test_an_old_host_key_stays_when_the_second_is_added(tmp_path):
    old = new_key()
    (tmp_path / "keys").mkdir()
    old.write_private_key(tmp_path / "keys" / "ssh_host_ed25519_key")
    async with hosted(tmp_path) as host:
        first, second = host.server.fingerprints
        connection = await host.connect("Zoe", server_host_key_algs=["ssh-ed25519"])
        assert connection.get_server_host_key().get_fingerprint() == first == old.get_fingerprint()
    async with hosted(tmp_path) as host:
        assert host.server.fingerprints == [first, second]


@pytest.mark.parametrize("hurried", [False, True], ids=["waits", "takes the name offered"])
async def test_asking_for_a_name_probes_its_link_and_a_dead_ones_seat_is_offered(tmp_path, hurried):
    async with hosted(tmp_path, limits=Limits(seconds_between_probes=0.3)) as host:
        gus = await host.guest("gus", "solo")
        await gus.sees("round 1")
        gus.connection._transport.pause_reading()
        again = await host.guest("gus")
        if await again.sees("gus2", "Welcome back?") == "gus2" and hurried:
            again.type("\r")
        await again.sees("Welcome back?")
        await again.press("y", "You play from the next deal")


async def test_a_live_link_survives_a_probe(tmp_path):
    async with hosted(tmp_path, limits=Limits(seconds_between_probes=0.3)) as host:
        gus = await host.in_lobby("gus")
        (connection,) = host.server.switchboard.connections
        await (await host.guest("gus")).sees("gus is already here")
        await until(lambda: connection._probing)
        await until(lambda: not connection._probing)
        await gus.press("c", "Table code")


async def test_no_filler_packet_is_sent_and_no_cipher_that_needs_one_is_offered(host, monkeypatch):
    fillers = []
    handlers = asyncssh.SSHClientConnection._packet_handlers
    monkeypatch.setitem(handlers, MSG_IGNORE, lambda connection, *packet: fillers.append(connection.is_client()))
    await host.in_lobby("Zoe")
    # The server still hears those that the client sends.
    assert set(fillers) == {False}
    with_cbc = [name.decode() for name in get_encryption_algs() if b"cbc" in name]
    with pytest.raises(asyncssh.KeyExchangeFailed):
        await host.connect("Max", encryption_algs=with_cbc)
