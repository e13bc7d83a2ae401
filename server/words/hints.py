"""Why a hint suggests what it does. The keys are `server.bots.normal.Reason`."""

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
    "lead": "it leaves your other sets whole",
    "whole": "it goes without splitting a set",
    "split": "splitting this set costs you least",
    "stuck": "nothing you hold goes",
    "save": "your cards are worth more later",
    "ask": "it would help your hand most",
    "give": "you'll miss these least",
}
