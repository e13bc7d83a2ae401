"""How every layer says no."""


class Refused(Exception):
    """A move or command that was not accepted, and changed nothing.

    `reason` is in a player's words. `code` is for programs.
    """

    def __init__(self, reason: str, code: str = "refused") -> None:
        super().__init__(reason)
        self.reason = reason
        self.code = code
