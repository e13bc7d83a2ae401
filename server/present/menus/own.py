"""The menus that are the same in the lobby and at a table: a player's own things, their past, and the admin's."""

from collections.abc import Sequence
from functools import partial

from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby.history.reports import Rounds
from server.lobby.views import Roll
from server.present.dialogs import Entry, Menu, Page, Response, TextBox, bulleted, confirm, pick
from server.present.menus.forms import SettingsForm
from server.present.menus.looking_back import review
from server.present.viewer import Viewer
from server.words import lobby as words
from server.words.voice import ordinal


def main_menu(viewer: Viewer, rows: Sequence[Entry | str], quit: Response) -> Menu:
    """A page has a tab to close in place of Quit and, unless it is a display, buttons for the rules and for talk."""
    if viewer.device.page:
        left_out = () if viewer.device.big and viewer.client.read_only else ("?", "/")
        return Menu("Menu", [row for row in rows if not isinstance(row, Entry) or row.key not in left_out])
    return Menu("Menu", [*rows, Entry("q", "Quit", quit)])


def own_entries(viewer: Viewer) -> list[Entry]:
    entries = [Entry("s", "Settings", partial(SettingsForm, viewer))]
    if not viewer.client.read_only:
        entries.append(Entry("y", "Your profile and replays…", partial(_history_menu, viewer)))
        if viewer.client.admin:
            entries.append(Entry("a", "Admin…", ask.Who()))
    return entries


def _history_menu(viewer: Viewer) -> Menu:
    player = viewer.client.player
    entries = [
        Entry("p", "Your profile", ask.ShowProfile()),
        Entry("r", "Replay one of your rounds…", ask.ShowRounds()),
        Entry("v", "Review your last round", partial(review, viewer)),
        Entry("t", "Practise your turning points", ask.Practice()),
        Entry("l", "The leaderboards", ask.ShowScores()),
    ]
    if player.rule_sets:
        entries.append(Entry("f", "Forget a saved rule set…", pick("Forget", player.rule_sets, ask.ForgetRules)))
    if player.key:
        text = viewer.say(words.PROFILE_GOES)
        question = confirm("Delete your profile?", text, "No, keep it", "Yes, delete it", ask.DeleteProfile())
        entries.append(Entry("d", "Delete your profile", question))
    return Menu("Your profile and replays", entries)


def rounds_menu(report: Rounds) -> Menu:
    def by_number(text: str) -> ask.ShowReplay:
        digits = text.strip().removeprefix("#")
        return ask.ShowReplay(int(digits) if digits.isdecimal() else 0)

    if not report.rounds:
        raise Refused(report.footnote or words.NO_ROUNDS)
    entries = []
    for each in report.rounds:
        label = f"{ordinal(each.place)} of {each.players} at {each.table}"
        entries.append(Entry("", label, ask.ShowReplay(each.number), f"#{each.number} · {each.when}{each.footnote}"))
    entries.append(Entry("0", "By its number…", TextBox("Round number", "Such as 12", by_number)))
    return Menu("Which round?", entries, report.footnote)


def admin_menu(viewer: Viewer, roll: Roll) -> Menu:
    names = sorted({each.name for each in roll.connected} - {viewer.client.player.name}, key=str.casefold)
    who = bulleted([(f"{len(roll.connected)} connected", [each.description for each in roll.connected])])
    entries = [
        Entry("w", "Who is connected", Page("Who is connected", who)),
        Entry("a", "Announce to everybody", TextBox("Announce", "One line", ask.Announce)),
        Entry("k", "Kick somebody…", pick("Kick", names, ask.Kick)),
        Entry("b", "Ban a key or an address…", pick("Ban", names, ask.Ban)),
        Entry("l", "Lift a ban…", pick("Lift a ban", roll.banned, ask.Unban)),
        Entry("c", "Close a table…", pick("Close a table", roll.tables, ask.CloseTable)),
    ]
    return Menu("Admin", entries)
