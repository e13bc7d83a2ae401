"""The page behind `?`."""

from server.table.views import View
from server.words import rulebook
from server.words.narrator import four_name
from server.words.rulebook import Section


def table_help(view: View) -> list[Section]:
    keys = [
        "←→ or 2-9 t j q k a   choose a rank",
        "↑↓ or the rank again  how many",
        "enter or g            play",
        f"space or s            {four_name(view.rules)}",
        "p                     pass",
        "/                     talk",
        "PgUp PgDn             scroll the log",
        "m or esc              menu",
        "l                     leave",
        "Tap a card to choose it, and again to play it. The bottom line can be tapped too.",
        "Each seat shows its title, the cards left, the last move, and its sips (≈).",
    ]
    return [("In short", rulebook.in_five_lines(view.rules)), ("Keys", keys), *rulebook.in_full(view.rules)]
