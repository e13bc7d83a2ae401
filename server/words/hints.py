"""Why a hint suggests what it does. The keys are `server.bots.normal.Reason`."""

REASONS: dict[str, str] = {
    "out": "it takes you out",
    "square": "four in a row wins you the lead",
    "only": "it's your only play",
    "shed": "you mustn't go out on it",
    "deuce": "a 2 clears the pile and you lead",
    "four": "a 4 goes on anything",
    "skip": "a match skips the next player",
    "lead": "it sheds a rank and splits no set",
    "whole": "it goes without splitting a set",
    "split": "splitting this set costs you least",
    "stuck": "nothing you hold goes",
    "save": "your cards are worth more later",
    "ask": "it would help your hand most",
    "give": "you'll miss these least",
}
