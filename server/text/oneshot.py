"""Commands that print something and exit. None of them takes a seat or a name."""

from server.game.rules import PRESETS, preset
from server.lobby.lobby import Lobby
from server.ssh.address import Address
from server.text.status import tables
from server.words import rulebook
from server.words.voice import Voice, counted

VERBS = ("help", "tables", "rules", "scores")
_MOST_SCORES = 20


def answer(words: list[str], lobby: Lobby, address: Address) -> str:
    match words:
        case ["tables"]:
            return "\n".join(tables(lobby.tables.listings))
        case ["rules", *names]:
            voice = Voice(points=lobby.family, polite=lobby.family)
            return "\n".join(_rules(name, voice) for name in names[:1] or PRESETS).rstrip()
        case ["scores"]:
            return _scores(lobby)
    return usage(address)


def _rules(name: str, voice: Voice) -> str:
    rules = preset(name)
    heading = (
        f"{rules.name.upper()}, for {rules.min_players} to {rules.max_players}. {rulebook.blurb(rules.name, voice)}"
    )
    return f"{heading}\n\n{rulebook.as_text(rulebook.in_full(rules, voice))}"


def _scores(lobby: Lobby) -> str:
    rows = lobby.saver.store.scores(_MOST_SCORES)
    lines = [f"{name}: first in {firsts} of {counted(rounds, 'round')}" for name, firsts, rounds in rows]
    return "\n".join(lines) or "No scores yet. They are kept for players who connect with an SSH key."


def usage(address: Address) -> str:
    ssh = address.command()
    ways = {
        ssh: "the lobby",
        address.command("guest"): "the same, with no SSH key",
        address.command("watch"): "watch only",
        address.command(then="solo [RULES]"): "play three bots now",
        address.command(then="tutorial"): "learn in three minutes",
        address.command(then="join CODE"): "join a table",
        address.command(then="watch CODE"): "watch a table",
        address.command(then="rejoin TOKEN"): "get your seat back",
        f"{ssh} plain": "play line by line",
        f"{ssh} api": "play in JSON Lines",
        f"{ssh} tables": "list the tables",
        f"{ssh} rules [RULES]": "read the rules",
        f"{ssh} scores": "see who is winning",
    }
    width = max(map(len, ways))
    return "\n".join(["Presidents, the card game.", "", *(f"{line:{width}}  {what}" for line, what in ways.items())])
