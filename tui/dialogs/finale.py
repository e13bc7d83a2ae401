"""The recap on a player's own screen: their awards first, then the chart and everybody else's."""

from collections.abc import Iterable

from rich.text import Text
from textual.app import ComposeResult

from server.table.events import Award, Recap
from server.words.recap import award_words, chart_heading, closing_sections, match_section
from server.words.voice import Voice
from tui.dialogs.page import Page, PageSection, section, verbatim
from tui.drawing.chart import Chart
from tui.drawing.look import Colour, hex_of, player_colour
from tui.widgets.picture_view import PictureView


class FinalePage(Page):
    def __init__(self, recap: Recap, you: str, voice: Voice, *, goes_on: bool) -> None:
        ending = f"{recap.winner.player} wins the match!" if recap.winner else "That's the game!"
        super().__init__("The evening so far" if goes_on else ending, ())
        self._recap, self._you, self._voice = recap, you, voice

    def compose_sections(self) -> ComposeResult:
        recap = self._recap
        yours = [award for award in recap.awards if award.name == self._you]
        yield from (section(*each) for each in (*verbatim([match_section(recap)]), *self._awards("Yours", yours)))
        yield section(chart_heading(recap, recap.rounds) + ", best first", "").add_class("-bare")
        chart = PictureView(Chart(recap, self.app.look), id="chart")
        chart.styles.height = len(recap.standings) + 1
        yield chart
        theirs = self._awards("Awards", (award for award in recap.awards if award not in yours))
        yield from (section(*each) for each in (*theirs, *verbatim(closing_sections(recap, self._voice))))

    def _awards(self, heading: str, awards: Iterable[Award]) -> list[PageSection]:
        colours = {each.name: hex_of(player_colour(each.colour)) for each in self._recap.standings}
        lines = []
        for award in awards:
            name, reason = award_words(award, self._recap)
            parts = ((f"★ {name}: ", f"bold {hex_of(Colour.GOLD)}"), (award.name, f"bold {colours[award.name]}"))
            lines.append(Text.assemble(*parts, f", {reason}"))
        return [(heading, Text("\n").join(lines))] if lines else []
