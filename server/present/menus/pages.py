"""Things to read: a profile, the leaderboards, a recap, and what is new in a table's rules."""

from collections.abc import Iterable

from server.lobby.history.reports import NO_ALL_TIME, NO_RATING, NO_TONIGHT, UNKEPT, Profile, Score, Scores
from server.present.dialogs import Awards, Figures, Page, Pairs, Part, Prose, bulleted
from server.present.viewer import Viewer
from server.table.events import Award, Recap
from server.table.views import View
from server.words import lobby as words
from server.words.recap import award_words, chart_heading, closing_sections, match_section
from server.words.rulebook import Section, differences
from server.words.table import GAME_OVER, MATCH_WON, SO_FAR
from server.words.voice import Voice

_SCORE_COLUMNS = ("#", "Player", "Rating", "Rounds")


def profile_page(profile: Profile, in_browser: bool) -> Page:
    facts = [
        ("Rating", str(profile.rating or NO_RATING)),
        *(("Solo rating", str(record.rating)) for record in profile.solo[:1]),
        ("Rounds", str(profile.rounds)),
        ("Wins in a row", f"{profile.streak} now, {profile.best_streak} at best"),
    ]
    parts: list[Part] = [
        (profile.name, Pairs(facts, "good")),
        ("Titles", Figures(("Title", "Times"), list(profile.titles.items()), notes=profile.about_titles)),
        *bulleted([("Solo", [record.description for record in profile.solo])]),
    ]
    if not profile.lasting:
        parts.append(("You are a guest", Prose([words.BORROWED_PROFILE if in_browser else UNKEPT])))
    return Page("Your profile", parts, slim=True)


def scores_page(scores: Scores, you: str) -> Page:
    def board(heading: str, rows: tuple[Score, ...], if_empty: str) -> Part:
        ranked = [(place, row.name, row.rating, row.rounds) for place, row in enumerate(rows, 1)]
        return heading, Figures(_SCORE_COLUMNS, ranked, you) if rows else Prose([if_empty], "quiet")

    boards = [board("Tonight", scores.tonight, NO_TONIGHT), board("All time", scores.all_time, NO_ALL_TIME)]
    return Page("The leaderboards", boards, slim=True)


def recap_page(viewer: Viewer, recap: Recap) -> Page:
    """A player's own awards come first, then the chart and everybody else's."""
    player, colours = viewer.client.player, {each.name: each.colour for each in recap.standings}

    def awards(heading: str, some: Iterable[Award]) -> list[Part]:
        rows = [(name, each.name, colours[each.name], why) for each in some for name, why in [award_words(each, recap)]]
        return [(heading, Awards(rows))] if rows else []

    def prose(*sections: Section) -> list[Part]:
        return [(heading, Prose(lines)) for heading, lines in sections if lines]

    parts = [
        *prose(match_section(recap)),
        *awards("Yours", (award for award in recap.awards if award.name == player.name)),
        (f"{chart_heading(recap, recap.rounds)}, best first", recap),
        *awards("Awards", (award for award in recap.awards if award.name != player.name)),
        *prose(*closing_sections(recap, Voice.at(recap.settings, None, player.preferences.points))),
    ]
    if isinstance(viewer.view, View) and viewer.view.round:
        return Page(SO_FAR, parts)
    return Page(MATCH_WON.format(name=recap.winner.player) if recap.winner else GAME_OVER, parts)


def what_differs(viewer: Viewer) -> tuple[str, list[Section]]:
    """The name of the nearest rules that this player knows, and what is new at this table. It is given only once."""
    view = viewer.table
    if view.you and viewer.wants_tips and not view.settings.tutorial:
        known, sections = differences(view.rules, viewer.client.rules_played(), viewer.voice)
        if sections and viewer.memory.is_first(repr(view.rules)):
            return known, sections
    return "", []
