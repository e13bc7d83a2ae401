"""Plain mode's own lines, which are short and read well aloud."""

from collections.abc import Iterable

from server.game.cards import JOKER, SUITS, Cards, Rank, by_rank, by_suit, suits_named
from server.game.pile import Pile
from server.game.plays import play_of
from server.table.faces import FACES
from server.table.views import SeatView, View
from server.words import party
from server.words.voice import Voice, counted, in_words

GREETING = "Presidents, in plain mode. Type help for the commands."
HELP = """\
Cards: type them, as in 7 7, 77, 10h, K, 5 6 7, or 5h 6h x as 7h for a joker. Also: pass, hold, square, hint.
Waiting: pass ahead passes for you until the pile clears, and pass ahead off stops that.
Look: hand, suits, played, table, tables, rules, scores, recap. An empty line repeats what you can do.
Lobby: party, join CODE, watch CODE, name NAME.
Alone: tutorial, tutorial regional, solo, or for example solo regional hard fast. Also: again, daily, board.
New table: create, or for example create regional seats=6 pace=relaxed turn_clock=0.
Standing tables: create standing, league, remove NAME from CODE, start afresh, close table CODE.
Table: ready, deal, step away, back, take break, sit out, sit in, name NAME, leave.
Host: start, add bot hard, remove bot, pause, unpause, end, play on, make host NAME.
Change the table: configure regional pace=relaxed hints=off, seat order Ann Bob Cleo, shuffle seats.
Party: pick up, sweep, volunteer, order NAME, offer, yes, no, call out NAME, predict NAME.
Presidents: rule TEXT, ban word WORD, point on rank K, change option twos clear-any.
Talk: say TEXT, react wow, throw tomato at NAME, mute NAME, unmute NAME, remove NAME.
History: profile, rounds, review, replay NUMBER, retry NUMBER MOVE, practice, export NUMBER.
Kept for you: save rules NAME, forget rules NAME, delete profile.
You: face, set points on, set bell off, token, rejoin TOKEN, claim NAME, quit."""

# In the lobby.

IN_THE_LOBBY = "You are {name}, in the lobby."
NO_TABLES = "No tables are open."
PLAYING_SOLO = "Playing solo: {names}."
JOIN_THE_PARTY, OPEN_A_TABLE = "Type party to join {names}.", "Type party to open a table."
OTHER_WAYS = (
    "Or type join and a code, tutorial, or help.",
    "To play bots, type solo. You can name the rules and the level, as in: solo regional hard.",
)
YOUR_TABLE = "To sit down at your standing table, type join {table}. To hear its league, type league."
AS_LAST_TIME = "For the same again, {choices}, type again."
DAILY_WAITS = "Today's deal is waiting: type daily. You have one try."
TO_WATCH = "Type watch and a table's code."
TO_TAKE_IT_BACK = "Type continue to take it back, or leave to let them keep it."
TO_TAKE_IT = "Type continue to take it, be guest to play as somebody else, or watch {table}."
TO_REJOIN, OR_OPEN = "To get your seat back, or move to another device, once, type: rejoin {token}", "Or open: {link}"

# At a table.

YES_OR_NO = "{question} Type yes or no."
LESSON_MOVE = "Your turn. Type {typed}."
CAN_PLAY = "You can play: {plays}."
TO_NAME_A_JOKER = "{question} Type {choices}"
SEQUENCES = "Your sequences: {plays}."
CAREFUL = "Careful with {typed}. {warning}."
ABOUT_TO_PASS = "You will pass in a moment. For more time, type hold."
NEARLY_OUT = {1: "{name} is down to one card.", 2: "{name} is down to two cards."}
A_BREAK, HOSTS_BREAK = "A break. {absent}.", "A break. {absent}. To deal now, type unpause."
MUST_SWEEP = "{name} has five seconds to sweep."
THAT_MAKES = "That makes {sips}."
UNSAVED = "The server can't save: a restart would lose moves."
NEW_RULES, WHAT_DIFFERS = "The rules change with this deal.", "What differs from {known}:"
NEXT_LEVEL = "To try them, type leave, and then: solo {rules} {earned}"

# Looking back.

NO_REPLAY, NO_REVIEW = "Type replay first", "Type review first"
NOTHING_TO_RETRY = "Type replay first, or type retry with a round's number and a move's, as in: retry 12 9"
MOVE_OF = "Move {move} of {moves}."
JUST_BEFORE = "This is just before move {move}."
TO_STEP = "Type next, previous or hands. To play on from here against bots, type retry."
TO_HEAR_A_POINT = "To hear the table just before it, type: move {move}"


def held(cards: Cards) -> str:
    groups = by_rank(cards).values()
    return ", ".join(in_words(play_of(group)) if len(group) > 1 else group[0].rank.spoken for group in groups)


def hand(view: View) -> str:
    if not view.hand:
        return "You hold no cards."
    if not view.rules.suits_count:
        return f"Your hand: {held(view.hand)}."
    return f"Your hand: {'; '.join(map(_suit, by_suit(view.hand)))}."


def _suit(cards: Cards) -> str:
    return held(cards) if JOKER in cards else f"{SUITS[cards[0].suit]} {' '.join(card.rank.spoken for card in cards)}"


def in_force(pile: Pile) -> list[str]:
    said = ["A revolution is in force: low beats high."] if pile.reversed and not pile.jack_back else []
    if pile.jack_back:
        said.append(f"After the Jacks, {'low beats high' if pile.low_wins else 'high beats low'} on this pile.")
    return [*said, f"The pile is locked to {suits_named(pile.suit_lock)}."] if pile.suit_lock else said


def seats(view: View, voice: Voice) -> list[str]:
    stage = f"round {view.round}" if view.round else "not started"
    lines = [f"Table {view.table}, {view.rules.name}, {stage}."]
    lines += [f"{seat.name}: {', '.join(_facts(seat, view, voice))}." for seat in view.seats]
    for number, rule in enumerate(view.party.house_rules, 1):
        lines.append(f"Rule {number}: {party.rule_text(rule, view.rules, voice)}")
    if view.next_rules:
        lines.append(f"The rules change with the next deal ({view.next_rules.name}).")
    lines += in_force(view.pile)
    if view.pile.top:
        top = voice.play(view.pile.play) if voice.suits else in_words(view.pile.play)
        lines.append(f"The last play is {top}, from {view.pile.owner}.")
    return lines


def played(counts: Iterable[tuple[Rank, int, int]]) -> str:
    gone = [f"{'all ' * (count == total)}{counted(count, rank.spoken)}" for rank, count, total in counts if count]
    return f"Played so far: {', '.join(gone) or 'nothing'}."


def faces(view: View | None) -> list[str]:
    worn = [f"{seat.name} is the {seat.face}." for seat in view.seats] if view else []
    return [*worn, f"To change yours, type face and one of: {', '.join(FACES)}."]


def _facts(seat: SeatView, view: View, voice: Voice) -> list[str]:
    facts = (
        (seat.title or "", bool(seat.title)),
        ("host", seat.name == view.host),
        ("bot", bool(seat.bot)),
        ("stepped away" if seat.stepped_away else "a bot is covering", seat.stepped_away or seat.covered),
        ("away", not (seat.connected or seat.bot or seat.covered or seat.stepped_away)),
        (counted(seat.cards, "card") if seat.status == "playing" else seat.status.replace("_", " "), True),
        ("out until the pile clears", seat.locked_out),
        (f"{seat.points} match points", bool(view.rules.match_rounds)),
        (counted(seat.drinks, voice.sip), bool(seat.drinks)),
    )
    return [fact for fact, is_true in facts if is_true]
