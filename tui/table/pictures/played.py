"""How many of each rank have been played. A rank that is all gone is dimmed."""

from server.present.table.values import RankCount
from tui.drawing.canvas import Canvas
from tui.drawing.look import Colour
from tui.drawing.picture import picture

_LABEL = "Played"
# The columns for a rank with its count beside it, and for one with its count under it.
_BESIDE, _UNDER = 5, 3


def rows_of_played(counts: tuple[RankCount, ...], width: int) -> int:
    if not counts:
        return 0
    has_two_digits = counts[0].in_the_pack > 9
    return 1 if (_BESIDE + has_two_digits) * len(counts) + len(_LABEL) + 2 <= width else 2


@picture
def played_strip(canvas: Canvas, counts: tuple[RankCount, ...]) -> None:
    canvas.fill(canvas.area, Colour.PLATE)
    in_one_row = canvas.height == 1
    pitch = _BESIDE + (counts[0].in_the_pack > 9) if in_one_row else min(_UNDER, canvas.width // len(counts))
    spare = canvas.width - pitch * len(counts)
    x = spare // 2
    if spare > len(_LABEL):
        x = canvas.put((spare - len(_LABEL)) // 2, 0, _LABEL, Colour.MUTED)
    for rank, played, in_the_pack in counts:
        name, count = (Colour.EDGE, Colour.EDGE) if played == in_the_pack else (Colour.TEXT, Colour.GOLD)
        face = rank.face if pitch > 2 else rank.letter
        if in_one_row:
            after = canvas.put(x + 3 - len(face), 0, face, name, bold=True)
            canvas.put(after, 0, f"×{played}" if played else "", count)
        else:
            canvas.put(x + pitch - len(face), 0, face, name, bold=True)
            canvas.put(x, 1, f"{played or '·':>{pitch}}", count)
        x += pitch
