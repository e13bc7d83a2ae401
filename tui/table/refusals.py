"""Why a key does nothing now. Where the key stands for a command, the reason is the server's own."""

from server.game.cards import JOKER_RANK, RANKS_AND_JOKER
from server.game.plays import objection_to_passing, rank_of
from server.lobby.client import Client
from server.table import commands as do
from server.table.views import View
from server.words.prompts import waiting_for
from tui.table.selection import Choice

_COMMANDS: dict[str, type[do.Command]] = {
    "u": do.PickUp,
    "w": do.Sweep,
    "d": do.OrderDrink,
    "r": do.MakeRule,
    "o": do.OfferDrinks,
    "c": do.CallOut,
    "z": do.Pause,
    "plus": do.AddBot,
    "minus": do.RemoveBot,
}
_FOR_CARDS = {"left", "right", "up", "down", "tab", "0", "1", *(rank.letter.lower() for rank in RANKS_AND_JOKER)}


def for_key(key: str, view: View, client: Client) -> str:
    """For a key that no binding takes at this moment."""
    if view.you is None:
        return "You are only watching" + ". s and Enter sit you down" * (not client.read_only)
    if view.paused and (key in _FOR_CARDS or key == "h"):
        return waiting_for(view)
    if key in _COMMANDS and (reason := client.why_not(_COMMANDS[key])):
        return reason
    match key:
        case "v":
            return "Finish a round, and v shows where it turned"
        case "plus" | "minus":
            return "During a game, bots are in the menu: Esc"
        case "y" | "n":
            return "Nobody has asked you anything"
        case "p" if view.your_turn and not view.paused:
            return objection_to_passing(view.rules, view.pile, view.hand) or waiting_for(view)
        case "p":
            return nothing_to_confirm(view)
        case "z":
            return "The table is on a break"
        case "space":
            return no_square(view)
        case "backspace":
            return "There is nothing to undo"
        case _ if key == JOKER_RANK.letter.lower():
            return "To leave, press Esc and then x"
        case _ if key in _FOR_CARDS:
            return "You have no cards to choose from now"
    return "That key does nothing. ? lists the keys"


def no_square(view: View) -> str:
    if view.rules.four_in_a_row == "off":
        return "Four in a row is nothing special here"
    return "You can't make four in a row now"


def nothing_to_confirm(view: View) -> str:
    return "It isn't your turn" if view.phase == "play" and view.hand and not view.paused else waiting_for(view)


def only_choice(view: View, choice: Choice) -> str:
    """For a key that would change how many, when there is no other number."""
    if choice.wanted:
        return f"You ask for one {choice.wanted.spoken} at a time"
    if not choice.cards:
        return "Choose a rank first"
    rank = rank_of(choice.cards)
    if sum(card.rank == rank for card in view.hand) == 1:
        return f"You have only one {rank.spoken}"
    return f"No {'more or fewer' if view.your_turn else 'other'} {rank.spoken}s will do here"
