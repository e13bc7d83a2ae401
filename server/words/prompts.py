"""What a viewer is told of the present position: what to do, what the table waits for, and what is being asked."""

from typing import NamedTuple

from server.game.cards import JOKER, JOKER_RANK, SUIT_LETTERS, THREE_OF_CLUBS, Card, Cards, by_rank, suit_signs
from server.game.pile import forbidden_card
from server.game.plays import play_of
from server.game.titles import Office
from server.table.views import View
from server.words.voice import Sentence, Voice, Words, a_card, counts_as, in_short, listed

_MOST_NAMED = 3


class Wording(NamedTuple):
    headline: Words
    detail: Words = ""
    # What Enter is called, or the large button.
    action: Words = ""
    # What plain mode says in place of all that.
    spoken: Words = ""


def _keys_only(detail: str) -> Sentence:
    return Sentence(detail, touch="")


def _your_turn(task: str, aloud: str) -> Sentence:
    return Sentence(f"YOUR TURN: {task}", aloud, touch=f"Your turn: {task}")


def _button(label: str) -> Sentence:
    return Sentence("", touch=label)


# Getting a seat, and keeping it.

CLAIMING = Wording(
    "Asking for {seat}'s seat…", "{judge} has to say yes", spoken="{judge} has to say yes before you get the seat."
)
CLAIMING_UNHEARD = CLAIMING._replace(
    detail="A player must be back to say yes", spoken="A player must be back to say yes before you get the seat."
)
AWAITING_THE_DEAL = Wording(
    "You play from the next deal",
    "A bot is finishing this hand",
    spoken="The seat is yours. A bot finishes this hand, and you play from the next deal.",
)
AWAY = Wording(
    "AWAY: your seat waits {minutes} minutes",
    Sentence("Enter when you are back", touch="A bot is playing for you"),
    "I'm back",
    "Your seat and your title wait for {minutes} minutes. Type back.",
)
COVERED = Wording(
    "A bot is playing for you",
    _keys_only("Press any key to take over"),
    _button("Take over"),
    "A bot is playing for you. Type back.",
)
SITTING_OUT = Wording(
    "You are sitting out",
    _keys_only("Enter deals you in again"),
    Sentence("deal me in", touch="Deal me in"),
    "You are sitting out. Type sit in.",
)

# Before play.

PAUSED = Wording("PAUSED", _keys_only("Enter carries on"), _button("Carry on"), "{waiting}. Type unpause.")
DESERTED = PAUSED._replace(
    headline="Its players are all away",
    detail=Sentence("Enter has bots play their cards", touch="Carry on, and bots play their cards"),
)
START = Wording(
    Sentence("Enter starts the game", touch="Start when everybody is here"),
    action=Sentence("start", touch="Start the game"),
    spoken="Type start when everybody is here.",
)
START_SHORT = START._replace(detail="{bots} will make up the numbers")
PICK_UP = Wording("Your cards are dealt", _keys_only("Enter picks up"), _button("Pick up"), "Type pick up.")
TEMPTED = PICK_UP._replace(spoken="Your cards are dealt. Type pick up.")
PICK_UP_FIRST = PICK_UP._replace(
    headline="Everybody waits for you",
    detail=Sentence(
        "Enter picks up. {key[order_drink]} to give out a sip",
        touch=Sentence("Until you pick up, you may give out sips", points="Until you pick up, you may give penalties"),
        points="Enter picks up. {key[order_drink]} to give a penalty",
    ),
)
HANDS_OFF = Wording(
    "HANDS OFF until {dealer} picks up",
    Sentence("Touching early always costs a sip", points="Touching early always costs a point"),
    _button("Pick up early"),
    Sentence(
        "Hands off until {dealer} picks up, or it costs a sip.",
        points="Hands off until {dealer} picks up, or it costs a point.",
    ),
)

# The exchange.

ASK = Wording(
    "ASK until you get {cards}",
    Sentence("{so_far}Enter asks: any {rank}s?", touch="{so_far}Tap a rank on the felt"),
    Sentence("ask", touch="Ask for {rank}s"),
    "Question {number}: ask {loser} for a rank, such as Ace.",
)
MISSED, GOT = "No {rank}s. ", "Got {cards}. "
GIVE = Wording(
    "GIVE {loser} {count}",
    Sentence("Enter gives {cards}", touch="Tap what you can do without"),
    Sentence("give", touch="Give {cards}"),
    "Type {count} to give to {loser}.",
)
GIVE_MORE = GIVE._replace(
    detail=Sentence("Enter picks {cards} as the first", touch="Tap what you can do without"),
    action=Sentence("give", touch="Add a card"),
)
TRADED = Wording(
    "You traded with {name}",
    _keys_only("Enter when you have seen it"),
    Sentence("ready", touch="Got it"),
    "Type ready.",
)
GOT_THEIR_BEST = TRADED._replace(headline="You get {name}'s best")
GAVE_YOUR_BEST = TRADED._replace(headline="{name} gets your best")

# Play.

OPEN = _your_turn("open with the {opener}", "Your turn. Open with the {opener}.")
PLAY_ON = _your_turn("play on, or pass to clear", "Your turn again. Beat your own play, or pass to clear the pile.")
LEAD = _your_turn("lead anything", "Your turn. Lead anything.")
MATCH = _your_turn("{rank}s or nothing", "Your turn. {rank}s or nothing.")
BEAT = _your_turn("beat {cards}", "Your turn. Beat {cards}.")
MATCH_OR_BEAT = _your_turn("match or beat {cards}", "Your turn. Match or beat {cards}.")
GO_LOWER = _your_turn("go lower than {cards}", "Your turn. Go lower than {cards}.")
MATCH_OR_GO_LOWER = _your_turn("{cards} or lower", "Your turn. Match {cards}, or go lower.")

PLAY = Sentence("play", touch="Play {cards}")
PLAYS = Sentence("Enter plays {cards}", touch="Tap Play, or choose other cards")
PLAYS_MORE = PLAYS._replace(touch="More cards beat fewer")
PLAYS_THE_LESSON = PLAYS._replace(touch="Tap Play")
PLAYS_FOUR = Sentence("Enter plays {cards}: four in a row!", touch="That makes four in a row!")
PLAYS_A_SKIP = Sentence("Enter plays {cards} and skips a player", touch="A match skips the next player")
PLAYS_A_LOCK = Sentence("Enter plays {cards}, locking the suit", touch="That locks the pile to {suits}")
PLAYS_OR_WAITS = Sentence(
    "Enter plays {cards}, or wait to pass. {key[hold]} holds", touch="Play a 2, or pass. Hold gives more time"
)
NONE_CHOSEN = Sentence("Enter passes", touch="Tap cards to choose, then Play")
SQUARE = Wording(
    "You can complete the square!",
    Sentence("Space plays {cards} now", touch="Quick, before anybody else moves"),
    _button("Play {cards}"),
    "You can complete the square! Type {typed}.",
)
_CANNOT_BEAT = "You can't beat {top_cards}"
STUCK = Wording(
    Sentence(_CANNOT_BEAT, touch="Your turn: you can't beat {top_cards}"),
    Sentence("Enter passes", touch="Tap Pass"),
    Sentence("pass", touch=""),
    "You can't beat {top_cards}. Type pass.",
)
STUCK_WITH_A_COUNTDOWN = STUCK._replace(
    detail=Sentence("Passing for you. Enter: now. {key[hold]}: hold", touch="Passing for you. Hold gives more time"),
    spoken="You can't beat {top_cards}, and will pass in a moment. Or type pass, or hold.",
)
CLEAR_YOUR_OWN = STUCK._replace(
    headline="Nobody beat you: pass to clear", spoken="Nobody beat you. Pass to clear the pile."
)
WHICH_JOKER = Sentence("What do the jokers stand for?", one="What does the joker stand for?")
PASSING_AHEAD = Wording(
    "Passing for you, as you asked",
    Sentence("{key[hold]} stops that, and gives you your turn", touch="Tap Hold to have your turn after all"),
)
WAITING_IT_OUT = Sentence(
    "Passing until the pile clears. {key[stop_passing]}, Enter: stop", touch="You pass until the pile clears"
)
PASSED_FOR = STUCK._replace(headline=_CANNOT_BEAT, detail="Passing for you…", spoken="You can't beat {top_cards}.")

# How to get from the cards that are chosen to a lesson's move.
TO_PASS = Sentence("Press {key[pass]} and then Enter to pass", touch="Tap Pass")
TO_CHOOSE = Sentence(
    "Choose your {rank}: use ← →, or type {face}",
    touch=Sentence("Tap your {rank}s until {count} are up", one="Tap your {rank}"),
)
TO_COUNT = Sentence(
    "Choose how many with ↑ ↓: you want {count}",
    touch=Sentence("Tap your {rank}s until {count} are up", one="Tap your {rank}s until only one is up"),
)

# After a round.

_READY = Sentence("ready", touch="Ready for more")
FINISHED = Wording("You finish as {title}", _keys_only("Enter when you are ready for more"), _READY, "Type ready.")
FINISHED_THE_GAME = FINISHED._replace(
    detail=_keys_only("Enter when you want the recap"), action=Sentence("ready", touch="See the recap")
)
DEAL = Wording(
    "You finish as {title}, so you DEAL",
    _keys_only("Enter deals"),
    Sentence("deal", touch="Deal"),
    "You deal next. Type deal, or type ready to wait for the others.",
)
DAILY_DONE = FINISHED._replace(
    detail=_keys_only("Enter shows how the others did"),
    action=Sentence("today's board", touch="See today's board"),
    spoken="That was today's deal. To hear how the others did, type board.",
)
TRIED_AGAIN = Wording(
    "{verdict}: {after}, and it was {before}",
    Sentence("Enter leaves. {key[try_again]} and Enter: once more", touch="None of this counts"),
    Sentence("leave", touch="Back to the lobby"),
    "Type retry to try that once more, or leave.",
)
PRACTISED = TRIED_AGAIN._replace(
    detail=Sentence("Enter: the next. {key[try_again]} and Enter: once more", touch="None of this counts"),
    action=Sentence("next", touch="Next turning point"),
    spoken="Type practice for the next turning point, retry to try that once more, or leave.",
)
BETTER, THE_SAME, WORSE = "Better", "The same", "Worse"
RULE_EARNED = Wording(
    "You have earned a rule",
    Sentence("{key[make_rule]} and Enter make it, now or later", touch="Make it now, or later"),
)
BACK_FROM_A_BREAK = Wording("{waiting}", Sentence("Enter when you are ready", touch="{absent}"), _READY, "Type ready.")
HOST_BACK_FROM_A_BREAK = BACK_FROM_A_BREAK._replace(
    detail=Sentence("Enter when you are ready. {key[unpause]} and Enter deal now", touch="{absent}")
)
ON_A_BREAK = Wording("{waiting}", "{absent}")
HOST_ON_A_BREAK = Wording("{waiting}", Sentence("{absent}. {key[unpause]} and Enter deal now", touch="{absent}"))

# With nothing to do.

WAITING = Wording("{waiting}")
HELD_UP = Wording("{waiting}", spoken="{waiting}.")
SEATED = HELD_UP._replace(detail=Sentence("", touch="You're in!"))
LOCKED_OUT = Wording("{waiting}", "You passed: out until the pile clears")
# Each of these follows a word on where they stand, as far as there is room.
OUT = "You are out"
PREDICT = Sentence("Who will be last? {key[predict]} and Enter", touch="Make a prediction")
PREDICTED, PREDICTED_IN_VAIN = "You say {name} will be last", "{name} got out"
HECKLE = Sentence("{key[react]} and Enter to heckle", touch="Tap a top seat to heckle")
NEXT_DEAL, NEXT_GAME = "You join at the next deal", "Last round: you are in the next game"
AIMING = Wording(
    Sentence("WHO DRINKS?", points="WHO GETS A POINT?"),
    Sentence("←→ or tap a seat. Enter picks {name}", touch="Tap their seat"),
)
AIMING_IN_TURN = AIMING._replace(
    headline=Sentence("WHO DRINKS? (It's your turn too)", points="WHO GETS A POINT? (It's your turn too)")
)

# Questions that take a yes or a no.

IS_IT_THEM = "Is that really {seat} coming back?"
GIVE_THE_SEAT = "Give {seat}'s empty seat to {claimant}?"
GUILTY = Sentence("Did {player} break the rule: {rule}?", you="Did you break the rule: {rule}?")
FINISH_IT = Sentence(
    "Last three times: finish your drink? No is fine.", points="Last three times: take five points? No is fine."
)
WANT_ONE = Sentence("{name} is fetching drinks. Want one?", polite="{name} is fetching snacks. Want one?")
MAKE_AN_OFFER = Sentence(
    "Fetching drinks is your job. Ask who wants one?", polite="Fetching snacks is your job. Ask who wants one?"
)
ADD_A_SEAT = "{name} found the table full. Add a seat?"
GO_LIGHT = Sentence(
    "That was a lot of sips. Go light: a third as many?", points="That was a lot of points. Go light: a third as many?"
)
IS_THIS_YOU = "Is this you? {device} wants to play as you. Move there?"
_TASK_COLUMNS = 37


def task(view: View, voice: Voice) -> str:
    """What the player in turn has to do, in at most `_TASK_COLUMNS`."""
    pile = view.pile
    if not pile.top:
        must_open = pile.opener and view.rules.opening_card_played
        return voice.say(OPEN if must_open else LEAD, opener=pile.opener and pile.opener.face)
    top = pile.play
    cards = counts_as(top) if voice.aloud else in_short(top)
    said = voice.say(_task(view), cards=cards, rank=top.rank.spoken)
    with_the_lock = f"{said} in {suit_signs(pile.suit_lock)}"
    names_the_top = top.kind == "set" and said.endswith(cards)
    return with_the_lock if pile.suit_lock and names_the_top and len(with_the_lock) <= _TASK_COLUMNS else said


def _task(view: View) -> Sentence:
    pile = view.pile
    if pile.must_match:
        return MATCH
    if pile.owner == view.you:
        return PLAY_ON
    # A revolution leaves the jokers where they were.
    downwards = pile.low_wins and pile.play.rank != JOKER_RANK
    if view.rules.equal_rank == "forbidden" or pile.play.kind == "sequence":
        return GO_LOWER if downwards else BEAT
    return MATCH_OR_GO_LOWER if downwards else MATCH_OR_BEAT


def bad_finish_warning(view: View, last: Card, instead: Cards | None) -> str:
    """Why not to be left with this card, in about 40 columns. `instead` is a safe move, and is empty for a pass."""
    if instead is None:
        return f"You'll end on {a_card(last)}, and so come last"
    if not instead:
        advice = "Pass instead" if view.your_turn else "Let it go"
    elif len(by_rank(instead)) == 1 and forbidden_card(view.rules, view.pile, play_of(instead)):
        rank = "joker" if instead[0] == JOKER else instead[0].rank.face
        advice = f"Play the {rank}s now" if len(instead) > 1 else f"Play the {rank} now"
    else:
        advice = f"Play {as_typed(instead, view.rules.suits_count)}"
    return f"Ending on {a_card(last)} is last! {advice}"


def as_typed(cards: Cards, with_suits: bool = False) -> str:
    return " ".join(card.rank.face + SUIT_LETTERS[card.suit] * (with_suits and card != JOKER) for card in cards)


def title_held(view: View) -> str | None:
    """A newcomer is Neutral too, so that one is nothing to lose."""
    seat = view.your_seat
    return seat.title if seat and seat.office is not Office.MIDDLE else None


def sitting_out_costs(view: View) -> str | None:
    if title := title_held(view):
        return f"Sitting out a deal costs your title: you are {title}."
    return "Sitting out a deal costs any title that you win in this round." if view.hand and not view.ranking else None


def not_back_yet(view: View) -> str:
    """Whom a break is waiting for."""
    people = (seat for seat in view.seats if not seat.bot and seat.status == "seated" and not seat.stepped_away)
    names = ["you" if seat.name == view.you else seat.name for seat in people if not seat.ready]
    if len(names) > _MOST_NAMED:
        return f"Waiting for {len(names)} people"
    return f"Waiting for {listed(names)}" if names else "Nobody else is here"


def waiting_for(view: View) -> str:
    """What the table is waiting for, to somebody who has nothing to do."""
    if view.paused:
        here = any(seat.connected for seat in view.seats) and not view.awaits_its_players
        return f"Paused by {view.host}" if here and view.host else "Paused until a player is back"
    if view.on_a_break:
        return f"A break, called by {view.break_by}"
    match view.phase:
        case "waiting":
            return f"Waiting for {view.host or 'a member'} to start"
        case "deal":
            return f"Waiting for {view.dealer} to pick up" if view.dealer in view.party.face_down else "Picking up"
        case "exchange":
            deciding = [trade.winner for trade in view.trades if trade.stage != "done"]
            return f"Waiting for {listed(deciding)} to trade" if deciding else "Play is about to begin"
        case "play":
            return (
                f"{view.turn[0]} to play"
                if view.turn
                else f"Waiting for the {(view.pile.opener or THREE_OF_CLUBS).face}"
            )
    if view.last_round or view.settings.is_one_round:
        return "That was the last round"
    dealer = view.seat(view.ranking[-1].name) if view.ranking else None
    return f"{dealer.name} deals next" if dealer and dealer.status == "seated" else "The next deal is coming"
