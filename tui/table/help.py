"""The page behind `?`."""

from server.table.views import View
from server.words import party, rulebook
from server.words.rulebook import Section
from server.words.voice import Voice, four_name


def table_help(view: View, voice: Voice) -> list[Section]:
    keys = [
        "←→ or 2-9 t j q k a   choose a rank",
        *["x                     a joker; ↑↓ adds one to a set"] * view.rules.jokers,
        "↑↓ or the rank again  how many",
        "enter or g            play",
        f"space or s            {four_name(view.rules)}",
        "p                     pass",
        "h                     hint",
        "/                     talk",
        "! ) ( + .             react",
        "u                     pick up cards",
        "w                     sweep dead cards",
        f"d                     order a {voice.sip}",
        f"o                     offer {party.refreshments(voice)}",
        "r                     make a rule",
        "c                     call out a breach",
        "z                     pause, if you are host",
        "PgUp PgDn             scroll the log",
        "m or esc              menu",
        "l                     leave",
        "Tap a card to choose it, and again to play it. The bottom line can be tapped too.",
        f"Each seat shows its title, the cards left, the last move, and its {voice.sip}s (≈).",
        f"A star marks whoever has the power to order {voice.sip}s.",
    ]
    made = [f"{rule.by}: {party.rule_text(rule, view.rules, voice)}" for rule in view.party.house_rules]
    sections = [("In short", rulebook.in_five_lines(view.rules, voice)), ("Presidents' rules", made), ("Keys", keys)]
    return [section for section in sections if section[1]] + rulebook.in_full(view.rules, voice)
