"""The game line by line, with no cursor movement, for screen readers and dumb terminals."""

from server.game.events import Drink, Event
from server.game.refusal import Refused
from server.game.rules import PRESETS
from server.lobby.client import Client
from server.lobby.commands import DeleteProfile, ShowReplay
from server.lobby.history.reports import (
    Frame,
    Profile,
    Replay,
    Review,
    ReviewFailed,
    Reviewing,
    Rounds,
    Scores,
    SoloRecord,
)
from server.lobby.views import Hinted, LobbyView, Roll, SeatLapsed, Token
from server.table.commands import Command, Play, ThatsMe
from server.table.events import NewRules, Recap
from server.table.next_step import Step, is_called, next_step
from server.table.views import View
from server.terminal.address import Address
from server.terminal.lines import Lines
from server.terminal.protocol import Terminal, print_lines
from server.text import oneshot, status, typed
from server.text.conversation import Conversation
from server.text.glances import Glances
from server.words import party, rulebook
from server.words.attention import rings_the_bell
from server.words.narrator import Narrator
from server.words.options import why_refused
from server.words.recap import recap_sections
from server.words.rulebook import differences
from server.words.tips import Tips
from server.words.voice import Voice, counted

_SPOKEN = str.maketrans({"♣": " of clubs", "♦": " of diamonds", "♥": " of hearts", "♠": " of spades", "★": ""})
HELP = """\
Cards: type them, as in 7 7, 77, 10h or K. Also: pass, hold, square, hint.
Look: hand, suits, table, tables, rules, scores, recap. An empty line repeats what you can do.
Lobby: party, join CODE, watch CODE, name NAME.
Alone: tutorial, tutorial regional, solo, or for example solo regional hard.
New table: create, or for example create regional seats=6 pace=relaxed turn_clock=0.
Table: ready, deal, step away, back, take break, sit out, sit in, name NAME, leave.
Host: start, add bot hard, remove bot, pause, unpause, end, play on, make host NAME.
Change the table: configure regional pace=relaxed hints=off, seat order Ann Bob Cleo, shuffle seats.
Party: pick up, sweep, volunteer, order NAME, offer, yes, no, call out NAME.
Presidents: rule TEXT, ban word WORD, point on rank K, change option twos clear-any.
Talk: say TEXT, react wow, mute NAME, unmute NAME, remove NAME.
History: profile, rounds, review, replay NUMBER, export NUMBER, save rules NAME, forget rules NAME, delete profile.
You: set points on, set bell off, token, rejoin TOKEN, claim NAME, quit."""


class Plain(Conversation):
    def __init__(self, terminal: Terminal, lines: Lines, client: Client, address: Address) -> None:
        super().__init__(terminal, lines, client)
        self._address = address
        self._tips = Tips(client.player.memory.tips_given)
        # How many cues they have had since they last sent anything.
        self._owed = 0
        self._frames: tuple[Frame, ...] = ()
        self._frame = 0
        # The move that the next replay opens at.
        self._opening = 0
        self._review: Review | None = None
        self._glances = Glances()
        self._place: object = None
        self._called: dict[str, list[str]] = {}
        self.say("Presidents, in plain mode. Type help for the commands.")

    def say(self, *lines: str) -> None:
        if not lines:
            return
        # With a PTY we do the echoing, so a half-typed line is set aside and then shown again.
        typing = self.lines.typed if self.terminal.term is not None else ""
        print_lines(self.terminal, "\n" * bool(typing) + "\n".join(lines).translate(_SPOKEN))
        if typing:
            self.terminal.write(typing)

    def refuse(self, refusal: Refused) -> None:
        self.say(f"{why_refused(refusal, self._voice(self.client.view()))}.")

    def _voice(self, view: View | LobbyView) -> Voice:
        points = self.client.player.preferences.points
        if isinstance(view, View):
            return Voice.at(view.settings, view.you, points)._replace(aloud=True)
        return Voice.in_lobby(view.family, points)

    def hear(self, line: str) -> None:
        view = self.client.view()
        table, voice = view if isinstance(view, View) else None, self._voice(view)
        self._owed = 0
        match line.lower().split():
            case [] | ["look"]:
                self._called, self._place = {}, self._place if table else None
            case ["help"] | ["?"]:
                self.say(HELP)
            case ["quit"] | ["exit"]:
                self.finished = True
            case ["rules"] if table:
                self.say(rulebook.as_text(rulebook.in_full(table.rules, voice)))
            case ["tables"] | ["rules"] | ["rules", _] | ["export", *_] as words:
                self.say(oneshot.answer(words, self.client, self._address))
            case ["next" | "previous" | "hands" as word]:
                self._step({"next": 1, "previous": -1, "hands": 0}[word])
            case ["move", number] if number.isdecimal() and self._review:
                self._opening = int(number[:6])
                self.client.send(ShowReplay(self._review.number))
            case ["delete", "profile"]:
                self.say("Your name, settings and results would go for good. To do it, type: delete profile yes")
            case ["delete", "profile", "yes"]:
                self.client.send(DeleteProfile())
            case ["hand"] if table:
                self.say(status.hand(table))
            case ["suits"] if table:
                self.say(", ".join(card.face for card in table.hand) or status.hand(table))
            case ["table" | "seats"] if table:
                self.say(*status.seats(table, voice))
            case ["y" | "yes" | "n" | "no" as answer]:
                asked = party.question(table, voice) if table else None
                if not (asked or view.moving_to):
                    raise Refused("Nobody has asked you anything")
                self.client.send((asked[0] if asked else ThatsMe)(answer.startswith("y")))
            case ["s" | "square"]:
                if not (table and table.square):
                    raise Refused("You can't make four in a row now")
                self.client.send(Play(table.square))
            case ["hold"] | ["set" | "prefer" | "mute" | "unmute" | "name" | "rename", *_]:
                # Nothing else would show that these worked.
                self.client.send(self.command_in(line))
                self.say("Done.")
            case _:
                self.client.send(self.command_in(line))

    def command_in(self, line: str) -> Command:
        view = self.client.view()
        table = view if isinstance(view, View) else None
        return typed.command(line, table, self.client.rule_sets())

    def _step(self, step: int) -> None:
        if not self._frames:
            raise Refused("Type replay first")
        self._frame = max(0, min(self._frame + step, len(self._frames) - 1))
        self.say(*status.frame(self._frames, self._frame, with_hands=not step))

    def catch_up(self) -> None:
        view = self.client.view()
        voice, lines = self._voice(view), []
        place = self.client.visit if isinstance(view, View) else (view.you, view.seat, view.empty_seat, view.moving_to)
        arrived, self._place = place != self._place, place
        if arrived and isinstance(view, View):
            self._called = {}
            lines += [*status.seats(view, voice), *rulebook.in_five_lines(view.rules, voice)]
            lines += self._what_differs(view, voice)
        happened = [event for _, event in self.client.take_events()]
        for event in happened:
            lines += self._tell(event, view, voice)
        ring = rings_the_bell(happened, self.client.player.name, view if isinstance(view, View) else None)
        if isinstance(view, View):
            hands_off = self._tips.warns_hands_off(view) and self.client.player.preferences.tips
            calls = status.calls_to_act(view, voice, hands_off=hands_off)
            fresh = {topic: said for topic, said in calls.items() if said != self._called.get(topic)}
            called = [line for said in fresh.values() for line in said]
            lines += [line for line in self._glances.news(view) if line not in called] + called
            self._called = calls
            step = next_step(view)
            ring |= bool(fresh.get("move")) and step in (Step.PLAY, Step.PASS) and is_called(view, step)
        elif arrived and view.moving_to:
            lines.append(f"{party.is_this_you(view.moving_to)} Type yes or no.")
        elif arrived and not self.client.dismissed:
            lines += status.in_the_lobby(view)
        if ring and self.terminal.term and self.client.player.preferences.bell:
            self.terminal.write("\a")
        self.say(*lines)

    def _what_differs(self, view: View, voice: Voice) -> list[str]:
        wanted = view.you and self.client.player.preferences.tips and not view.settings.tutorial
        known, sections = differences(view.rules, self.client.rules_played() if wanted else (), voice)
        lines = [line for _, lines in sections for line in lines]
        return [f"What differs from {known}:", *lines] if lines and self._tips.is_first(repr(view.rules)) else []

    def _tell(self, event: Event, view: View | LobbyView, voice: Voice) -> list[str]:
        match event:
            case Recap():
                return [rulebook.as_text(recap_sections(event, voice._replace(aloud=True)))]
            case Token(token):
                link = [f"Or open: {self._address.link(f'rejoin {token}')}"] * bool(self._address.web)
                return [f"To get your seat back, or move to another device, once, type: rejoin {token}", *link]
            case Profile() | Scores() | Rounds():
                return [rulebook.as_text(event.sections)]
            case Replay():
                self._frames, self._frame = event.frames, max(0, min(self._opening, len(event.frames)) - 1)
                before, self._opening = [f"This is just before move {self._opening}."] * bool(self._opening), 0
                return [
                    *before,
                    *status.frame(event.frames, self._frame, with_hands=True),
                    "Type next, previous or hands.",
                ]
            case Reviewing(_, done, of):
                return [f"Going over your {counted(of, 'choice')}. It takes a few seconds."] * (not done)
            case Review(_, points):
                self._review = event
                how = [f"To hear the table just before it, type: move {point.move}" for point in points[:1]]
                return [event.verdict, *(point.sentence for point in points), *how]
            case ReviewFailed():
                return [event.verdict]
            case SoloRecord(name, earned=earned) if earned and name in self.client.rule_sets():
                return [f"{event.description}!", f"To try them, type leave, and then: solo {name} {earned}"]
            case SoloRecord():
                return [f"{event.description}."]
            case Hinted():
                return [event.advice]
            case SeatLapsed(table):
                return [f"{event.explanation}. To sit down there again, type: join {table}"]
            case NewRules() if isinstance(view, View):
                return ["The rules change with this deal.", *rulebook.in_five_lines(view.rules, voice)]
            case Roll():
                return [each.description for each in event.connected]
        rules = view.rules if isinstance(view, View) else PRESETS["classic"]
        wants_tips = self.client.player.preferences.tips and not (isinstance(view, View) and view.lesson)
        tip = self._tips.after(event, rules, voice) if wants_tips else None
        lines = [line.text for line in (Narrator(rules, voice).line(event), tip) if line]
        if isinstance(event, Drink) and voice.you in event.players and event.why != "finish":
            self._owed += 1
            lines += [f"That makes {counted(self._owed, voice.sip)}."] if self._owed > 1 else []
        return lines
