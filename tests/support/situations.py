"""Every screen, reached by real play. Each function takes a host and a guest's options, and returns that guest."""

from contextlib import suppress

import asyncssh

from server.bots.choose import choose
from server.game.refusal import Refused
from server.lobby.commands import (
    Create,
    Daily,
    Leave,
    Practice,
    Prefer,
    React,
    Rename,
    Say,
    ShowBoard,
    ShowRecap,
    ShowReplay,
)
from server.lobby.history.decisions import decisions
from server.lobby.history.reports import Review, TurningPoint
from server.present.show.display import SECONDS_A_SLIDE
from server.table.commands import AddBot, Ask, Give, Hold, MakeHost, PickUp, Predict, Ready, Start, StepAway, TakeBreak
from server.words.coaching import verdict
from server.words.explanations import turning_point
from tests.support.guest import DOWN, ENTER, MENU, RIGHT, until
from tests.support.lobby import play
from tests.support.lunch import REGULARS, come, found, gather, lunch, set_the_date, until_tomorrow

KEY = asyncssh.generate_private_key("ssh-ed25519")
SITUATIONS = {}


def situation(stage):
    SITUATIONS[stage.__name__] = stage
    return stage


async def play_until(host, clients, wanted, steps_a_drawing=1):
    for step in range(50_000):
        if step % steps_a_drawing == 0 or wanted():
            await host.settled()
            if wanted():
                return
        for client in host.who_may_act(clients):
            view = client.view()
            if (view.your_turn and view.has_a_choice) or view.action(Ask) or view.action(Give):
                client.send(choose(view))
                break
            if view.action(Ready) and not host.clock.timers:
                client.send(Ready())
                break
        else:
            host.clock.step()
    raise AssertionError("That position never came")


async def at_table(host, guest_options, wanted, seats=4, user="Zoe", **create):
    """Ann, the guest and bots play until the guest's view is the one wanted. With no wish, nobody starts."""
    (ann,) = host.table(1, seats=seats, **create)
    guest = await host.guest(user, f"{'watch' if user == 'watch' else 'join'} {ann.view().table}", **guest_options)
    await guest.sees("Waiting for Ann")
    client = host.clients()[-1]
    while ann.view().action(AddBot):
        ann.send(AddBot("greedy"))
    client.send(Prefer("effects", False))
    if wanted:
        ann.send(Start())
        players = [ann, client]
        # Drawing every step of the first round would take most of a test's time.
        await play_until(host, players, lambda: wanted(view := client.view()) or view.round > 1, steps_a_drawing=20)
        await play_until(host, players, lambda: wanted(client.view()), host.steps_a_drawing)
    return guest, ann, client


def mid_round(view):
    return view.round > 1 and view.your_turn and len(view.pile.cards) > 2 and len(view.legal) > 1


@situation
async def welcome(host, **options):
    guest = await host.guest("Zoe", **options)
    await guest.sees("That's me")
    return guest


@situation
async def lobby(host, **options):
    ann, _ = host.table(2, name="Kitchen")
    host.person("Cleo").send(Create("regional"))
    ann.send(Start())
    guest = await host.in_lobby("Zoe", **options)
    host.person("Dev").send(Say("anybody up for regional?"))
    await guest.sees("anybody up")
    return guest


@situation
async def new_table(host, **options):
    guest = await host.in_lobby("Zoe", **options)
    await guest.press("n", "Open the table")
    return guest


@situation
async def house_rules(host, **options):
    guest = await new_table(host, **options)
    # A branch is scrolled into view once it has been drawn, so each is waited for.
    await guest.press(DOWN * (6 if host.client("Zoe").view().family else 7) + ENTER, "Special cards")
    await guest.press(DOWN * 2 + ENTER, "See-through 4s")
    await guest.press(DOWN * 2 + RIGHT, "One 4 goes on")
    return guest


@situation
async def choosing_rules(host, **options):
    guest = await new_table(host, **options)
    await guest.press(ENTER, "regional")
    return guest


@situation
async def wrong_code(host, **options):
    guest = await host.in_lobby("Zoe", **options)
    await guest.press("cZZZZ" + ENTER, "no table ZZZZ")
    return guest


@situation
async def held_seat(host, **options):
    zoe = host.person("Zoe", key=KEY.get_fingerprint())
    zoe.send(Create())
    guest = await host.guest("Zoe", key=KEY, **options)
    await guest.sees("Continue as Zoe")
    return guest


async def after_two_rounds(host, options):
    people = host.table(4)
    people.append(host.join("Zoe", people[0], key=KEY.get_fingerprint()))
    people[0].send(Start())
    host.play_out(people)
    host.next_deal(people[0])
    host.play_out(people)
    people[-1].send(Leave())
    people[-1].close()
    guest = await host.guest("Zoe", key=KEY, **options)
    await guest.sees("Hello, Zoe")
    return guest


@situation
async def leaderboards(host, **options):
    guest = await after_two_rounds(host, options)
    await guest.press("l", "Tonight")
    return guest


@situation
async def profile(host, **options):
    guest = await after_two_rounds(host, options)
    await guest.press("myp", "Wins in a row")
    return guest


def a_week_of_lunches(party, key):
    """Zoe and three others have played across a month's end. Returns the code."""
    set_the_date(party, 2027, 3, 30, 12)
    code = found(party, "Zoe", key, pace="fast", sips="points")
    for _ in range(3):
        lunch(party, code, ("Zoe", *REGULARS[:3]), rounds=3, keys={"Zoe": key})
        until_tomorrow(party)
    return code


@situation
async def a_members_lobby(host, **options):
    code = a_week_of_lunches(host, KEY.get_fingerprint())
    guest = await host.guest("Zoe", key=KEY, **options)
    await guest.sees("Hello, Zoe")
    gather(host, code, ["Cleo"])
    await guest.sees("Cleo has sat down")
    return guest


@situation
async def league(host, **options):
    guest = await a_members_lobby(host, **options)
    await guest.press("g", "April 2027")
    return guest


@situation
async def counting_cards(host, **options):
    guest, _, zoe = await at_table(host, options, lambda view: view.your_turn and len(view.moves) > 20)
    zoe.send(Prefer("played_ranks", True))
    await guest.press(RIGHT, "YOUR TURN")
    return guest


def try_again(party, zoe):
    """She has finished her first round, and practises its turning point to the end."""
    point = give_a_review(party, zoe)[1]
    party.lobby.saver.store.save_review(zoe.player.id, 1, {point.move: point.sentence})
    zoe.send(Leave())
    zoe.send(Practice())
    party.play_out([zoe])


@situation
async def tried_again(host, **options):
    guest, _, zoe = await at_table(host, options, lambda view: view.ranking)
    try_again(host, zoe)
    await host.settled(guest)
    host.clock.advance(8)
    await host.settled(guest)
    await guest.sees("The first time")
    return guest


def play_the_daily_deal(party, zoe):
    party.lobby.saver.store.connection.execute("UPDATE daily_secret SET secret = 'the same at each run'")
    set_the_date(party, 2027, 3, 30, 12)
    for client in (come(party, "Ann"), zoe):
        client.send(Daily())
        party.play_out([client])
        client.send(Leave())
    zoe.send(ShowBoard())


@situation
async def daily_board(host, **options):
    guest = await host.in_lobby("Zoe", key=KEY, **options)
    play_the_daily_deal(host, host.client("Zoe"))
    await guest.sees("To share")
    return guest


@situation
async def settings(host, **options):
    guest = await host.in_lobby("Zoe", **options)
    await guest.press("ms", "Effects")
    return guest


@situation
async def waiting(host, **options):
    guest = await host.in_lobby("Zoe", **options)
    await guest.press("p+", "Bleep")
    return guest


@situation
async def your_turn(host, **options):
    guest, ann, _ = await at_table(host, options, mid_round, rules="regional")
    ann.send(Say("not again"))
    ann.send(React("hurry"))
    await guest.sees("Hurry up")
    return guest


@situation
async def sixteen_seats(host, **options):
    guest, *_ = await at_table(host, options, mid_round, seats=16)
    await guest.sees("YOUR TURN")
    return guest


@situation
async def largest_hand(host, **options):
    guest, *_ = await at_table(host, options, lambda view: view.your_turn, options={"decks": 4})
    await guest.sees("YOUR TURN")
    return guest


@situation
async def deal(host, **options):
    guest, *_ = await at_table(host, options, lambda view: view.phase == "deal" and view.dealer != "Zoe", seats=7)
    await guest.sees("HANDS OFF")
    return guest


@situation
async def cue(host, **options):
    guest, _, zoe = await at_table(host, options, lambda view: view.phase == "deal" and view.dealer != "Zoe")
    zoe.send(PickUp())
    await guest.sees("TAKE A")
    return guest


@situation
async def asking(host, **options):
    guest, *_ = await at_table(host, options, lambda view: view.action(Ask), rules="regional")
    await guest.sees("ASK")
    return guest


@situation
async def traded(host, **options):
    guest, *_ = await at_table(host, options, lambda view: view.phase == "exchange" and view.action(Ready))
    await guest.sees("You got")
    return guest


@situation
async def question(host, **options):
    guest, *_ = await at_table(host, options, lambda view: view.party.offered_by, rules="regional")
    host.clock.advance(2)
    await guest.sees("Want one?", "one?")
    return guest


@situation
async def results(host, **options):
    guest, *_ = await at_table(host, options, lambda view: view.phase == "results", seats=16)
    host.clock.advance(6.5)
    await guest.sees("the new order")
    return guest


@situation
async def recap(host, **options):
    guest, _, zoe = await at_table(host, options, lambda view: view.round == 6)
    zoe.send(ShowRecap())
    await guest.sees("Places over")
    return guest


@situation
async def help_page(host, **options):
    guest, *_ = await at_table(host, options, mid_round)
    await guest.press("?", "In short")
    return guest


@situation
async def menu(host, **options):
    guest, *_ = await at_table(host, options, mid_round)
    await guest.press(MENU, "Invite friends")
    return guest


@situation
async def talking(host, **options):
    guest, *_ = await at_table(host, options, mid_round)
    await guest.press("/watch this", "watch this")
    return guest


@situation
async def display(host, **options):
    guest, *_ = await at_table(
        host, options, lambda view: view.round == 2 and len(view.pile.cards) > 2, seats=7, user="watch"
    )
    await guest.sees("to play")
    return guest


def may_predict(view):
    return view.phase == "play" and len(view.choices(Predict)) > 2


@situation
async def sidelined(host, **options):
    guest, _, zoe = await at_table(host, options, may_predict, seats=6)
    first, second, *_ = zoe.view().choices(Predict)
    zoe.send(Predict(first))
    host.clock.advance(0.1)
    zoe.send(React("tomato", second))
    await guest.sees("will be last")
    return guest


@situation
async def predictions(host, **options):
    guest, ann, zoe = await at_table(host, options, may_predict, seats=6)
    zoe.send(Predict(zoe.view().choices(Predict)[0]))
    await play_until(host, [ann, zoe], lambda: zoe.view().phase == "results", steps_a_drawing=20)
    host.clock.advance(6.5)
    await guest.sees("the new order")
    return guest


@situation
async def faces(host, **options):
    guest, *_ = await at_table(host, options, None)
    await guest.press("f" + ENTER, "Rabbit")
    return guest


@situation
async def display_gathering(host, **options):
    guest, *_ = await at_table(host, options, None, seats=5, user="watch")
    host.clock.advance(4 * SECONDS_A_SLIDE)
    return guest


@situation
async def display_exchange(host, **options):
    def has_asked(view):
        return any(trade.missed and trade.hits for trade in view.trades)

    guest, *_ = await at_table(host, options, has_asked, seats=5, user="watch", rules="regional")
    host.clock.advance(1.6)
    return guest


@situation
async def invite(host, **options):
    guest, *_ = await at_table(host, options, mid_round)
    await guest.press(MENU + "v", "ssh -t")
    return guest


@situation
async def waiting_crowd(host, **options):
    guest, *_ = await at_table(host, options, None, seats=16)
    return guest


@situation
async def giving(host, **options):
    guest, *_ = await at_table(host, options, lambda view: view.action(Give), rules="regional")
    await guest.sees("GIVE")
    return guest


@situation
async def not_your_turn(host, **options):
    guest, *_ = await at_table(host, options, lambda view: view.round > 1 and view.party.dead and view.turn == ("Ann",))
    await guest.sees("Ann to play")
    return guest


@situation
async def tutorial(host, **options):
    guest = await host.guest("Zoe", "tutorial", **options)
    await guest.sees("Be first")
    return guest


@situation
async def changing_the_table(host, **options):
    guest, ann, _ = await at_table(host, options, lambda view: view.phase == "play")
    ann.send(MakeHost("Zoe"))
    await guest.press(MENU + "hc" + RIGHT, "4s go on anything")
    return guest


@situation
async def a_break(host, **options):
    guest, ann, _ = await at_table(host, options, lambda view: view.phase == "results")
    ann.send(TakeBreak())
    ann.send(StepAway())
    await guest.sees("host meanwhile")
    # That news covers the prompt until it passes.
    host.clock.advance(6.5)
    await guest.sees("A break")
    return guest


@situation
async def display_lobby(host, **options):
    host.table(2)
    guest = await host.guest("watch", **options)
    await guest.sees("1 table")
    return guest


@situation
async def revolution(host, **options):
    def wanted(view):
        return view.pile.reversed and view.your_turn and view.pile.top and view.legal

    host.rng.stack("5c 5d 5h 5s 9c Kd", "3c 4d 8h Xx Qs 2d", "6c 6d 7h Ts Jc Ad", "4c 7d 9h Js Qc Ah")
    guest, *_ = await at_table(host, options, wanted, rules="tycoon", options={"first_lead": "left-of-dealer"})
    await guest.sees("REVOLUTION")
    return guest


# Ann leads her lowest sequence, and the guest has more than one answer.
SEQUENCES = (
    "3d 4d 5d 9c Jc Qs Kh Ah 2c 7s 9s 3c 4s",
    "3h 4h 6h 7h 9h 9d Td Jd Qd Ks As 2s Xx",
    "5c 6c 8c Tc Qc Kc Ac 5s 6s 8s Ts Js 5h",
    "4c 7c 6d 7d 8d Kd Ad 2d 8h Th Jh Qh 2h",
)


async def lead_a_sequence(host, ann):
    host.rng.stack(*SEQUENCES)
    ann.send(Start())
    play(ann, "3d 4d 5d")
    await host.settled()


@situation
async def sequences(host, **options):
    guest, ann, client = await at_table(host, options, None, rules="daifugo")
    client.send(Prefer("by_suit", True))
    await lead_a_sequence(host, ann)
    await guest.sees("YOUR TURN")
    await guest.press(";", "point")
    return guest


@situation
async def match_points(host, **options):
    guest, *_ = await at_table(host, options, lambda view: view.round == 2 and view.ranking, rules="tycoon")
    host.clock.advance(6.5)
    await guest.sees("Match after")
    return guest


@situation
async def replay(host, **options):
    guest, _, zoe = await at_table(host, options, lambda view: view.ranking, rules="tycoon")
    zoe.send(ShowReplay())
    await guest.sees("Move 0")
    await guest.press(" " * 6, "Move 6")
    return guest


def give_a_review(party, zoe):
    """A real review takes seconds, so the lobby is given one that is done. Returns its turning points."""
    choices, points = [each for each in decisions(zoe.record(None), "Zoe") if len(each.view.plays) > 1][:3], ()
    for (move, view, (played,)), gain in zip(choices, (0.3, 1.1, 0.5), strict=True):
        better = next(play for play in reversed(view.plays) if play != played)
        said = turning_point(move, view, [played], [better], gain, 0)
        points += (TurningPoint(move, played.cards if played else (), better.cards, gain, said),)
    party.lobby.reviews._done[1, zoe.player.id] = Review(1, points, verdict(4, 4, 3.2, 3))
    return points


@situation
async def review(host, **options):
    guest, _, zoe = await at_table(host, options, lambda view: view.ranking)
    give_a_review(host, zoe)
    await guest.press(MENU + "ov", "You came 4th")
    return guest


@situation
async def a_turning_point(host, **options):
    guest = await review(host, **options)
    await guest.press("2", "Before move")
    return guest


@situation
async def what_differs(host, **options):
    guest, _, zoe = await at_table(host, options, lambda view: view.ranking)
    zoe.send(Leave())
    await guest.sees("That's the game!")
    zoe.send(Create("regional"))
    await guest.sees("What differs")
    return guest


@situation
async def about_to_pass(host, **options):
    guest, *_ = await at_table(host, options, lambda view: view.action(Hold) and view.legal)
    await guest.sees("old")
    return guest


@situation
async def is_this_you(host, **options):
    guest, *_ = await at_table(host, options, lambda view: view.phase == "play")
    with suppress(Refused):
        host.lobby.connect("", key="browser:new").send(Rename("Zoe"))
    await guest.sees("Is this you?")
    return guest


@situation
async def moving(host, **options):
    guest, _, zoe = await at_table(host, options, None)
    host.session(zoe).token = "22222-33333-44444-55555"
    await guest.press(MENU + "ot", "Works once")
    return guest


async def staged(host, name, size, **options):
    """A situation, fully drawn. A short window starts taller, as it does before a phone's keyboard comes up."""
    width, height = size
    guest = await SITUATIONS[name](host, size=(width, height if height >= 18 else 24), **options)
    if height < 18:
        guest.resize(width, height)
        await until(lambda: all(app.size == size for app in host.apps()))
    await host.settled(guest)
    return guest


async def to_the_results(host):
    people = [client for client in host.clients() if client.seated]
    await play_until(host, people, lambda: people[0].view().phase == "results", steps_a_drawing=50)


async def table_of_eight(host):
    (ann,) = host.table(1, seats=8)
    zoe = await host.guest("Zoe", f"join {ann.view().table}")
    await zoe.sees("Waiting for Ann")
    for _ in range(6):
        ann.send(AddBot("greedy"))
    ann.send(Start())
    await play_until(host, [], lambda: ann.view().phase == "play")
    # The first key takes away the rules, which lays the table out again.
    await zoe.press("*", "Zoe: Wow!")
    await host.settled(zoe)
    return zoe, ann, host.client("Zoe")
