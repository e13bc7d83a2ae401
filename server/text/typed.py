"""Reads what people type in plain mode: `7 7`, `77`, `10h`, `K♠`, `pass`, `order Ann`, `create regional seats=6`."""

import re
from collections.abc import Container
from contextlib import suppress
from typing import Any, get_args

from server.game.cards import JOKER, Card, Cards, Rank, without
from server.game.legal import legal_readings
from server.game.options import TRUTH, parse
from server.game.plays import read, readings
from server.game.presets import PRESETS
from server.game.refusal import Refused
from server.game.rules import OPTIONS
from server.lobby.commands import FIRST_TUTORIAL, Configure
from server.lobby.personal import PREFERENCES
from server.table.commands import Command, Give, Level, Play, SeatOrder, Unpause
from server.table.mentions import folded
from server.table.settings import PACES
from server.table.views import View
from server.text.catalogue import COMMANDS, build

ALIASES = {
    "p": "pass", "h": "hint", "quick": "quick_play", "name": "rename", "new": "create", "bot": "add_bot",
    "pickup": "pick_up", "order": "order_drink", "offer": "offer_drinks", "rule": "make_rule", "set": "prefer",
    "continue": "resume", "learn": "tutorial", "deal": "deal_now", "party": "join_party",
    "join_the_party": "join_party", "change": "configure", "away": "step_away", "break": "take_break",
    "take_a_break": "take_break", "shuffle": "shuffle_seats", "brb": "step_away", "why": "review",
    "sip_on_rank": "drink_on_rank", "point_on_rank": "drink_on_rank", "throw": "react",
    "practise": "practice", "same_again": "again", "daily_deal": "daily",
}  # fmt: skip
_RANK, _SUIT = r"10|[2-9tjqkax]", "[cdhs♣♦♥♠]"
_WORD = re.compile(rf"(joker|jack|queen|king|ace|{_RANK})({_SUIT})?", re.IGNORECASE)
_IGNORED = re.compile(r"[\s,\ufe0e\ufe0f]+")
_AS = re.compile(r"\s+as(?=\s+\S)", re.IGNORECASE)
_SETTING = re.compile(r'\w+=["“][^"”]*["”]|[^\s,]+')
_NOT_A_COMMAND = "I don't know that. Type help, or say and then your words to talk"
_QUOTES = '"“”'
_AS_ON_THE_FORM = {"drinking": "sips", "cues": "sips", "clock": "turn_clock"}


def _pieces(text: str) -> list[tuple[str, str]] | None:
    """Each card's rank and, if it was given, suit."""
    # As records spell a joker. Two jokers are typed "x x".
    joined = _IGNORED.sub("", re.sub(r"\bXx\b", "x", text))
    pieces = _WORD.findall(joined)
    return pieces if pieces and sum(len(rank + suit) for rank, suit in pieces) == len(joined) else None


def cards(text: str, hand: Cards) -> Cards:
    """A rank without a suit takes the lowest such card that isn't otherwise named."""
    if (pieces := _pieces(text)) is None:
        raise Refused("Name the cards, as in 7 7, 10h or K", "unknown_card")
    chosen = tuple(Card.parse(Rank.parse(rank).letter + suit) for rank, suit in pieces if suit)
    for rank in (Rank.parse(rank) for rank, suit in pieces if not suit):
        card = next((card for card in without(hand, chosen) if card.rank == rank), None)
        if card is None:
            held = any(card.rank == rank for card in hand)
            raise Refused(f"You don't have {'that many' if held else 'any'} {rank.spoken}s", "not_held")
        chosen += (card,)
    return chosen


def command(line: str, view: View | None, rule_sets: Container[str] = PRESETS) -> Command:
    hand = view.hand if view else ()
    if view and (renaming := re.fullmatch(r"\s*(?:re)?name (?:the )?table (.+)", line, re.IGNORECASE)):
        return Configure(name=renaming[1].strip(_QUOTES))
    verb, rest = _verb(line)
    if verb is None and view and _pieces(line):
        verb, rest = next((each for each in ("ask", "give") if view.action(COMMANDS[each])), "play"), line
    if verb is None:
        raise Refused(_NOT_A_COMMAND, "unknown_command")
    if verb == "give":
        return Give(cards(rest, hand))
    if verb == "play":
        return _play(rest, view) if view else Play(cards(rest, hand))
    if verb == "resume" and view and view.action(Unpause):
        return Unpause()
    if verb in ("create", "configure") and rest:
        settings = _table_settings(_in_one_word(rest), rule_sets)
        if verb == "configure" and view and settings.get("rules", "").lower() == (view.next_rules or view.rules).name:
            # Any options then add to the table's house rules.
            del settings["rules"]
        return build({"do": verb, **settings}, strict=False)
    if verb == "solo":
        return solo(rest.split(), rule_sets)
    if verb == "tutorial" and not rest:
        return FIRST_TUTORIAL
    if verb == "seat_order" and rest:
        return SeatOrder(_names(rest, [seat.name for seat in view.seats] if view else []))
    return build({"do": verb, **_arguments(verb, rest, line)}, strict=False)


def _play(text: str, view: View) -> Play:
    """After `as` come the cards that the jokers stand for, or else all of the play."""
    # The word is also the Ace of spades, so each place where it could part the line is tried.
    problem = None
    for word in _AS.finditer(text):
        before, after = text[: word.start()], text[word.end() :]
        try:
            if JOKER in (chosen := _suited(before, view)):
                return Play(chosen, read_as=read(view.rules, chosen, _reading(after, chosen)).reading)
        except Refused as refusal:
            problem = refusal
    if problem and not _is_a_play(text, view):
        raise problem
    return Play(_suited(text, view))


def _reading(text: str, chosen: Cards) -> Cards:
    if (pieces := _pieces(text)) is None:
        raise Refused("After as, name the card that the joker stands for, such as 7h", "unknown_card")
    naturals = tuple(card for card in chosen if card != JOKER)
    named = tuple(_named(rank, suit, naturals) for rank, suit in pieces)
    return named if len(named) == len(chosen) else naturals + named


def _is_a_play(text: str, view: View) -> bool:
    with suppress(Refused):
        without(view.hand, chosen := cards(text, view.hand))
        return bool(readings(view.rules, chosen))
    return False


def _named(rank: str, suit: str, naturals: Cards) -> Card:
    """With no suit, it is the play's own card of that rank, or else follows the play's suit."""
    if suit or rank.lower() in ("x", "joker"):
        return Card.parse(Rank.parse(rank).letter + (suit or "x"))
    own = (card for card in naturals if card.rank == Rank.parse(rank))
    return next(own, Card.of(Rank.parse(rank), naturals[0].suit if naturals else 0))


def _suited(text: str, view: View) -> Cards:
    """Suits that are left out are the lowest, unless others would make it a play that goes."""
    lowest = cards(text, view.hand)
    if legal_readings(view.rules, view.pile, lowest, in_turn=view.your_turn):
        return lowest
    named = {Card.parse(Rank.parse(rank).letter + suit) for rank, suit in _pieces(text) or () if suit}
    ranks = sorted(card.rank for card in lowest)
    alike = (each for each in view.legal if sorted(card.rank for card in each) == ranks and named <= set(each))
    return next(alike, lowest)


def solo(words: list[str], rule_sets: Container[str] = PRESETS) -> Command:
    """The rules, the bots' level and the pace may come in any order, or be left out. `sips` asks for those."""
    given: dict[str, str] = {}
    for word in (word.lower().strip(",") for word in _in_one_word(" ".join(words)).split()):
        name, _, value = ("sips=full" if word == "sips" else word).rpartition("=")
        is_a_level = value in get_args(Level) and value not in rule_sets
        # Both a level and a pace are called normal, and the level comes first.
        if value in PACES and value not in rule_sets and ("level" in given or not is_a_level):
            name = name or "pace"
        name = name or ("level" if is_a_level or "rules" in given else "rules")
        if name in given or name not in ("rules", "level", "sips", "pace"):
            raise Refused("Name the rules and the bots' level, as in: solo regional hard", "bad_command")
        given[name] = value
    return build({"do": "solo", **given})


def _in_one_word(text: str) -> str:
    """One preset is commonly called by three. A table's name, which follows an equals sign, may be the same."""
    return re.sub(r"(?i)^([^=]*?)\btrou du cul\b", r"\1trou-du-cul", text)


def _names(text: str, seated: list[str]) -> tuple[str, ...]:
    """Commas are optional, and a name may have a space in it, so the longest names are tried first."""
    known = "".join(f"{re.escape(folded(name))}|" for name in sorted(seated, key=len, reverse=True))
    return tuple(re.findall(rf"(?:{known}[^\s,]+)(?![^\s,])", folded(text)))


def _verb(line: str) -> tuple[str | None, str]:
    """Verbs may be typed with spaces for underscores, so try the longest first."""
    for length in (3, 2, 1):
        words = line.split(maxsplit=length)
        verb = "_".join(words[:length]).lower().replace("-", "_")
        if len(words) >= length and (verb := ALIASES.get(verb, verb)) in COMMANDS:
            return verb, "".join(words[length:])
    return None, ""


def _arguments(verb: str, rest: str, line: str) -> dict[str, Any]:
    kind = COMMANDS[verb]
    names = kind.__struct_fields__
    if verb == "configure" and not rest:
        raise Refused('Say what to change, as in: configure regional pace=relaxed name="The Kitchen"', "bad_command")
    if not rest:
        if required := names[: len(names) - len(kind.__struct_defaults__)]:
            typed = " ".join(line.lower().split())
            raise Refused(f"Type {typed} and then the {' and the '.join(required)}", "bad_command")
        return {}
    if names in ((), ("version",)) and rest.lower().removeprefix("the ").rstrip(".!") not in ("table", "game"):
        # It is a sentence that happens to begin with a verb, such as "pass the salt".
        raise Refused(_NOT_A_COMMAND, "unknown_command")
    if verb in ("prefer", "change_option"):
        name, _, value = rest.replace("=", " ").partition(" ")
        return dict(zip(names, (name, _value(name, value.strip().strip(_QUOTES))), strict=True))
    if verb == "call_out" and (numbered := re.fullmatch(r"(.+) rule (\d{1,4})", rest)):
        return {"player": numbered[1], "rule": numbered[2]}
    if verb == "react" and (thrown := re.fullmatch(r"(?:a )?(\S+)(?:\s+(?:at |to )?(.+))?", rest.strip())):
        return {"reaction": thrown[1].lower(), "at": thrown[2]}
    if verb == "retry" and len(numbers := re.findall(r"\d+", rest)) == 2:
        return {"number": numbers[0], "move": numbers[1]}
    if verb == "retry":
        raise Refused("Type retry with a round's number and a move's, as in: retry 12 9", "bad_command")
    if verb == "remove" and (found := re.fullmatch(r"(.+) from (?:table )?(\w{4})\.?", rest.strip(), re.IGNORECASE)):
        return {"player": found[1], "table": found[2]}
    if verb == "face":
        return {"face": rest.strip().lower()}
    if verb in ("replay", "review"):
        return {"number": rest.removeprefix("#")}
    return {names[0]: TRUTH.get(rest.lower(), rest) if names[0] == "yes" else rest} if names else {}


def _table_settings(text: str, rule_sets: Container[str]) -> dict[str, Any]:
    settings: dict[str, Any] = {"options": {}}
    name = ""
    for word in _SETTING.findall(re.sub(r"\s*=\s*", "=", text)):
        if name == "name" and "=" not in word and word.lower() not in rule_sets and word != "standing":
            # A name of several words, typed without quotes.
            settings["name"] += f" {word}"
            continue
        name, equals, value = word.partition("=")
        name, value = name.lower().replace("-", "_"), value.strip(_QUOTES)
        name = _AS_ON_THE_FORM.get(name, name)
        value = value if name == "name" or "," in value else value.lower()
        if name == "standing" and not equals and name not in rule_sets:
            settings["standing"] = True
        elif not equals:
            settings["rules"] = word
        elif name in COMMANDS["create"].__struct_fields__ and name != "options":
            settings[name] = TRUTH.get(value, value) if name in ("listed", "hints", "standing") else value
        else:
            settings["options"][name] = _value(name, value)
    return settings


def _value(name: str, text: str) -> object:
    values = OPTIONS.get(name) or PREFERENCES.get(name)
    return parse(text, values) if values else text
