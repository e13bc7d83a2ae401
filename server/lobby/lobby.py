"""The lobby: the one place where a client's command is checked and routed."""

from collections.abc import Mapping
from random import Random, SystemRandom

from server.game.refusal import Refused
from server.game.rules import PRESETS, Rules
from server.lobby import commands as ask
from server.lobby import limits, looking_back, returning, talk, text
from server.lobby.admin import Admin
from server.lobby.client import Client
from server.lobby.clock import Clock
from server.lobby.hinting import hint
from server.lobby.history import History
from server.lobby.people import People
from server.lobby.room import Room
from server.lobby.saving import Saver
from server.lobby.tables import Tables
from server.lobby.thinkers import Thinkers
from server.lobby.views import HeldSeat, LobbyView, Token
from server.store.database import connect
from server.store.store import Store
from server.table.commands import Approve, Back, BanWord, Command, MakeRule, SitIn, SitOut

# None of these changes anything that another person can see.
_FOR_SPECTATORS = (ask.Watch, ask.Leave, ask.ShowRecap, ask.Mute, ask.Unmute, ask.Prefer, ask.ShowScores)
# Each of these costs other people a repaint or the disk a write.
_RATES: dict[type, limits.Rate] = {
    **dict.fromkeys((ask.Say, ask.React), limits.TALK),
    **dict.fromkeys((ask.Rename, ask.QuickPlay, ask.Create, ask.Solo, ask.Join, ask.Watch), limits.MOVING_ABOUT),
    **dict.fromkeys(
        (ask.Tutorial, ask.Resume, ask.ClaimSeat, ask.Prefer, ask.ShowRecap, SitOut, SitIn), limits.MOVING_ABOUT
    ),
    **dict.fromkeys((ask.SaveRules, ask.ShowScores, ask.ShowRounds, ask.ShowReplay), limits.MOVING_ABOUT),
}
SHUTTING_DOWN = "The server is shutting down. Your table is saved."


class Lobby:
    def __init__(
        self,
        clock: Clock,
        rng: Random | None = None,
        *,
        store: Store | None = None,
        thinkers: Thinkers | None = None,
        presets: Mapping[str, Rules] = PRESETS,
        family: bool = False,
        admins: frozenset[str] = frozenset(),
    ) -> None:
        self.clock = clock
        self.family = family
        self.thinkers = thinkers
        self.presets = dict(presets)
        self.clients: list[Client] = []
        self.closing = False
        self.allowance = limits.Allowance()
        self.saver = Saver(store or Store(connect()), clock, self._wake_all)
        self.history = History(self.saver.store.rounds(), clock.now())
        self.people = People(self)
        self.admin = Admin(self, admins)
        self.tables = Tables(self, rng or SystemRandom())
        self.rooms = self.tables.rooms
        self.tables.restore()

    def connect(
        self, user: str, *, key: str | None = None, address: str = "", read_only: bool = False, resume: bool = True
    ) -> Client:
        """`key` must be proven. With `resume`, a seat that is waiting for this player is taken at once."""
        if self.closing:
            raise Refused("The server is shutting down", "closing")
        self.admin.check_not_banned(key, address)
        player = self.people.identify("Watcher", None) if read_only else self.people.identify(user, key)
        player.named |= read_only
        client = Client(self, player, user=user, key=key, address=address, read_only=read_only)
        self.clients.append(client)
        if resume:
            returning.resume_if_free(client)
        return client

    def disconnect(self, client: Client, *, on_purpose: bool = False) -> None:
        if client in self.clients:
            self.clients.remove(client)
            self.tables.drop(client, on_purpose=on_purpose)

    def close(self) -> None:
        """Stop every table where it stands, and send everybody away with the means to come back."""
        self.closing = True
        for client in self.clients:
            client.parting_token = returning.token(client)
        for client in list(self.clients):
            self.tables.drop(client)
            client.dismiss(SHUTTING_DOWN if self.saver.saved else "The server is shutting down.")
        for room in self.rooms.values():
            room.stop()
        self.saver.close()
        if self.thinkers:
            self.thinkers.close()

    def view(self, client: Client) -> LobbyView:
        player, room = client.player, self.tables.seat_of(client.player.id)
        return LobbyView(
            you=player.name,
            named=player.named,
            read_only=client.read_only,
            family=self.family,
            saved=self.saver.saved,
            seat=HeldSeat(room.table.code, in_use=bool(room.holder(player.id))) if room else None,
            tables=self.tables.listings,
        )

    def handle(self, client: Client, command: Command) -> None:
        if client.dismissed:
            raise Refused("This connection is closing", "closing")
        if client.read_only and not isinstance(command, _FOR_SPECTATORS):
            raise Refused("This connection can only watch", "read_only")
        if rate := _RATES.get(type(command)):
            self.allowance.spend(rate, client.id, self.clock.now())
        if not isinstance(command, Back | ask.Leave):
            _send_cover_away(client)
        if isinstance(command, ask.AdminCommand):
            self.admin.handle(client, command)
        elif not any(
            take(client, command) for take in (self._move_about, self._come_back, self._chat, self._look_back)
        ):
            self._at_table(client, command)
        client.wake()

    def _move_about(self, client: Client, command: Command) -> bool:
        tables = self.tables
        match command:
            case ask.QuickPlay():
                tables.quick_play(client)
            case ask.Create():
                tables.create(client, command)
            case ask.Solo():
                tables.solo(client, command)
            case ask.Tutorial():
                tables.solo(client, ask.Solo("regional"), tutorial=True)
            case ask.Join(code):
                room = tables.find(client, code)
                if tables.seat_of(client.player.id) is room and not room.holder(client.player.id):
                    returning.resume(client)
                else:
                    tables.sit(client, room)
            case ask.Watch(code):
                tables.watch(client, tables.find(client, code))
            case ask.Leave():
                tables.leave(client)
            case ask.Remove(name):
                tables.remove(client, _own_room(client), name)
            case ask.ShowRecap():
                if not tables.show_recap(client):
                    raise Refused("No round has finished yet")
            case _:
                return False
        return True

    def _come_back(self, client: Client, command: Command) -> bool:
        match command:
            case ask.ShowToken():
                if not (token := returning.token(client)):
                    raise Refused("Only a guest's seat has a token. With an SSH key, just connect again")
                client.deliver(Token(token))
            case ask.Rejoin(token):
                returning.rejoin(client, token)
            case ask.Resume():
                returning.resume(client)
            case ask.BeGuest():
                returning.be_somebody_else(client)
            case ask.ClaimSeat(name, code):
                room = client.room if client.room and not code else self.tables.find(client, code)
                returning.claim(client, room, name)
            case Approve(yes):
                returning.approve(client, yes)
            case _:
                return False
        return True

    def _chat(self, client: Client, command: Command) -> bool:
        match command:
            case ask.Rename(name):
                self.people.rename(client, name)
            case ask.Prefer(setting, value):
                client.player.preferences = client.player.preferences.changed(setting, value)
                if client.player.named:
                    self.people.remember(client.player)
            case ask.Say(said):
                talk.say(client, said, self._listeners(client))
            case ask.React(reaction):
                talk.react(client, reaction, self._listeners(client))
            case ask.Mute(name):
                talk.mute(client, name, self.clients)
            case ask.Unmute(name):
                talk.unmute(client, name)
            case _:
                return False
        return True

    def _look_back(self, client: Client, command: Command) -> bool:
        player = client.player
        match command:
            case ask.SaveRules():
                self.people.save_rules(client, command)
            case ask.ForgetRules(name):
                self.people.forget_rules(player, name)
            case ask.DeleteProfile():
                self.people.delete(player)
            case ask.ShowProfile():
                client.deliver(looking_back.profile(self, player))
            case ask.ShowScores():
                client.deliver(looking_back.scores(self))
            case ask.ShowRounds():
                client.deliver(looking_back.rounds(self, player))
            case ask.ShowReplay(number):
                client.deliver(looking_back.replay(self, player, number))
            case _:
                return False
        return True

    def _at_table(self, client: Client, command: Command) -> None:
        room, id = _own_room(client), client.player.id
        match command:
            case ask.Hint():
                client.deliver(hint(room.view(client)))
                return
            case MakeRule(rule):
                command = MakeRule(text.line(rule))
            case BanWord(word):
                command = BanWord(text.line(word))
        room.submit(id, command)

    def _listeners(self, speaker: Client) -> list[Client]:
        if speaker.room:
            return _own_room(speaker).clients
        return [each for each in self.clients if each.room is None and (each.player.named or each is speaker)]

    def _wake_all(self) -> None:
        for client in self.clients:
            client.wake()


def _send_cover_away(client: Client) -> None:
    """Any sign of life will do, even a word of chat."""
    if client.room and client.seated and (seat := client.room.table.seat(client.player.id)) and seat.covered:
        client.room.submit(seat.id, Back())


def _own_room(client: Client) -> Room:
    if client.room is None:
        raise Refused("You are not at a table", "not_seated")
    if not client.seated:
        raise Refused("Spectators can only watch", "read_only")
    return client.room
