"""Players' text is made safe once, here, on its way into the lobby."""

import unicodedata
from functools import lru_cache

import regex
from rich.cells import cell_len, set_cell_size

from server.game.refusal import Refused
from server.table.seating import BOT_NAMES

NAME_CELLS = 12
TABLE_NAME_CELLS = 24
LINE_LENGTH = 200

# Controls, bidi and other invisible characters could drive a terminal or hide in a name. Persian and Indic scripts
# need the joiners, so those stay after a letter. Skin tones and keycaps are dropped, since few terminals draw them.
_UNSAFE = regex.compile(
    r"(?!(?<=[\p{L}\p{M}])(?<!\ufe0f)[\u200c\u200d])[\p{C}\p{Default_Ignorable_Code_Point}\p{Emoji_Modifier}\u20e3]"
)
_SPACES = regex.compile(r"[\s\u2800]+")
_LOOSE_MARKS = regex.compile(r"(?<=^| )[\p{M}\u200c\u200d]+|(?<=[\p{M}\u200c\u200d]{4})[\p{M}\u200c\u200d]+")
_SPACING = regex.compile(r"[\s_.\-\u200c\u200d]")


def clean(text: str) -> str:
    visible = unicodedata.normalize("NFC", _UNSAFE.sub("", _SPACES.sub(" ", text)))
    return " ".join(_LOOSE_MARKS.sub("", visible).split())


def is_typable(character: str) -> bool:
    """Whether a line that is being typed should take it. Python counts joiners and most spaces as unprintable."""
    return character.isprintable() or character in "\u200c\u200d" or unicodedata.category(character) == "Zs"


def login_name(user: str) -> str:
    """A user name without its domain, as Windows and company logins have one."""
    return shortened(user.rpartition("\\")[2].partition("@")[0], NAME_CELLS)


def line(text: str) -> str:
    """One line of chat, or a rule."""
    if len(text) > LINE_LENGTH:
        raise Refused(f"That is too long: the most is {LINE_LENGTH} characters", "too_long")
    if not (cleaned := clean(text)):
        raise Refused("There is nothing to say", "empty")
    return cleaned


def label(text: str, cells: int) -> str:
    if len(text) > LINE_LENGTH or cell_len(cleaned := clean(text)) > cells:
        raise Refused(f"That name is too long: the most is {cells} letters", "too_long")
    return cleaned


def shortened(text: str, cells: int) -> str:
    return set_cell_size(clean(text[:LINE_LENGTH]), cells).strip()


@lru_cache(maxsize=4096)
def _likeness(name: str) -> str:
    return _SPACING.sub("", unicodedata.normalize("NFKC", name)).casefold()


def likeness(name: str) -> str:
    """Names that are alike by this measure count as the same name."""
    return _likeness(name[: 4 * NAME_CELLS])


RESERVED = {likeness(name) for name in ("", "you", "everybody", "guest", "watch", *BOT_NAMES)}
