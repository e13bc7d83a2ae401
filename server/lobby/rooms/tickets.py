"""How each player with a seat comes back to it. The table knows them only by id, so its room keeps this beside it."""

from msgspec import Struct

from server.lobby.preferences import Preferences


class Ticket(Struct, frozen=True, omit_defaults=True):
    """This is stored, so a new field needs a default, and none is renamed."""

    # A guest has no SSH key. They come back by token or cookie, and their seat may be claimed.
    guest: bool = False
    # Where a guest last connected from.
    address: str = ""
    token_hash: str = ""
    # The cookie of a browser that they moved to, or "a terminal", if their profile belongs to another device.
    device: str = ""
    # Somebody with no profile has nowhere else to keep these.
    preferences: Preferences = Preferences()


# By the player's id.
Tickets = dict[str, Ticket]
