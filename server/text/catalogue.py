"""Every command that a client may send, by its verb."""

from functools import cache
from typing import Any, Literal, get_args, get_origin

import msgspec

from server.game.cards import unspell
from server.game.refusal import Refused
from server.lobby import commands
from server.table.commands import Approve, Command, MakeRoom, ThatsMe
from server.table.rights import RIGHTS

_LOBBY = (
    each
    for each in vars(commands).values()
    if isinstance(each, type) and issubclass(each, Command) and each.__module__ == commands.__name__
)
_ALL: list[type[Command]] = [*RIGHTS, Approve, MakeRoom, ThatsMe, *_LOBBY]
COMMANDS = {each.verb(): each for each in _ALL if each is not commands.AdminCommand}


def build(fields: dict[str, Any], *, strict: bool = True) -> Command:
    """From a verb under `do` and its arguments. Without `strict`, numbers and truth values may be text."""
    verb = fields.get("do")
    if not isinstance(verb, str) or verb not in COMMANDS:
        raise Refused(f'"do" must be one of: {", ".join(COMMANDS)}', "unknown_command")
    _check_choices(COMMANDS[verb], fields)
    try:
        return msgspec.convert(fields, COMMANDS[verb], strict=strict, dec_hook=unspell)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refused(ascii(str(error)[:200])[1:-1], "bad_command") from None


def _check_choices(kind: type[Command], given: dict[str, Any]) -> None:
    """msgspec would refuse these too, but without saying what would do."""
    for name, choices in _choices(kind).items():
        if given.get(name) not in (None, *choices):
            raise Refused(f"For {name}, choose from {', '.join(choices)}", "bad_command")


@cache
def _choices(kind: type[Command]) -> dict[str, tuple[str, ...]]:
    return {
        field.name: get_args(each)
        for field in msgspec.structs.fields(kind)
        for each in (field.type, *get_args(field.type))
        if get_origin(each) is Literal
    }
