"""Everything that can be done at a table, as one table. A terminal gives each row a key, and a page a button."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from server.game.cards import JOKER_RANK, RANKS_AND_JOKER, Rank
from server.game.legal import objection_to_passing
from server.lobby import commands as ask
from server.present.dialogs import Entry, Menu, Response
from server.present.menus import at_table, company, leaving
from server.present.menus.looking_back import once_more, review
from server.present.table import reading
from server.present.table.sitting import LINES_KEPT, Sitting
from server.present.table.steps import Step
from server.table import commands as do
from server.table.events import Reaction
from server.words import table as words
from server.words.narrator import Tone
from server.words.party import REACTIONS
from server.words.prompts import waiting_for
from server.words.voice import Sentence, Words, four_button, four_name

_T = TypeVar("_T")
Test = Callable[[Sitting], object]


def _always(at: Sitting) -> bool:
    return True


@dataclass(eq=False)
class Control:
    id: str
    does: do.Command | Callable[[Sitting], Response]
    # It can be used while the view offers the command that it `needs` or `does`, and `when` holds.
    needs: type[do.Command] | None = None
    when: Test = _always
    # A function gives a finished sentence, which may hold a name. If it is empty, the table's own reason is given.
    why_not: Words | Callable[[Sitting], str] = ""
    # Its name beside its key, and on its button. While it can be used, it is named unless `shown` says otherwise.
    label: Words | Callable[[Sitting], Words] = ""
    button: Words | Callable[[Sitting], Words] = ""
    shown: Test = _always
    # While this holds, its button keeps its place even when it can't be used.
    stays: Test | None = None
    tone: Tone | Callable[[Sitting], Tone] = "note"
    # With this, its letter only names it, and Enter then does it. So no word that is typed can do it.
    intent: str = ""
    # Its key and its label in the party's menu, its line in the help, and what plain mode says when it comes up.
    entry: tuple[str, Words] | None = None
    help: Words = ""
    spoken: Words | Callable[[Sitting], Words] = ""

    def __post_init__(self) -> None:
        if isinstance(self.does, do.Command):
            self.needs = type(self.does)

    def is_open(self, at: Sitting) -> bool:
        return (self.needs is None or at.can(self.needs)) and bool(self.when(at))

    def response(self, at: Sitting) -> Response:
        return self.does if isinstance(self.does, do.Command) else partial(self.does, at)

    def name(self, at: Sitting) -> str:
        return at.viewer.say(now(self.button if at.viewer.device.page else self.label, at))

    def reason(self, at: Sitting) -> str:
        own = self.why_not(at) if callable(self.why_not) else at.viewer.say(self.why_not)
        return own or (self.needs and at.why_not(self.needs)) or at.viewer.say(words.NO_SUCH_KEY)


def now(field: _T | Callable[[Sitting], _T], at: Sitting) -> _T:
    """Some of a control's fields may depend on the position."""
    return field(at) if callable(field) else field


# What some of the rows depend on.


def _is_aiming(at: Sitting) -> bool:
    return at.aim is not None


def _is_seated(at: Sitting) -> bool:
    return at.view.you is not None


def _is_waiting(at: Sitting) -> bool:
    return at.view.phase == "waiting"


def _is_seated_in_a_round(at: Sitting) -> bool:
    return _is_seated(at) and at.view.phase in ("deal", "exchange", "play")


def _holds_cards(at: Sitting) -> bool:
    return bool(at.view.hand) and at.view.phase in ("play", "exchange") and not at.view.paused


def _is_choosing(at: Sitting) -> bool:
    return at.step in (Step.PLAY, Step.SQUARE, Step.ASK, Step.GIVE)


def _is_pointing(at: Sitting) -> bool:
    return at.cards.selection.cursor is not None and _holds_cards(at)


def _has_plays_to_step_through(at: Sitting) -> bool:
    return at.step is Step.PLAY and not at.view.rules.goes_by_rank


def _what_changes(at: Sitting) -> str:
    return "suit" if at.step is Step.GIVE else "how many" if at.view.rules.goes_by_rank else "which"


def _counts_fours(at: Sitting) -> bool:
    return at.view.rules.four_in_a_row != "off"


def _may_try_a_square(at: Sitting) -> bool:
    """Without hints it is always on offer, or it would give the square away."""
    might_have_one = at.view.phase == "play" and _counts_fours(at) and _is_seated(at)
    return bool(at.view.square) or (might_have_one and not at.view.settings.hints)


def _could_pass_ahead(at: Sitting) -> bool:
    """Where everybody must play, whoever can't is passed for anyway."""
    view, seat = at.view, at.view.your_seat
    is_waiting = seat is not None and not (view.your_turn or view.passing_ahead or view.paused or seat.locked_out)
    return is_waiting and bool(view.pile.top) and view.pile.owner != view.you and view.rules.must_play != "always"


def _jokers_key_leaves(at: Sitting) -> bool:
    """It does where there are no jokers to choose and nothing to lose."""
    settings = at.view.settings
    is_spare = settings.tutorial or settings.is_spare(at.view.phase == "results")
    return is_spare and not (at.view.rules.jokers and _holds_cards(at))


def _has_a_countdown(at: Sitting) -> bool:
    """Where everybody must play, a pass is made for them in less than a second."""
    return at.can(do.Hold) and at.view.rules.must_play != "always"


def _why_no_cards(at: Sitting) -> str:
    return waiting_for(at.view) if at.view.paused else words.NO_CARDS


def _why_no_bots(at: Sitting) -> str:
    return words.BOTS_ARE_IN_THE_MENU if at.view.host == at.view.you and not _is_waiting(at) else ""


def _why_no_pass(at: Sitting) -> str:
    view = at.view
    if view.your_turn and not view.paused:
        return objection_to_passing(view.rules, view.pile, view.hand, view.you) or waiting_for(view)
    return at.cards.why_not_now()


_for_the_hand = partial(Control, when=_holds_cards, why_not=_why_no_cards)
_for_bots = partial(
    Control, when=_is_waiting, why_not=_why_no_bots, stays=lambda at: _is_waiting(at) and at.can(ask.ShuffleSeats)
)


def _rank(rank: Rank) -> Control:
    def may_choose(at: Sitting) -> bool:
        return _holds_cards(at) and not (rank == JOKER_RANK and _jokers_key_leaves(at))

    return _for_the_hand(f"rank_{rank.letter}", lambda at: at.cards.choose_rank(rank), when=may_choose)


def _reaction(id: Reaction) -> Control:
    def react(at: Sitting) -> ask.React:
        # Nobody means a tomato for their own face.
        others = (name for name in (*at.view.turn, at.view.pile.owner, at.view.next) if name != at.view.you)
        return ask.React(id, next(filter(at.view.seat, others), None) if id == "tomato" else None)

    return Control(id, react, ask.React, label=REACTIONS[id], shown=lambda at: at.is_sidelined)


def _menu(at: Sitting) -> Menu:
    def entry(key: str, label: Words, id: str) -> list[Entry]:
        control = CONTROLS[id]
        return [Entry(key, at.viewer.say(label), control.response(at))] if control.is_open(at) else []

    first = entry("?", "Keys and rules", "help") + entry("/", "Say something", "talk") + entry("e", "React…", "react")
    first += entry("g", "Pass until the pile clears", "pass_ahead") + entry("l", "The league", "league")
    rituals = [each for control in RITUALS if control.entry for each in entry(*control.entry, control.id)]
    if asked := at.question:
        answer = partial(at.answer, to=asked)
        rituals[:0] = Entry("y", "Yes", partial(answer, True), asked.text), Entry("n", "No", partial(answer, False))
    return at_table.table_menu(at.viewer, first, rituals)


def _help(at: Sitting) -> Response:
    lines = [(each.id, each.help, bool(each.intent)) for each in CONTROLS.values() if each.help]
    buttons = [(each.name(at), each.help) for each in RITUALS if each.help and each.button]
    return reading.help_page(at, lines, buttons)


# fmt: off
# While a seat is being chosen, these have their keys before any other control.
AIMING = (
    Control("aim_on", lambda at: at.move_the_aim(1), when=_is_aiming, label="choose"),
    Control("aim_back", lambda at: at.move_the_aim(-1), when=_is_aiming),
    Control("order_aimed", lambda at: at.order(at.aim), when=_is_aiming, label="order"),
    Control("stop_aiming", lambda at: at.order(None), when=_is_aiming, label="never mind"),
)

CARDS = (
    Control(
        "square", lambda at: at.cards.square(), when=_may_try_a_square, why_not=lambda at: at.cards.why_no_square(),
        label=lambda at: four_name(at.view.rules), button=lambda at: four_button(at.view.rules),
        tone=lambda at: "chance" if at.view.settings.hints else "note",
    ),
    # The prompt names these two.
    Control("confirm", lambda at: at.cards.confirm(), when=_is_seated),
    Control(
        "play", lambda at: at.cards.confirm(), when=lambda at: at.view.phase == "play" and at.cards.selection.cards,
        why_not=lambda at: words.TAP_A_CARD if at.view.marked_plays else words.NOTHING_TO_PLAY,
    ),
    Control(
        "stop_passing", do.PassAhead(False), when=lambda at: at.view.passing_ahead, label="stop passing",
        button="Count me in", intent="have your turns again",
    ),
    # No button but Pass has that word in its name, since screen readers find it by that.
    Control(
        "pass_ahead", do.PassAhead(), when=_could_pass_ahead, label="pass ahead", button="Wait out this pile",
        shown=lambda at: at.view.rules.must_play == "never", intent="pass until the pile clears",
        help="out of turn: pass until the pile clears, where the rules let you",
    ),
    Control(
        "pass", lambda at: at.cards.pass_the_turn(), when=lambda at: at.view.can_pass, why_not=_why_no_pass,
        label=lambda at: "" if at.step is Step.PASS else "pass", button="Pass", stays=_is_seated_in_a_round,
        intent="pass",
        tone=lambda at: "loud" if at.step is Step.PASS or (at.view.lesson and at.view.lesson.passing) else "note",
    ),
    Control("hold", do.Hold(), label="hold for more time", button="Hold", shown=_has_a_countdown),
    Control(
        "hint", lambda at: ask.Hint(), when=lambda at: _is_seated(at) and not at.view.paused, why_not=_why_no_cards,
        label="hint", button="Hint", shown=lambda at: at.can(ask.Hint) and not at.can(do.Hold),
        stays=lambda at: at.view.settings.hints and _is_seated_in_a_round(at),
    ),
    Control(
        "undo", lambda at: at.cards.selection.suggest(), when=lambda at: at.cards.selection.set_aside,
        why_not=words.NOTHING_TO_UNDO, label="undo",
    ),
    Control("point_on", lambda at: at.cards.point(1), when=_is_pointing, label="point"),
    Control("point_back", lambda at: at.cards.point(-1), when=_is_pointing),
    Control("lift", lambda at: at.cards.turn_the_one_pointed_at(up=True), when=_is_pointing, label="lift, lower"),
    Control("lower", lambda at: at.cards.turn_the_one_pointed_at(up=False), when=_is_pointing),
    Control("stop_pointing", lambda at: at.cards.stop_pointing(), when=_is_pointing, label="done"),
    Control(
        "next_play", lambda at: at.cards.next_play(1), when=_has_plays_to_step_through, label="next play",
        button="Next play", shown=lambda at: not _is_pointing(at) and len(set(at.view.legal)) > 1,
    ),
    Control("previous_play", lambda at: at.cards.next_play(-1), when=_has_plays_to_step_through),
    _for_the_hand(
        "next_rank", lambda at: at.cards.next_rank(1), label="choose",
        shown=lambda at: _is_choosing(at) and not _is_pointing(at),
    ),
    _for_the_hand("previous_rank", lambda at: at.cards.next_rank(-1)),
    _for_the_hand(
        "more", lambda at: at.cards.resize(1), label=_what_changes,
        shown=lambda at: _is_choosing(at) and not _is_pointing(at) and at.cards.selection.has_sizes,
    ),
    _for_the_hand("fewer", lambda at: at.cards.resize(-1)),
    *map(_rank, RANKS_AND_JOKER),
    _for_the_hand(
        "pick", lambda at: at.cards.point(0), label="pick cards",
        when=lambda at: _holds_cards(at) and not (at.viewer.device.page or at.cards.selection.wanted),
        shown=lambda at: not at.view.rules.goes_by_rank and _is_choosing(at) and not _is_pointing(at),
    ),
    Control(
        "sort", lambda at: ask.Prefer("by_suit", not at.cards.is_by_suit),
        when=lambda at: at.view.rules.suits_count and _holds_cards(at), intent="sort your hand",
        label=lambda at: "by rank" if at.cards.is_by_suit else "by suit",
        button=lambda at: "Sort by rank" if at.cards.is_by_suit else "Sort by suit",
        help="sort your hand by suit, where suits count",
    ),
    Control(
        "count", lambda at: ask.Prefer("played_ranks", not at.viewer.client.player.preferences.played_ranks),
        when=lambda at: _is_seated(at) and at.view.settings.hints, why_not=words.NO_HINTS_HERE,
        intent="show or hide the count of cards", help="show or hide how many of each rank are played",
    ),
)

SEATS = (
    Control(
        "sit_down", lambda at: ask.Join(at.view.table), when=lambda at: at_table.may_sit_down(at.viewer),
        label="sit down", button=lambda at: "" if at.step is Step.AWAIT_CLAIM else "Sit down", tone="loud",
        intent="sit down",
    ),
    Control(
        "claim", lambda at: at_table.claim_menu(at.viewer), ask.ClaimSeat, label="my seat back", button="My seat back",
        intent="ask for your seat",
    ),
    _for_bots("add_bot", do.AddBot(), label="add bot", button="Add a bot"),
    _for_bots("remove_bot", do.RemoveBot(), label="remove bot", button="Drop a bot"),
    Control(
        "face", lambda at: company.face_menu(at.viewer), ask.SetFace, label="your face", button="Your face",
        shown=_is_waiting, intent="change your face", help="change your face",
    ),
    Control(
        "review", lambda at: review(at.viewer), ask.ShowReview, why_not=words.NOTHING_TO_REVIEW,
        label="where did it turn?", button="Review", shown=lambda at: at.view.ranking and not at.view.lesson,
        intent="see where it turned", help="after a round: where did it turn?",
        spoken="To hear where the round turned, type review.",
    ),
    Control(
        "try_again", lambda at: once_more(at.view), when=lambda at: at.view.settings.second_try, label="once more",
        button="Once more", shown=lambda at: at.view.ranking, intent="try that move once more",
    ),
    Control("yes", lambda at: at.answer(True), when=lambda at: at.question, why_not=words.NOT_ASKED, intent="say yes"),
    Control("no", lambda at: at.answer(False), when=lambda at: at.question, why_not=words.NOT_ASKED, intent="say no"),
)

RITUALS = (
    Control(
        "pick_up", do.PickUp(), label="pick up", intent="pick up", entry=("u", "Pick up your cards"),
        help="pick up your cards",
    ),
    Control(
        "sweep", do.Sweep(), label="sweep", button="Sweep", tone="chance",
        intent="sweep", entry=("w", "Sweep the used cards away"),
        help=Sentence("sweep the used cards", touch="clears the used cards away, if that is your job"),
        spoken=lambda at: "Quick, type sweep!" if at.view.party.sweep_by else words.CARDS_TO_SWEEP,
    ),
    Control(
        "order_drink", Sitting.start_or_stop_aiming, do.OrderDrink, shown=lambda at: not at.aim,
        label=Sentence("give out a sip", points="give a penalty"),
        button=Sentence("Give a sip", points="Give a penalty"),
        entry=("d", Sentence("Give out a sip…", points="Give a penalty…")),
        help=words.ABOUT_ORDERING, spoken=words.TO_ORDER,
    ),
    Control(
        "offer_drinks", do.OfferDrinks(), label=Sentence("offer drinks", polite="offer snacks"),
        button=Sentence("Offer drinks", polite="Offer snacks"), intent="make the offer",
        shown=lambda at: not (at.question and at.viewer.device.page),
        entry=("o", Sentence("Offer to fetch drinks", polite="Offer to fetch snacks")),
        help=words.ABOUT_OFFERING, spoken=words.TO_OFFER,
    ),
    Control(
        "make_rule", lambda at: at_table.rule_menu(at.viewer), do.MakeRule, label="make a rule", button="Make a rule",
        tone="chance", intent="make your rule", entry=("r", "Make your President's rule…"),
        help=Sentence("make a rule", touch="makes a rule that you have earned"), spoken=words.TO_MAKE_A_RULE,
    ),
    Control(
        "call_out", lambda at: at_table.call_out_menu(at.viewer), do.CallOut,
        label="call out", button="Call out", intent="call somebody out", entry=("c", "Call out a broken rule…"),
        help=Sentence("call out a broken rule", touch="calls out somebody who has broken a rule"),
    ),
    Control(
        "predict", lambda at: company.prediction_menu(at.viewer), do.Predict, label="predict", button="Predict",
        tone=lambda at: "note" if at.view.your_prediction in at.candidates else "chance",
        intent="say who will be last", entry=("g", "Predict who will be last…"),
        help=Sentence("once you are out, guess who will be last", touch="says who will be last, once you are out"),
        spoken=words.TO_PREDICT,
    ),
    Control("volunteer", do.Volunteer(), entry=("v", "Volunteer to sweep the used cards")),
)

OTHERS = (
    Control("talk", Sitting.start_talking, ask.Say, label="talk", button="Chat"),
    Control(
        "react", lambda at: company.reaction_menu(at.viewer), ask.React, intent="react",
        help="react, with Wow! or Boo! and so on",
    ),
    Control("pause", do.Pause(), when=lambda at: not at.view.on_a_break, intent="pause", help="pause, if you are host"),
    Control(
        "unpause", lambda at: do.Unpause(), when=lambda at: at.can(do.Unpause),
        why_not=lambda at: at.why_not(do.Pause) or words.ALREADY_ON_A_BREAK,
        button="Deal now", shown=lambda at: at.view.on_a_break, intent="carry on",
    ),
    Control("older", lambda at: at.scroll(3)),
    Control("newer", lambda at: at.scroll(-3)),
    Control("newest", lambda at: at.scroll(-LINES_KEPT)),
    Control("put_cue_away", lambda at: at.memory.drinks.clear()),
    Control("help", _help, label="help", button="Rules"),
    Control(
        "league", ask.ShowLeague(), label="league", button="League", intent="see the league",
        shown=lambda at: at.view.phase in ("waiting", "results"),
    ),
    Control("scores", lambda at: ask.ShowScores(), intent="see the leaderboards", help="the leaderboards"),
    # During a game its key means a joker, so leaving is in the menu alone.
    Control(
        "leave", lambda at: leaving.leave(at.viewer), why_not=words.HOW_TO_LEAVE, intent="leave",
        when=lambda at: not _is_seated(at) or _is_waiting(at) or _jokers_key_leaves(at),
        label="leave", button=lambda at: "Leave" if not at.view.lesson or at.view.lesson.topic == "done" else "",
    ),
    # They come this late so that they get only the room that a terminal's key bar has left.
    *map(_reaction, REACTIONS),
    Control("menu", _menu, label="menu", button="Menu", intent="open the menu"),
)
# fmt: on

CONTROLS = {control.id: control for control in (*AIMING, *CARDS, *SEATS, *RITUALS, *OTHERS)}
