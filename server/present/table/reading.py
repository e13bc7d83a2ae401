"""The pages that open from a table: its help, and all about a seat."""

from collections.abc import Sequence

from server.present.dialogs import Entry, Menu, Page, Pairs, Part, bulleted
from server.present.menus import company
from server.present.table.felt import house_rules, occasion
from server.present.table.sitting import Sitting
from server.present.table.values import Placard
from server.table.commands import Predict
from server.words import party, rulebook
from server.words import table as words
from server.words.narrator import Line
from server.words.voice import Words, four_button, four_name, listed


def help_page(at: Sitting, keys: Sequence[tuple[str, Words, bool]], buttons: Sequence[tuple[str, Words]]) -> Page:
    """`keys` has each control's id, its help, and whether Enter follows its letter. `buttons` has labels and help."""
    view, voice, device = at.view, at.viewer.voice, at.viewer.device
    made = [f"{rule.by}: {party.rule_text(rule, view.rules, voice)}" for rule in view.party.house_rules]
    parts = bulleted([("In short", rulebook.in_five_lines(view.rules, voice)), ("Presidents' rules", made)])
    if device.page:
        parts.append(_buttons(at, buttons))
    if not device.touch:
        parts += _keys(at, keys)
    if not device.page:
        parts.append(("At each seat", Pairs([(sign, voice.say(meaning)) for sign, meaning in words.SEAT_SIGNS])))
    return Page("Help", parts + bulleted(rulebook.in_full(view.rules, voice), rulebook.pictures(view.rules, voice)))


def _keys(at: Sitting, keys: Sequence[tuple[str, Words, bool]]) -> list[Part]:
    voice, rules = at.viewer.voice._replace(touch=False), at.view.rules
    cards = [(key, voice.say(text, four=four_name(rules))) for key, text in words.KEYS_FOR_CARDS]
    if rules.four_in_a_row == "off":
        cards = [(key, text) for key, text in cards if key != "space"]
    if rules.jokers:
        cards.insert(2, words.KEY_FOR_A_JOKER)
    if not rules.goes_by_rank:
        cards.insert(2, words.KEY_FOR_THE_NEXT_PLAY)
    if not at.viewer.device.page:
        cards += words.KEY_FOR_PICKING, words.TAPPING if rules.goes_by_rank else words.TAPPING_EACH
    rows = [(at.viewer.keymap[id][0], voice.say(text), needs_enter) for id, text, needs_enter in keys]
    others = [(key, text) for key, text, needs_enter in rows if not needs_enter]
    # A page's log scrolls as anything on a page does.
    usual = [row for row in words.OTHER_KEYS if row != words.KEY_FOR_THE_LOG or not at.viewer.device.page]
    letters = [(key, text) for key, text, needs_enter in rows if needs_enter]
    return [
        ("Keys for cards", Pairs(cards)),
        ("Other keys", Pairs([usual[0], *others, *usual[1:]])),
        ("A letter, then Enter", Pairs(letters)),
    ]


def _buttons(at: Sitting, rituals: Sequence[tuple[str, Words]]) -> Part:
    rules = at.view.rules
    rows = [("Cards", words.ABOUT_TAPPING_CARDS)]
    if rules.four_in_a_row != "off":
        rows.append((four_button(rules), words.ABOUT_SQUARES))
    if rules.must_play != "always":
        rows.append(("Hold", words.ABOUT_HOLDING))
    rows += [(label, at.viewer.say(text)) for label, text in rituals]
    return "The buttons", Pairs([*rows, *words.OTHER_BUTTONS])


def pinned(at: Sitting) -> tuple[Line, ...]:
    """What stays in sight above the log."""
    view, device, lines = at.view, at.viewer.device, []
    if about := occasion(view, at.viewer.voice):
        lines.append(Line(about, "good"))
    if view.party.wanted:
        lines.append(Line(words.FETCH_FOR.format(names=listed(view.party.wanted)), "chance"))
    for rule in reversed(view.party.house_rules):
        lines.append(Line(f"♛ {party.rule_text(rule, view.rules, at.viewer.voice)}", "loud"))
    if device.big and at.viewer.client.read_only and house_rules(view):
        # Elsewhere they are in the middle of the table, where a display has its invitation.
        lines.append(Line(house_rules(view), "loud"))
    return tuple(lines)


def seat_page(at: Sitting, placard: Placard) -> Page | Menu:
    """All about a seat. Somebody who has a seat too gets it above what they can do to that one."""
    view, seat, voice = at.view, placard.seat, at.viewer.voice
    facts = [
        ("Title", seat.title or "none yet"),
        ("Cards", str(seat.cards) if placard.counts else ""),
        (f"{voice.sip.capitalize()}s", str(seat.drinks)),
        ("Match points", str(seat.points) if view.rules.match_rounds else ""),
        ("Now", placard.status.text),
        ("Played by", f"a bot ({seat.bot})" if seat.bot else "a bot, for now" if seat.covered else ""),
        ("Here", "no, away" if placard.absence == "away" else ""),
        ("Host", "of this table" if seat.name == view.host else ""),
        ("The power", voice.say(words.HAS_POWER) if placard.has_power else ""),
        ("Used cards", words.TO_SWEEP_AWAY.format(count=placard.heap) if placard.heap else ""),
    ]
    facts = [fact for fact in facts if fact[1]]
    if view.you is None:
        return Page(seat.name, [("", Pairs(facts))], slim=True)
    rows: list[Entry | str] = []
    if seat.name in at.candidates:
        rows.append(Entry("g", words.WILL_BE_LAST.format(name=seat.name), Predict(seat.name)))
    if seat.name == view.you:
        rows.append(company.face_entry(at.viewer))
    else:
        rows += [words.THROW_AT.format(name=seat.name), *company.reactions(at.viewer, seat.name)]
    return Menu(seat.name, rows, " · ".join(f"{name}: {fact}" for name, fact in facts))
