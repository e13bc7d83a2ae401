"""A table's settings other than its rules: each one's label, its usual values, and what they mean."""

from server.game.options import Option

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
            "light": "Only every third pass, skip or Social is a sip.",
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
