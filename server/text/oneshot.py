"""Commands that print something and exit. None of them takes a seat or a name."""

from server.game.presets import preset
from server.game.refusal import Refused
from server.game.rules import Rules
from server.lobby.client import Client
from server.lobby.commands import ShowBoard, ShowLeague, ShowProfile, ShowRounds, ShowScores
from server.lobby.history.boards import DailyBoard, League
from server.lobby.history.reports import Profile, Rounds, Scores
from server.present.aloud import tables
from server.table.commands import Command
from server.terminal.address import Address
from server.words import rulebook
from server.words.rulebook import as_text
from server.words.voice import Voice

VERBS = ("help", "tables", "rules", "scores", "profile", "rounds", "export", "league", "board")
_REPORTS: dict[str, Command] = {
    "scores": ShowScores(),
    "profile": ShowProfile(),
    "rounds": ShowRounds(),
    "board": ShowBoard(),
}

_Report = Profile | Rounds | Scores | League | DailyBoard


async def run(words: list[str], client: Client, address: Address) -> str:
    if words[0] == "league":
        command: Command = ShowLeague(" ".join(words[1:]))
    elif len(words) == 1 and words[0] in _REPORTS:
        command = _REPORTS[words[0]]
    else:
        return answer(words, client, address)
    if words[0] not in ("scores", "board"):
        _check_profile(client)
    client.send(command)
    await client.finish_job()
    (report,) = (event for _, event in client.take_events() if isinstance(event, _Report))
    if isinstance(report, League):
        return report.as_text(client.player.name)
    return report.as_text() if isinstance(report, DailyBoard) else as_text(report.sections).rstrip()


def answer(words: list[str], client: Client, address: Address) -> str:
    view = client.lobby_view()
    match words:
        case ["tables"]:
            return "\n".join(tables(view))
        case ["rules", *names]:
            voice, known = Voice.in_lobby(view.family), client.rule_sets()
            names = names[:1] or [name for name in known if known[name] is not client.player.rule_sets.get(name)]
            return "\n".join(_rules(preset(name, known), voice) for name in names).rstrip()
        case ["export", *rest]:
            _check_profile(client)
            number = "".join(rest).removeprefix("#")
            if rest and not (number.isdecimal() and len(number) < 20):
                raise Refused("Give a round's number. The command rounds lists them", "unknown_round")
            return client.record(int(number) if rest else None)
        case ["help", *_]:
            return usage(address)
    raise Refused(f"Nothing goes after {words[0]}", "unknown_command")


def _check_profile(client: Client) -> None:
    if not client.player.named:
        raise Refused("You have no profile here. Play with an SSH key, and use the same key for this", "no_profile")


def _rules(rules: Rules, voice: Voice) -> str:
    sizes = " to ".join(map(str, sorted({rules.min_players, rules.max_players})))
    heading = f"{rules.name.upper()}, for {sizes}. {rulebook.blurb(rules, voice)}"
    return f"{heading}\n\n{as_text(rulebook.in_full(rules, voice))}"


def usage(address: Address) -> str:
    ssh = address.command()
    ways = {
        ssh: "the lobby",
        address.command("guest"): "the same, with no SSH key",
        address.command("watch"): "watch only",
        address.command(then="solo [RULES] [LEVEL]"): "play three bots now",
        address.command(then="daily"): "play today's deal",
        address.command(then="again"): "the same as last time",
        address.command(then="practice"): "retry your own mistakes",
        address.command(then="tutorial [RULES]"): "learn in three minutes",
        address.command(then="join CODE"): "join a table",
        address.command(then="watch CODE"): "watch a table",
        address.command(then="rejoin TOKEN"): "get your seat back",
        f"{ssh} plain": "play line by line",
        f"{ssh} api": "play in JSON Lines",
        f"{ssh} tables": "list the tables",
        f"{ssh} rules [RULES]": "read the rules",
        f"{ssh} scores": "see who is winning",
        f"{ssh} league [CODE]": "print your table's league",
        f"{ssh} board": "see who has played today's deal",
        f"{ssh} profile": "see your own results",
        f"{ssh} rounds": "list your finished rounds",
        f"{ssh} export [NUMBER]": "print one as a record",
    }
    width = max(map(len, ways))
    return "\n".join(["Presidents, the card game.", "", *(f"{line:{width}}  {what}" for line, what in ways.items())])
