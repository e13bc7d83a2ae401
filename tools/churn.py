"""Connections come and go against the real command, whose memory must level off."""

import asyncio
import re
import sys
import tempfile
from pathlib import Path
from statistics import median

import asyncssh
import psutil

CONNECTIONS, BETWEEN_READINGS, AT_ONCE = 500, 50, 5
# A leak of every app would be several times this.
MEGABYTES_OF_DRIFT = 10
PATIENCE = 60


async def visit(port, number):
    """Reach the lobby and open a dialog. Every other visitor then quits, and the rest just drop."""
    options = {"known_hosts": None, "agent_path": None, "config": None, "client_keys": None}
    async with asyncio.timeout(PATIENCE), asyncssh.connect("127.0.0.1", port, username="guest", **options) as ssh:
        process = await ssh.create_process(term_type="xterm-256color", term_size=(80, 24), encoding=None)
        for keys, wanted in (("", "That's me"), (f"P{number}\r", "Join the party"), ("m", "Change your name")):
            process.stdin.write(keys.encode())
            await process.stdout.readuntil(wanted.encode())
        if number % 2:
            ssh.abort()
        else:
            process.stdin.write(b"\x03")
            await process.wait()


async def measure(folder):
    flags = ["--host", "127.0.0.1", "--port", "0", "--data-dir", folder / "data", "--host-keys", folder / "keys"]
    command = Path(sys.executable).with_name("presidents")
    server = await asyncio.create_subprocess_exec(command, *flags, cwd=folder, stdout=asyncio.subprocess.PIPE)
    readings = []
    try:
        banner = await asyncio.wait_for(server.stdout.readuntil(b"stops the server"), PATIENCE)
        port = int(re.search(rb"-p (\d+)", banner)[1])
        for done in range(AT_ONCE, CONNECTIONS + 1, AT_ONCE):
            await asyncio.gather(*(visit(port, number) for number in range(done - AT_ONCE, done)))
            if done % BETWEEN_READINGS == 0:
                readings.append(psutil.Process(server.pid).memory_info().rss / 1e6)
                print(f"{done:4} connections  {readings[-1]:6.1f} MB", flush=True)
    finally:
        if server.returncode is None:
            server.terminate()
        await server.wait()
    return readings


def main():
    with tempfile.TemporaryDirectory() as folder:
        readings = asyncio.run(measure(Path(folder)))
    drift = median(readings[-3:]) - median(readings[3:6])
    print(f"{drift:+.1f} MB over the second half")
    if drift > MEGABYTES_OF_DRIFT:
        sys.exit("Memory did not level off")


if __name__ == "__main__":
    main()
