"""Every command that a client may send: who handles it, how often it may come, and whether a spectator may send it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby.history.queries import Queries
from server.lobby.history.reviews import Reviews
from server.lobby.limits import MOVING_ABOUT, TALK, Rate
from server.lobby.players.admin import Admin
from server.lobby.players.profiles import Profiles
from server.lobby.players.rule_sets import RuleSets
from server.lobby.rooms import lapsed_seats
from server.lobby.rooms.chat import Chat
from server.lobby.rooms.claims import Claims
from server.lobby.rooms.configuring import Configuring
from server.lobby.rooms.devices import Devices
from server.lobby.rooms.directory import Directory
from server.lobby.rooms.moves import Moves
from server.lobby.rooms.returning import Returning
from server.lobby.rooms.seating import Seating
from server.lobby.sessions import Session
from server.table import commands as do
from server.table.rights import RIGHTS


class Route(NamedTuple):
    handle: Callable[[Session, Any], None]
    # A command has a rate if it costs other people a repaint, or the disk a write.
    rate: Rate | None = None
    # A read-only connection may send only what changes nothing for anybody else.
    spectators: bool = False


def routes(
    rooms: Directory,
    moves: Moves,
    seating: Seating,
    configuring: Configuring,
    returning: Returning,
    devices: Devices,
    claims: Claims,
    chat: Chat,
    profiles: Profiles,
    rule_sets: RuleSets,
    queries: Queries,
    reviews: Reviews,
    admin: Admin,
) -> dict[type[do.Command], Route]:
    def prefer(session: Session, command: ask.Prefer) -> None:
        profiles.prefer(session, command)
        if session.seated:
            rooms.seated_at(session).check_in(session)

    def rename(session: Session, command: ask.Rename) -> None:
        try:
            profiles.rename(session, command)
        except Refused as refusal:
            if refusal.code == "name_taken" and (asked := devices.ask_its_holder(session)):
                raise asked from None
            raise
        devices.forget(session)
        lapsed_seats.tell_if_lapsed(rooms, session)

    return {
        # The table decides who may send its own commands. The rows below this one say what some of them also need.
        **dict.fromkeys(RIGHTS, Route(moves.submit)),
        **dict.fromkeys(
            (do.SitIn, do.StepAway, do.TakeBreak, do.SeatOrder, do.MakeHost, do.PlayOn),
            Route(moves.submit, MOVING_ABOUT),
        ),
        do.SitOut: Route(moves.sit_out, MOVING_ABOUT),
        do.MakeRule: Route(moves.make_rule),
        do.BanWord: Route(moves.ban_word),
        ask.Hint: Route(moves.hint),
        # Changing a table.
        ask.Configure: Route(configuring.configure, MOVING_ABOUT),
        ask.ShuffleSeats: Route(configuring.shuffle_seats, MOVING_ABOUT),
        do.MakeRoom: Route(seating.make_room),
        # Coming and going.
        ask.JoinParty: Route(seating.join_party, MOVING_ABOUT),
        ask.QuickPlay: Route(seating.quick_play, MOVING_ABOUT),
        ask.Create: Route(seating.create, MOVING_ABOUT),
        ask.Solo: Route(seating.solo, MOVING_ABOUT),
        ask.Tutorial: Route(seating.tutorial, MOVING_ABOUT),
        ask.Join: Route(seating.join, MOVING_ABOUT),
        ask.Watch: Route(seating.watch, MOVING_ABOUT, spectators=True),
        ask.Leave: Route(seating.leave, spectators=True),
        ask.Remove: Route(seating.remove),
        ask.ShowRecap: Route(seating.show_recap, MOVING_ABOUT, spectators=True),
        # Getting a seat back.
        ask.ShowToken: Route(devices.show_token, MOVING_ABOUT),
        ask.Rejoin: Route(devices.rejoin),
        do.ThatsMe: Route(devices.answer),
        ask.Resume: Route(returning.resume, MOVING_ABOUT),
        ask.BeGuest: Route(returning.be_guest),
        ask.ClaimSeat: Route(claims.claim, MOVING_ABOUT),
        do.Approve: Route(claims.approve),
        # Talk.
        ask.Say: Route(chat.say, TALK),
        ask.React: Route(chat.react, TALK),
        ask.Mute: Route(chat.mute, spectators=True),
        ask.Unmute: Route(chat.unmute, spectators=True),
        # A player's own things.
        ask.Rename: Route(rename, MOVING_ABOUT),
        ask.Prefer: Route(prefer, MOVING_ABOUT, spectators=True),
        ask.DeleteProfile: Route(profiles.delete),
        ask.SaveRules: Route(rule_sets.save, MOVING_ABOUT),
        ask.ForgetRules: Route(rule_sets.forget),
        # History.
        ask.ShowProfile: Route(queries.show_profile),
        ask.ShowScores: Route(queries.show_scores, MOVING_ABOUT, spectators=True),
        ask.ShowRounds: Route(queries.show_rounds, MOVING_ABOUT),
        ask.ShowReplay: Route(queries.show_replay, MOVING_ABOUT),
        ask.ShowReview: Route(reviews.show, MOVING_ABOUT),
        # Admins.
        **dict.fromkeys((ask.Who, ask.Announce, ask.Kick, ask.Ban, ask.Unban, ask.CloseTable), Route(admin.handle)),
    }
