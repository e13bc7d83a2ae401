"""Turns events into the lines of the log."""

from functools import partial
from typing import Literal

from msgspec import Struct, structs

from server.game import events as game
from server.game.cards import suits_named
from server.game.events import Event
from server.game.options import Value
from server.game.presets import PRESETS
from server.game.rules import OPENING_CARDS, Rules
from server.table import events as table
from server.table.settings import MINUTES_A_SEAT_WAITS
from server.words import options, party, remarks
from server.words.voice import ANYBODY, Sentence, Voice, Words, four_name, listed, ordinal

# What kind of thing is being said. A front end chooses a colour for each.
Tone = Literal[
    "plain", "quiet", "loud", "drink", "chat", "tip", "good", "bad", "chance", "caution", "alarm", "note", "remark"
]


# Each screen keeps hundreds, which the garbage collector needn't walk.
class Line(Struct, frozen=True, gc=False):
    text: str
    tone: Tone = "plain"
    # A player's own words, with which it ends. They may run from right to left.
    quote: str = ""
    picture: options.Picture = ()

    @property
    def with_its_picture(self) -> str:
        """For where no card can be drawn."""
        plays = (" ".join(card.face if card else "░░" for card in play) for play in self.picture)
        return f"{self.text} [{'] › ['.join(plays)}]" if self.picture else self.text


def _row(tone: Tone, usual: Words, you: Words | None = None, **others: Words) -> tuple[Tone, Words]:
    return tone, Sentence(usual, you=you, **others)


_plain, _quiet, _loud = partial(_row, "plain"), partial(_row, "quiet"), partial(_row, "loud")

# An event's line, and then how it reads to the player that it is about. A key that is a pair is for one case of the
# event: a field that is set, or a name from `_case`. The blanks are its fields, and `_blanks`.
_LINES: dict[type[Event] | tuple[type[Event], object], tuple[Tone, Words]] = {
    # The cards.
    game.Played: _plain("{player} plays {cards}", "You play {cards}"),
    (game.Played, "lead"): _plain("{player} leads {cards}", "You lead {cards}"),
    (game.Played, "jump"): _plain("{player} jumps in with {cards}", "You jump in with {cards}"),
    (game.Played, "match"): _plain("{player} matches {cards}", "You match {cards}"),
    (game.Played, "ou-rien"): _plain(
        "{player} matches {cards}: {rank}s or nothing", "You match {cards}: {rank}s or nothing"
    ),
    (game.Played, "transparent"): _plain(
        "{player} plays {cards}, which changes nothing", "You play {cards}, which changes nothing"
    ),
    game.Passed: _quiet("{player} passes", "You pass"),
    game.Skipped: _loud("{player} is skipped", "You are skipped"),
    game.FourInARow: _loud(
        "{player} makes four {rank}s in a row: a {four}!", "You make four {rank}s in a row: a {four}!"
    ),
    game.Revolution: _loud("Counter-revolution! High beats low again"),
    (game.Revolution, "reversed"): _loud("Revolution! Low cards now beat high"),
    game.JackBack: _loud("Jack back! High beats low until the pile clears"),
    (game.JackBack, "low_wins"): _loud("Jack back! Low beats high until the pile clears"),
    game.SuitsLocked: _loud("{player} locks the pile to {suits}", "You lock the pile to {suits}"),
    game.Fell: _loud(
        "{player} fails to win again, and so will come last", "You fail to win again, and so will come last"
    ),
    (game.Fell, "at-once"): _loud(
        "{player} fails to win again, and must leave the round in last place",
        "You fail to win again, and must leave the round in last place",
    ),
    game.Cleared: _quiet("The pile clears: {player} to lead", "The pile clears: you to lead"),
    (game.Cleared, "deuce"): _quiet("The 2 clears: {player} to lead", "The 2 clears: you to lead"),
    (game.Cleared, "eight"): _quiet("The 8 clears: {player} to lead", "The 8 clears: you to lead"),
    (game.Cleared, "spade"): _quiet("The 3♠ beats the joker: {player} to lead", "The 3♠ beats the joker: you to lead"),
    (game.Cleared, "unbeaten"): _quiet("Nobody beats it: {player} to lead", "Nobody beats it: you to lead"),
    game.WentOut: _loud("{player} is out, {place}", "You are out, {place}"),
    (game.WentOut, "2"): _loud(
        "{player} goes out on a 2, which means the bottom", "You go out on a 2, which means the bottom"
    ),
    (game.WentOut, "2 or 4"): _loud(
        "{player} goes out on a 2 or a 4, which means the bottom", "You go out on a 2 or a 4, which means the bottom"
    ),
    (game.WentOut, "power-cards"): _loud(
        "{player} goes out on a power card, which means the bottom",
        "You go out on a power card, which means the bottom",
    ),
    game.RoundOver: _loud(
        "{player} is {top}. {other} is the {bottom}",
        "You are {top}. {other} is the {bottom}",
        to_you="{player} is {top}. You are the {bottom}",
    ),
    table.MatchWon: _loud("{player} wins the match with {points} points!", "You win the match with {points} points!"),
    table.Retried: _loud("{after} this time, and {before} the first time"),
    (table.Retried, "advice"): _loud(
        "{after} this time, and {before} the first time",
        aloud="{after} this time, and {before} the first time. {advice}",
    ),
    # The deal and the exchange.
    table.Dealt: _loud("Round {round}: {player} deals", "Round {round}: You deal"),
    game.Asked: _plain(
        '{player} asks {other}: "{question}" "{answer}"',
        'You ask {other}: "{question}" "{answer}"',
        to_you='{player} asks you: "{question}" "{answer}"',
    ),
    game.Handed: _loud(
        "{player} gives {other} {cards}", "You give {other} {cards}", to_you="{player} gives you {cards}"
    ),
    (game.Traded, "by others"): _quiet(
        "{winner} and {loser} swap {count} cards", one="{winner} and {loser} swap 1 card"
    ),
    table.PlayBegan: _quiet("The {card} opens"),
    (table.PlayBegan, "leader"): _quiet("{player} has the lead", "You have the lead"),
    # The company.
    table.Joined: _quiet("{player} joins", "You join"),
    (table.Joined, "late"): _quiet("{player} joins, from the next deal", "You join, from the next deal"),
    table.SatDown: _row("good", "{player} has sat down at table {table}"),
    (table.SatDown, "name"): _row(
        "good", "{player} has sat down at {name}", aloud="{player} has sat down at {name}, table {table}"
    ),
    table.Left: _quiet("{player} leaves", "You leave"),
    (table.Left, "bot_finishes"): _quiet(
        "{player} leaves: the hand is played out", "You leave: the hand is played out"
    ),
    table.Renamed: _plain("{was} is now {player}", "You are now called {player}"),
    table.SittingOut: _quiet("{player} is in for the next deal", "You are in for the next deal"),
    (table.SittingOut, "out"): _quiet("{player} is out of the next deal", "You are out of the next deal"),
    table.TimedOut: _plain("{player} is out of time: a bot steps in", "You are out of time: a bot steps in"),
    table.Said: _row("chat", "{player}: {text}"),
    table.Notice: _loud("{text}"),
    # Hosting.
    table.Removed: _plain("{player} removes {other} from the table", "You remove {other} from the table"),
    table.LastRound: _loud(
        "{player} calls it a night: this is the last round", "You call it a night: this is the last round"
    ),
    table.PlayingOn: _loud(
        "{player} takes that back: the game goes on after this round",
        "You take that back: the game goes on after this round",
    ),
    table.StartedAfresh: _loud(
        "{player} clears the titles and the Presidents' rules", "You clear the titles and the Presidents' rules"
    ),
    table.NewHost: _loud("{player} is now the table's host", "You are now the table's host"),
    table.StandingIn: _loud(
        "{player} stands in as host for {other}",
        "You stand in as host for {other}",
        to_you="{player} stands in as host for you",
    ),
    table.HostBack: _quiet("{player} is host again", "You are host again"),
    table.NewCode: _loud("The table's code is now {table}, since the old one could be guessed"),
    table.NewRules: _loud("The rules change with this deal ({rules})"),
    table.Reseated: _loud(
        "{player} reseats the table for the next deal: {order}", "You reseat the table for the next deal: {order}"
    ),
    table.FoundFull: _plain("{player} wants to play, but the table is full", "You want to play, but the table is full"),
    table.HeavyRound: _row(
        "drink", "That round came to about {sips} sips each", points="That round came to about {sips} points each"
    ),
    # The party.
    table.PowerPassed: _loud(
        "{player} has the power to give out sips",
        "You have the power to give out sips",
        points=Sentence("{player} has the power to give penalties", you="You have the power to give penalties"),
    ),
    table.Swept: _quiet("{player} sweeps", "You sweep"),
    (table.Swept, "late"): _loud(
        "{player} is too slow: the cards sweep themselves", "You are too slow: the cards sweep themselves"
    ),
    table.Volunteered: _plain("{player} volunteers to sweep the used cards", "You volunteer to sweep the used cards"),
    table.Offered: _loud(
        "{player} offers to fetch drinks",
        "You offer to fetch drinks",
        polite=Sentence("{player} offers to fetch snacks", you="You offer to fetch snacks"),
    ),
    table.OrderIn: _loud("The order: nobody wants anything"),
    (table.OrderIn, "wanted"): _loud("The order: {wanted}"),
    table.RuleEarned: _loud(
        "{top} three times! {player} gets to make a rule", "{top} three times! You get to make a rule"
    ),
    table.RuleMade: _loud("{player}'s rule: {rule}"),
    table.CalledOut: _loud(
        "{player} calls {other} out: {rule}",
        Sentence("You call {other} out: {rule}", to_you="You call yourself out: {rule}"),
        to_you="{player} calls you out: {rule}",
    ),
    table.Judged: _plain("{player} says not guilty", "You say not guilty"),
    (table.Judged, "upheld"): _plain("{player} says guilty", "You say guilty"),
    (table.Judged, "lapsed"): _plain("No verdict in time, so not guilty"),
    table.ThriceAsshole: _loud("{player} is last three rounds running", "You are last three rounds running"),
    # Coming and going.
    table.Dropped: _plain("{player} has lost the connection"),
    (table.Dropped, "on_purpose"): _plain("{player} has quit: a bot covers"),
    table.Covered: _plain("A bot covers for {player}", "A bot covers for you"),
    table.CameBack: _plain("{player} is back", "You are back"),
    table.Released: _quiet(f"{{player}} has been away for {MINUTES_A_SEAT_WAITS} minutes, so the seat is free"),
    table.SteppedAway: _plain("{player} steps away: a bot covers", "You step away: a bot covers"),
    (table.SteppedAway, "stand_in"): _loud(
        "{player} steps away: a bot covers. {other} is host meanwhile",
        "You step away: a bot covers. {other} is host meanwhile",
        to_you="{player} steps away: a bot covers. You are host meanwhile",
    ),
    table.BreakCalled: _loud("{player} calls a break before the next deal", "You call a break before the next deal"),
    table.BreakEnded: _loud("{player} ends the break", "You end the break"),
    table.Paused: _loud("{player} unpauses the table", "You unpause the table"),
    (table.Paused, "paused"): _loud("{player} pauses the table", "You pause the table"),
    table.SeatTaken: _loud("{player} takes {seat}'s seat"),
    (table.SeatTaken, "back"): _loud("{player} is back, and has the seat again"),
    (table.SeatTaken, "own"): _loud("{player} is back, on another device"),
    table.Claimed: _loud("{player} asks for {seat}'s empty seat"),
    (table.Claimed, "own"): _loud("Somebody says that they are {seat}, and asks for that empty seat"),
    table.ClaimAnswered: _loud("{player} refuses {other}'s request", "You refuse {other}'s request"),
    (table.ClaimAnswered, "approved"): _loud("{player} approves {other}'s request", "You approve {other}'s request"),
    (table.ClaimAnswered, "lapsed"): _plain("{other}'s request for a seat got no answer in time"),
}


def narrate(event: Event, rules: Rules = PRESETS["classic"], voice: Voice = ANYBODY) -> Line | None:
    """The default rules are for a reader who is at no table."""
    voice = voice.under(rules)
    match event:
        case game.Drink():
            return Line(party.drink(event, voice), "drink")
        case table.Reacted():
            return Line(party.reaction(event, voice), "chat")
        case table.Predicted(made):
            return Line(party.predictions(made, voice))
        case table.Remarked():
            return Line(remarks.remark(event, voice), "remark")
        case table.Configured():
            return Line(_configured(event, voice), "loud")
    if row := _LINES.get((type(event), _case(event, rules, voice))) or _LINES.get(type(event)):
        tone, words = row
        text = voice.say(words, **(structs.asdict(event) | _blanks(event, rules, voice)))
        return Line(text, tone, event.text if isinstance(event, table.Said) else "")
    return None


def _case(event: Event, rules: Rules, voice: Voice) -> object:
    match event:
        case game.Played(effect="match"):
            return "ou-rien" if rules.equal_rank == "ou-rien" else "match"
        case game.Played():
            return "jump" if event.out_of_turn else event.effect
        case game.Fell():
            return rules.fallen_president
        case game.Cleared():
            return event.why
        case game.WentOut(place=None):
            return rules.bad_finish if rules.bad_finish is not True else "2 or 4" if rules.transparent_fours else "2"
        case game.Traded(winner, loser) if voice.you not in (winner, loser):
            return "by others"
        case table.Judged(by=None) | table.ClaimAnswered(by=None):
            return "lapsed"
        case table.SeatTaken(player, seat, back=False) | table.Claimed(player, seat) if player == seat:
            return "own"
    flags = (name for name in event.__struct_fields__ if (type(event), name) in _LINES)
    return next((name for name in flags if getattr(event, name)), None)


def _blanks(event: Event, rules: Rules, voice: Voice) -> dict[str, object]:
    """Those that aren't simply the event's fields. Whoever acts is always `player`, and `other` is acted on."""
    match event:
        case game.Played(play=play):
            return {"cards": voice.play(play), "rank": play.rank.spoken}
        case game.SuitsLocked(suits=suits):
            return {"suits": suits_named(suits)}
        case table.PlayBegan(None, opened_by):
            return {"card": OPENING_CARDS[opened_by or "three-of-clubs"].face}
        case game.FourInARow(rank=rank):
            return {"rank": rank.spoken, "four": four_name(rules)}
        case game.WentOut(place=int(place)):
            return {"place": ordinal(place)}
        case table.Retried(before=before, after=after):
            return {"before": ordinal(before), "after": ordinal(after)}
        case game.RoundOver(ranking):
            return {"player": ranking[0], "other": ranking[-1]}
        case game.Asked(of=of):
            question, answer = party.spoken(event)
            return {"other": of, "question": question, "answer": answer}
        case game.Handed(giver, taker, cards):
            return {"player": giver, "other": taker, "cards": voice.cards(cards)}
        case game.Cleared(leader=player) | table.PlayBegan(leader=str(player)) | table.Dealt(dealer=player):
            return {"player": player}
        case table.Removed(other, by) | table.ClaimAnswered(player=other, by=by):
            return {"player": by, "other": other}
        case table.StandingIn(host=other) | table.SteppedAway(stand_in=str(other)):
            return {"other": other}
        case table.Reseated(by, players):
            return {"player": by, "order": ", ".join(map(voice.whom, players))}
        case table.OrderIn(wanted=wanted):
            return {"wanted": listed(wanted)}
        case table.RuleMade(rule):
            return {"player": rule.by, "rule": party.rule_text(rule, rules, voice)}
        case table.CalledOut(charge):
            broken = party.rule_text(charge.rule, rules, voice)
            return {"player": charge.by, "other": charge.accused, "rule": broken}
    return {} if hasattr(event, "player") else {"player": getattr(event, "by", None)}


# The meanings of more options than this would not be a line.
_MOST_EXPLAINED = 2
_UNCHANGED = Sentence("{player} leaves the table as it is", you="You leave the table as it is")
_CHANGED = Sentence("{player} changes the table: {changes}", you="You change the table: {changes}")
_LATER = Sentence("{player} changes the table. Next deal: {rules}", you="You change the table. Next deal: {rules}")
_NOW_AND_LATER = Sentence(
    "{player} changes the table. Next deal: {rules}. Now: {settings}",
    you="You change the table. Next deal: {rules}. Now: {settings}",
)
# Each setting's new value in words: the usual ones, and those for particular values.
_SETTINGS: dict[str, tuple[str, dict[Value, str]]] = {
    "name": ('its name is "{value}"', {"": "no name"}),
    "seats": ("{value} seats", {}),
    "pace": ("{value} pace", {}),
    "turn_clock": ("{value} seconds a turn", {0: "no turn clock"}),
    "listed": ("listed in the lobby", {False: "hidden from the lobby"}),
    "standing": ("it now stands, and has a league", {False: "it no longer stands"}),
    "hints": ("hints on", {False: "hints off"}),
    "sips": ("{value} drinking", {"points": "points in place of sips"}),
}


def _configured(event: table.Configured, voice: Voice) -> str:
    # A family server may still have a change of drinking in a log from before it was one.
    unsaid = ("rules", "sips") if voice.polite else ("rules",)
    settings = [_setting(name, value, voice) for name, value in event.changed.items() if name not in unsaid]
    rules = _new_rules(event, voice)
    # The rules come first, since a narrow screen has room for only the start of this.
    if rules and event.later:
        words = _NOW_AND_LATER if settings else _LATER
        return voice.say(words, player=event.by, rules=rules, settings=", ".join(settings))
    changes = [rules, *settings] if rules else settings
    return voice.say(_CHANGED if changes else _UNCHANGED, player=event.by, changes=", ".join(changes))


def _setting(name: str, value: Value, voice: Voice) -> str:
    usual, particular = _SETTINGS[name]
    return voice.say(particular.get(value, usual), value=value)


def _new_rules(event: table.Configured, voice: Voice) -> str:
    if name := event.changed.get("rules"):
        usual = PRESETS.get(str(name))
        is_altered = usual and any(usual.options[option] != value for option, value in event.options.items())
        return f"{name} rules, with changes" if is_altered else f"{name} rules"
    if len(event.options) > _MOST_EXPLAINED:
        return f"new rules for {listed([options.described(option, voice).label for option in event.options])}"
    return ". ".join(options.clause(option, value, voice) for option, value in event.options.items())
