"""The `presidents` command."""

import argparse
import gc
import sys
import warnings
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from server.faults import CannotStart, one_line


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, one_line(f"{self.prog}: error: {message}. Try --help") + "\n")


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    flags = vars(_parser().parse_args(words))
    # Each command imports only what it needs: Textual and asyncssh take most of a second.
    try:
        command = flags.pop("command")
        if command == "arena":
            from server.cli.arena import arena

            return arena(flags.pop("rules"), flags.pop("option"), as_json=flags.pop("json"), **flags)
        if command == "replay":
            from server.cli.replay import replay

            return replay(flags["file"], as_json=flags["json"])
        # Importing makes no garbage, and looking for it would be a quarter of the time to start.
        gc.disable()
        _import_asyncssh()
        from server.cli.backups import back_up, restore
        from server.cli.config import configure
        from server.cli.serve import serve

        gc.freeze()
        gc.enable()
        if command in ("backup", "restore"):
            file = flags.pop("file")
            print((back_up if command == "backup" else restore)(configure(flags), file))
            return 0
        return serve(configure(flags))
    except CannotStart as problem:
        print(one_line(f"presidents: {problem}"), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _import_asyncssh() -> None:
    with warnings.catch_warnings():
        # It mentions algorithms that cryptography has deprecated, which is no concern of a host's.
        warnings.simplefilter("ignore")
        try:
            import asyncssh  # noqa: F401
        except FileNotFoundError:
            # It looks for optional libraries with the help of a temporary file.
            raise CannotStart("Can't write a temporary file: the disk is full, or /tmp is read-only") from None


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="presidents", description="Presidents, the card game, over SSH and in browsers.")
    parser.add_argument("--version", action="version", version=f"presidents {version('presidents')}")
    commands = parser.add_subparsers(dest="command", required=True)

    serve = commands.add_parser(
        "serve", help="host the lobby (the default)", argument_default=argparse.SUPPRESS, allow_abbrev=False
    )
    serve.add_argument("--host", help="the address to listen on (default: all interfaces)")
    serve.add_argument("--port", type=int, help="the port for SSH (default: 2222)")
    serve.add_argument("--public-address", metavar="HOST[:PORT]", help="what guests are told to connect to")
    serve.add_argument("--web-port", type=int, metavar="PORT", help="for browsers (default: the SSH port plus one)")
    serve.add_argument("--no-web", action="store_true", help="serve SSH only")
    serve.add_argument(
        "--public-url", metavar="URL", help="what browsers are sent to; also lets in callers from outside the LAN"
    )
    _add_folders(serve)
    serve.add_argument(
        "--family", action=argparse.BooleanOptionalAction, help="penalty points and polite titles at every table"
    )
    serve.add_argument("--password", help="asked of everybody who connects")
    about_admins = "an admin's public key or .pub file; may be repeated"
    serve.add_argument("--admin", dest="admins", action="append", metavar="KEY", help=about_admins)
    serve.add_argument("--max-connections", type=int, metavar="N", help="in all (default: 1024)")
    serve.add_argument("--max-per-address", type=int, metavar="N", help="from one address (default: 512)")

    for name, does in (("backup", "save the data and host keys in one file"), ("restore", "put a backup back")):
        each = commands.add_parser(name, help=does, argument_default=argparse.SUPPRESS, allow_abbrev=False)
        each.add_argument("file", type=Path, metavar="FILE", help="the backup")
        _add_folders(each)

    replay = commands.add_parser("replay", help="referee round records", allow_abbrev=False)
    replay.add_argument("file", metavar="FILE", help="a file of records, or - for standard input")
    replay.add_argument("--json", action="store_true", help="print each record's last position as a line of JSON")

    arena = commands.add_parser("arena", help="play bot against bot", allow_abbrev=False)
    arena.add_argument("--rules", default="classic", help="a built-in rule set (default: classic)")
    arena.add_argument(
        "--option", action="append", default=[], metavar="NAME=VALUE", help="change one of the rule set's options"
    )
    arena.add_argument(
        "--bots", required=True, metavar="A,B,C,D", help="easy, normal, hard, greedy or keeper for each seat"
    )
    arena.add_argument("--rounds", type=int, default=1000, metavar="N", help="rounds to play (default: 1000)")
    arena.add_argument("--seed", type=int, default=0, metavar="S", help="decides the deals (default: 0)")
    arena.add_argument("--jobs", type=int, metavar="N", help="processes to use (default: one for each core)")
    arena.add_argument("--playouts", type=int, metavar="N", help="hard's budget for a move (default: as at a table)")
    arena.add_argument("--later", action="store_true", help="play rounds that have titles and an exchange")
    arena.add_argument("--json", action="store_true", help="print the figures as JSON")
    return parser


def _add_folders(command: argparse.ArgumentParser) -> None:
    command.add_argument("--config", type=Path, metavar="FILE", help="a TOML file of settings; flags win over it")
    command.add_argument("--data-dir", type=Path, metavar="DIR", help="where the server keeps its files")
    command.add_argument("--host-keys", type=Path, metavar="DIR", help="where the SSH host keys are kept")
