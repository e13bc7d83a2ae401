"""The floor: a bare asyncssh server that answers one key by writing 600 bytes to each of its clients."""

import asyncio

import asyncssh

ANSWER = b"\x1b[2;1H".ljust(600, b"x")
channels = []


class Session(asyncssh.SSHServerSession):
    def connection_made(self, channel):
        channels.append(channel)

    def pty_requested(self, *details):
        return True

    def shell_requested(self):
        return True

    def data_received(self, data, datatype):
        for channel in channels:
            channel.write(ANSWER)


class Server(asyncssh.SSHServer):
    def begin_auth(self, username):
        return False

    def session_requested(self):
        return Session()


async def main():
    key = asyncssh.generate_private_key("ssh-ed25519")
    options = {"encoding": None, "line_editor": False, "compression_algs": None, "gss_host": None}
    server = await asyncssh.create_server(Server, "127.0.0.1", 0, server_host_keys=[key], **options)
    print(f"ssh 127.0.0.1 -p {server.get_port()}", flush=True)
    await server.wait_closed()


if __name__ == "__main__":
    asyncio.run(main())
