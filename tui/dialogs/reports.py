"""The pages for a profile and the leaderboards."""

from rich.console import Group
from rich.text import Text

from server.lobby.history.reports import NO_ALL_TIME, NO_RATING, NO_TONIGHT, UNKEPT, Profile, Score, Scores
from tui.dialogs.page import Page, PageSection
from tui.drawing.look import Colour, hex_of
from tui.widgets.columns import bullets, figures, pairs

_BORROWED = "This browser has a profile of its own, so these results aren't kept for it."


def profile_page(profile: Profile, in_browser: bool) -> Page:
    facts = [
        ("Rating", str(profile.rating or NO_RATING)),
        ("Rounds", str(profile.rounds)),
        ("Wins in a row", f"{profile.streak} now, {profile.best_streak} at best"),
    ]
    sections: list[PageSection] = [
        (profile.name, pairs(facts, Colour.MOSS)),
        ("Titles", Group(figures(("Title", "Times"), profile.titles.items()), *map(Text, profile.about_titles))),
    ]
    if profile.solo:
        sections.append(("Solo", bullets([record.description for record in profile.solo])))
    if not profile.lasting:
        sections.append(("You are a guest", Text(_BORROWED if in_browser else UNKEPT)))
    return Page("Your profile", sections).add_class("-slim")


def scores_page(scores: Scores, you: str) -> Page:
    def board(heading: str, rows: tuple[Score, ...], if_empty: str) -> PageSection:
        if not rows:
            return heading, Text(if_empty, hex_of(Colour.MUTED))
        ranked = [(place, row.name, row.rating, row.rounds) for place, row in enumerate(rows, 1)]
        return heading, figures(("#", "Player", "Rating", "Rounds"), ranked, marked=you)

    boards = [board("Tonight", scores.tonight, NO_TONIGHT), board("All time", scores.all_time, NO_ALL_TIME)]
    return Page("The leaderboards", boards).add_class("-slim")
