"""A standing table: its league's page, and what its members and its host can do about it."""

from collections.abc import Iterator, Sequence
from functools import partial

from server.lobby import commands as ask
from server.lobby.history.boards import HOW_POINTS_ARE_WON, NO_LEAGUE_YET, Contender, League, month_name
from server.lobby.views import Listing
from server.present.dialogs import Entry, Figures, Menu, Page, Pairs, Part, Prose, Trend, Trends, confirm, pick
from server.present.viewer import Viewer
from server.words import lobby as words
from server.words.voice import counted

# More lines than this in one chart are a tangle.
_LINES_A_CHART = 4
# Beyond so many players, only the reader's own record against the rest is shown.
_MOST_HEAD_TO_HEAD = 8


def called(table: Listing) -> str:
    return table.name or f"Table {table.code}"


def own_tables_menu(viewer: Viewer) -> Menu:
    tables = viewer.client.lobby_view().own_tables
    menus = [Entry("", called(each), table_menu(viewer, each), each.code) for each in tables]
    return table_menu(viewer, tables[0]) if len(tables) == 1 else Menu("Which table?", menus)


def table_menu(viewer: Viewer, table: Listing) -> Menu:
    code, you = table.code, viewer.client.player.name
    entries = [Entry("l", "Its league", ask.ShowLeague(code))]
    if table.yours_to_run:
        close = confirm(f"Close {code}?", words.CLOSES_FOR_GOOD, "No, keep it", "Yes, close it", ask.CloseTable(code))
        entries += Entry("r", "Remove a member…", partial(_whom, viewer, code)), Entry("c", "Close it for good…", close)
    cost = f"{words.MEMBERSHIP_ENDS} {words.HOSTING_PASSES}" if table.yours_to_run else words.MEMBERSHIP_ENDS
    going = confirm("Stop being a member?", cost, "No, stay", "Yes, go", ask.Remove(you, code))
    return Menu(called(table), [*entries, Entry("x", "Stop being a member…", going)], counted(table.members, "member"))


def _whom(viewer: Viewer, code: str) -> Menu:
    def removal(name: str) -> Menu:
        return confirm(f"Remove {name}?", words.MEMBER_REMOVED, "No", "Yes, remove", ask.Remove(name, code))

    return pick("Remove", [name for name in viewer.client.members(code) if name != viewer.client.player.name], removal)


def league_page(league: League, you: str) -> Page:
    if not league.players:
        return Page(league.title, [("", Prose([NO_LEAGUE_YET, HOW_POINTS_ARE_WON]))], slim=True)
    honours = [(month_name(each.month), each.description) for each in league.champions]
    honours[:0] = [("Longest reign", league.longest_reign.description)] if league.longest_reign else []
    form = [(each.name, " ".join(map(str, each.form))) for each in league.players if each.form]
    lists = {
        "Form among the people, newest last": Pairs(form, "plain"),
        "Head to head: ahead-behind": Pairs(list(_head_to_head(league, you)), "plain"),
        "Champions and records": Pairs(honours),
    }
    parts: list[Part] = [
        (month_name(league.month), _standings(league.this_month, you, HOW_POINTS_ARE_WON)),
        *_charts(league.players),
        ("All time", _standings(league.players, you)),
        *((heading, pairs) for heading, pairs in lists.items() if pairs.rows),
    ]
    return Page(league.title, parts)


def _standings(players: Sequence[Contender], you: str, *notes: str) -> Figures | Prose:
    rows = [(at, each.name, each.points, each.rounds, each.presidencies) for at, each in enumerate(players, 1)]
    headings = ("#", "Player", "Points", "Rounds", "Won")
    return Figures(headings, rows, you, notes) if rows else Prose(["No round yet this month."], "quiet")


def _charts(players: Sequence[Contender]) -> Iterator[Part]:
    """They share one scale, so that they can be compared."""
    lines = [Trend(each.name, colour, each.line) for colour, each in enumerate(players) if each.form]
    values = [value for line in lines for value in line.values]
    for first in range(0, len(lines), _LINES_A_CHART):
        heading = words.ABOUT_THE_LINES.format(rounds=counted(len(lines[0].values) - 1, "round"))
        yield heading, Trends(tuple(lines[first : first + _LINES_A_CHART]), min(values), max(values))


def _head_to_head(league: League, you: str) -> Iterator[tuple[str, str]]:
    names = [each.name for each in league.players]
    for name in (each for each in names if each == you or len(names) <= _MOST_HEAD_TO_HEAD):
        if duels := league.record_of(name):
            yield name, ", ".join(f"{each.ahead}-{each.behind} v {each.other}" for each in duels)
