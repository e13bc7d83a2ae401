"""The party's words: cues, rules, reactions and questions."""

from server.game.events import Asked, Drink
from server.game.rules import Rules
from server.table.commands import AnswerOffer, Approve, FinishDrink, GoLight, Judge, MakeRoom, ThatsMe
from server.table.events import Reaction
from server.table.views import HouseRule, View
from server.words.voice import Voice, counted, listed

REACTIONS: dict[Reaction, str] = {
    "wow": "Wow!",
    "laugh": "Ha ha!",
    "boo": "Boo!",
    "nice": "Nice!",
    "hurry": "Hurry up!",
}

Question = type[AnswerOffer | FinishDrink | Judge | Approve | MakeRoom | GoLight | ThatsMe]


def refreshments(voice: Voice) -> str:
    return "snacks" if voice.polite else "drinks"


def reason(drink: Drink, voice: Voice) -> str:
    by = drink.by or ""
    return {
        "pass": "for passing",
        "skip": "for being skipped",
        "social": "for four in a row",
        "early": f"for picking up before {voice.whom(by)}",
        "order": f"on {voice.whose(by)} orders",
        "rank": f"for that rank, by {voice.whose(by)} rule",
        "word": f"for that word, by {voice.whose(by)} rule",
        "breach": f"for breaking {voice.whose(by)} rule",
        "finish": "for three rounds in last place",
    }[drink.why]


def drink(event: Drink, voice: Voice) -> str:
    player = event.players[0]
    if event.why == "finish":
        return voice.does(player, "takes") + " five points" if voice.points else f"Bottoms up, {player}!"
    if event.why == "social" and not event.light:
        return f"A {voice.sip} for everybody"
    if len(event.players) > 1:
        return f"A {voice.sip} each for {listed([voice.whom(each) for each in event.players])}"
    taken = voice.does(player, "takes") + " a point" if voice.points else voice.does(player, "sips")
    return taken if event.why in ("pass", "skip") else f"{taken} {reason(event, voice)}"


def rule_text(rule: HouseRule, rules: Rules, voice: Voice) -> str:
    if rule.word:
        return f'nobody says "{rule.word}"'
    if rule.rank is not None:
        return f"a {voice.sip} for playing {rule.rank.spoken}s"
    if rule.value is not None:
        return voice.option(rules, rule.option, rule.value)
    return rule.text


def spoken(ask: Asked) -> tuple[str, str]:
    """The question, and its answer."""
    return f"Got any {ask.rank.spoken}s?", "Yes, here" if ask.hit else "Nope!"


def owed(count: int, voice: Voice) -> str:
    """A personal cue, for so many since the player last acted."""
    return f"take a {voice.sip}" if count == 1 else f"take {counted(count, voice.sip)}"


def invitation_to_offer(voice: Voice) -> str:
    return f"Fetching {refreshments(voice)} is your job. Ask who wants one?"


def question(view: View, voice: Voice) -> tuple[Question, str] | None:
    """The yes-or-no question that this viewer is being asked, if any."""
    party = view.party
    if view.action(Approve) and (claim := view.claim):
        if claim.player == claim.seat:
            return Approve, f"Is that really {claim.seat} coming back?"
        return Approve, f"Give {claim.seat}'s empty seat to {claim.player}?"
    if view.action(Judge) and (charge := party.charge):
        return Judge, f"Did {voice.whom(charge.accused)} break the rule: {rule_text(charge.rule, view.rules, voice)}?"
    if view.action(FinishDrink):
        return FinishDrink, voice.reword("Last three times: finish your drink? No is fine.")
    if view.action(AnswerOffer):
        return AnswerOffer, f"{party.offered_by} is fetching {refreshments(voice)}. Want one?"
    if view.action(MakeRoom):
        return MakeRoom, f"{view.wants_a_seat} found the table full. Add a seat?"
    if view.action(GoLight):
        return GoLight, f"That was a lot of {voice.sip}s. Go light: a third as many?"
    # This comes last, so that it never takes the place of a question that is being answered.
    return (ThatsMe, is_this_you(view.moving_to)) if view.moving_to else None


def is_this_you(device: str) -> str:
    return f"Is this you? {device} wants to play as you. Move there?"
