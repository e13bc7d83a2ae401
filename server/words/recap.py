"""The recap, in words and a small chart."""

from rich.cells import set_cell_size

from server.game.titles import Office, office
from server.table.events import Recap, Standing
from server.words.party import rule_text
from server.words.rulebook import Section
from server.words.voice import Voice, counted, ordinal

_BARS = dict(zip(Office, "▇▅▃▂▁", strict=True))
_LETTERS = dict(zip(Office, "54321", strict=True))


def recap_sections(recap: Recap, voice: Voice, rounds: int = 40, plain: bool = False) -> list[Section]:
    """The chart has the last `rounds` rounds. With `plain`, digits stand in for the bars."""
    rules, marks = recap.settings.rules, _LETTERS if plain else _BARS

    def row(standing: Standing) -> str:
        places = list(zip(standing.places, recap.sizes, strict=True))[-rounds:]
        if voice.aloud:
            return f"{standing.name}: {', '.join(ordinal(place) if place else 'absent' for place, _ in places)}"
        chart = (" " * (len(places) * 2 <= rounds)).join(
            marks[office(place - 1, size)] if place else " " for place, size in places
        )
        return f"{set_cell_size(standing.name, 12)} {chart}"

    used = {office(place, size) for size in set(recap.sizes) for place in range(size)}
    key = ", ".join(f"{marks[held]} {voice.title(rules, held)}" for held in Office if held in used)
    shown = min(rounds, len(recap.sizes))
    span = counted(recap.rounds, "round") + (f", the last {shown} shown" if recap.rounds > shown else "")
    sections: list[Section] = [(f"Titles over {span}", [*map(row, recap.standings), *[key] * (not voice.aloud)])]
    honours = []
    if rules.match_rounds:
        scores = sorted(recap.standings, key=lambda each: -each.points)
        heading = f"{recap.winner.player} wins the match" if recap.winner else "The match so far"
        sections.insert(0, (heading, [", ".join(f"{each.name} {each.points}" for each in scores)]))
    if reign := recap.reign:
        honours.append(f"Longest reign: {reign.name}, {counted(reign.rounds, 'round')}")
    if climb := recap.comeback:
        honours.append(
            f"Biggest comeback: {climb.name}, {ordinal(climb.before)} to {ordinal(climb.after)} in round {climb.round}"
        )
    sections.append(("Honours", honours))
    if thirsty := sorted((each for each in recap.standings if each.drinks), key=lambda each: -each.drinks):
        sections.append((f"{voice.sip.title()}s", [", ".join(f"{each.name} {each.drinks}" for each in thirsty)]))
    if recap.house_rules:
        sections.append(("Rules made", [f"{rule.by}: {rule_text(rule, rules, voice)}" for rule in recap.house_rules]))
    return sections
