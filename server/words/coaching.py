"""What helps a player to learn: the tutorials' coach, the reasons for hints, and a review's verdict."""

from server.table.views import Topic, View
from server.words.voice import Sentence, Voice, Words, ordinal

# What the coach says. Each front end adds how to do it.
_IN_BOTH: dict[Topic, Words] = {
    "climb": "Play as high as the last card, or higher. 3 is low, then up to Ace and 2. Suits don't matter.",
    "skipped": "Your match cost the next player their turn.",
    "again": "You won the lead. Get rid of a low card while you can: lead your 5.",
    "passed": "A pass costs just one turn. If all pass, the pile clears, and the dealer sweeps it away.",
    "titles": "First out is {top}, and last is the {bottom}. Next round, the {bottom} pays in cards.",
}

COACHING: dict[str, dict[Topic, Words]] = {
    "classic": _IN_BOTH
    | {
        "lead": "Be first to get rid of your cards. Whoever has the 3♣ starts every round, and that's you.",
        "beat": "Beat that 8. A 9 would do, but pairs are precious: choose your 10 instead.",
        "match": "You can also match the top. That skips the next player. Put your King on theirs.",
        "skipped": Sentence(
            "Being skipped costs a turn, and a sip of your drink. Now watch two 4s beat an Ace.",
            points="Being skipped costs a turn, and a penalty point. Now watch two 4s beat an Ace.",
        ),
        "sets": "More cards beat fewer, whatever their rank. Choose your 7s, and play all three.",
        "stuck": Sentence(
            "Nobody can beat three 7s. If you can't play you pass, and a pass costs a sip.",
            points="Nobody can beat three 7s. If you can't play you pass, and a pass costs a point.",
        ),
        "unbeaten": "Nobody beat you, so the pile clears and you lead: any cards of one rank. Lead both 9s.",
        "pairs": "On a pair, it takes a pair as high or higher, or else more cards.",
        "pass": "If you can play, you must. But only your 2 goes here, and you may always keep a 2. Pass.",
        "square": Sentence(
            "Four of a rank in a row is a Social: everybody sips, and you lead. Add your two 6s.",
            points="Four of a rank in a row is a Social: everybody takes a point, and you lead. Add your two 6s.",
        ),
        "two": "A 2 beats anything and clears the pile, and then you lead. Now is the time for yours.",
        "out": "Your 2 won you the lead. Play your Queen and go out.",
        "pick_up": Sentence(
            "The {bottom} picks up first, and then the rest of you. Touching your cards early costs a sip.",
            points="The {bottom} picks up first, and then the rest of you. Touching your cards early costs a point.",
        ),
        "ordered": Sentence(
            "You did nothing wrong: the {bottom} may give out sips until they pick up. Pick up after them.",
            points="You did nothing wrong: the {bottom} may give penalties until they pick up. Pick up after them.",
        ),
        "swap": "The {top} gets the {bottom}'s two best cards, and gives back their own two worst.",
        "done": Sentence(
            "That's the game! As {top} you may give out sips. Play on, or leave and find your friends.",
            points="That's the game! As {top} you may give penalties. Play on, or leave and find your friends.",
        ),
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
        "ask": "As {top} you ask the {bottom} for ranks until you get two cards. A miss is free, so aim high.",
        "give": "Now give back any two cards. Your lowest single cards are the usual choice.",
        "done": "That's the game! Play on against the bots, or leave the table and find your friends.",
    },
}

TO_LEAVE = Sentence("To leave: {key[leave]}, Enter.", touch="")

# Why a hint suggests what it does. The keys are `server.bots.reasons.Reason`.
REASONS: dict[str, str] = {
    "out": "it takes you out",
    "square": "four in a row wins you the lead",
    "only": "it's your only play",
    "shed": "you mustn't go out on it",
    "deuce": "a 2 clears the pile and you lead",
    "four": "a 4 goes on anything",
    "skip": "a match skips the next player",
    "match": "the next player must match it too",
    "eight": "an 8 clears the pile and you lead",
    "spade": "the 3♠ beats a joker and you lead",
    "revolution": "four at once make low beat high",
    "joker": "no rank is higher than a joker",
    "wild": "a joker makes up the set",
    "sequence": "a sequence sheds several at once",
    "lock": "it locks the pile to its suits",
    "spares": "it keeps your sequence together",
    "high": "it's hard to beat, so you may lead",
    "lead": "it leaves your other sets whole",
    "whole": "it goes without splitting a set",
    "split": "splitting this set costs you least",
    "stuck": "nothing you hold goes",
    "save": "your cards are worth more later",
    "ask": "it would help your hand most",
    "give": "that costs your hand least",
}

HEADING = "Where did it turn?"
NOT_A_FULL_DEAL = "These hands were set up, not shuffled, so there is nothing to judge."
NO_CHOICES = "You had no choices to make in this round, so it all came down to the deal."
BY_A_BOT = "A bot made your choices in this round, so there is nothing of yours to judge."
# A hand is a weak one if its mean place is this far into the bottom half, where the whole table is 1.
_WEAK = 0.1


def coaching(view: View, voice: Voice) -> str:
    return voice.say(COACHING[view.rules.name].get(view.lesson.topic, "")) if view.lesson else ""


def verdict(place: int, players: int, prospects: float, mistakes: int) -> str:
    """`prospects` is the mean place of the hand that they began with."""
    is_weak = (prospects - 1) / (players - 1) > 0.5 + _WEAK
    usual = f"even played well, a hand like yours comes about {ordinal(round(prospects))}"
    said = [f"You came {ordinal(place)} of {players}."]
    if mistakes:
        if is_weak:
            said.append(f"Your hand was no help: {usual}.")
        which = "One choice" if mistakes == 1 else "These choices"
        said.append(f"{which} could have gone better, on average over the cards that the others might have held.")
    elif place > (players + 1) / 2 and is_weak:
        said.append(f"The deal was to blame: {usual}, and no other move was clearly better.")
    else:
        said.append("You played well: no other move was clearly better.")
        if place > prospects + 0.5:
            said.append("The others' cards just fell badly for you.")
    return " ".join(said)
