"""The words away from a table's felt: the welcome, the lobby, invitations, and questions that a menu asks first."""

from server.words.voice import Sentence

MOTTO = "Get rid of your cards. Rule the table."
UNSAVED = "NOT SAVED: the server can't write to its disk"

# Arriving.

WHAT_NAME = "What should the table call you?"
OR_ANOTHER_NAME, NAME_LIMIT = "or type another name", "Up to {letters} letters"
NAME_IN_USE = "{name} is already here. If that is you, give that name"
SEAT_HELD = "{name} has a seat at table {table}."
SEAT_IN_USE = "{name} has a seat at table {table}, open on another device."
SEAT_TAKEN = "While you were away, your seat at table {table} went to somebody called {claimant}."
SEAT_EMPTY = Sentence(
    "{name}'s seat is empty. Is it yours? A bot finishes any hand in play, and you play from the next deal.",
    aloud="{name} has an empty seat. If that is you, type claim {name}.",
)
SEAT_LAPSED = Sentence(
    "{lapsed}. You can sit down there again, without your title.",
    aloud="{lapsed}. To sit down there again, type: join {table}",
)
MOVE_HERE = "This brings your seat and your cards to this device."
GIVE_UP_TO_JOIN = "You still have a seat at table {here}. Give it up, and join {there}?"
GIVE_UP_TO_START = "You still have a seat at table {here}. Give it up, and start a new game?"

# The tables, and who is where.

NO_PARTY = "be the first: open a table"
ALL_FULL, PARTY_FULL = "all full: open another table", "full: ask its host for a seat"
DRINKING = {"full": "sips", "light": "few sips", "points": "points"}
NOBODY_THERE, WITH = "nobody is there yet", "with {names}"
DOING = {
    "empty": "Nobody is there yet",
    "waiting": "Waiting for {host} to start",
    "deal": "Dealing round {round}",
    "exchange": "Dealing round {round}",
    "play": "Playing round {round}",
    "results": "Round {round} is over",
}

# Invitations.

JOIN_AT = "Join: {way}"
JOIN_EITHER_WAY = "Join: {link} or {command}"
JOIN_BY_SSH = "Join: {command}, and type yes at the fingerprint question"
FINGERPRINT = "type yes at the fingerprint question"
SCAN_TO_JOIN, JOIN_IN = "Scan to join, or go to", "Join in:"
SCAN_THERE, ON_THE_OTHER_DEVICE = "Scan this there, or go to", "On the other device:"
ALSO_GETS_IT_BACK = "This also gets your seat back after a lost connection"
WORKS_ONCE = "Works once. It shows your cards"

# What something would cost.

MID_ROUND = "You are in the middle of a round."
TABLE_CLOSES = "The table will close."
ROUND_DROPPED = "That round won't count. The table stands."
TRY_LOST = "You get no other try at today's deal, and this one will be unfinished."
GIVE_UP_TO_RETRY = "You have a seat at table {table}. Give it up, and try that move again?"
CLOSES_FOR_GOOD = "Its code, its titles and its league go for good, for all of its members."
MEMBERSHIP_ENDS = "It goes from your lobby, and you from its league. Play there again, and your points are back."
HOSTING_PASSES = "Its oldest member becomes its host. With no other member, it closes."
MEMBER_REMOVED = "They go from its league, and can't come back until the table starts afresh."
STARTS_AFRESH = "It forgets its titles, its Presidents' rules and whom it has removed. The league stays."
BOT_TAKES_OVER = "A bot will play your cards."
TITLE_LOST = "You will no longer be {title}."
TABLE_STANDS = "The table is kept for next time."
TITLE_AT_RISK = "If the others finish a round without you, you will no longer be {title}."
HOST_CHANGES = "Somebody else will be the table's host."
SEAT_KEPT = "You are in the middle of a round. A bot will play your cards, and your seat is kept for {minutes} minutes."
GUEST_FORGOTTEN = "You came without an SSH key, so your settings and your profile will be forgotten."
PROFILE_GOES = Sentence(
    "Your name, settings, saved rules, rating and results go for good.",
    aloud="Your name, settings and results would go for good. To do it, type: delete profile yes",
)
ENDS_NOW = (
    "The game ends now for everybody, with a recap. Titles and scores start again. "
    "You can change the rules without that."
)
ENDS_FOR_TODAY = "The game ends for everybody, with a recap, once any round is over. The titles are kept for next time."
ENDS_AFTER_THIS = (
    "This round is played out, and then the game ends for everybody, with a recap. Titles and scores start again. "
    "You can change the rules without that."
)

# What a menu or a page says of itself.

NOTHING_TO_CHOOSE = "There is nothing to choose from."
ABOUT_A_RULE = "It holds for the rest of the game. The server enforces all but the first kind."
KEYS_WORK_THERE = "These keys work at the table too."
ON_WHOSE_LEFT = Sentence("Who is on {player}'s left?", you="Who is on your left?")
GO_ROUND, SO_FAR = "Go round the room. It holds from the next deal.", "So far: you, {names}."
ROOM_FOR = "Room for {count}. Bots fill in only if too few come."
SOLO_RATING = "You are rated {you}. Easy is {easy}, normal {normal} and hard {hard}."
EARNED = "you have earned this: try it!"
ABOUT_THE_DAILY = (
    "One round of classic, with the same hand and bots for everybody today. You have one try, and no hints."
)
TO_COPY = "To copy it: {command}"
ABOUT_THE_LINES = "Points over par, last {rounds}"
NO_ROUNDS = "You haven't finished a round yet"
LOOKING_FOR_A_POINT = "Looking through your last rounds for a turning point. It takes a few seconds"
NO_TURNING_POINTS = "No turning point turned up in the rounds looked at. Play some more, or ask again for older ones"
BORROWED_PROFILE = "This browser has a profile of its own, so these results aren't kept for it."
REVIEW_QUEUED = "Waiting for a bot to look at your round…"
REVIEWING = Sentence(
    "Going over your choices: {number} of {count}",
    aloud=Sentence(
        "Going over your {count} choices. It takes a few seconds.",
        one="Going over your 1 choice. It takes a few seconds.",
    ),
)
CHOOSE_A_POINT = "{verdict} Choose one to see it."
TO_EXPORT = "To export it: {command}"
