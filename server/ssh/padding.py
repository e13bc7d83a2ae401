"""Halves the cost of sending, by leaving out a packet that asyncssh sends before each real one."""

from typing import Any

import asyncssh
from asyncssh.constants import MSG_IGNORE


def send_no_empty_packets(connection: asyncssh.SSHServerConnection) -> None:
    """They guard CBC ciphers, and none is offered. Each is encrypted and sent alone, so it costs as much as a move."""
    send_packet = connection.send_packet

    def send_unless_empty(kind: int, *fields: bytes, **options: Any) -> None:
        if kind != MSG_IGNORE:
            send_packet(kind, *fields, **options)

    connection.send_packet = send_unless_empty  # type: ignore[assignment]
