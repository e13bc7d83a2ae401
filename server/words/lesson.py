"""What the tutorials' coach says. Each front end adds how to do it."""

from server.table.views import Topic, View
from server.words.voice import Voice

_IN_BOTH: dict[Topic, str] = {
    "climb": "Play as high as the last card, or higher. 3 is low, then up to Ace and 2. Suits don't matter.",
    "skipped": "Your match cost the next player their turn.",
    "again": "You won the lead. Get rid of a low card while you can: lead your 5.",
    "passed": "A pass costs just one turn. If all pass, the pile clears, and the dealer sweeps it away.",
    "titles": "First out is President, and last is the Asshole. Next round, the Asshole pays in cards.",
}

COACHING: dict[str, dict[Topic, str]] = {
    "classic": _IN_BOTH
    | {
        "lead": "Be first to get rid of your cards. Whoever has the 3♣ starts every round, and that's you.",
        "beat": "Beat that 8. A 9 would do, but pairs are precious: choose your 10 instead.",
        "match": "You can also match the top. That skips the next player. Put your King on theirs.",
        "skipped": "Being skipped costs a turn, and a sip of your drink. Now watch two 4s beat an Ace.",
        "sets": "More cards beat fewer, whatever their rank. Choose your 7s, and play all three.",
        "stuck": "Nobody can beat three 7s. If you can't play you pass, and a pass costs a sip.",
        "unbeaten": "Nobody beat you, so the pile clears and you lead: any cards of one rank. Lead both 9s.",
        "pairs": "On a pair, it takes a pair as high or higher, or else more cards.",
        "pass": "If you can play, you must. But only your 2 goes here, and you may always keep a 2. Pass.",
        "square": "Four of a rank in a row is a Social: everybody sips, and you lead. Add your two 6s.",
        "two": "A 2 beats anything and clears the pile, and then you lead. Now is the time for yours.",
        "out": "Your 2 won you the lead. Play your Queen and go out.",
        "pick_up": "The Asshole picks up first, and then the rest of you. Touching your cards early costs a sip.",
        "swap": "The President gets the Asshole's two best cards, and gives back their own two worst.",
        "done": "That's the game! As President you may give out sips. Play on, or leave and find your friends.",
    },
    "regional": _IN_BOTH
    | {
        "lead": "Be first to get rid of your cards. The pile is empty, so you lead. Start low, with your 3.",
        "beat": "Your turn again. Beat that 8 as cheaply as you can, with your 9.",
        "match": "You can also match the top. That skips the next player. Put your Queen on theirs.",
        "four": "An Ace is hard to beat, but here a 4 goes on anything and changes nothing. Choose your 4.",
        "sets": "More cards beat fewer, whatever their rank. Even two 3s go on an Ace.",
        "two": "A 2 beats anything and clears the pile. Play yours. Never end on a 2 or a 4: you'd come last!",
        "bait": "You hold three 7s. Lead just one, and see if the fourth comes out.",
        "square": "Four of a rank in a row is a square. You have the missing 7s, so jump in now, even out of turn.",
        "pass": "If you can play, you must. But your King can't go on an Ace, so pass.",
        "out": "Your King beats that 9. Play it and go out.",
        "ask": "As President you ask the Asshole for ranks until you get two cards. A miss is free, so aim high.",
        "give": "Now give back any two cards. Your lowest single cards are the usual choice.",
        "done": "That's the game! Play on against the bots, or leave the table and find your friends.",
    },
}


def coaching(view: View, voice: Voice) -> str:
    return voice.reword(COACHING[view.rules.name].get(view.lesson.topic, "")) if view.lesson else ""
