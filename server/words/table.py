"""The words on and around the felt, and the answers to a key or a tap that can't be used."""

from server.words.voice import Sentence

# Each title's shorter forms, for where the whole doesn't fit.
SHORT_TITLES = {
    "President": ("Pres.",),
    "Vice President": ("Vice Pres.", "V.Pres", "VP"),
    "Vice Asshole": ("V. Asshole", "V.Ass", "VA"),
    "Vice Intern": ("V.Intern", "VI"),
    "Beer Server": ("Server", "BS"),
    "Snack Server": ("Server", "SS"),
    "Asshole": ("A'hole",),
    "Président": ("Prés.",),
    "Vice-Président": ("Vice-Prés.", "V.Prés", "VP"),
    "Vice-Trouduc": ("V.Trouduc", "VT"),
    "Trou du cul": ("Trouduc", "TdC"),
    "Vizekönig": ("V.König", "VK"),
    "Vize-Arschloch": ("Vize-Arsch", "V.Arsch", "VA"),
    "Arschloch": ("Arsch",),
    "Daihinmin": ("D.hinmin",),
}

# The middle of the felt.

OPENING, ANY_LEAD = "The {card} opens", "Any lead goes"
TO_BEAT = "Beat: {cards}"
CLEARED, NO_TOP = "Pile cleared", "No top card"
# By whether there is a revolution, and whether Jacks have turned the pile. Then the same beside a lock.
TURNED = {
    (True, False): ("REVOLUTION: low wins", "Low wins"),
    (False, True): ("JACK BACK: low wins", "Low wins"),
    (True, True): ("JACK BACK: high wins", "High wins"),
}
ALL_ABOVE = "All above the {rank}"
LOCKED, ONLY = "LOCKED: only {suits}", "{turned}, only {suits}"
RUN = "{dots} {run} of 4 in a row"
TABLE_CODE = "Table code: {code}"
FRIENDS_PICK_IT, FRIENDS_USE = "Friends pick it in the lobby, or use", "Friends use"
HAS_THE_POWER = Sentence("★ {player} has the power", you="★ You have the power")
DEALERS_POWER = Sentence(
    "The {bottom} may give out sips until they pick up their cards.",
    points="The {bottom} may give penalties until they pick up their cards.",
)
PRESIDENTS_POWER = Sentence(
    "The {top} may give out sips for the rest of the round.",
    points="The {top} may give penalties for the rest of the round.",
)
EXCHANGE = "The exchange"
TRADE_STAGES = {
    "asking": "{winner} is asking {loser} for {cards}",
    "giving": "{winner} is choosing what {loser} gets",
    "done": "{winner} and {loser} swapped {cards}",
}
ASK_FOR_A_RANK = "Ask {loser} for a rank"
PLAYED_LAST, LEFT_WITH, HAD = "{name} played", "{name} was left with", "{name} had"
NEARLY_A_RULE = "♛ {name}: one more win for a rule"
NEW_ORDER = "Round {round}: the new order"
THIS_TIME, THE_FIRST_TIME, TODAYS_DEAL = "This time", "The first time", "Today's deal"
THE_REVIEW_SAID = "What the review said"
ENDED_ON, IS_YOU = "{name} (ended on {rank})", "{name} (you)"

# Beside it.

LAST_TIME = "Last time: {top} {first}, {bottom} {last}"
IT_STANDS = "This table is kept for next time"
SECOND_TRY = "Move {move} again. Last time you came {place}"
A_TURNING_POINT = "There was a better move here. You came {place}"
ONE_TRY = "Everybody gets this hand today. You have one try"
FETCH_FOR = "Fetch for {names}"
NEW_RULES = "New rules: {rules}"
TO_SWEEP = Sentence(
    "{count} used cards for {player} to sweep",
    you=Sentence("{count} used cards: press {key[sweep]} to sweep", touch="{count} used cards: tap Sweep"),
)
SWEEP_NOW = Sentence("{player} must sweep: {seconds}", you="SWEEP! {seconds}")
HOW_TO_SWEEP = Sentence("a 2 gives five seconds", you=Sentence("{key[sweep]}, then Enter", touch="tap here"))
TAKE = Sentence(
    Sentence("TAKE {count} SIPS", one="TAKE A SIP"), points=Sentence("TAKE {count} POINTS", one="TAKE A POINT")
)
FINISH = Sentence("FINISH YOUR DRINK", points="TAKE FIVE POINTS")
FINISH_AND_TAKE = Sentence(
    Sentence("FINISH YOUR DRINK AND TAKE {count} SIPS", one="FINISH YOUR DRINK AND TAKE A SIP"),
    points=Sentence("TAKE FIVE POINTS AND {count} MORE"),
)
FOR_ALL_THAT = Sentence("in all, the last {reason}", one="{reason}")
YES, NO = Sentence("Yes: {key[yes]}, Enter", touch="Yes"), Sentence("No: {key[no]}, Enter", touch="No")
NEW_NAME = "You become {name} when this round ends"
WHICH_LOCKS = ", which locks the pile"
ADVICE = {
    "play": "Play {cards}: {why}",
    "pass": "Pass: {why}",
    "give": "Give {cards}: {why}",
    "ask": "Ask for {rank}s: {why}",
}
SOLO_SCORE = "Won {wins} of {rounds} v {level}. Solo rating {rating}."
SOLO_EARNED = "Won {wins} of {rounds}. Try {earned} bots next!"

# Over a dialog.

TURN_BEHIND = Sentence("YOUR TURN! Tap here or press esc", touch="YOUR TURN! Tap here to play")
TIMED_TURN_BEHIND = Sentence(
    "YOUR TURN! {seconds} s. Tap here or press esc", touch="YOUR TURN! Tap here within {seconds} s"
)
TO_DECIDE = "{seconds} s to decide"
BOT_BEHIND = Sentence("A bot is playing for you! Press esc", touch="A bot is playing for you! Tap here")
CHANGES_KEPT = "Not saved yet: your changes wait in the form"
DEVICE_BEHIND = "Is this you? Close this to answer"

# The big display.

FORESAW, GUESSED = "{prophets} predicted {last}", "{prophets} guessed {last}"
NEW_PILE, WHO_OPENS = "New pile", "Who has the {card}?"
IN_A_ROW = "{run} of 4 in a row"
BEAT_THEIRS, MATCH_THEIRS = "Beat {name}'s", "Match {name}'s"
SAID_AT_A_SEAT, HANDS_OFF_IN_SHORT = "said {last}", "Hands off!"
HANDS_OFF = "Hands off! Wait for {name}"
OR_DRINK = Sentence("Touch your cards first, and you drink", points="Touch your cards first, and it is a point")
GIVES_SIPS = Sentence("{name} can make anybody drink", points="{name} can give anybody a point")
TRADE_IN_SHORT = {"asking": "asks for {cards}", "giving": "gives {cards} back", "done": "swapped {cards}"}
SWEEP_THEM, SWEEPS = "{name}, sweep up!", "{name} must sweep up"
ON_TRIAL, TAKES_ORDERS = "{name} is on trial", "{name} takes orders"
TO_PLAY, POWER_HELD = "{name} to play", "{name} has the power"
A_BREAK = "A break. {absent}"
SWEEP_CALL = "{player}, sweep! {seconds}"
MATCH_WON_BIG, TOPS_THE_CHART = "♛ {name} wins the match", "{name} tops the chart"
GAME_OVER, MATCH_WON, SO_FAR = "That's the game!", "{name} wins the match!", "The evening so far"

# Guards against accidents.

TOO_LATE = "The connection was slow, so that was not done. Try again"
TOO_SOON = "The table changed just then. Try again"
PRESS_ENTER_TO = "Press Enter to {act}"
STRAY_ENTER = "Not a slip? Press Enter again"
WOULD_FINISH_LAST = Sentence(
    "You'd finish last. Enter again to do it",
    aloud="You'd finish last. Type it again to do it",
    touch="You'd finish last. Tap Play again to do it",
)
INTO_THE_CHAT = "That is going into the chat. Esc drops it"
NOT_SENT = "Enter again sends it. Esc drops it"
HOW_TO_ANSWER = "To answer: Esc, then {key[yes]} or {key[no]}, and Enter"

# Why not.

NO_SUCH_KEY = "That key does nothing. {key[help]} lists the keys"
ONLY_WATCHING = "You are only watching"
COULD_SIT_DOWN = "You are only watching. {key[sit_down]} and Enter sit you down"
NO_SEAT_TO_TALK = "Only somebody with a seat can talk here"
NOT_ASKED, NO_LONGER_ASKED = "Nobody has asked you anything", "That question is no longer open"
NOT_YOUR_TURN = "It isn't your turn"
NO_HINTS_HERE = "This table plays without hints, so you keep count yourself"
NO_CARDS = "You have no cards to choose from now"
NONE_HELD = "You have no {rank}s"
NOTHING_ELSE = "There is nothing else to choose"
NOTHING_TO_UNDO = "There is nothing to undo"
NOTHING_TO_PLAY, TAP_A_CARD = "You have nothing to play now", "Tap a card first"
CHOOSE_A_RANK = "Choose a rank first"
ASK_FIRST = "First ask for a rank, from those above"
ONE_AT_A_TIME = "You ask for one {rank} at a time"
ONLY_ONE = "You have only one {rank}"
NO_OTHER_COUNT, NO_OTHERS = "No more or fewer {rank}s will do here", "No other {rank}s will do here"
NO_SQUARES_HERE = "Four in a row is nothing special here"
NO_SQUARE_NOW = "You can't make four in a row now"
NOTHING_TO_REVIEW = "Finish a round, and {key[review]} shows where it turned"
BOTS_ARE_IN_THE_MENU = "During a game, bots are in the menu: Esc"
ALREADY_ON_A_BREAK = "The table is on a break"
HOW_TO_LEAVE = "To leave, press Esc and then x"

# What plain mode says when a ritual comes up.

CARDS_TO_SWEEP = "There are used cards to clear away. Type sweep."
TO_ORDER = Sentence("To give out a sip, type order and a name.", points="To give a penalty, type order and a name.")
TO_OFFER = Sentence("To fetch drinks for the table, type offer.", polite="To fetch snacks for the table, type offer.")
TO_MAKE_A_RULE = Sentence(
    "Type rule and your rule. Or: ban word, sip on rank, change option.",
    points="Type rule and your rule. Or: ban word, point on rank, change option.",
)
TO_PREDICT = "To say who will be last, type predict and a name."

# A seat's page.

HAS_POWER = Sentence("may give out sips", points="may give penalties")
TO_SWEEP_AWAY = "{count} to sweep away"
THROW_AT = "Throw one at {name}"
WILL_BE_LAST = "Say that {name} will be last"
WHO_WILL_BE_LAST = "Who will be last?"
ABOUT_PREDICTING = "Nobody is told until the round ends. You can change your mind until only two hold cards."

# The help page.

KEYS_FOR_CARDS = (
    ("← →", "choose a rank, or type it: 2-9 t j q k a"),
    ("↑ ↓", "how many, or type the rank again"),
    ("enter", "play"),
    ("space", "complete the {four}"),
    ("p enter", "pass"),
    ("h", "hint; or hold your turn, when you are about to be passed for"),
)
KEY_FOR_THE_NEXT_PLAY = ("tab", "the next play that goes, sequences included")
KEY_FOR_PICKING = (";", "pick any cards: ← → point, ↑ lifts and ↓ lowers")
TAPPING_EACH = ("tap", "a card to lift it, and again to lower it. The bottom line can be tapped too")
KEY_FOR_A_JOKER = ("x", "a joker; ↑ ↓ adds one to a set")
TAPPING = ("tap", "a card to choose it, and again to play it. The bottom line can be tapped too")
KEY_FOR_THE_LOG = ("PgUp", "scroll the log")
OTHER_KEYS = (
    ("/", "talk; or just start typing"),
    KEY_FOR_THE_LOG,
    ("esc", "menu"),
    ("esc w", "step away, or call a break"),
    ("esc o t", "move to another device, or get your cards back after a lost connection"),
    ("esc x", "leave"),
)
ABOUT_TAPPING_CARDS = "tap one to lift it, and again to lower it. Then tap Play, or flick them up to the pile"
ABOUT_SQUARES = "plays the cards that make four of a rank in a row"
ABOUT_HOLDING = "stops the countdown to a pass that would be made for you"
ABOUT_ORDERING = Sentence(
    "give out a sip: then choose a seat",
    touch=Sentence(
        "makes somebody take a sip, while you have the ★", points="makes somebody take a point, while you have the ★"
    ),
    points="give a penalty: then choose a seat",
)
ABOUT_OFFERING = Sentence(
    "offer drinks",
    touch=Sentence(
        "asks who wants drinks, if fetching them is your job",
        polite="asks who wants snacks, if fetching them is your job",
    ),
    polite="offer snacks",
)
OTHER_BUTTONS = (
    ("Review", "after a round, shows where it turned"),
    ("Chat", "has the whole log, and reactions"),
    ("A seat", "tap it for all about that player, and to throw a reaction at them"),
)
SEAT_SIGNS = (
    ("♛", "the {top}"),
    ("▶ ›", "is in turn; is next"),
    ("░░", "used cards, which this player sweeps away"),
    ("★", Sentence("has the power to give out sips", points="has the power to give penalties")),
)
