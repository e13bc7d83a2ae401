"""The last lines of a connection: why it ended, and how to come back."""

from server.lobby import returning
from server.lobby.client import Client
from server.ssh.address import Address


def goodbye(client: Client, address: Address, opening: str = "Thanks for playing Presidents.") -> str:
    lines = [client.dismissed or opening]
    if token := client.parting_token or returning.token(client):
        lines += ["Your seat is kept. To come back:", f"  {address.command(then=f'rejoin {token}')}"]
    elif client.player.key and client.lobby.tables.seat_of(client.player.id):
        lines.append("Connect with the same SSH key to get your seat back.")
    return "\n".join(lines)
