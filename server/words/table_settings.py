"""A table's settings other than its rules: each one's label, its usual values, and what they mean."""

from server.game.options import Option, Value
from server.table.commands import Level

LEVELS: dict[Level, str] = {
    "normal": "a sensible player",
    "easy": "makes a beginner's mistakes",
    "hard": "counts cards and thinks ahead",
}

TABLE_SETTINGS: dict[str, Option] = {
    "pace": Option(
        "Pace",
        {
            "relaxed": "Long pauses, with time to follow every move.",
            "normal": "Bots and automatic passes take about a second.",
            "fast": "Short pauses, for people who know the game.",
            "instant": "No pauses, countdowns or automatic passes. Meant for programs.",
        },
    ),
    "sips": Option(
        "Drinking",
        {
            "full": "You sip whenever the game says so. Anybody can quietly switch to points.",
            "light": "Only every third pass, skip or four in a row is a sip.",
            "points": "Penalty points instead. Nobody drinks.",
        },
    ),
    "turn_clock": Option(
        "Turn clock",
        {
            **{n: f"After {n} seconds a bot moves for you. Never when you play alone." for n in (15, 30, 60)},
            0: "No clock: the table waits for ever.",
        },
    ),
    "hints": Option("Hints", {True: "The h key suggests a play.", False: "Nobody gets hints."}),
    "listed": Option(
        "Listed",
        {True: "Anybody in the lobby can see it and join.", False: "Only people who know its code can join or watch."},
    ),
}

# What a form shows for the values whose own names are for programs.
VALUE_WORDS: dict[Value, str] = {
    "auto": "automatic",
    "clear-any": "clear",
    "clear-single": "one clears",
    "high": "just high",
    "in-turn": "on your turn",
    "unless-deuce": "except 2s",
    "three-of-clubs": "the 3♣",
    "best-for-choice": "winners pick",
    "request": "winners ask",
    "three-running": "3 wins running",
    "three-in-all": "any 3 wins",
    "skip": "skips one",
    "skip-each": "skips several",
    "ou-rien": "match or pass",
    "forbidden": "not allowed",
    "at-once": "out at once",
    "truecolor": "millions",
    "ascii": "letters",
    "unicode": "symbols",
}
