"""The page behind `?`."""

from server.table.views import View
from server.words import party, rulebook
from server.words.voice import Voice, four_name
from tui.dialogs.page import Page, PageSection, bulleted
from tui.drawing.look import Look
from tui.table.thumbs.choices import order_label
from tui.widgets.columns import pairs


def _keys(view: View, voice: Voice, look: Look) -> list[PageSection]:
    cards = [
        ("← →", "choose a rank, or type it: 2-9 t j q k a"),
        ("↑ ↓", "how many, or type the rank again"),
        ("enter", "play"),
        ("space", f"complete the {four_name(view.rules)}"),
        ("p enter", "pass"),
        ("h", "hint; or hold your turn, when you are about to be passed for"),
    ]
    if not look.thumbs:
        cards.append(("tap", "a card to choose it, and again to play it. The bottom line can be tapped too"))
    if view.rules.jokers:
        cards.insert(2, ("x", "a joker; ↑ ↓ adds one to a set"))
    others = [
        ("/", "talk; or just start typing"),
        ("d", f"{voice.give_one}: then choose a seat"),
        ("PgUp", "scroll the log"),
        ("esc", "menu"),
        ("esc w", "step away, or call a break"),
        ("esc o t", "move to another device, or get your cards back after a lost connection"),
        ("esc x", "leave"),
    ]
    letters = [
        ("e", "react, with Wow! or Boo! and so on"),
        ("u", "pick up your cards"),
        ("w", "sweep the used cards"),
        ("o", f"offer {party.refreshments(voice)}"),
        ("r", "make a rule"),
        ("c", "call out a broken rule"),
        ("v", "after a round: where did it turn?"),
        ("z", "pause, if you are host"),
        ("l", "the leaderboards"),
    ]
    return [("Keys for cards", pairs(cards)), ("Other keys", pairs(others)), ("A letter, then Enter", pairs(letters))]


def _buttons(view: View, voice: Voice) -> PageSection:
    rules = view.rules
    rows = [("Cards", "tap one to choose it, or the second of a rank for a pair. Then tap Play")]
    if rules.four_in_a_row != "off":
        rows.append((four_name(rules).title(), "plays the cards that make four of a rank in a row"))
    if rules.must_play != "always":
        rows.append(("Hold", "stops the countdown to a pass that would be made for you"))
    rows.append(("Sweep", "clears the used cards away, if that is your job"))
    if rules.pick_up:
        rows.append((order_label(voice), f"makes somebody take a {voice.sip}, while you have the ★"))
    if rules.titles == "regional":
        rows.append(("Offer", f"asks who wants {party.refreshments(voice)}, if fetching them is your job"))
    if rules.presidents_rule != "off":
        rows.append(("Rule", "makes a rule that you have earned. As Call, it calls out a broken one"))
    rows.append(("Why?", "after a round, shows where it turned"))
    rows.append(("Log", "tap the latest lines to read them all"))
    return "The buttons", pairs(rows)


def help_page(view: View, voice: Voice, look: Look) -> Page:
    controls = [_buttons(view, voice)] if look.thumbs else []
    if not (look.thumbs and look.touch):
        controls += _keys(view, voice, look)
    seats = [
        ("♛", "the President" if view.rules.titles != "tycoon" else "the Tycoon"),
        ("▶ ›", "is in turn; is next"),
        ("░░", "used cards, which this player sweeps away"),
        ("★", f"has the power to {voice.give_some}"),
    ]
    made = [f"{rule.by}: {party.rule_text(rule, view.rules, voice)}" for rule in view.party.house_rules]
    return Page(
        "Help",
        [
            *bulleted([("In short", rulebook.in_five_lines(view.rules, voice)), ("Presidents' rules", made)]),
            *controls,
            ("At each seat", pairs(seats)),
            *bulleted(rulebook.in_full(view.rules, voice)),
        ],
    )
