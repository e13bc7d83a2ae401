"""The end of the night on the big display."""

from typing import NamedTuple

from textual.geometry import Size

from server.table.events import Award, Recap
from server.words.moments import Moment
from server.words.recap import award_words
from tui.display import stage
from tui.display.frame import codes_to_try, frame
from tui.display.layout import lay_out
from tui.drawing.chart import Chart
from tui.drawing.invitation import Invitation
from tui.drawing.look import Colour, player_colour
from tui.drawing.picture import Inset, Picture
from tui.table.arrangement import Drawing, Shown
from tui.table.prompt import PromptBar
from tui.table.show.show import Scene
from tui.table.show.spotlight import FRAMES, Spotlight


class FinaleArrangement(NamedTuple):
    drawings: dict[str, Drawing]
    shows_the_log: bool = True

    def at_this_instant(self, prompt: PromptBar, scene: Scene) -> dict[str, Drawing]:
        return self.drawings


def arrange_finale(size: Size, shown: Shown, hint: str, recap: Recap, award: Award | None) -> FinaleArrangement:
    """The chart stays, and the awards come one at a time. With no award it opens the finale."""
    look, codes = (
        shown.look,
        codes_to_try(Invitation(shown.address, shown.view.table, shown.look).code, gathering=False),
    )
    layout = lay_out(size, (), tuple(code.size for code in codes), 0, dealt=False, look=look)
    top, bottom = layout.stage.split_horizontal(
        min(layout.stage.height * 2 // 5, max(7, layout.stage.height - len(recap.standings) - 2))
    )
    if award:
        name, reason = award_words(award, recap)
        colour = next(player_colour(each.colour) for each in recap.standings if each.name == award.name)
        moment = Moment("match", f"{name}: {award.name}", reason[:1].upper() + reason[1:], award.name)
        picture: Picture = Spotlight(moment, FRAMES, look, ground=colour)
    else:
        words = f"♛ {recap.winner.player} wins the match" if recap.winner else "That's the game!"
        picture = stage.Headline(words, Colour.GOLD, look)
    insets = (Inset(top, picture), Inset(bottom.shrink((1, 1, 0, 1)), Chart(recap, look)))
    return FinaleArrangement(frame(shown, layout, codes, hint) | {"centre": Drawing(layout.stage).under_insets(insets)})
