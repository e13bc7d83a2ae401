"""The last lines of a connection: why it ended, and how to come back."""

from server.lobby.client import Client
from server.terminal.address import Address

APOLOGY = "Sorry, something went wrong on our side. Please connect again."


def goodbye(client: Client, address: Address, opening: str = "Thanks for playing Presidents.") -> str:
    lines = [client.dismissed or opening]
    has_a_seat = (seat := client.lobby_view().seat) and not seat.taken_by
    if token := client.token():
        lines += ["Your seat is kept. To come back:", f"  {address.command(then=f'rejoin {token}')}"]
    elif client.in_browser and has_a_seat:
        lines.append("Your seat is kept for this browser.")
    elif client.is_known_by_its_key and has_a_seat:
        lines.append("Connect with the same SSH key to get your seat back.")
    return "\n".join(lines)
