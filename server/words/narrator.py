"""Turns events into sentences, for the screen and for `replay`."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from server.game import events as game
from server.game.cards import faces
from server.game.events import Event
from server.game.rules import Rules
from server.game.titles import Office, title
from server.table import events as table

Tone = Literal["plain", "quiet", "loud", "drink", "chat", "tip"]


class Line(NamedTuple):
    text: str
    tone: Tone = "plain"


def ordinal(number: int) -> str:
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def four_name(rules: Rules) -> str:
    return "square" if rules.four_in_a_row == "any-time" else "Social"


@dataclass
class Narrator:
    """Speaks to one reader, who is "you" in every sentence that they appear in."""

    rules: Rules
    you: str | None = None

    def line(self, event: Event) -> Line | None:
        return self._cards(event) or self._exchange(event) or self._company(event)

    def does(self, player: str, verb: str, yours: str = "") -> str:
        """`Ann plays` or `You play`. Give `yours` where dropping the s is not enough."""
        return f"You {yours or verb.removesuffix('s')}" if player == self.you else f"{player} {verb}"

    def whom(self, player: str) -> str:
        return "you" if player == self.you else player

    def _cards(self, event: Event) -> Line | None:
        match event:
            case game.Played(player, cards, "match"):
                return Line(f"{self.does(player, 'matches', 'match')} {faces(cards)}")
            case game.Played(player, cards, "transparent"):
                return Line(f"{self.does(player, 'plays')} {faces(cards)}, transparent")
            case game.Played(player, cards, _, True):
                return Line(f"{self.does(player, 'jumps')} in with {faces(cards)}")
            case game.Played(player, cards, effect):
                return Line(f"{self.does(player, 'leads' if effect == 'lead' else 'plays')} {faces(cards)}")
            case game.Passed(player):
                return Line(self.does(player, "passes", "pass"), "quiet")
            case game.Skipped(player):
                return Line(f"{self.does(player, 'is', 'are')} skipped", "loud")
            case game.FourInARow(_, rank):
                return Line(f"Four {rank.spoken}s in a row: a {four_name(self.rules)}!", "loud")
            case game.Cleared(why, _, leader):
                cause = {"deuce": "The 2 clears", "unbeaten": "Nobody beats it"}.get(why, "The pile clears")
                return Line(f"{cause}: {self.whom(leader)} to lead", "quiet")
            case game.WentOut(player, None):
                card = "a 2 or a 4" if self.rules.transparent_fours else "a 2"
                return Line(f"{self.does(player, 'goes', 'go')} out on {card}: below every clean finish", "loud")
            case game.WentOut(player, int(place)):
                return Line(f"{self.does(player, 'is', 'are')} out, {ordinal(place)}", "loud")
            case game.Drink(_, "social"):
                return Line("Everybody drinks", "drink")
            case game.Drink(players):
                return Line(self.does(players[0], "drinks"), "drink")
            case game.RoundOver(ranking):
                first = f"{self.does(ranking[0], 'is', 'are')} {title(self.rules, Office.TOP)}"
                last = f"{self.does(ranking[-1], 'is', 'are')} the {title(self.rules, Office.BOTTOM)}"
                return Line(f"{first}. {last}", "loud")
        return None

    def _exchange(self, event: Event) -> Line | None:
        match event:
            case game.Asked(player, of, rank, hit):
                answer = "yes" if hit else "no"
                return Line(f"{self.does(player, 'asks')} {self.whom(of)} for {rank.spoken}s: {answer}")
            case game.Handed(giver, taker, cards):
                return Line(f"{self.does(giver, 'gives')} {self.whom(taker)} {faces(cards)}", "loud")
            case game.Traded(winner, loser, count) if self.you not in (winner, loser):
                return Line(f"{winner} and {loser} swap {counted(count, 'card')}", "quiet")
        return None

    def _company(self, event: Event) -> Line | None:
        match event:
            case table.Joined(player, late):
                return Line(self.does(player, "joins") + (", from the next deal" if late else ""), "quiet")
            case table.Left(player, bot_finishes):
                return Line(self.does(player, "leaves") + (": a bot plays on" if bot_finishes else ""), "quiet")
            case table.NewHost(player):
                return Line(f"{self.does(player, 'is', 'are')} now the table's host")
            case table.SittingOut(player, out):
                return Line(f"{self.does(player, 'is', 'are')} {'out of' if out else 'in for'} the next deal", "quiet")
            case table.Dealt(round, dealer):
                return Line(f"Round {round}: {self.does(dealer, 'deals')}", "loud")
            case table.PlayBegan(leader):
                return Line(f"{self.does(leader, 'has', 'have')} the lead" if leader else "The 3♣ opens", "quiet")
            case table.TimedOut(player):
                return Line(f"{self.does(player, 'is', 'are')} out of time: a bot steps in")
            case table.Said(player, text):
                return Line(f"{player}: {text}", "chat")
            case table.Notice(text):
                return Line(text, "loud")
        return None
