"""What is happening and what to do about it. This is the only place where a `Step` becomes words."""

from functools import partial

from msgspec import structs

from server.game.cards import JOKER, Cards, faces, suit_signs, suits_named
from server.game.events import CLEARING
from server.game.pile import effect, skips, starts_a_lock
from server.game.plays import Play
from server.present.invitation import in_one_line
from server.present.table.sitting import Sitting
from server.present.table.steps import Step, is_called
from server.present.table.values import Button, Prompt
from server.present.table.verdicts import is_the_lesson, objection_to, plays_of, stranded_by, taken_for, way_out
from server.present.trick import to_beat
from server.table.commands import Hold, MakeRule
from server.table.settings import MINUTES_A_SEAT_WAITS
from server.table.views import Lesson, TradeView, View
from server.words import aloud
from server.words import prompts as words
from server.words.narrator import Tone
from server.words.prompts import Wording, as_typed, bad_finish_warning, not_back_yet, waiting_for
from server.words.results import why_you_sank
from server.words.voice import Words, counted, counts_as, in_words, ordinal

_MOST_PLAYS_READ = 12


def prompt(at: Sitting, solo_record: str = "") -> Prompt:
    """`solo_record` is how they now stand against the bots, if this round has changed that."""
    view = at.view
    if at.aim:
        aiming = _worded(at, words.AIMING_IN_TURN if view.your_turn else words.AIMING, "caution", name=at.aim)
        return structs.replace(aiming, action=Button("stop_aiming", "Never mind"), control="")
    made = _for_the_step(at)
    if at.step in (Step.DEAL, Step.READY, Step.WAIT) and not view.on_a_break:
        sank = why_you_sank(view, at.viewer.voice)
        if remark := sank or (view.ranking and solo_record):
            both = [f"{sank}. {detail}" if sank else f"{remark} {detail}" for detail in made.details]
            return structs.replace(made, details=(*both, remark), warning=bool(sank))
    return made if view.you or made.details else structs.replace(made, details=in_one_line(at.viewer.address))


def _worded(at: Sitting, wording: Wording, tone: Tone | None = None, /, **blanks: object) -> Prompt:
    headline, detail, action, spoken = (at.viewer.say(each, **blanks) if each else "" for each in wording)
    button = Button("confirm", action, "loud") if action else _play_button(at)
    control = "confirm" if tone else ""
    return Prompt(headline, (detail,) if detail else (), button, tone, control, spoken=(spoken,) if spoken else ())


def _for_the_step(at: Sitting) -> Prompt:
    view, trade, step = at.view, at.view.your_trade, at.step
    match step:
        case Step.PLAY:
            return _your_turn(at)
        case Step.WAIT | Step.READY if view.on_a_break:
            return _on_a_break(at)
        case Step.WAIT | Step.READY if view.phase == "results" and at.can(MakeRule):
            ready = words.FINISHED if step is Step.READY else words.WAITING
            return _worded(at, words.RULE_EARNED._replace(action=ready.action, spoken=ready.spoken))
        case Step.DONE:
            return _after_one_round(at)
        case Step.PASS_AHEAD:
            return _worded(at, words.PASSING_AHEAD)
        case Step.WAIT if view.passing_ahead:
            return _worded(at, words.WAITING._replace(detail=words.WAITING_IT_OUT), waiting=waiting_for(view))
        case Step.PASS if view.pile.owner == view.you:
            return _worded(at, words.CLEAR_YOUR_OWN)
        case Step.PASS:
            stuck = words.STUCK_WITH_A_COUNTDOWN if at.can(Hold) else words.STUCK
            return _worded(at, stuck if is_called(view, step) else words.PASSED_FOR, top_cards=_the_top(at))
        case Step.SQUARE:
            made = _worded(at, words.SQUARE, "chance", cards=faces(view.square), typed=as_typed(view.square))
            action = Button("square", made.action.label, "chance") if at.viewer.device.page else made.action
            return _warned(structs.replace(made, action=action, control="square"), view, view.square)
        case Step.AWAIT_CLAIM if claim := view.claim:
            wording = words.CLAIMING if claim.judge else words.CLAIMING_UNHEARD
            return _worded(at, wording, seat=claim.seat, judge=claim.judge)
        case Step.AWAIT_DEAL:
            return _worded(at, words.AWAITING_THE_DEAL)
        case Step.COME_BACK:
            return _worded(at, words.AWAY, "caution", minutes=MINUTES_A_SEAT_WAITS)
        case Step.TAKE_OVER:
            return _worded(at, words.COVERED, "caution")
        case Step.SIT_IN:
            return _worded(at, words.SITTING_OUT)
        case Step.UNPAUSE if view.awaits_its_players:
            return _worded(at, words.DESERTED, waiting=waiting_for(view))
        case Step.UNPAUSE:
            return _worded(at, words.PAUSED, "loud", waiting=waiting_for(view))
        case Step.START:
            short = view.rules.min_players - len(view.seats)
            return _worded(at, words.START_SHORT if short > 0 else words.START, "loud", bots=counted(short, "bot"))
        case Step.PICK_UP:
            return _worded(at, words.PICK_UP_FIRST if view.dealer == view.you else words.PICK_UP, "loud")
        case Step.HANDS_OFF if at.is_warned_off:
            made = _worded(at, words.HANDS_OFF, dealer=view.dealer)
            return structs.replace(made, action=structs.replace(made.action, tone=None))
        case Step.HANDS_OFF:
            return _worded(at, words.TEMPTED, "loud")
        case Step.ASK | Step.GIVE | Step.READY if trade and view.phase == "exchange":
            return _trading(at, trade)
        case Step.DEAL:
            return _worded(at, words.DEAL, "loud", title=view.ranking[-1].title)
        case Step.READY:
            wording = words.FINISHED_THE_GAME if view.last_round else words.FINISHED
            title = next((place.title for place in view.ranking if place.name == view.you), None)
            return _worded(at, wording if title else wording._replace(headline=_newcomer(view)), "loud", title=title)
    made = _worded(at, _while_waiting(view), waiting=waiting_for(view))
    return _from_the_sidelines(at, made) if (at.is_sidelined or at.candidates) and not view.paused else made


def _after_one_round(at: Sitting) -> Prompt:
    you, ranking = at.view.you, at.view.ranking
    after = [place.name for place in ranking].index(you or "") + 1
    if (first := at.view.settings.second_try) is None:
        return _worded(at, words.DAILY_DONE, "loud", title=ranking[after - 1].title)
    before = first.ranking.index(you) + 1
    verdict = words.BETTER if after < before else words.WORSE if after > before else words.THE_SAME
    wording = words.PRACTISED if first.practice else words.TRIED_AGAIN
    return _worded(at, wording, "loud", verdict=verdict, after=ordinal(after), before=ordinal(before))


def _from_the_sidelines(at: Sitting, made: Prompt) -> Prompt:
    """They are invited to predict, and then to react. Each detail is a shorter form of the one before."""
    view, say, named = at.view, at.viewer.say, at.view.seat(at.view.your_prediction)
    is_out = view.your_seat is not None and view.your_seat.status == "out"
    # A fallen President is out, and is last all the same.
    if named and (named.place is None or (named.name == view.defender and named.place > 1)):
        said = words.PREDICTED.format(name=named.name)
        return structs.replace(made, details=(f"{said}. {say(words.HECKLE)}", said), spoken=(f"{said}.",))
    standing = words.PREDICTED_IN_VAIN.format(name=named.name) if named else words.OUT if is_out else _newcomer(view)
    invitation = say(words.PREDICT if at.candidates else words.HECKLE)
    return structs.replace(made, details=(f"{standing}. {invitation}", invitation if is_out else standing))


def _while_waiting(view: View) -> Wording:
    seat = view.your_seat
    if view.paused:
        return words.HELD_UP._replace(detail=_newcomer(view) if view.awaits_its_players and seat else "")
    if view.phase == "waiting":
        return words.SEATED if seat else words.HELD_UP
    return words.LOCKED_OUT if view.phase == "play" and seat and seat.locked_out else words.WAITING


def _newcomer(view: View) -> str:
    return words.NEXT_GAME if view.last_round else words.NEXT_DEAL


def _on_a_break(at: Sitting) -> Prompt:
    view, hosting = at.view, at.view.you == at.view.host
    blanks = {"waiting": waiting_for(view), "absent": not_back_yet(view)}
    if at.step is Step.READY:
        return _worded(at, words.HOST_BACK_FROM_A_BREAK if hosting else words.BACK_FROM_A_BREAK, "loud", **blanks)
    return _worded(at, words.HOST_ON_A_BREAK if hosting else words.ON_A_BREAK, **blanks)


def _trading(at: Sitting, trade: TradeView) -> Prompt:
    view, selection, cards = at.view, at.cards.selection, counted(trade.count, "card")
    if at.step is Step.ASK and selection.wanted:
        so_far = [words.MISSED.format(rank=rank.spoken) for rank in trade.missed[-1:]]
        so_far += [words.GOT.format(cards=faces(trade.up))] if trade.up else []
        # The number makes each question a new one, which is read out again.
        number = len(trade.hits) + len(trade.missed) + 1
        blanks = {"cards": cards, "so_far": "".join(so_far), "rank": selection.wanted.spoken, "number": number}
        made = _worded(at, words.ASK, "loud", loser=trade.loser, **blanks)
        return structs.replace(made, spoken=(aloud.hand(view), *made.spoken)) if number == 1 else made
    if at.step is Step.GIVE:
        is_whole = len(selection.all_cards) == trade.count
        wording = words.GIVE if is_whole else words.GIVE_MORE
        made = _worded(at, wording, "loud", loser=trade.loser, count=cards, cards=faces(selection.all_cards))
        action = Button("confirm", made.action.label, "loud" if is_whole else "note")
        return structs.replace(made, action=action, spoken=(aloud.hand(view), *made.spoken))
    winning = trade.winner == view.you
    best = words.GOT_THEIR_BEST if winning else words.GAVE_YOUR_BEST
    wording = words.TRADED if view.rules.exchange == "request" else best
    return _worded(at, wording, "loud", name=trade.loser if winning else trade.winner)


def _the_top(at: Sitting) -> str:
    pile, is_spoken = at.view.pile, at.viewer.device.aloud
    top = in_words(pile.play) if is_spoken else to_beat(pile.play)
    if not pile.suit_lock or pile.play.kind == "sequence":
        return top
    return f"{top} in {suits_named(pile.suit_lock) if is_spoken else suit_signs(pile.suit_lock)}"


def _your_turn(at: Sitting) -> Prompt:
    view, cards = at.view, at.cards.selection.cards
    headline, ways = words.task(view, at.viewer.voice), plays_of(view, cards)
    if view.lesson and (nudge := _nudge(at, view.lesson)):
        detail = nudge
    elif ways:
        named = counts_as(ways[0]) if ways[0].kind == "sequence" and len(ways) == 1 else faces(cards)
        detail = at.viewer.say(_what_enter_does(at, ways), cards=named, suits=suit_signs(ways[0].suits))
    else:
        detail = (objection_to(view, cards) or "") if cards else at.viewer.say(words.NONE_CHOSEN)
    spoken = _read_out(at, headline) if at.viewer.device.aloud else ()
    return _warned(Prompt(headline, (detail,), _play_button(at), "loud", "confirm", spoken=spoken), view, cards)


def _what_enter_does(at: Sitting, ways: list[Play]) -> Words:
    view, play = at.view, ways[0]
    if at.can(Hold):
        return words.PLAYS_OR_WAITS
    if view.lesson and view.lesson.is_yours and at.viewer.device.page:
        return words.PLAYS_THE_LESSON
    if play.cards == view.marked_square:
        return words.PLAYS_FOUR
    if skips(view.rules, view.pile, play):
        return words.PLAYS_A_SKIP
    if (
        len(ways) == 1
        and starts_a_lock(view.rules, view.pile, play)
        and effect(view.rules, view.pile, play) not in CLEARING
    ):
        return words.PLAYS_A_LOCK
    return words.PLAYS_MORE if play.size > len(view.pile.top) > 0 else words.PLAYS


def _nudge(at: Sitting, lesson: Lesson) -> str:
    """How to get from the cards that are chosen to the lesson's move. It is empty once they are the same."""
    wanted, cards = lesson.cards, at.cards.selection.cards
    if lesson.passing:
        return at.viewer.say(words.TO_PASS)
    if not wanted or is_the_lesson(at.view, cards):
        return ""
    rank, count = wanted[0].rank, len(wanted)
    sentence = words.TO_COUNT if cards and cards[0].rank == rank else words.TO_CHOOSE
    return at.viewer.say(sentence, rank=rank.spoken, face=rank.face, count=count)


def _play_button(at: Sitting) -> Button:
    """A page has one at any time, and the table says what is wrong with a play that can't be made."""
    view, cards = at.view, at.cards.selection.cards
    if not at.viewer.device.page:
        return Button("confirm", at.viewer.say(words.PLAY) if cards and at.step is Step.PLAY else "")
    if view.phase != "play" or not (play := taken_for(view, cards)):
        return Button("play", "Play", None)
    # A joker may have yet to be given its place.
    is_open = len(ways := plays_of(view, cards)) > 1 and any(each.kind == "sequence" for each in ways)
    label = at.viewer.say(words.PLAY, cards=faces(cards) if is_open else counts_as(play))
    is_lit = bool(view.marked_plays and ways) and not (view.lesson and _nudge(at, view.lesson))
    return Button("play", label, "loud" if is_lit else None)


def _read_out(at: Sitting, headline: str) -> tuple[str, ...]:
    view = at.view
    if view.lesson and view.lesson.is_yours:
        return aloud.hand(view), aloud.LESSON_MOVE.format(typed=as_typed(view.lesson.cards) or "pass")
    lines, legal = [aloud.hand(view), *aloud.in_force(view.pile), headline], list(dict.fromkeys(view.legal))
    typed = partial(as_typed, with_suits=view.rules.suits_count)
    if view.pile.top and len(legal) <= _MOST_PLAYS_READ:
        lines.append(aloud.CAN_PLAY.format(plays=", ".join([*map(typed, legal), *["pass"] * view.can_pass])))
    elif sequences := dict.fromkeys(each.cards for each in view.plays if each.kind == "sequence"):
        fewest_jokers = sorted(sequences, key=lambda cards: cards.count(JOKER))[:_MOST_PLAYS_READ]
        lines.append(aloud.SEQUENCES.format(plays=", ".join(map(typed, fewest_jokers))))
    for cards in legal:
        if last := stranded_by(view, cards):
            lines.append(
                aloud.CAREFUL.format(typed=typed(cards), warning=bad_finish_warning(view, last, way_out(view)))
            )
    return (*lines, aloud.ABOUT_TO_PASS) if at.can(Hold) else tuple(lines)


def _warned(made: Prompt, view: View, cards: Cards) -> Prompt:
    if last := stranded_by(view, cards):
        return structs.replace(made, details=(bad_finish_warning(view, last, way_out(view)),), warning=True)
    return made
