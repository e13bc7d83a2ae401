"""The page behind `?`."""

from server.table.views import View
from server.words import party, rulebook
from server.words.voice import Voice, four_name
from tui.dialogs.page import Page, bulleted
from tui.widgets.columns import pairs


def help_page(view: View, voice: Voice) -> Page:
    cards = [
        ("← →", "choose a rank, or type it: 2-9 t j q k a"),
        ("↑ ↓", "how many, or type the rank again"),
        ("enter", "play; g does too"),
        ("space", f"complete the {four_name(view.rules)}; s does too"),
        ("p", "pass"),
        ("h", "hint"),
        ("tap", "a card to choose it, and again to play it. The bottom line can be tapped too"),
    ]
    if view.rules.jokers:
        cards.insert(2, ("x", "a joker; ↑ ↓ adds one to a set"))
    others = [
        ("/", "talk"),
        ("e", "react, as do * ) < = ."),
        ("u", "pick up your cards"),
        ("w", "sweep dead cards"),
        ("d", f"order a {voice.sip}"),
        ("o", f"offer {party.refreshments(voice)}"),
        ("r", "make a rule"),
        ("c", "call out a broken rule"),
        ("z", "pause, if you are host"),
        ("PgUp", "scroll the log"),
        ("m", "menu; esc does too"),
        ("m o t", "the token that gets a guest's cards back after a lost connection"),
        ("l", "leave"),
    ]
    seats = [
        ("♛", "the President" if view.rules.titles != "tycoon" else "the Tycoon"),
        ("★", f"has the power to order {voice.sip}s"),
        ("≈3", f"has had three {voice.sip}s"),
    ]
    made = [f"{rule.by}: {party.rule_text(rule, view.rules, voice)}" for rule in view.party.house_rules]
    return Page(
        "Help",
        [
            *bulleted([("In short", rulebook.in_five_lines(view.rules, voice)), ("Presidents' rules", made)]),
            ("Keys for cards", pairs(cards)),
            ("Other keys", pairs(others)),
            ("At each seat", pairs(seats)),
            *bulleted(rulebook.in_full(view.rules, voice)),
        ],
    )
