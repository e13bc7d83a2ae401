"""Playing alone: the choice of bots, and the daily deal with its board."""

from functools import partial

from msgspec import structs

from server.game.cards import faces
from server.lobby import commands as ask
from server.lobby.history.boards import NOBODY_TODAY, DailyBoard
from server.lobby.history.ladder import RATINGS
from server.present.dialogs import Entry, Figures, Menu, Page, Pairs, Part, Prose
from server.present.viewer import Viewer
from server.table.settings import PACES
from server.words import lobby as words
from server.words.options import LEVELS, explained
from server.words.voice import counted, ordinal


def bots_menu(viewer: Viewer, rules: str, wanted: ask.Solo | None = None) -> Menu:
    """It opens on their last level, unless they have earned one under these rules that they have yet to try."""
    wanted = wanted or structs.replace(viewer.client.player.usual.solo or ask.Solo(), rules=rules)
    every = viewer.client.solo_records()
    records = {record.level: record for record in every if record.rules == rules}
    earned = {record.earned for record in records.values()}
    suggested = next((level for level in ("hard", "normal") if level in earned), None)
    entries = []
    for level, note in LEVELS.items():
        label = f"{level}: {records[level].score}" if level in records else level
        note = words.EARNED if level == suggested else note
        entries.append(Entry("", label, structs.replace(wanted, level=level), note))

    def changed(**choices: str) -> partial[Menu]:
        return partial(bots_menu, viewer, rules, structs.replace(wanted, **choices))

    paces = [Entry("", pace, changed(pace=pace), explained("pace", pace, viewer.voice)) for pace in PACES]
    entries.append(Entry("p", f"Pace: {wanted.pace}…", Menu("Pace", paces, start_at=list(PACES).index(wanted.pace))))
    for_sips = wanted.sips != "points" and not viewer.voice.polite
    if for_sips:
        entries.append(Entry("d", "Play for points…", changed(sips="points"), "and not for sips"))
    elif not viewer.voice.polite:
        entries.append(Entry("d", "Play for sips…", changed(sips="full"), "and not for points"))
    first = suggested if suggested and suggested not in records else wanted.level
    start_at = next((index for index, level in enumerate(LEVELS) if level == first), None)
    text = words.SOLO_RATING.format(you=every[0].rating, **RATINGS) if every else ""
    return Menu("Which bots, for sips?" if for_sips else "Which bots?", entries, text, start_at=start_at)


def daily_entry(viewer: Viewer) -> Entry:
    tried, place, streak = viewer.client.daily_standing()
    if place:
        label, note = f"Daily deal: {ordinal(place)} today", "see how the others did"
    elif streak:
        label, note = f"Daily deal: day {streak + 1}", f"keep your streak of {counted(streak, 'day')}"
    else:
        label, note = "Daily deal", "see today's board" if tried else "the same hand for everybody"
    return Entry("d", label, partial(_daily_menu, viewer), note)


def _daily_menu(viewer: Viewer) -> Menu | ask.ShowBoard:
    """There is only one try, so a stray key must not deal it."""
    if viewer.client.daily_standing().tried:
        return ask.ShowBoard()
    entries = [Entry("p", "Play today's deal", ask.Daily()), Entry("b", "See today's board", ask.ShowBoard())]
    return Menu("The daily deal", entries, words.ABOUT_THE_DAILY)


def board_page(viewer: Viewer, board: DailyBoard) -> Page:
    player = viewer.client.player
    rows = [(each.name, each.result, each.streak) for each in board.players]
    parts: list[Part] = [
        ("You", Prose([board.verdict, board.about_your_streak])),
        (
            "Today",
            Figures(("Player", "Place", "Streak"), rows, player.name) if rows else Prose([NOBODY_TODAY], "quiet"),
        ),
    ]
    if board.share:
        command = f"{viewer.address.command()} board"
        how = ["", words.TO_COPY.format(command=command)] if player.has_an_ssh_key and not viewer.device.page else []
        parts.append(("To share", Prose([*board.share, *how], "good")))
    if board.hand:
        ways = [
            (each.name, ", ".join(" ".join(card.rank.face for card in play) for play in each.plays))
            for each in board.players
            if each.plays
        ]
        parts.append(("How each played it", Pairs([("The hand", faces(board.hand)), *ways], "plain")))
    return Page(board.title, parts)
