"""Commands that print something and exit. None of them takes a seat or a name."""

from server.game.refusal import Refused
from server.game.rules import Rules, preset
from server.lobby import looking_back
from server.lobby.client import Player
from server.lobby.lobby import Lobby
from server.ssh.address import Address
from server.text.status import tables
from server.words import rulebook
from server.words.rulebook import as_text
from server.words.voice import Voice

VERBS = ("help", "tables", "rules", "scores", "profile", "rounds", "export")


def answer(words: list[str], lobby: Lobby, address: Address, player: Player | None) -> str:
    """`player` is None for a visitor with no profile."""
    match words:
        case ["tables"]:
            return "\n".join(tables(lobby.tables.listings))
        case ["rules", *names]:
            voice, known = Voice.in_lobby(lobby.family), (player.rule_sets if player else {}) | lobby.presets
            return "\n".join(_rules(preset(name, known), voice) for name in names[:1] or lobby.presets).rstrip()
        case ["scores"]:
            return as_text(looking_back.scores(lobby).sections).rstrip()
        case ["profile" | "rounds" | "export", *_] if player is None:
            raise Refused("You have no profile here. Play with an SSH key, and use the same key for this", "no_profile")
        case ["profile"] if player:
            return as_text(looking_back.profile(lobby, player).sections).rstrip()
        case ["rounds"] if player:
            return as_text(looking_back.rounds(lobby, player).sections).rstrip()
        case ["export", *rest] if player:
            number = "".join(rest).removeprefix("#")
            if rest and not (number.isdecimal() and len(number) < 20):
                raise Refused("Give a round's number. The command rounds lists them", "unknown_round")
            return looking_back.record(lobby, player, int(number) if rest else None)[1]
        case ["help", *_]:
            return usage(address)
    raise Refused(f"Nothing goes after {words[0]}", "unknown_command")


def _rules(rules: Rules, voice: Voice) -> str:
    sizes = " to ".join(map(str, sorted({rules.min_players, rules.max_players})))
    heading = f"{rules.name.upper()}, for {sizes}. {rulebook.blurb(rules.name, voice)}"
    return f"{heading}\n\n{as_text(rulebook.in_full(rules, voice))}"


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
        f"{ssh} profile": "see your own results",
        f"{ssh} rounds": "list your finished rounds",
        f"{ssh} export [NUMBER]": "print one as a record",
    }
    width = max(map(len, ways))
    return "\n".join(["Presidents, the card game.", "", *(f"{line:{width}}  {what}" for line, what in ways.items())])
