"""The presenter for plain mode, where everything is a line that is read out once, as it arises."""

from server.game.events import Drink, Event
from server.game.refusal import Refused
from server.lobby.client import Client
from server.lobby.commands import Retry, ShowReplay
from server.lobby.history import reports
from server.lobby.history.boards import DailyBoard, League
from server.lobby.views import Hinted, Listing, LobbyView, Roll, SeatLapsed, Token
from server.present.doorstep import about_a_held_seat
from server.present.lobby import last_choices, players_at
from server.present.menus.looking_back import once_more
from server.present.menus.pages import what_differs
from server.present.table.controls import CONTROLS, now
from server.present.table.felt import house_rules, occasion, played_ranks
from server.present.table.presenter import advice
from server.present.table.prompt import prompt
from server.present.table.sitting import Sitting, rings_the_bell, told
from server.present.table.steps import is_called
from server.present.viewer import Device, Viewer
from server.table.commands import Play, ThatsMe
from server.table.events import NewRules, Predicted, Recap
from server.table.views import View
from server.terminal.address import Address
from server.words import aloud as words
from server.words import lobby, results, rulebook
from server.words.coaching import coaching
from server.words.prompts import IS_THIS_YOU, not_back_yet
from server.words.recap import recap_sections
from server.words.table import NO_HINTS_HERE, NO_SQUARE_NOW, NOT_ASKED
from server.words.voice import counted, listed


class Announcer:
    def __init__(self, client: Client, address: Address) -> None:
        self.viewer = Viewer(client, address, {}, Device(aloud=True))
        # Whether the last `news` had something to ring for.
        self.rings = False
        self._at: Sitting | None = None
        self._place: object = None
        # What has been said already, by its topic.
        self._said: dict[object, list[str]] = {}
        self._hand_read: object = None
        # How many cues they have had since they last typed anything.
        self.owed = 0
        self._replay: reports.Replay | None = None
        self._frame = 0
        # The replay is where it opened, which is just before a move of theirs.
        self._is_before = False
        self._review: reports.Review | None = None
        # The move that the next replay opens at.
        self._opening = 0

    def news(self) -> list[str]:
        viewer, client = self.viewer, self.viewer.client
        viewer.follow(view := client.view())
        place = client.visit if isinstance(view, View) else (view.you, view.seat, view.empty_seat, view.moving_to)
        arrived, self._place = place != self._place, place
        lines = []
        if isinstance(view, LobbyView):
            self._at = None
        elif arrived or self._at is None:
            self._at, self._said = Sitting(viewer), {}
            lines += self._introduction(self._at)
        else:
            self._at.follow(view)
        happened = [event for _, event in client.take_events()]
        lines += [line for event in happened for line in self._tell(event)]
        self.rings = rings_the_bell(happened, viewer)
        if self._at:
            lines += self._what_is_new(self._at)
        elif arrived and isinstance(view, LobbyView) and not client.dismissed:
            lines += _in_the_lobby(viewer, view)
        return lines

    def repeat(self) -> None:
        """The next `news` says again what they can do."""
        self._said = {topic: said for topic, said in self._said.items() if isinstance(topic, tuple)}
        self._place = self._place if self._at else None

    def _introduction(self, at: Sitting) -> list[str]:
        view, voice = at.view, self.viewer.voice
        lines = [*words.seats(view, voice), *rulebook.in_five_lines(view.rules, voice), house_rules(view)]
        lines += [f"{about}."] if (about := occasion(view, voice)) else []
        known, sections = what_differs(self.viewer)
        if sections:
            lines += [words.WHAT_DIFFERS.format(known=known), *(line for _, section in sections for line in section)]
        return list(filter(None, lines))

    def _what_is_new(self, at: Sitting) -> list[str]:
        topics, view, trade = self._topics(at), at.view, at.view.your_trade
        fresh = {topic: said for topic, said in topics.items() if said != self._said.get(topic)}
        lines, self._said = [line for said in fresh.values() for line in said], topics
        self.rings |= bool(fresh.get("move")) and view.phase == "play" and is_called(view, at.step)
        # Their hand is read at the deal, and again once their trade is done.
        stage = (view.table, view.round, bool(trade and trade.stage == "done"))
        if view.hand and not view.ranking and stage != self._hand_read:
            self._hand_read = stage
            return lines if words.hand(view) in lines else [words.hand(view), *lines]
        return lines

    def _topics(self, at: Sitting) -> dict[object, list[str]]:
        view, voice = at.view, self.viewer.voice
        # A sighted player takes these in at a glance.
        topics: dict[object, list[str]] = {
            (seat.name, view.round): [words.NEARLY_OUT[seat.cards].format(name=seat.name)]
            for seat in view.seats
            if view.phase == "play" and seat.name != view.you and seat.cards in words.NEARLY_OUT
        }
        topics["lesson"] = [coaching(view, voice)] if view.lesson else []
        topics["results"] = results.read_aloud(view, voice) if view.ranking else []
        topics["move"] = list(prompt(at).spoken)
        topics["saved"] = [] if view.saved else [words.UNSAVED]
        if at.question:
            topics["question"] = [words.YES_OR_NO.format(question=at.question.text)]
        if view.on_a_break:
            sentence = words.HOSTS_BREAK if view.host == view.you else words.A_BREAK
            topics["break"] = [sentence.format(absent=not_back_yet(view))]
        if view.party.sweep_by and view.party.clearer != view.you:
            topics["race"] = [words.MUST_SWEEP.format(name=view.party.clearer)]
        for control in CONTROLS.values():
            if control.spoken and control.is_open(at) and control.shown(at):
                topics[control.id] = [voice.say(now(control.spoken, at))]
        return topics

    def _tell(self, event: Event) -> list[str]:
        viewer, voice = self.viewer, self.viewer.voice
        match event:
            case Recap():
                return [rulebook.as_text(recap_sections(event, voice))]
            case Token(token):
                link = [words.OR_OPEN.format(link=viewer.address.link(f"rejoin {token}"))] if viewer.address.web else []
                return [words.TO_REJOIN.format(token=token), *link]
            case reports.Profile() | reports.Scores() | reports.Rounds():
                return [rulebook.as_text(event.sections)]
            case League():
                return [event.as_text(viewer.client.player.name)]
            case DailyBoard():
                return [event.as_text()]
            case reports.Replay():
                self._replay, self._frame = event, max(0, min(self._opening, len(event.frames)) - 1)
                self._is_before = bool(self._opening)
                before, self._opening = [words.JUST_BEFORE.format(move=self._opening)] if self._opening else [], 0
                return [*before, *self.step(0), words.TO_STEP]
            case reports.Reviewing(_, done, of):
                return [] if done else [voice.say(lobby.REVIEWING, count=of)]
            case reports.Review(_, points):
                self._review = event
                how = [words.TO_HEAR_A_POINT.format(move=point.move) for point in points if point.can_be_retried]
                return [event.verdict, *(point.sentence for point in points), *how[:1]]
            case reports.ReviewFailed():
                return [event.verdict]
            case reports.SoloRecord(rules, earned=earned) if earned and rules in viewer.client.rule_sets():
                return [f"{event.description}!", words.NEXT_LEVEL.format(rules=rules, earned=earned)]
            case reports.SoloRecord():
                return [f"{event.description}. Your solo rating is {event.rating}."]
            case Hinted():
                return [advice(event)]
            case SeatLapsed(table):
                return [voice.say(lobby.SEAT_LAPSED, lapsed=event.explanation, table=table)]
            case NewRules() if self._at:
                return [words.NEW_RULES, *rulebook.in_five_lines(self._at.view.rules, voice)]
            case Predicted():
                # They are read with the results.
                return []
            case Roll():
                return [each.description for each in event.connected]
        lines = [line.text for line in told(event, viewer)]
        if isinstance(event, Drink) and voice.you in event.players and event.why != "finish":
            self.owed += 1
            lines += [words.THAT_MAKES.format(sips=counted(self.owed, voice.sip))] if self.owed > 1 else []
        return lines

    # What they can do, besides sending a command. Each may raise `Refused`.

    def _sitting(self) -> Sitting | None:
        """As the table stands now, which may be later than the last `news`."""
        self.viewer.follow(view := self.viewer.client.view())
        if self._at and isinstance(view, View):
            self._at.follow(view)
            return self._at
        return None

    def answer(self, yes: bool) -> None:
        if at := self._sitting():
            self.viewer.carry_out(at.answer(yes))
        elif self.viewer.view.moving_to:
            self.viewer.carry_out(ThatsMe(yes))
        else:
            raise Refused(NOT_ASKED)

    def play(self, play: Play) -> None:
        """An `instant` table is for programs, which are never asked twice."""
        if (at := self._sitting()) and at.view.settings.pace != "instant":
            at.cards.play(play.cards, read_as=play.read_as)
        else:
            self.viewer.carry_out(play)

    def square(self) -> None:
        if not (at := self._sitting()) or not at.view.square:
            raise Refused(self.viewer.say(NO_SQUARE_NOW))
        self.viewer.carry_out(Play(at.view.square))

    def replay_from(self, move: int) -> None:
        if self._review is None:
            raise Refused(words.NO_REVIEW)
        self._opening = move
        self.viewer.carry_out(ShowReplay(self._review.number))

    def retry(self) -> None:
        """The move that they are trying again already, or else theirs in the replay."""
        if (at := self._sitting()) and (again := once_more(at.view)):
            self.viewer.carry_out(again)
        elif self._replay:
            self.viewer.carry_out(Retry(self._replay.number, self._replay.own_move(self._frame + self._is_before)))
        else:
            raise Refused(words.NOTHING_TO_RETRY)

    def played(self) -> str:
        at = self._sitting()
        if not (at and at.view.settings.hints):
            raise Refused(NO_HINTS_HERE)
        return words.played(played_ranks(at.view))

    def step(self, moves: int) -> list[str]:
        """Through a replay. With no step, every hand is read."""
        if self._replay is None:
            raise Refused(words.NO_REPLAY)
        frames = self._replay.frames
        self._frame, self._is_before = max(0, min(self._frame + moves, len(frames) - 1)), self._is_before and not moves
        frame = frames[self._frame]
        hands = [] if moves else [f"{name}: {words.held(cards) or 'out'}." for name, cards in frame.hands.items()]
        return [words.MOVE_OF.format(move=self._frame, moves=len(frames) - 1), *frame.lines, *hands]


def tables(view: LobbyView) -> list[str]:
    def line(table: Listing) -> str:
        seats = f"{len(table.people)} of {table.seats} seats"
        facts = ", ".join(filter(None, (table.name, table.rules, table.state, seats)))
        changes = rulebook.house_rules(table.played_by, view.family)
        return f"{table.code}: {facts}. {listed(players_at(table))}. {changes}".rstrip()

    return [line(table) for table in view.tables] or [words.NO_TABLES]


def _in_the_lobby(viewer: Viewer, view: LobbyView) -> list[str]:
    if view.moving_to:
        return [words.YES_OR_NO.format(question=IS_THIS_YOU.format(device=view.moving_to))]
    if seat := view.seat:
        choices = words.TO_TAKE_IT_BACK if seat.taken_by else words.TO_TAKE_IT.format(table=seat.table)
        return [about_a_held_seat(seat, view.you), choices]
    if view.read_only:
        return [*tables(view), words.TO_WATCH]
    lines = [words.IN_THE_LOBBY.format(name=view.you), *tables(view)]
    if view.playing_solo:
        lines.append(words.PLAYING_SOLO.format(names=listed(view.playing_solo)))
    lines.append(words.JOIN_THE_PARTY.format(names=listed(view.party.people)) if view.party else words.OPEN_A_TABLE)
    lines += [words.YOUR_TABLE.format(table=table.code) for table in view.own_tables[:1]]
    lines += [words.AS_LAST_TIME.format(choices=choices)] if (choices := last_choices(viewer)) else []
    lines += [] if viewer.client.daily_standing().tried else [words.DAILY_WAITS]
    lines += words.OTHER_WAYS
    return [*lines, viewer.say(lobby.SEAT_EMPTY, name=view.empty_seat)] if view.empty_seat else lines
