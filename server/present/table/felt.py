"""What everybody at a table sees alike: its heading, its seats, the middle of the felt, and the standings."""

from collections import Counter
from functools import lru_cache

from msgspec import structs

from server.game.cards import faces
from server.game.deal import pack
from server.game.events import Passed, Played, Skipped
from server.game.titles import Office
from server.present.show.cast import called, character
from server.present.table import values
from server.present.table.values import Announcement, Finisher, Leftovers, Placard, Ranking
from server.present.trick import trick
from server.table.views import PartyView, Phase, Place, SeatView, View
from server.words import results, rulebook
from server.words import table as words
from server.words.narrator import Line
from server.words.voice import Voice, counted, in_short, ordinal, tallies


def house_rules(view: View) -> str:
    """Only before the start."""
    return rulebook.house_rules(view.rules, view.settings.family) if view.phase == "waiting" else ""


def heading(view: View) -> values.Heading:
    details, rounds = [view.rules.name], view.rules.match_rounds
    if house_rules(view):
        details.append("house rules")
    if view.settings.is_one_round:
        details.append("daily deal" if view.settings.daily else "second try")
    elif view.round:
        details.append(f"round {view.match_round} of {rounds}" if rounds else f"round {view.round}")
    if rules := view.next_rules:
        details.append("new rules next" if rules.name == view.rules.name else f"{rules.name} next")
    if view.break_by and not view.on_a_break:
        details.append("then a break")
    if view.last_round:
        details.append("the last")
    if view.settings.name:
        details.append(view.settings.name)
    watching = f"{len(view.watchers)} watching" if view.watchers else ""
    return values.Heading(view.table, tuple(details), watching, "" if view.saved else "NOT SAVED")


# The seats.


def placards(view: View, voice: Voice) -> tuple[Placard, ...]:
    return _placards(view.seats, view.phase, view.turn, view.next, view.host, view.party, view.ranking, voice.sip)


def as_yours(placard: Placard) -> Placard:
    return structs.replace(placard, called="You", tags=placard.tags or ("you",))


# A table's viewers are served one after another, so this is worked out once for them all.
@lru_cache(maxsize=64)
def _placards(
    seats: tuple[SeatView, ...],
    phase: Phase,
    turn: tuple[str, ...],
    up_next: str | None,
    host: str | None,
    party: PartyView,
    ranking: tuple[Place, ...],
    sip: str,
) -> tuple[Placard, ...]:
    finishes = {place.name: (at, (place.before or at) - at) for at, place in enumerate(ranking, 1)}
    orders = {up_next: "next"} | dict.fromkeys(turn, "turn")
    return tuple(
        _placard(seat, phase, orders.get(seat.name, ""), host, party, finishes.get(seat.name, (None, 0)), sip)
        for seat in seats
    )


# A move changes only a few seats.
@lru_cache(maxsize=512)
def _placard(
    seat: SeatView, phase: Phase, order: str, host: str | None, party: PartyView, end: tuple[int | None, int], sip: str
) -> Placard:
    playing, skipped = seat.status == "playing", isinstance(seat.last, Skipped)
    face_down, has_power = seat.name in party.face_down, seat.name == party.power
    status = _status(seat, phase, order, seat.name == host, face_down)
    absence = "" if seat.bot or (seat.connected and not seat.covered) else "away"
    if seat.covered and not seat.stepped_away:
        absence = "bot in"
    tags = (f"{seat.bot} bot", seat.bot) if seat.bot in ("easy", "hard") else ("bot" if seat.bot else absence,)
    marks = (("▶", order == "turn"), ("›", order == "next"), ("×", skipped), ("…", seat.covered), ("★", has_power))

    news = None
    if absence:
        news = Line(absence, "caution")
    elif not playing or order == "next":
        news = status
    elif not order and (skipped or seat.locked_out or isinstance(seat.last, Passed)):
        news = Line("skipped", "bad") if skipped else Line("passed", "quiet")
    return Placard(
        seat=seat,
        character=character(seat),
        called=seat.name,
        mark=next((mark for mark, applies in marks if applies), " "),
        tags=tuple(filter(None, tags)),
        titles=(seat.title, *words.SHORT_TITLES.get(seat.title, ())) if seat.title and seat.status != "out" else (),
        counts=(counted(seat.cards, "card"), str(seat.cards)) if playing else (),
        tallies=tallies(seat.drinks, sip),
        status=status,
        news=news,
        absence=absence,
        nearly_out=(f"{seat.cards} LEFT", str(seat.cards)) if playing and phase == "play" and seat.cards <= 2 else (),
        in_turn=order == "turn",
        has_power=has_power,
        heap=party.dead if seat.name == party.clearer else 0,
        finish=end[0],
        rise=end[1],
    )


def _status(seat: SeatView, phase: Phase, order: str, hosting: bool, face_down: bool) -> Line:
    if order:
        return Line("to play", "loud") if order == "turn" else Line("next")
    if seat.status == "out":
        return Line(f"out {ordinal(seat.place)}", "good") if seat.place else Line("bad finish", "bad")
    if seat.status in ("next_deal", "sitting_out"):
        return Line("next deal" if seat.status == "next_deal" else "sits out", "quiet")
    if seat.locked_out or isinstance(seat.last, Passed):
        return Line("passed", "quiet")
    if isinstance(last := seat.last, Played):
        return Line(faces(last.cards) if len(last.cards) < 3 else in_short(last.play))
    if last:
        return Line("SKIPPED", "bad")
    if phase == "deal":
        return Line("face down", "quiet") if face_down else Line("picked up", "good")
    if seat.ready:
        return Line("ready", "good")
    return Line("host" if phase == "waiting" and hosting else "", "quiet")


# The middle.


def centre(view: View, voice: Voice) -> values.Centre:
    """For somebody who has no trade of their own."""
    match view.phase:
        case "play":
            last_play, by = next(((move.cards, move.player) for move in reversed(view.moves) if move.cards), ((), ""))
            return trick(view.pile, last_play, by, view.rules)
        case "waiting":
            lead_in = words.FRIENDS_PICK_IT if view.settings.listed else words.FRIENDS_USE
            heading = words.TABLE_CODE.format(code=" ".join(view.table))
            return values.Gathering(heading, lead_in, house_rules(view))
        case "results" if view.settings.second_try and (advice := view.settings.second_try.advice):
            return Announcement(words.THE_REVIEW_SAID, (Line(advice),))
        case "results":
            return leftovers(view)
        case "deal":
            line = voice.say(words.DEALERS_POWER if view.dealer in view.party.face_down else words.PRESIDENTS_POWER)
            return Announcement(voice.say(words.HAS_THE_POWER, player=view.party.power), (Line(line),))
    lines = (
        words.TRADE_STAGES[each.stage].format(winner=each.winner, loser=each.loser, cards=counted(each.count, "card"))
        for each in view.trades
    )
    return Announcement(words.EXCHANGE, tuple(map(Line, lines)))


def played_ranks(view: View) -> tuple[values.RankCount, ...]:
    """From the weakest rank up. It counts only what everybody has seen played."""
    players = len(view.ranking) or len(view.dealt_in)
    in_the_pack = Counter(card.rank for card in pack(view.rules, players))
    played = Counter(card.rank for move in view.moves for card in move.cards)
    return tuple(values.RankCount(rank, played[rank], in_the_pack[rank]) for rank in view.rules.ranks)


def occasion(view: View, voice: Voice) -> str:
    """What sets this game apart from a new one, if anything does."""
    if view.last_time:
        return voice.say(words.LAST_TIME, first=view.last_time[0], last=view.last_time[-1])
    if view.settings.standing and view.phase == "waiting":
        return words.IT_STANDS
    if (first := view.settings.second_try) and view.you and not view.ranking:
        sentence = words.A_TURNING_POINT if first.practice else words.SECOND_TRY
        return sentence.format(move=first.move, place=ordinal(first.ranking.index(view.you) + 1))
    return words.ONE_TRY if view.settings.daily and len(view.moves) < len(view.seats) else ""


def leftovers(view: View) -> Leftovers:
    if (ending := view.ending) is None:
        return Leftovers((), "")
    sides = [(words.PLAYED_LAST.format(name=ending.last_play.player), "Last play", ending.last_play.cards)]
    sides += [(words.LEFT_WITH.format(name=name), words.HAD.format(name=name), cards) for name, cards in ending.left]
    footnote = words.NEARLY_A_RULE.format(name=view.ranking[0].name) if ending.nearly_a_rule else ""
    return Leftovers(tuple(sides), footnote)


def standings(view: View) -> values.Standings:
    rows = tuple(_finisher(view, place, number) for number, place in enumerate(view.ranking, 1))
    if first := view.settings.second_try:
        then = (Finisher(_named(view, name), called(name, view, "calm"), ("",)) for name in first.ranking)
        return values.Standings(Ranking(words.THIS_TIME, rows), Ranking(words.THE_FIRST_TIME, tuple(then)), ())
    order = Ranking(words.TODAYS_DEAL if view.settings.daily else words.NEW_ORDER.format(round=view.round), rows)
    prophecies = tuple(
        values.Prophecy(prophet, each.last, called(each.last, view, "calm"), each.right)
        for each in (view.ending.predictions if view.ending else ())
        if (prophet := called(each.player, view, "proud" if each.right else "calm"))
    )
    return values.Standings(order, match_points(view) if view.rules.match_rounds else None, prophecies)


def match_points(view: View) -> Ranking:
    rows = (
        Finisher(seat.name, character(seat), (f"{seat.points} points", str(seat.points)))
        for seat in results.by_points(view)
    )
    return Ranking(results.match_heading(view), tuple(rows))


def _named(view: View, name: str) -> str:
    return words.IS_YOU.format(name=name) if name == view.you else name


def _finisher(view: View, place: Place, number: int) -> Finisher:
    seat, name, title = view.seat(place.name), place.name, place.title
    if name in view.offenders:
        name = words.ENDED_ON.format(name=name, rank=results.ended_on(view, name).split()[-1])
    else:
        name = _named(view, name)
    notes = (f"♛ {title}", title, "♛") if place.office is Office.TOP else (title, *words.SHORT_TITLES.get(title, ()))
    who, rise = called(place.name, view, "calm"), place.before - number if place.before else 0
    return Finisher(f"{name} ✓" if seat and seat.ready else name, who, notes, place.office, rise)
