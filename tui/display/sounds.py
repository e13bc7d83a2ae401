"""The big display's sounds, as notes in hertz. A browser makes them, and a terminal has none."""

from server.words.moments import Kind

Tune = tuple[int, ...]

CARD: Tune = (330,)
_FANFARE, _SAD, _CALL = (523, 659, 784, 1047), (392, 370, 349, 294), (880, 660)
TUNES: dict[Kind, Tune] = {
    "deal": (262, 294, 330, 349, 392),
    "skip": (587, 392),
    "clear": (392, 784),
    "four": (523, 523, 659, 784, 1047),
    "revolution": (1047, 784, 659, 523, 392),
    "out": (659, 784, 1047),
    "president": _FANFARE,
    "match": _FANFARE,
    "bad_finish": _SAD,
    "asshole": _SAD,
    "guilty": _SAD,
    "too_slow": (294, 247),
    "order": _CALL,
    "touched": _CALL,
    "call_out": _CALL,
    "offer": (659, 880),
    "cleared": (523, 784),
    "rule": (784, 784, 1047),
}
