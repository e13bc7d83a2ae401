"""Who may do what, and when. The same table accepts commands and lists the actions in each view."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, get_args

from server.game.rules import OPTIONS
from server.table import commands as do
from server.table import seating, standing
from server.table.people import handovers, hosting, presence, renaming
from server.table.people.hosting import is_one_round, is_set_up, not_host
from server.table.phases import dealing, pick_up, playing, second_try, trading
from server.table.rituals import beer, drinks, house_rules, predictions, streaks, sweeping
from server.table.scoring import recap
from server.table.seat import Seat
from server.table.state import Table

# Gives the reason why a seat may not, or None if it may.
Objection = Callable[[Table, Seat], str | None]


class Right(NamedTuple):
    apply: Callable[[Table, Seat, Any], None]
    unless: tuple[Objection, ...] = ()
    choices: Callable[[Table, Seat], Iterable[str]] | None = None
    # Narrows when it is offered, where `apply` has the better words for a refusal.
    offered: Callable[[Table, Seat], object] | None = None
    # Whether the table's clock runs on it, and so a pause stops it.
    timed: bool = False
    # A command that the table's clock doesn't time may have its own deadline.
    deadline: Callable[[Table], float | None] | None = None

    def barred(self, table: Table, seat: Seat) -> str | None:
        if self.timed and table.paused:
            return "The table is paused"
        for objection in self.unless:
            if reason := objection(table, seat):
                return reason
        return None


def _not_started(table: Table, seat: Seat) -> str | None:
    return "The game hasn't started" if table.phase == "waiting" else None


def _started(table: Table, seat: Seat) -> str | None:
    return None if table.phase == "waiting" else "The game has already started"


def _is_out(table: Table, seat: Seat) -> str | None:
    return "You are already sitting out" if seat.sitting_out else None


def _is_in(table: Table, seat: Seat) -> str | None:
    return None if seat.sitting_out else "You are not sitting out"


def _levels(table: Table, seat: Seat) -> Iterable[str]:
    return get_args(do.Level)


RIGHTS: dict[type[do.Command], Right] = {
    do.Play: Right(playing.play, (playing.not_playing,), offered=playing.may_play, timed=True),
    do.Pass: Right(playing.pass_turn, (playing.not_playing,), offered=playing.may_pass, timed=True),
    do.Hold: Right(playing.hold, (playing.not_passed_for,), timed=True, deadline=playing.time_of_the_pass),
    do.PassAhead: Right(playing.pass_ahead, (playing.not_playing, playing.has_no_pile_to_pass)),
    do.Ask: Right(trading.ask, (trading.not_asking,), trading.ranks_to_ask, timed=True),
    do.Give: Right(trading.give, (trading.not_giving,), timed=True),
    do.Start: Right(dealing.start, (not_host, _started, dealing.nobody_in)),
    do.Ready: Right(dealing.ready, offered=dealing.is_awaited, timed=True),
    do.DealNow: Right(dealing.deal_now, (dealing.not_dealing_next,), timed=True),
    do.AddBot: Right(seating.add_bot, (not_host, is_one_round, seating.no_free_seat), _levels),
    do.RemoveBot: Right(seating.remove_bot, (not_host, is_one_round, seating.no_bots), seating.bot_names),
    do.SitOut: Right(seating.sit, (is_one_round, _is_out)),
    do.SitIn: Right(seating.sit, (_is_in,)),
    do.StepAway: Right(presence.step_away, (is_set_up, presence.is_away)),
    do.TakeBreak: Right(presence.call_a_break, (is_set_up, _not_started, presence.cannot_break)),
    do.SeatOrder: Right(hosting.reseat, (not_host, is_set_up, hosting.seated_by_rank), hosting.everybody),
    do.MakeHost: Right(hosting.make_host, (not_host, hosting.only_stands_in), hosting.heirs, offered=hosting.heirs),
    do.GoLight: Right(hosting.go_light, (not_host, drinks.light_not_offered)),
    do.Back: Right(presence.back, (presence.not_covered,)),
    do.Pause: Right(presence.pause, (not_host, presence.is_paused, _not_started)),
    do.Unpause: Right(presence.unpause, (not_host, presence.not_paused)),
    do.End: Right(recap.end, (not_host, is_one_round, _not_started, recap.is_ending, hosting.most_are_away)),
    do.PlayOn: Right(recap.play_on, (not_host, recap.cannot_play_on)),
    do.StartAfresh: Right(standing.start_afresh, (not_host, standing.cannot_start_afresh)),
    do.PickUp: Right(pick_up.pick_up, (pick_up.nothing_to_pick_up,), timed=True),
    do.OrderDrink: Right(drinks.order, (drinks.powerless,), drinks.others),
    do.Sweep: Right(sweeping.sweep, (sweeping.nothing_to_sweep,), deadline=lambda table: table.party.sweep_by),
    do.Volunteer: Right(sweeping.volunteer, (sweeping.cannot_volunteer,)),
    do.OfferDrinks: Right(beer.offer, (beer.cannot_offer,)),
    do.AnswerOffer: Right(beer.answer, (beer.not_offered,), deadline=beer.deadline),
    do.FinishDrink: Right(streaks.finish_drink, (streaks.not_asked,), deadline=lambda table: table.party.finish_by),
    do.MakeRule: Right(house_rules.make, (house_rules.no_rule_owed,)),
    do.BanWord: Right(house_rules.make, (house_rules.no_rule_owed,)),
    do.DrinkOnRank: Right(house_rules.make, (house_rules.no_rule_owed,), house_rules.ranks),
    do.ChangeOption: Right(house_rules.make, (house_rules.no_rule_owed,), lambda table, seat: OPTIONS),
    do.CallOut: Right(house_rules.call_out, (house_rules.cannot_call_out,), house_rules.suspects),
    do.Judge: Right(house_rules.judge, (house_rules.not_judging,), deadline=lambda table: table.party.judge_by),
    do.Predict: Right(predictions.predict, (predictions.cannot_predict,), predictions.candidates),
}

# A claimant who awaits the deal may send none of these, since even a refusal would say something about the hand.
# Nor may somebody who has stepped away.
WITH_CARDS = (do.Play, do.Pass, do.Hold, do.PassAhead, do.Ask, do.Give, do.PickUp)

CHORES: dict[type[do.Command], Callable[[Table, Any], None]] = {
    do.Arrive: seating.arrive,
    do.Depart: seating.depart,
    do.Reconfigure: hosting.reconfigure,
    do.ChangeName: renaming.change_name,
    do.ChangeFace: renaming.change_face,
    do.Release: presence.release,
    do.ForgetLapsed: presence.forget_lapsed,
    do.Drop: presence.drop,
    do.Cover: presence.cover,
    do.Return: presence.come_back,
    do.HandOver: handovers.hand_over,
    do.HandBack: handovers.hand_back,
    do.Idle: presence.set_idle,
    do.Recode: hosting.recode,
    do.SetFamily: hosting.set_family,
    do.Desert: presence.desert,
    do.Bar: presence.bar,
    do.Dismiss: standing.dismiss,
    do.RenameMember: standing.rename,
    do.Adjourn: standing.adjourn,
    do.Rewind: second_try.rewind,
    do.Gather: dealing.gather,
    do.Deal: dealing.deal,
    do.SettleExchange: trading.settle,
    do.BeginPlay: playing.begin,
    do.OutOfTime: playing.out_of_time,
    do.CoolDown: drinks.cool_down,
    do.LateSweep: sweeping.late_sweep,
    do.CloseOffer: beer.close,
    do.DropCharge: house_rules.drop_charge,
    do.SaidBannedWord: house_rules.said_banned_word,
}
