"""Every command that a client may send: who handles it, how often it may come, and whether a spectator may send it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from server.game.refusal import Refused
from server.lobby import commands as ask
from server.lobby.handlers import lapsed_seats
from server.lobby.handlers.admin import Admin
from server.lobby.handlers.chat import Chat
from server.lobby.handlers.claims import Claims
from server.lobby.handlers.configuring import Configuring
from server.lobby.handlers.devices import Devices
from server.lobby.handlers.returning import Returning
from server.lobby.handlers.seating import Seating
from server.lobby.handlers.table_commands import TableCommands
from server.lobby.history.queries import Queries
from server.lobby.history.reviews import Reviews
from server.lobby.limits import MOVING_ABOUT, TALK, Rate
from server.lobby.players.profiles import Profiles
from server.lobby.players.rule_sets import RuleSets
from server.lobby.rooms.directory import Directory
from server.lobby.sessions import Session
from server.table import commands as do
from server.table.rights import RIGHTS


class Route(NamedTuple):
    handle: Callable[[Session, Any], None]
    # A command has a rate if it costs other people a repaint, or the disk a write.
    rate: Rate | None = None
    # A read-only connection may send only what changes nothing for anybody else.
    spectators: bool = False


Routes = dict[type[do.Command], Route]


def at_a_table(table: TableCommands, configuring: Configuring, chat: Chat) -> Routes:
    return {
        # The table decides who may send its own commands. The rows below this one say what some of them also need.
        **dict.fromkeys(RIGHTS, Route(table.submit)),
        **dict.fromkeys(
            (do.SitIn, do.StepAway, do.TakeBreak, do.SeatOrder, do.MakeHost, do.PlayOn),
            Route(table.submit, MOVING_ABOUT),
        ),
        do.SitOut: Route(table.sit_out, MOVING_ABOUT),
        do.MakeRule: Route(table.make_rule),
        do.BanWord: Route(table.ban_word),
        ask.Hint: Route(table.hint),
        ask.Configure: Route(configuring.configure, MOVING_ABOUT),
        ask.ShuffleSeats: Route(configuring.shuffle_seats, MOVING_ABOUT),
        ask.Say: Route(chat.say, TALK),
        ask.React: Route(chat.react, TALK),
        ask.Mute: Route(chat.mute, spectators=True),
        ask.Unmute: Route(chat.unmute, spectators=True),
    }


def coming_and_going(seating: Seating, returning: Returning, devices: Devices, claims: Claims) -> Routes:
    return {
        do.MakeRoom: Route(seating.make_room),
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
    }


def own_things(rooms: Directory, profiles: Profiles, rule_sets: RuleSets, devices: Devices) -> Routes:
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
        ask.Rename: Route(rename, MOVING_ABOUT),
        ask.Prefer: Route(prefer, MOVING_ABOUT, spectators=True),
        ask.DeleteProfile: Route(profiles.delete),
        ask.SaveRules: Route(rule_sets.save, MOVING_ABOUT),
        ask.ForgetRules: Route(rule_sets.forget),
    }


def the_past(queries: Queries, reviews: Reviews) -> Routes:
    return {
        ask.ShowProfile: Route(queries.show_profile),
        ask.ShowScores: Route(queries.show_scores, MOVING_ABOUT, spectators=True),
        ask.ShowRounds: Route(queries.show_rounds, MOVING_ABOUT),
        ask.ShowReplay: Route(queries.show_replay, MOVING_ABOUT),
        ask.ShowReview: Route(reviews.show, MOVING_ABOUT),
    }


def for_admins(admin: Admin) -> Routes:
    return dict.fromkeys(ask.AdminCommand.__subclasses__(), Route(admin.handle))
