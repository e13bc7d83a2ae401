"""How a table's rules differ from those that a player already knows."""

from collections.abc import Sequence

from server.game.options import GROUPS
from server.game.rules import Rules
from server.words.rulebook import Section, meaning
from server.words.voice import Voice

# What would lose somebody a round comes first.
_ORDER = ("Special cards", "Playing", "Going out", "Dealing", "The party")


def differences(rules: Rules, played: Sequence[Rules], voice: Voice) -> tuple[str, list[Section]]:
    """The name of the nearest rules in `played`, and what is new here. There is nothing for somebody with none."""
    if not played:
        return "", []
    nearest = min(reversed(played), key=lambda each: len(_changed(rules, each)))
    changed = _changed(rules, nearest)
    sections = [
        (group, [voice.rule(rules, meaning(rules, name)) for name in GROUPS[group][1] if name in changed])
        for group in _ORDER
    ]
    return nearest.name, [(group, lines) for group, lines in sections if lines]


def _changed(rules: Rules, known: Rules) -> set[str]:
    changed = {name for name, value in rules.options.items() if value != getattr(known, name)}
    # Without larger sets, this one means nothing.
    return changed if rules.larger_sets else changed - {"larger_sets_need_rank"}
