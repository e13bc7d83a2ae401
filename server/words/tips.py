"""One line of explanation, the first time that a rule affects a player."""

from server.game import events as game
from server.game.events import Event
from server.game.rules import OPTIONS, Rules
from server.table import events as table
from server.words.narrator import Line
from server.words.voice import Voice


class Tips:
    def __init__(self) -> None:
        self._given: set[str] = set()

    def after(self, event: Event, rules: Rules, voice: Voice) -> Line | None:
        tip = _tip(event, rules, voice) if voice.you else None
        if tip is None or tip in self._given:
            return None
        self._given.add(tip)
        return Line(f"Tip: {voice.say(tip)}", "tip")


def _tip(event: Event, rules: Rules, voice: Voice) -> str | None:
    you = voice.you

    def meaning(option: str) -> str:
        return OPTIONS[option].meanings[getattr(rules, option)]

    match event:
        case game.Skipped(player, by) if you in (player, by):
            return "Matching the top, rank and number, skips the next player."
        case game.Passed(player) if player == you:
            return "A pass costs one turn. You are in again next time round."
        case game.Played(player, _, "deuce") if player == you:
            return meaning("twos")
        case game.Played(_, _, "transparent"):
            return meaning("transparent_fours")
        case game.FourInARow():
            return meaning("four_in_a_row")
        case game.Cleared("unbeaten", _, leader) if leader == you:
            return "When nobody beats a play, the pile clears for a new lead."
        case game.WentOut(player, None) if player == you:
            return meaning("bad_finish")
        case game.Handed():
            return meaning("exchange")
        case game.Drink(players) if you in players and not voice.points:
            return "Nobody has to drink: the menu's settings switch your cues to points, and nobody is told."
        case table.PowerPassed():
            return meaning("pick_up")
        case table.Dealt(_, dealer) if dealer == you:
            return "The dealer is also the clearer, who sweeps dead cards away."
        case table.RuleMade():
            return "A President's rule holds all game. Anybody can call out a breach."
    return None
