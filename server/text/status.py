"""The position in short lines that read well aloud."""

from server.game.cards import Cards, by_rank
from server.game.plays import leaves_bad_finish
from server.lobby.commands import ShowReview
from server.lobby.history.reports import Frame
from server.lobby.views import Listing, LobbyView
from server.table import commands as do
from server.table.next_step import Step, is_called, next_step
from server.table.settings import MINUTES_A_SEAT_WAITS
from server.table.views import SeatView, View
from server.words import party, results
from server.words.coaching import coaching
from server.words.prompts import bad_finish_warning, not_back_yet, task, to_beat, waiting_for, who_decides
from server.words.voice import Voice, counted, in_words, listed

_MOST_PLAYS_READ = 12


def as_typed(play: Cards) -> str:
    return " ".join(card.rank.face for card in play)


def _held(cards: Cards) -> str:
    return ", ".join(in_words(group) if len(group) > 1 else group[0].rank.spoken for group in by_rank(cards).values())


def hand(view: View) -> str:
    return f"Your hand: {_held(view.hand)}." if view.hand else "You hold no cards."


def frame(frames: tuple[Frame, ...], at: int, with_hands: bool) -> list[str]:
    hands = [f"{name}: {_held(cards) or 'out'}." for name, cards in frames[at].hands.items()]
    return [f"Move {at} of {len(frames) - 1}.", *frames[at].lines, *hands * with_hands]


def table_line(table: Listing) -> str:
    name = f" {table.name}," if table.name else ""
    players = listed([*table.people, *[counted(table.bots, "bot")] * bool(table.bots)])
    return f"{table.code}:{name} {table.rules}, {table.state}, {len(table.people)} of {table.seats} seats. {players}."


def tables(listings: tuple[Listing, ...]) -> list[str]:
    return [table_line(table) for table in listings] or ["No tables are open."]


def in_the_lobby(view: LobbyView) -> list[str]:
    if view.seat:
        if view.seat.taken_by:
            return [view.seat.explanation(view.you), "Type continue to take it back, or leave to let them keep it."]
        choices = f"Type continue to take it, be guest to play as somebody else, or watch {view.seat.table}."
        return [view.seat.explanation(view.you), choices]
    if view.read_only:
        return [*tables(view.tables), "Type watch and a table's code."]
    return [
        f"You are {view.you}, in the lobby.",
        *tables(view.tables),
        *([f"Playing solo: {listed(view.playing_solo)}."] if view.playing_solo else []),
        f"Type party to {f'join {listed(view.party.people)}' if view.party else 'open a table'}.",
        "Or type join and a code, tutorial, or help.",
        "To play bots, type solo. You can name the rules and the level, as in: solo regional hard.",
        *([f"{name} has an empty seat. If that is you, type claim {name}."] if (name := view.empty_seat) else []),
    ]


def seats(view: View, voice: Voice) -> list[str]:
    lines = [f"Table {view.table}, {view.rules.name}, " + (f"round {view.round}." if view.round else "not started.")]
    for seat in view.seats:
        facts = [
            seat.title or "",
            "host" * (seat.name == view.host),
            _presence(seat),
            counted(seat.cards, "card") if seat.status == "playing" else seat.status.replace("_", " "),
            "out until the pile clears" * seat.locked_out,
            f"{seat.points} match points" * bool(view.rules.match_rounds),
            counted(seat.drinks, voice.sip) if seat.drinks else "",
        ]
        lines.append(f"{seat.name}: {', '.join(filter(None, facts))}.")
    lines += [
        f"Rule {number}: {party.rule_text(rule, view.rules, voice)}"
        for number, rule in enumerate(view.party.house_rules, 1)
    ]
    if view.next_rules:
        lines.append(f"The rules change with the next deal ({view.next_rules.name}).")
    if view.pile.reversed:
        lines.append("A revolution is in force: low beats high.")
    if view.pile.top:
        lines.append(f"The last play is {to_beat(view.pile)}, from {view.pile.owner}.")
    return lines


def _presence(seat: SeatView) -> str:
    if seat.bot:
        return "bot"
    if seat.stepped_away:
        return "stepped away"
    return "a bot is covering" if seat.covered else "" if seat.connected else "away"


def calls_to_act(view: View, voice: Voice, *, hands_off: bool) -> dict[str, list[str]]:
    """What this player could do now, by topic, so that each is read out once when it arises.

    `hands_off` says whether to warn them against picking up too soon.
    """
    calls = {
        "results": results.read_aloud(view, voice) if view.ranking else [],
        "move": _move(view, voice, hands_off),
        "saved": ["The server can't save: a restart would lose moves."] * (not view.saved),
    }
    if view.lesson:
        calls = {"lesson": [coaching(view, voice)], **calls}
    if asked := party.question(view, voice):
        calls["question"] = [f"{asked[1]} Type yes or no."]
    if view.on_a_break:
        calls["break"] = [f"A break. {not_back_yet(view)}.{' To deal now, type unpause.' * (view.host == view.you)}"]
    if view.action(do.Sweep):
        calls["sweep"] = [
            "Quick, type sweep!" if view.party.sweep_by else "There are used cards to clear away. Type sweep."
        ]
    elif view.party.sweep_by:
        calls["sweep"] = [f"{view.party.clearer} has five seconds to sweep."]
    if view.you and view.party.power == view.you:
        calls["power"] = [f"To {voice.give_one}, type order and a name."]
    if view.action(do.OfferDrinks):
        calls["offer"] = [f"To fetch {party.refreshments(voice)} for the table, type offer."]
    if view.ranking and view.action(ShowReview) and not view.lesson:
        calls["review"] = ["To hear where the round turned, type review."]
    if view.action(do.MakeRule):
        calls["rule"] = [f"Type rule and your rule. Or: ban word, {voice.sip} on rank, change option."]
    return calls


def _move(view: View, voice: Voice, hands_off: bool) -> list[str]:
    trade = view.your_trade
    match next_step(view):
        case Step.AWAIT_CLAIM if view.claim:
            return [f"{who_decides(view.claim)} before you get the seat."]
        case Step.AWAIT_DEAL:
            return ["The seat is yours. A bot finishes this hand, and you play from the next deal."]
        case Step.COME_BACK:
            return [f"Your seat and your title wait for {MINUTES_A_SEAT_WAITS} minutes. Type back."]
        case Step.TAKE_OVER:
            return ["A bot is playing for you. Type back."]
        case Step.UNPAUSE:
            return [f"{waiting_for(view)}. Type unpause."]
        case Step.HANDS_OFF if hands_off:
            return [f"Hands off until {view.dealer} picks up, or it costs a {voice.sip}."]
        case Step.HANDS_OFF:
            return ["Your cards are dealt. Type pick up."]
        case Step.PICK_UP:
            return ["Type pick up."]
        case Step.SIT_IN:
            return ["You are sitting out. Type sit in."]
        case Step.START:
            return ["Type start when everybody is here."]
        case Step.ASK if trade:
            # The count makes each question a new call, which is read out again.
            number = len(trade.hits) + len(trade.missed) + 1
            question = f"Question {number}: ask {trade.loser} for a rank, such as Ace."
            return [hand(view), question] if number == 1 else [question]
        case Step.GIVE if trade:
            return [hand(view), f"Type {counted(trade.count, 'card')} to give to {trade.loser}."]
        case Step.DEAL:
            return ["You deal next. Type deal, or type ready to wait for the others."]
        case Step.READY:
            return ["Type ready."]
        case Step.PLAY:
            return _plays(view) + ["You will pass in a moment. For more time, type hold."] * bool(view.action(do.Hold))
        case Step.PASS as step if view.action(do.Hold) and is_called(view, step):
            return [f"You can't beat {to_beat(view.pile)}, and will pass in a moment. Or type pass, or hold."]
        case Step.PASS as step:
            return [f"You can't beat {to_beat(view.pile)}.{' Type pass.' if is_called(view, step) else ''}"]
        case Step.SQUARE:
            return [f"You can complete the square! Type {as_typed(view.square)}."]
    # During a round, the events say enough about other people's turns.
    return [f"{waiting_for(view)}."] if view.paused or view.phase == "waiting" else []


def _plays(view: View) -> list[str]:
    if view.lesson and view.lesson.is_yours:
        return [hand(view), f"Your turn. Type {as_typed(view.lesson.cards) or 'pass'}."]
    asked = task(view)
    lines = [hand(view), f"Your turn. {asked[0].upper()}{asked[1:]}."]
    if view.pile.top and len(view.legal) <= _MOST_PLAYS_READ:
        lines.append(f"You can play: {', '.join([*map(as_typed, view.legal), *['pass'] * view.can_pass])}.")
    risky = [play for play in view.legal if leaves_bad_finish(view.rules, view.hand, play)]
    return lines + [f"Careful with {as_typed(play)}. {bad_finish_warning(view, play)}." for play in risky]
