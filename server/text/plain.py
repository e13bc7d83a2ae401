"""The game line by line, with no cursor movement, for screen readers and dumb terminals."""

from server.game.refusal import Refused
from server.lobby.client import Client
from server.lobby.commands import DeleteProfile, Mute, Prefer, Rename, SetFace, Unmute
from server.present.aloud import Announcer
from server.table.commands import Hold, PassAhead, Play
from server.table.views import View
from server.terminal.address import Address
from server.terminal.lines import Lines
from server.terminal.protocol import Terminal, print_lines
from server.text import oneshot, typed
from server.text.conversation import Conversation
from server.words import aloud, rulebook
from server.words.lobby import PROFILE_GOES
from server.words.options import why_refused

_SPOKEN = str.maketrans({"♣": " of clubs", "♦": " of diamonds", "♥": " of hearts", "♠": " of spades", "★": ""})


class Plain(Conversation):
    def __init__(self, terminal: Terminal, lines: Lines, client: Client, address: Address) -> None:
        super().__init__(terminal, lines, client)
        self._announcer = Announcer(client, address)
        self._viewer = self._announcer.viewer
        self.say(aloud.GREETING)

    def say(self, *lines: str) -> None:
        if not lines:
            return
        # With a PTY we do the echoing, so a half-typed line is set aside and then shown again.
        typing = self.lines.typed if self.terminal.term is not None else ""
        print_lines(self.terminal, "\n" * bool(typing) + "\n".join(lines).translate(_SPOKEN))
        if typing:
            self.terminal.write(typing)

    def refuse(self, refusal: Refused) -> None:
        self.say(f"{why_refused(refusal, self._viewer.voice)}.")

    def catch_up(self) -> None:
        lines = self._announcer.news()
        if self._announcer.rings and self.terminal.term and self.client.player.preferences.bell:
            self.terminal.write("\a")
        self.say(*lines)

    def hear(self, line: str) -> None:
        announcer, view = self._announcer, self.client.view()
        table, announcer.owed = view if isinstance(view, View) else None, 0
        match line.lower().split():
            case [] | ["look"]:
                announcer.repeat()
            case ["help"] | ["?"]:
                self.say(aloud.HELP)
            case ["quit"] | ["exit"]:
                self.finished = True
            case ["rules"] if table:
                self.say(rulebook.as_text(rulebook.in_full(table.rules, self._viewer.voice)))
            case ["tables"] | ["rules"] | ["rules", _] | ["export", *_] as words:
                self.say(oneshot.answer(words, self.client, self._viewer.address))
            case ["next" | "previous" | "hands" as word]:
                self.say(*announcer.step({"next": 1, "previous": -1, "hands": 0}[word]))
            case ["move", number] if number.isdecimal():
                announcer.replay_from(int(number[:6]))
            case ["retry"] | ["try", "again"]:
                announcer.retry()
            case ["played"] if table:
                self.say(announcer.played())
            case ["delete", "profile"]:
                self.say(self._viewer.say(PROFILE_GOES))
            case ["delete", "profile", "yes"]:
                self.client.send(DeleteProfile())
            case ["hand"] if table:
                self.say(aloud.hand(table))
            case ["suits"] if table:
                self.say(", ".join(card.face for card in table.hand) or aloud.hand(table))
            case ["table" | "seats"] if table:
                self.say(*aloud.seats(table, self._viewer.voice))
            case ["face" | "faces"]:
                self.say(*aloud.faces(table))
            case ["y" | "yes" | "n" | "no" as answer]:
                announcer.answer(answer.startswith("y"))
            case ["s" | "square"]:
                announcer.square()
            case _:
                self._send(line, table)

    def _send(self, line: str, table: View | None) -> None:
        command = typed.command(line, table, self.client.rule_sets())
        if isinstance(command, Play):
            self._announcer.play(command)
            return
        self.client.send(command)
        if isinstance(command, Hold | PassAhead | Prefer | Mute | Unmute | Rename | SetFace):
            # Nothing else would show that these worked.
            self.say("Done.")
