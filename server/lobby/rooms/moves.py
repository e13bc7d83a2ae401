"""Takes a seated player's commands to their table, and answers a request for a hint."""

from server.bots.choose import advise
from server.game.refusal import Refused
from server.lobby import text
from server.lobby.commands import Hint
from server.lobby.rooms.directory import Directory
from server.lobby.sessions import Session
from server.lobby.views import Hinted
from server.table import view_builder
from server.table.commands import Ask, Back, BanWord, Command, Give, MakeRule, Play
from server.table.rights import WITH_CARDS
from server.table.views import View
from server.words.hints import REASONS


class Moves:
    def __init__(self, rooms: Directory) -> None:
        self._rooms = rooms

    def submit(self, session: Session, command: Command) -> None:
        room = self._rooms.seated_at(session)
        if isinstance(command, WITH_CARDS) and room.hides_cards_from(session):
            raise Refused("A bot is finishing this hand. You play from the next deal", "not_allowed")
        room.submit(session.player.id, command)

    def make_rule(self, session: Session, command: MakeRule) -> None:
        self._rooms.seated_at(session).submit(session.player.id, MakeRule(text.line(command.text)))

    def ban_word(self, session: Session, command: BanWord) -> None:
        self._rooms.seated_at(session).submit(session.player.id, BanWord(text.line(command.word)))

    def hint(self, session: Session, command: Hint) -> None:
        session.inbox.deliver(_hint(view_builder.view(self._rooms.seated_at(session).table, session.player.id)))

    def take_over_from_bot(self, session: Session) -> None:
        """Any sign of life sends away a bot that is covering for this player, even a word of chat."""
        room = self._rooms.at(session)
        if room and session.seated and (seat := room.table.seat(session.player.id)) and seat.covered:
            room.submit(seat.id, Back())


def _hint(view: View) -> Hinted:
    """A hint is what the `normal` bot would do with this player's view."""
    if not view.settings.hints:
        raise Refused("This table plays without hints", "not_allowed")
    if not view.has_a_choice:
        raise Refused("You have nothing to decide just now")
    if view.lesson and view.lesson.cards:
        return Hinted(Play.verb(), view.lesson.cards, None, "it is this lesson's move")
    command, reason = advise(view)
    cards = command.cards if isinstance(command, Play | Give) else ()
    return Hinted(command.verb(), cards, command.rank if isinstance(command, Ask) else None, REASONS[reason])
