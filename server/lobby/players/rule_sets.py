"""Named rule sets: the built-in ones, the host's, and those that a player has saved."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from msgspec import structs

from server.game.refusal import Refused
from server.game.rules import PRESETS, Rules, preset
from server.lobby import text
from server.lobby.commands import ForgetRules, SaveRules
from server.lobby.sessions import Player, Session
from server.table.events import Notice

NAME_CELLS = 16
MOST_SAVED = 20


@dataclass
class RuleSets:
    presets: Mapping[str, Rules]
    remember: Callable[[Player], None]
    # The rules of the table where a connection is, if it is at one.
    rules_at: Callable[[Session], Rules | None]

    def open_to(self, player: Player) -> dict[str, Rules]:
        """The server's own come first, and win a clash of names."""
        return {**self.presets, **player.rule_sets, **self.presets}

    def save(self, session: Session, command: SaveRules) -> None:
        player = session.player
        rules = self.rules_at(session) if command.rules is None else preset(command.rules, self.open_to(player))
        if rules is None:
            raise Refused("Sit at a table to save its rules, or say which rules to start from")
        rules = named(command.name, rules.with_options(command.options or {}), self.presets)
        if len(player.rule_sets.keys() | {rules.name}) > MOST_SAVED:
            raise Refused(f"You have saved {MOST_SAVED} rule sets. Forget one first")
        player.rule_sets[rules.name] = rules
        self.remember(player)
        until = "" if player.key else ", until you disconnect"
        if until and not session.in_browser:
            until += ". With an SSH key they would last"
        session.inbox.deliver(Notice(f"Saved as {rules.name}{until}"))

    def forget(self, session: Session, command: ForgetRules) -> None:
        if session.player.rule_sets.pop(command.name.lower(), None) is None:
            raise Refused("You have saved no rules by that name", "unknown_rules")
        self.remember(session.player)


def named(name: str, rules: Rules, reserved: Mapping[str, Rules]) -> Rules:
    """The name is typed in SSH commands, so it is one word in lower case."""
    word = "-".join(text.label(name, NAME_CELLS).lower().split())
    if not word:
        raise Refused("Type a name for these rules", "empty")
    if word in reserved:
        raise Refused(f"There is already a rule set called {word}", "name_taken")
    if reason := rules.nonsense:
        raise Refused(reason, "bad_settings")
    return structs.replace(rules, name=word)


def from_config(written: Mapping[str, Mapping[str, object]]) -> dict[str, Rules]:
    """Each of the host's presets starts from `rules`, or else from classic, and changes some options."""
    presets = dict(PRESETS)
    for name, settings in written.items():
        options = {key.replace("-", "_"): value for key, value in settings.items()}
        try:
            if not isinstance(start := options.pop("rules", "classic"), str):
                raise Refused("Its rules must be the name of a rule set, in quotes")
            base = preset(start, presets)
            rules = named(name, base.with_options(options), presets)
        except Refused as refusal:
            raise Refused(f"The preset {name!r} is wrong. {refusal.reason}") from None
        presets[rules.name] = rules
    return presets
