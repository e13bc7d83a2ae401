"""How each player with a seat comes back to it. The table knows them only by id, so its room keeps this beside it."""

import hashlib
import secrets

from msgspec import Struct

from server.lobby.personal import Preferences

# There is no 0, 1, i, l or o, since a token is copied by eye. Twenty of these are 99 bits.
_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"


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


def hashed(typed: str) -> str:
    """Only this is stored. The token may come with the rest of its link or its `ssh` line."""
    token = typed.lower().rpartition("rejoin")[2]
    return hashlib.sha256("".join(filter(str.isalnum, token)).encode(errors="replace")).hexdigest()


def new_token() -> str:
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(5)) for _ in range(4))
