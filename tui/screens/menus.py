"""The menus that are the same in the lobby and at a table: a player's own things, their past, and the admin's."""

from collections.abc import Sequence
from functools import partial

from server.lobby import commands as ask
from server.lobby.history.reports import Rounds
from server.lobby.views import Roll
from server.table.settings import Sips
from server.words.options import LEVELS
from server.words.voice import ordinal
from tui.dialogs.menu import Confirm, Menu
from tui.dialogs.page import Page, bulleted
from tui.screens.base import ClientScreen
from tui.widgets.entries import Entry, numbered


def open_main_menu(screen: ClientScreen, rows: Sequence[Entry | str]) -> None:
    """A phone's is shorter: it has buttons for the rules and for talk, and a tab to close in place of Quit."""
    look = screen.app.look
    if look.touch and look.thumbs:
        rows = [row for row in rows if isinstance(row, Entry) and row.key not in "?/"]
    else:
        rows = [*rows, Entry("q", "Quit", screen.action_quit)]
    screen.open_menu("Menu", rows)


def own_entries(screen: ClientScreen) -> list[Entry]:
    entries = [Entry("s", "Settings", screen.action_settings)]
    if not screen.client.read_only:
        entries.append(Entry("y", "Your profile and replays…", partial(_open_history_menu, screen)))
        if screen.client.admin:
            entries.append(Entry("a", "Admin…", screen.sender(ask.Who())))
    return entries


def _open_history_menu(screen: ClientScreen) -> None:
    player = screen.client.player
    entries = [
        Entry("p", "Your profile", screen.sender(ask.ShowProfile())),
        Entry("r", "Replay one of your rounds…", screen.sender(ask.ShowRounds())),
        Entry("v", "Review your last round", screen.action_review),
        Entry("l", "The leaderboards", screen.sender(ask.ShowScores())),
    ]
    if saved := list(player.rule_sets):
        entries.append(Entry("f", "Forget a saved rule set…", partial(screen.pick, "Forget", saved, ask.ForgetRules)))
    if player.key:
        entries.append(Entry("d", "Delete your profile", partial(_confirm_deletion, screen)))
    screen.open_menu("Your profile and replays", entries)


def _confirm_deletion(screen: ClientScreen) -> None:
    text, delete = "Your name, settings, saved rules, rating and results go for good.", ask.DeleteProfile()
    screen.app.push_screen(
        Confirm("Delete your profile?", text, "No, keep it", "Yes, delete it", screen.sender(delete))
    )


def open_bots_menu(screen: ClientScreen, rules: str, sips: Sips = "points") -> None:
    """It opens on the hardest level that the player has earned under these rules."""
    records = {record.level: record for record in screen.client.solo_records() if record.rules == rules}
    earned = {record.earned for record in records.values()}
    suggested = next((level for level in ("hard", "normal") if level in earned), None)
    entries = [
        Entry(
            "",
            level + (f": {records[level].score}" if level in records else ""),
            screen.sender(ask.Solo(rules, level, sips)),
            "you have earned this: try it!" if level == suggested else note,
        )
        for level, note in LEVELS.items()
    ]
    if sips == "points" and not screen.client.lobby_view().family:
        entries.append(
            Entry("d", "Play for sips…", partial(open_bots_menu, screen, rules, "full"), "and not for points")
        )
    start_at = next((index for index, level in enumerate(LEVELS) if level == suggested), None)
    screen.app.push_screen(
        Menu("Which bots?" if sips == "points" else "Which bots, for sips?", numbered(entries), start_at=start_at)
    )


def open_rounds_menu(screen: ClientScreen, report: Rounds) -> None:
    def by_number(text: str) -> ask.ShowReplay:
        digits = text.strip().removeprefix("#")
        return ask.ShowReplay(int(digits) if digits.isdecimal() else 0)

    if not report.rounds:
        screen.tell(report.footnote or "You haven't finished a round yet")
        return
    entries = [
        Entry(
            "",
            f"{ordinal(each.place)} of {each.players} at {each.table}",
            screen.sender(ask.ShowReplay(each.number)),
            f"#{each.number} · {each.when}{each.footnote}",
        )
        for each in report.rounds
    ]
    entries.append(Entry("0", "By its number…", partial(screen.ask, "Round number", "Such as 12", by_number)))
    screen.open_menu("Which round?", numbered(entries), report.footnote)


def open_admin_menu(screen: ClientScreen, roll: Roll) -> None:
    names = sorted({each.name for each in roll.connected} - {screen.client.player.name}, key=str.casefold)
    who = bulleted([(f"{len(roll.connected)} connected", [each.description for each in roll.connected])])
    screen.open_menu(
        "Admin",
        [
            Entry("w", "Who is connected", lambda: screen.app.push_screen(Page("Who is connected", who))),
            Entry("a", "Announce to everybody", partial(screen.ask, "Announce", "One line", ask.Announce)),
            Entry("k", "Kick somebody…", partial(screen.pick, "Kick", names, ask.Kick)),
            Entry("b", "Ban a key or an address…", partial(screen.pick, "Ban", names, ask.Ban)),
            Entry("l", "Lift a ban…", partial(screen.pick, "Lift a ban", roll.banned, ask.Unban)),
            Entry("c", "Close a table…", partial(screen.pick, "Close a table", roll.tables, ask.CloseTable)),
        ],
    )
