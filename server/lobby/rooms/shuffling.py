"""Each deal's cards and luck: a lesson's, the day's, or a fresh shuffle."""

import hmac
from random import Random

from server.store.store import Store
from server.table.commands import Deal
from server.table.phases import dealing, lesson
from server.table.state import Table


def next_deal(table: Table, rng: Random, store: Store) -> Deal:
    if stacked := lesson.stacked_pack(table):
        return Deal(stacked, lesson.LUCK)
    if day := table.settings.daily:
        # One day's cards say nothing of the secret, and so nothing of another day's.
        rng = Random(hmac.digest(store.daily_secret(), str(day).encode(), "sha256"))
    cards = dealing.pack(table)
    return Deal(tuple(rng.sample(cards, len(cards))), luck=rng.getrandbits(48))
