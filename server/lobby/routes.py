"""Every command that a client may send: who handles it, how often it may come, and whether a spectator may send it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from server.lobby import commands as ask
from server.lobby.handlers import (
    admin,
    alone,
    chat,
    claims,
    configuring,
    daily,
    devices,
    members,
    own_things,
    past,
    returning,
    seating,
    second_tries,
)
from server.lobby.handlers import table_commands as table
from server.lobby.limits import MOVING_ABOUT, TALK, Rate
from server.lobby.parts import Parts
from server.lobby.sessions import Session
from server.table import commands as do
from server.table.rights import RIGHTS


class Route(NamedTuple):
    handle: Callable[[Parts, Session, Any], object]
    # A command has a rate if it costs other people a repaint, or the disk a write.
    rate: Rate | None = None
    # A read-only connection may send only what changes nothing for anybody else.
    spectators: bool = False


ROUTES: dict[type[do.Command], Route] = {
    # The table decides who may send its own commands. The rows below this one say what some of them also need.
    **dict.fromkeys(RIGHTS, Route(table.submit)),
    **dict.fromkeys(
        (do.SitIn, do.StepAway, do.TakeBreak, do.SeatOrder, do.PlayOn, do.Predict, do.StartAfresh, do.PassAhead),
        Route(table.submit, MOVING_ABOUT),
    ),
    do.MakeHost: Route(members.make_host, MOVING_ABOUT),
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
    # Coming and going.
    do.MakeRoom: Route(seating.make_room),
    ask.JoinParty: Route(seating.join_party, MOVING_ABOUT),
    ask.QuickPlay: Route(seating.quick_play, MOVING_ABOUT),
    ask.Create: Route(seating.create, MOVING_ABOUT),
    ask.Solo: Route(alone.solo, MOVING_ABOUT),
    ask.Tutorial: Route(alone.tutorial, MOVING_ABOUT),
    ask.Again: Route(alone.again, MOVING_ABOUT),
    ask.Daily: Route(daily.deal, MOVING_ABOUT),
    ask.Retry: Route(second_tries.retry, MOVING_ABOUT),
    ask.Practice: Route(second_tries.practise, MOVING_ABOUT),
    ask.Join: Route(seating.join, MOVING_ABOUT),
    ask.Watch: Route(seating.watch, MOVING_ABOUT, spectators=True),
    ask.Leave: Route(seating.leave, spectators=True),
    ask.Remove: Route(members.remove),
    ask.ShowRecap: Route(seating.show_recap, MOVING_ABOUT, spectators=True),
    # Getting a seat back.
    ask.ShowToken: Route(devices.show_token, MOVING_ABOUT),
    ask.Rejoin: Route(devices.rejoin),
    do.ThatsMe: Route(devices.answer),
    ask.Resume: Route(returning.resume, MOVING_ABOUT),
    ask.BeGuest: Route(returning.be_guest),
    ask.ClaimSeat: Route(claims.claim, MOVING_ABOUT),
    do.Approve: Route(claims.approve),
    # Their own things, and their past.
    ask.Rename: Route(own_things.rename, MOVING_ABOUT),
    ask.SetFace: Route(own_things.set_face, MOVING_ABOUT),
    ask.Prefer: Route(own_things.prefer, MOVING_ABOUT, spectators=True),
    ask.DeleteProfile: Route(own_things.delete_profile),
    ask.SaveRules: Route(own_things.save_rules, MOVING_ABOUT),
    ask.ForgetRules: Route(own_things.forget_rules),
    ask.ShowProfile: Route(past.show_profile),
    ask.ShowScores: Route(past.show_scores, MOVING_ABOUT, spectators=True),
    ask.ShowLeague: Route(members.show_league, MOVING_ABOUT),
    ask.ShowBoard: Route(daily.show_board, MOVING_ABOUT, spectators=True),
    ask.ShowRounds: Route(past.show_rounds, MOVING_ABOUT),
    ask.ShowReplay: Route(past.show_replay, MOVING_ABOUT),
    ask.ShowReview: Route(past.show_review, MOVING_ABOUT),
    **dict.fromkeys(ask.AdminCommand.__subclasses__(), Route(admin.handle)),
    # A standing table's host may send this one too.
    ask.CloseTable: Route(members.close_table),
}
