"""The keys for each of the table's controls. Where several share a key, it is for the first that can be used."""

from server.game.cards import RANKS_AND_JOKER

# What the row of digits types on French and Belgian keyboards, unless Shift is held.
_AZERTY = {"2": "é", "3": '"', "4": "'", "5": "(", "6": "-§", "7": "è", "8": "_", "9": "ç", "T": "10&à"}

KEYMAP: dict[str, tuple[str, ...]] = {
    "aim_on": ("right", "tab", "down"),
    "aim_back": ("left", "up"),
    "order_aimed": ("enter",),
    "stop_aiming": ("escape",),
    # Cards.
    "square": ("space",),
    "confirm": ("enter",),
    "stop_passing": ("p",),
    "pass_ahead": ("p",),
    "pass": ("p",),
    "hold": ("h",),
    "hint": ("h",),
    "undo": ("backspace",),
    "point_on": ("right",),
    "point_back": ("left",),
    "lift": ("up",),
    "lower": ("down",),
    "stop_pointing": (";", "escape"),
    "next_play": ("tab",),
    "previous_play": ("shift+tab",),
    "next_rank": ("right", "tab"),
    "previous_rank": ("left",),
    "more": ("up",),
    "fewer": ("down",),
    **{f"rank_{rank.letter}": (rank.letter.lower(), *_AZERTY.get(rank.letter, "")) for rank in RANKS_AND_JOKER},
    "pick": (";",),
    "sort": ("s",),
    "count": ("i",),
    # Seats.
    "sit_down": ("s",),
    "claim": ("b",),
    "add_bot": ("+",),
    "remove_bot": ("-",),
    "face": ("f",),
    "review": ("v",),
    "try_again": ("r",),
    "yes": ("y",),
    "no": ("n",),
    # Rituals.
    "pick_up": ("u",),
    "sweep": ("w",),
    "order_drink": ("d",),
    "make_rule": ("r",),
    "offer_drinks": ("o",),
    "call_out": ("c",),
    "predict": ("g",),
    # Talk. No reaction's key is what a digit's key types on a French, Belgian or Czech keyboard.
    "talk": ("/",),
    "react": ("e",),
    "wow": ("*",),
    "laugh": (")",),
    "boo": ("<",),
    "nice": ("=",),
    "hurry": (".",),
    "cheers": ("%",),
    "tomato": ("#",),
    "love": (">",),
    "cry": (",",),
    # The rest.
    "pause": ("z",),
    "unpause": ("z",),
    "older": ("pageup",),
    "newer": ("pagedown",),
    "help": ("?",),
    "league": ("l",),
    "scores": ("l",),
    "leave": ("x",),
    "menu": ("escape", "m"),
}

# The keys that make a move.
ACTING_KEYS = ("enter", "space")
_SHOWN_AS = {"right": "←→", "up": "↑↓", "escape": "esc"}


def key_for(control: str) -> str:
    """As the bottom line shows it."""
    key = KEYMAP[control][0]
    return _SHOWN_AS.get(key, key)
