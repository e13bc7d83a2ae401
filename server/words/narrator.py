"""Turns events into sentences, for the screen and for `replay`."""

from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from server.game import events as game
from server.game.events import Event
from server.game.plays import rank_of
from server.game.rules import Rules
from server.game.titles import Office
from server.table import events as table
from server.table.settings import MINUTES_A_SEAT_WAITS
from server.words import changes, party
from server.words.voice import Voice, counted, four_name, listed, ordinal

Tone = Literal["plain", "quiet", "loud", "drink", "chat", "tip"]

_CLEARS = {
    "deuce": "The 2 clears",
    "eight": "The 8 clears",
    "spade": "The 3♠ beats the joker",
    "unbeaten": "Nobody beats it",
}


# Each screen keeps hundreds, which the garbage collector needn't walk.
class Line(Struct, frozen=True, gc=False):
    text: str
    tone: Tone = "plain"


@dataclass
class Narrator:
    rules: Rules
    voice: Voice = field(default_factory=Voice)

    def line(self, event: Event) -> Line | None:
        return (
            self._cards(event)
            or self._exchange(event)
            or self._company(event)
            or self._hosting(event)
            or self._party(event)
            or self._presence(event)
        )

    def _cards(self, event: Event) -> Line | None:
        match event:
            case game.Played(player, cards, "match"):
                demand = f": {rank_of(cards).spoken}s or nothing" if self.rules.equal_rank == "ou-rien" else ""
                return Line(f"{self.voice.does(player, 'matches', 'match')} {self.voice.cards(cards)}{demand}")
            case game.Played(player, cards, "transparent"):
                return Line(f"{self.voice.does(player, 'plays')} {self.voice.cards(cards)}, which changes nothing")
            case game.Played(player, cards, _, True):
                return Line(f"{self.voice.does(player, 'jumps')} in with {self.voice.cards(cards)}")
            case game.Played(player, cards, effect):
                return Line(
                    f"{self.voice.does(player, 'leads' if effect == 'lead' else 'plays')} {self.voice.cards(cards)}"
                )
            case game.Passed(player):
                return Line(self.voice.does(player, "passes", "pass"), "quiet")
            case game.Skipped(player):
                return Line(f"{self.voice.does(player, 'is', 'are')} skipped", "loud")
            case game.FourInARow(player, rank):
                made = f"{self.voice.does(player, 'makes')} four {rank.spoken}s in a row"
                return Line(f"{made}: a {four_name(self.rules)}!", "loud")
            case game.Revolution(_, reversed):
                return Line(
                    "Revolution! Low cards now beat high" if reversed else "Counter-revolution! High beats low again",
                    "loud",
                )
            case game.Fell(player) if self.rules.fallen_president == "at-once":
                return Line(
                    f"{self.voice.does(player, 'fails')} to win again, and must leave the round in last place", "loud"
                )
            case game.Fell(player):
                return Line(f"{self.voice.does(player, 'fails')} to win again, and so will come last", "loud")
            case table.MatchWon(player, points):
                return Line(f"{self.voice.does(player, 'wins')} the match with {points} points!", "loud")
            case game.Cleared(why, _, leader):
                cause = _CLEARS.get(why, "The pile clears")
                return Line(f"{cause}: {self.voice.whom(leader)} to lead", "quiet")
            case game.WentOut(player, None):
                card = "a 2 or a 4" if self.rules.transparent_fours else "a 2"
                return Line(f"{self.voice.does(player, 'goes', 'go')} out on {card}, which means the bottom", "loud")
            case game.WentOut(player, int(place)):
                return Line(f"{self.voice.does(player, 'is', 'are')} out, {ordinal(place)}", "loud")
            case game.Drink():
                return Line(party.drink(event, self.voice), "drink")
            case game.RoundOver(ranking):
                first = f"{self.voice.does(ranking[0], 'is', 'are')} {self.voice.title(self.rules, Office.TOP)}"
                last = f"{self.voice.does(ranking[-1], 'is', 'are')} the {self.voice.title(self.rules, Office.BOTTOM)}"
                return Line(f"{first}. {last}", "loud")
        return None

    def _exchange(self, event: Event) -> Line | None:
        match event:
            case game.Asked(player, of):
                question, answer = party.spoken(event)
                return Line(f'{self.voice.does(player, "asks")} {self.voice.whom(of)}: "{question}" "{answer}"')
            case game.Handed(giver, taker, cards):
                return Line(
                    f"{self.voice.does(giver, 'gives')} {self.voice.whom(taker)} {self.voice.cards(cards)}", "loud"
                )
            case game.Traded(winner, loser, count) if self.voice.you not in (winner, loser):
                return Line(f"{winner} and {loser} swap {counted(count, 'card')}", "quiet")
        return None

    def _company(self, event: Event) -> Line | None:
        match event:
            case table.Joined(player, late):
                return Line(self.voice.does(player, "joins") + (", from the next deal" if late else ""), "quiet")
            case table.Left(player, bot_finishes):
                return Line(
                    self.voice.does(player, "leaves") + (": the hand is played out" if bot_finishes else ""), "quiet"
                )
            case table.Renamed(was, player):
                return Line(f"You are now called {player}" if player == self.voice.you else f"{was} is now {player}")
            case table.SittingOut(player, out):
                return Line(
                    f"{self.voice.does(player, 'is', 'are')} {'out of' if out else 'in for'} the next deal", "quiet"
                )
            case table.Dealt(round, dealer):
                return Line(f"Round {round}: {self.voice.does(dealer, 'deals')}", "loud")
            case table.PlayBegan(leader):
                return Line(f"{self.voice.does(leader, 'has', 'have')} the lead" if leader else "The 3♣ opens", "quiet")
            case table.TimedOut(player):
                return Line(f"{self.voice.does(player, 'is', 'are')} out of time: a bot steps in")
            case table.Said(player, text):
                return Line(f"{player}: {text}", "chat")
            case table.Reacted(player, reaction):
                return Line(f"{player}: {party.REACTIONS[reaction]}", "chat")
            case table.Removed(player, by):
                return Line(f"{self.voice.does(by, 'removes')} {player} from the table")
            case table.LastRound(by):
                return Line(f"{self.voice.does(by, 'calls')} it a night: this is the last round", "loud")
            case table.PlayingOn(by):
                return Line(f"{self.voice.does(by, 'takes')} that back: the game goes on after this round", "loud")
            case table.Notice(text):
                return Line(text, "loud")
        return None

    def _hosting(self, event: Event) -> Line | None:
        voice = self.voice
        match event:
            case table.NewHost(player):
                return Line(f"{voice.does(player, 'is', 'are')} now the table's host", "loud")
            case table.StandingIn(player, host):
                return Line(f"{voice.does(player, 'stands')} in as host for {voice.whom(host)}", "loud")
            case table.HostBack(player):
                return Line(f"{voice.does(player, 'is', 'are')} host again", "quiet")
            case table.NewCode(code):
                return Line(f"The table's code is now {code}, since the old one could be guessed", "loud")
            case table.Configured():
                return Line(changes.configured(event, self.rules, voice), "loud")
            case table.NewRules(rules):
                return Line(f"The rules change with this deal ({rules})", "loud")
            case table.Reseated(by, players):
                order = ", ".join(map(voice.whom, players))
                return Line(f"{voice.does(by, 'reseats')} the table for the next deal: {order}", "loud")
            case table.FoundFull(player):
                return Line(f"{voice.does(player, 'wants')} to play, but the table is full")
            case table.HeavyRound(sips):
                return Line(f"That round came to about {sips} {voice.sip}s each", "drink")
        return None

    def _party(self, event: Event) -> Line | None:
        voice = self.voice
        match event:
            case table.PowerPassed(player):
                return Line(f"{voice.does(player, 'has', 'have')} the power to {voice.give_some}", "loud")
            case table.Swept(player, _, True):
                return Line(f"{voice.does(player, 'is', 'are')} too slow: the cards sweep themselves", "loud")
            case table.Swept(player):
                return Line(voice.does(player, "sweeps"), "quiet")
            case table.Volunteered(player):
                return Line(f"{voice.does(player, 'volunteers')} to sweep the used cards")
            case table.Offered(player):
                return Line(f"{voice.does(player, 'offers')} to fetch {party.refreshments(voice)}", "loud")
            case table.OrderIn(_, wanted):
                return Line(f"The order: {listed(wanted) or 'nobody wants anything'}", "loud")
            case table.RuleEarned(player):
                top = voice.title(self.rules, Office.TOP)
                return Line(f"{top} three times! {voice.does(player, 'gets')} to make a rule", "loud")
            case table.RuleMade(rule):
                return Line(f"{rule.by}'s rule: {party.rule_text(rule, self.rules, voice)}", "loud")
            case table.CalledOut(charge):
                broken = party.rule_text(charge.rule, self.rules, voice)
                return Line(f"{voice.does(charge.by, 'calls')} {voice.whom(charge.accused)} out: {broken}", "loud")
            case table.Judged(None):
                return Line("No verdict in time, so not guilty")
            case table.Judged(str(by), _, upheld):
                return Line(f"{voice.does(by, 'says')} {'guilty' if upheld else 'not guilty'}")
            case table.ThriceAsshole(player):
                return Line(f"{voice.does(player, 'is', 'are')} last three rounds running", "loud")
        return None

    def _presence(self, event: Event) -> Line | None:
        voice = self.voice
        match event:
            case table.Dropped(player, on_purpose):
                return Line(f"{player} has quit: a bot covers" if on_purpose else f"{player} has lost the connection")
            case table.Covered(player):
                return Line(f"A bot covers for {voice.whom(player)}")
            case table.CameBack(player):
                return Line(f"{voice.does(player, 'is', 'are')} back")
            case table.Released(player):
                return Line(f"{player} has been away for {MINUTES_A_SEAT_WAITS} minutes, so the seat is free", "quiet")
            case table.SteppedAway(player, str(stand_in)):
                hosting = f"{voice.does(stand_in, 'is', 'are')} host meanwhile"
                return Line(f"{voice.does(player, 'steps')} away: a bot covers. {hosting}", "loud")
            case table.SteppedAway(player):
                return Line(f"{voice.does(player, 'steps')} away: a bot covers")
            case table.BreakCalled(by):
                return Line(f"{voice.does(by, 'calls')} a break before the next deal", "loud")
            case table.BreakEnded(by):
                return Line(f"{voice.does(by, 'ends')} the break", "loud")
            case table.Paused(by, paused):
                return Line(f"{voice.does(by, 'pauses' if paused else 'unpauses')} the table", "loud")
            case table.SeatTaken(player, _, True):
                return Line(f"{player} is back, and has the seat again", "loud")
            case table.SeatTaken(player, seat) if player == seat:
                return Line(f"{player} is back, on another device", "loud")
            case table.SeatTaken(player, seat):
                return Line(f"{player} takes {seat}'s seat", "loud")
            case table.Claimed(player, seat) if player == seat:
                return Line(f"Somebody says that they are {seat}, and asks for that empty seat", "loud")
            case table.Claimed(player, seat):
                return Line(f"{player} asks for {seat}'s empty seat", "loud")
            case table.ClaimAnswered(None, player):
                return Line(f"{player}'s request for a seat got no answer in time")
            case table.ClaimAnswered(str(by), player, approved):
                return Line(f"{voice.does(by, 'approves' if approved else 'refuses')} {player}'s request", "loud")
        return None
