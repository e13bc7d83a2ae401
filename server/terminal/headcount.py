"""Counts connections against a limit in all, and one for each address."""

from collections import Counter

# This far past a limit, a connection is dropped without the handshake that a reason needs.
_EXPLAINED = 32


class Headcount:
    def __init__(self, in_all: int, per_address: int) -> None:
        self._in_all, self._per_address = in_all, per_address
        self._by_address: Counter[str] = Counter()

    def add(self, address: str) -> str | None:
        """Returns the reason if this is one too many. It is counted even so, until it is removed."""
        self._by_address[address] += 1
        if self._by_address[address] > self._per_address:
            return "Too many connections from your address. Close one and try again."
        return "This Presidents server is full. Try again soon." if self._by_address.total() > self._in_all else None

    def remove(self, address: str) -> None:
        self._by_address -= Counter([address])

    def is_swamped(self, address: str) -> bool:
        excess = max(self._by_address.total() - self._in_all, self._by_address[address] - self._per_address)
        return excess > _EXPLAINED
