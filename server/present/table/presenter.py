"""A table, for a player, a spectator or the big display. It hears what happens, and takes keys, taps and text."""

from collections.abc import Sequence
from functools import partial
from math import inf

from msgspec import structs

from server.cleaning import clean
from server.game.cards import Card, Cards, Rank, faces
from server.game.events import Drink, Event, Played, RoundOver
from server.game.plays import play_of
from server.game.rules import Rules
from server.lobby.history.reports import SoloRecord
from server.lobby.views import Hinted
from server.present.dialogs import Dialog, Menu, Page, bulleted
from server.present.menus.pages import what_differs
from server.present.menus.table_form import TableForm
from server.present.show.display import Display
from server.present.show.instant import Instant
from server.present.show.timeline import Timeline
from server.present.show.values import Character
from server.present.table.controls import CONTROLS
from server.present.table.keys import Keys
from server.present.table.prompt import prompt
from server.present.table.reading import seat_page
from server.present.table.sitting import Sitting, is_addressed_to, told
from server.present.table.steps import Step, is_called, next_step, your_clock
from server.present.table.tableau import tableau
from server.present.table.values import Banner, Button, HeldCard, Placard, Scene, Tableau, Target
from server.present.viewer import SECONDS_FOR_A_NOTICE, Viewer
from server.table.commands import Back, Predict
from server.table.events import (
    Configured,
    NewCode,
    NewHost,
    NewRules,
    Recap,
    Remarked,
    SatDown,
    StandingIn,
    SteppedAway,
)
from server.table.views import View
from server.words import party, rulebook
from server.words import table as words
from server.words.moments import Moment
from server.words.narrator import Line
from server.words.voice import ANYBODY

_SECONDS_FOR_NEWS = 6
# Beside these prompts, somebody else's seconds would seem to be this player's wait.
_UNTIMED = (Step.TAKE_OVER, Step.COME_BACK, Step.AWAIT_CLAIM, Step.AWAIT_DEAL)
_NOTHING = (Line(""), 0.0)


class TablePresenter:
    def __init__(self, viewer: Viewer) -> None:
        self.at = Sitting(viewer)
        self.keys = Keys(self.at)
        self.display = Display(viewer)
        self._viewer = viewer
        self._timeline = Timeline(for_a_room=viewer.client.read_only)
        # Somebody who was dealt in at once hasn't seen the rules while waiting.
        self._is_introduced = bool(self.at.view.hand) and not self.at.view.settings.second_try
        self._rules_met: Rules | None = None
        # Each of these is a line, and when they go.
        self._news = self._overheard = self._remark = _NOTHING
        # A hint's advice, by the position and the cards that it was for. A solo record, by the round that it followed.
        self._advice: dict[tuple[int, Cards], str] = {}
        self._solo_records: dict[int, str] = {}
        self._cue: Banner | None = None
        for event in viewer.client.take_story():
            self.at.write_down(*told(event, viewer))
        self.keys.expect_a_stray(viewer.pressed_at)

    # Following the game.

    def follow(self, view: View, happened: Sequence[Event]) -> None:
        at, viewer, before = self.at, self._viewer, self.at.view
        # A cue that came while something was being asked may have been out of sight.
        could_see_the_cue = at.question is None
        at.follow(view)
        self.keys.follow(moved=view.version != before.version)
        if viewer.has_acted and could_see_the_cue:
            at.memory.drinks.clear()
        viewer.has_acted = False
        if happened:
            wanted, client = viewer.client.player.preferences.effects, viewer.client
            effects = wanted and not (viewer.device.page or viewer.dialogs or viewer.device.lagging or client.busy())
            self._timeline.follow(happened, before, view, viewer.voice, client.now(), effects=effects)
            self.display.follow(happened, before, view)
        for event in happened:
            self._hear(event, before.rules, could_see_the_cue)
        self._cue = self._word_the_cue() if at.memory.drinks else None
        at.take_the_next_name()
        self._show_what_differs()

    def _hear(self, event: Event, rules_before: Rules, could_see_the_cue: bool) -> None:
        at, view, now = self.at, self.at.view, self._viewer.client.now()
        lines = told(event, self._viewer)
        at.write_down(*lines)
        match event:
            case Played(view.you) if could_see_the_cue and not at.can(Back):
                at.memory.drinks.clear()
            case RoundOver():
                self._remark = _NOTHING
            case Remarked() if lines:
                self._remark = (lines[0], now + _SECONDS_FOR_NEWS)
            case Drink(players) if view.you in players and not view.awaits_deal:
                at.memory.drinks.append(event)
            case Recap() if view.phase == "waiting":
                at.memory.drinks.clear()
            case Hinted() if view.has_a_choice:
                at.cards.selection.take(event.cards, event.rank)
                self._advice = {(view.version, at.cards.selection.cards): advice(event)}
                at.cards.hinted = {(view.version, at.cards.selection.cards): event.read_as}
            case NewRules():
                self._sum_up_the_rules(rules_before)
            case SoloRecord(earned=earned):
                sentence = words.SOLO_EARNED if earned else words.SOLO_SCORE
                self._solo_records = {view.round: sentence.format(**structs.asdict(event))}
        if lines and _is_news(event, view.you):
            # The next move would push it out of a short log.
            self._news = (structs.replace(lines[0], tone="note"), now + _SECONDS_FOR_NEWS)
        if lines and lines[0].tone == "chat":
            self._overheard = (lines[0], now + SECONDS_FOR_A_NOTICE)
        elif lines and lines[-1].tone == "tip" and self._viewer.device.page:
            self._overheard = (lines[-1], now + _SECONDS_FOR_NEWS)

    def _word_the_cue(self) -> Banner:
        drinks, say = self.at.memory.drinks, self._viewer.say
        sips = sum(drink.why != "finish" for drink in drinks)
        headline = words.TAKE if sips == len(drinks) else words.FINISH_AND_TAKE if sips else words.FINISH
        detail = say(words.FOR_ALL_THAT, count=len(drinks), reason=party.reason(drinks[-1], self._viewer.voice))
        return Banner(say(headline, count=sips), detail, "drink")

    def _sum_up_the_rules(self, before: Rules) -> None:
        """Each kind of screen has its own place for this."""
        viewer, view, now = self._viewer, self.at.view, self._viewer.client.now()
        self._is_introduced = True
        # After a reload, these rules are not introduced a second time.
        viewer.memory.is_first(repr(view.rules))
        if before.name == view.rules.name and before != view.rules:
            summary = rulebook.changes_in_short(view.rules, before, view.settings.family)
        else:
            summary = f"{view.rules.name}. {rulebook.blurb(view.rules, viewer.voice)}"
        self._news = (Line(words.NEW_RULES.format(rules=summary), "note"), now + _SECONDS_FOR_NEWS)
        self.at.write_down(Line(self._news[0].text, "loud"))
        if self.display.is_on:
            self._timeline.put_on(Moment("rule", "New rules", summary, "", large=True), now, _SECONDS_FOR_NEWS)
        elif view.you and viewer.device.cramped:
            five_lines = ("In short", rulebook.in_five_lines(view.rules, viewer.voice))
            changed = rulebook.differences(view.rules, [before], viewer.voice)[1]
            sections = changed if before.name == view.rules.name else [five_lines, *changed]
            viewer.do(Page("New rules", bulleted(sections, rulebook.pictures(view.rules, viewer.voice))))

    def _show_what_differs(self) -> None:
        """On sitting down, or when the host picks another rule set before the start."""
        view, met = self.at.view, self._rules_met
        self._rules_met = view.rules
        if met is None or (view.phase == "waiting" and met.name != view.rules.name and view.host != view.you):
            known, sections = what_differs(self._viewer)
            if sections:
                pictures = rulebook.pictures(view.rules, self._viewer.voice)
                self._viewer.do(Page(f"What differs from {known}", bulleted(sections, pictures)))

    def stages(self, recap: Recap) -> bool:
        return self.display.stages(recap, self.at.view)

    @property
    def finale_until(self) -> float:
        return self.display.finale_until(self.at.view)

    # What is shown.

    def tableau(self) -> Tableau:
        at, client = self.at, self._viewer.client
        # A browser makes no sound until it has had a key or a click.
        is_silent = self._viewer.device.page and client.player.preferences.bell and self._viewer.pressed_at == -inf
        return tableau(
            at,
            prompt(at, self._solo_records.get(at.view.round, "")),
            has_an_intent=self.keys.intent is not None,
            is_introduced=self._is_introduced,
            hint="Click for sound" if is_silent else "",
        )

    def scene(self, instant: Instant) -> Scene:
        """Afterwards, `instant` knows when this next changes."""
        at, view, timeline, display = self.at, self.at.view, self._timeline, self.display
        spotlight = timeline.spotlight(instant, view, self._viewer.voice, big=display.is_on)
        display.put_on(spotlight)
        finale, remark = display.finale(instant, view), self._remark[0] if instant.is_before(self._remark[1]) else None
        clock = None if at.step in _UNTIMED else your_clock(view)
        is_counted_here = self._viewer.dialogs or not self._viewer.device.page
        countdown = (instant.seconds_left(clock), clock.seconds) if clock and is_counted_here else None
        race, is_yours = self._race(instant), view.party.clearer == view.you
        request = race if race and is_yours else self._question()
        return Scene(
            spotlight=spotlight,
            speech=timeline.speech(instant),
            flights=timeline.flights(instant),
            bursts=timeline.bursts(instant),
            moods=timeline.moods(instant, spotlight),
            remark=remark,
            request=request,
            race=None if is_yours else race,
            cue=self._cue,
            clock=clock,
            countdown=countdown,
            message=self._message(instant),
            overheard=self._overheard[0] if instant.is_before(self._overheard[1]) else None,
            alert=self._alert(countdown[0] if countdown else None) if self._viewer.dialogs else "",
            calls=self._calls(request),
            billing=display.billing(instant, view, timeline.drinks(instant), remark) if display.is_on else None,
            finale=finale,
        )

    def _race(self, instant: Instant) -> Banner | None:
        party, say = self.at.view.party, self._viewer.say
        if party.sweep_by is None:
            return None
        seconds, player = instant.seconds_until(party.sweep_by), party.clearer
        headline = say(words.SWEEP_CALL if self.display.is_on else words.SWEEP_NOW, player=player, seconds=seconds)
        control = "sweep" if player == self.at.view.you else ""
        return Banner(headline, say(words.HOW_TO_SWEEP, player=player), "chance" if control else "note", control)

    def _question(self) -> Banner | None:
        if self.at.question is None:
            return None
        yes, no = Button("yes", self._viewer.say(words.YES), "loud"), Button("no", self._viewer.say(words.NO))
        return Banner(self.at.question.text, "", "chance", answers=(yes, no))

    def _message(self, instant: Instant) -> Line | None:
        """The most pressing."""
        view, notice = self.at.view, self._viewer.notice
        if intent := self.keys.intent:
            return Line(words.PRESS_ENTER_TO.format(act=intent.control.intent), "note")
        if notice and notice.in_turn in (None, view.your_turn) and instant.is_before(notice.until):
            return notice.line
        if advice := self._advice.get((view.version, self.at.cards.selection.cards)):
            return Line(advice, "note")
        return self._news[0] if not view.your_turn and instant.is_before(self._news[1]) else None

    def _alert(self, seconds: int | None) -> str:
        """No clock runs on a player unseen, whatever they have open."""
        view, step, say = self.at.view, self.at.step, self._viewer.say
        if step is Step.TAKE_OVER:
            return say(words.BOT_BEHIND)
        if any(isinstance(each, Menu) and each.is_in_a_move for each in self._viewer.dialogs) and step is Step.PLAY:
            return "" if seconds is None else words.TO_DECIDE.format(seconds=seconds)
        if is_called(view, step) or (seconds is not None and step in (Step.PICK_UP, Step.PASS)):
            return say(words.TURN_BEHIND if seconds is None else words.TIMED_TURN_BEHIND, seconds=seconds)
        return words.DEVICE_BEHIND if view.moving_to else ""

    def _calls(self, request: Banner | None) -> tuple[str, ...]:
        calls = ["YOUR TURN"] if is_called(self.at.view, self.at.step) else []
        # A terminal's bell is too harsh to ring for every cue.
        if self._viewer.device.page:
            calls += [self._cue.headline] if self._cue else []
            calls += ["YES OR NO?"] if self.at.question else []
            calls += ["SWEEP!"] if request and request.control else []
        return tuple(calls)

    # Keys, taps and text.

    @property
    def is_idle(self) -> bool:
        """Whether Enter would do nothing now."""
        return self.at.step is Step.WAIT

    def press(self, key: str, character: str | None = None) -> None:
        """`key` is as in the keymap. `character` is what it types, if that is printable."""
        self.keys.press(key, character, is_used_up=self._stir())

    def tap(self, target: Target | None) -> None:
        at = self.at
        self.keys.start_afresh()
        if self._stir() or target in (None, ""):
            return
        if isinstance(target, str) and not (control := CONTROLS[target]).is_open(at):
            self._viewer.refuse(control.reason(at))
        elif isinstance(target, str):
            self._viewer.do(control.response(at))
        elif isinstance(target, Placard):
            self._viewer.do(at.order(target.seat.name) if at.aim else seat_page(at, target))
        elif isinstance(target, Character):
            self._viewer.do(Predict(target.name))
        elif isinstance(target, HeldCard) and CONTROLS["next_rank"].is_open(at):
            self._viewer.do(partial(at.cards.tap_card, target))
        elif isinstance(target, Rank):
            self._viewer.do(partial(at.cards.tap_rank, target))

    def turn_card(self, card: Card, *, up: bool) -> None:
        """The prompt then has the engine's verdict on the cards that are up."""
        self.keys.start_afresh()
        if self._stir():
            return
        if (control := CONTROLS["next_rank"]).is_open(self.at):
            self._viewer.do(partial(self.at.cards.turn_card, card, up=up))
        else:
            self._viewer.refuse(control.reason(self.at))

    def predict(self, name: str) -> None:
        self.keys.start_afresh()
        if not self._stir():
            self._viewer.do(Predict(name))

    def paste(self, text: str) -> None:
        if pasted := clean(text):
            self.keys.take_as_talk(pasted)

    def uncovered(self, by: Dialog) -> None:
        """Closing a dialog shows that the player is back, as any other press does."""
        if isinstance(by, TableForm) and by.unsaved and self._alert(0):
            # They were told to close it, so that was not a wish to lose their changes.
            self.at.memory.unsaved = by.unsaved
            self._viewer.tell(words.CHANGES_KEPT)
        self.keys.expect_a_stray(self._viewer.pressed_at)
        # A command from the dialog may have taken the seat back already.
        if isinstance(view := self._viewer.client.view(), View) and next_step(view) is Step.TAKE_OVER:
            self._viewer.do(Back())

    def _stir(self) -> bool:
        """True if the press took the seat back from a bot. It then does nothing else, since the cards have moved on."""
        self._is_introduced, self._viewer.notice = False, None
        self._news = self._overheard = _NOTHING
        return self.at.step is Step.TAKE_OVER and self._viewer.do(Back())


def advice(hint: Hinted) -> str:
    cards = ANYBODY.play(play_of(hint.cards, hint.read_as)) if hint.read_as else faces(hint.cards)
    return words.ADVICE[hint.do].format(cards=cards, rank=hint.rank and hint.rank.spoken, why=hint.why)


def _is_news(event: Event, you: str | None) -> bool:
    """Whether it deserves more than its line in the log."""
    match event:
        case SteppedAway(_, stand_in) | StandingIn(stand_in):
            return you is not None and stand_in == you
    return isinstance(event, Configured | NewHost | NewCode | SatDown) or is_addressed_to(you, event)
