"""A lobby over a real data directory, which can be killed and started again."""

import shutil
from contextlib import ExitStack
from random import Random

from server.lobby.commands import Rename
from server.lobby.lobby import Lobby
from server.store import database
from server.store.store import Store
from tests.support.lobby import FakeClock, Party


def key_of(name):
    return f"SHA256:made-up-{name}"


class StoredParty(Party):
    def __init__(self, folder, rng=None):
        self.folder, self.rng, self.clock = folder, rng or Random(1), FakeClock()
        self._stack = ExitStack()
        self._open()

    def _open(self):
        self.database = self._stack.enter_context(database.opened(self.folder))
        self.lobby = Lobby(self.clock, self.rng, store=Store(self.database), admins=frozenset({key_of("Root")}))

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._stack.close()

    def person(self, name):
        client = self.back(name)
        client.send(Rename(name))
        return client

    def back(self, name):
        return self.lobby.connect(name, key=key_of(name))

    def restart(self):
        """Start an hour later from the files as they are now, with nothing closed or flushed."""
        self.folder = shutil.copytree(self.folder, self.folder.with_name(f"{self.folder.name}+"))
        self.clock.timers.clear()
        self.clock.time += 3600
        self._open()
