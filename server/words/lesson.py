"""Words for newcomers: what the tutorial's coach says, and what the bots are like."""

from server.table.commands import Level
from server.table.views import Topic

COACHING: dict[Topic, str] = {
    "lead": "Be first to get rid of your cards. The pile is empty, so you lead. Start low, with your 3.",
    "climb": "Each play has to be as high as the last, or higher. Watch the pile climb.",
    "beat": "Your turn again. Beat that 8 as cheaply as you can, with your 9.",
    "match": "You can also match the top. That skips the next player. Put your Queen on theirs.",
    "skipped": "Your match cost the next player their turn.",
    "four": "An Ace is hard to beat, but here a 4 goes on anything and changes nothing. Slip yours out.",
    "sets": "More cards beat fewer, whatever their rank. Even two 3s go on an Ace.",
    "two": "A 2 goes on anything and clears the pile, and then you lead. Play it. Never keep a 2 or a 4 for last!",
    "bait": "You hold three 7s. Lead just one, and see if the fourth comes out.",
    "square": "Four of a rank in a row is a square. You have the missing 7s, so jump in now, even out of turn.",
    "out": "The square gave you the lead. Play your King and go out.",
    "titles": "First out is President, and last is the Asshole. The titles decide who trades cards next round.",
    "ask": "The exchange: as President you ask for ranks until you get two cards. A miss is free, so aim high.",
    "give": "Now give back any two cards. Your lowest single cards are the usual choice.",
    "done": "That's the game! Play on against the bots, or leave the table and find your friends.",
}

LEVELS: dict[Level, str] = {
    "normal": "a sensible player",
    "easy": "makes a beginner's mistakes",
    "hard": "counts cards and thinks ahead",
}
