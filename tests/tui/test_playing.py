"""What keys and taps do at the table. Zoe is on a screen, second to play."""

from tests.support.guest import ENTER, ESCAPE
from tests.support.lobby import play


def hand(host):
    return " ".join(map(str, host.client("Zoe").view().hand))


async def barrier(zoe):
    """Every key typed so far has been handled once this shows."""
    await zoe.press("/", "Say:")
    zoe.type(ENTER)
    await zoe.stops_seeing("Say:")


async def test_enter_at_a_screen_makes_the_usual_play(host):
    zoe, (ann, *_) = await host.seated("8c 5c 5d", "3d 9d Kd", "7c 9c 6c", "Jc Qc 6d", rules="regional")
    play(ann, "8c")
    await zoe.sees("Enter plays 9♦")
    host.let_them_notice()
    await zoe.press(ENTER, "You play 9♦")


async def test_a_card_is_tapped_once_to_choose_and_again_to_play(host):
    zoe, (ann, *_) = await host.seated("8c 5c", "9d Kd", "7c 9c", "Jc Qc", rules="regional")
    play(ann, "8c")
    await zoe.sees("YOUR TURN")
    host.let_them_notice()
    await zoe.tap("K", from_row=17)
    await zoe.sees("Enter plays K♦")
    await zoe.tap("K", from_row=17)
    await zoe.sees("You play K♦")


async def test_the_square_out_of_turn_is_one_key(host):
    zoe, (ann, cleo, _) = await host.seated("5c 6c 6d", "7c 7h 7s", "7d Kc Kd", "Jc Qc Qd", rules="regional")
    play(ann, "5c")
    play(host.client("Zoe"), "7c")
    play(cleo, "7d")
    await zoe.sees("You can complete the square!")
    await zoe.press(" ", "Four 7s, out of turn")
    assert hand(host) == ""


async def test_a_bad_finish_is_warned_of_on_the_screen_and_needs_a_second_enter(host):
    zoe, (ann, *_) = await host.seated("8c 5c 5d", "9d 2d 4d", "7c 9c 6c", "Jc Qc 6d", rules="regional")
    play(ann, "8c")
    await zoe.sees("Enter plays 4♦")
    await zoe.press("9", "Ending on a 2 is last! Play the 4 now")
    host.let_them_notice()
    await zoe.press(ENTER, "Enter again")
    assert hand(host) == "4d 9d 2d"
    await zoe.press(ENTER, "You play 9♦")


async def test_a_trader_sees_what_left_and_what_arrived_and_play_waits(host):
    zoe, others = await host.seated("3c", "5d", "7c", "Jc")
    everybody = [others[0], host.client("Zoe"), *others[1:]]
    host.play_out(everybody)
    host.rng.stack("3c 5c 9c", "4d 8d Td", "6h Jh Kh", "7s As 2s")
    host.next_deal(others[0])
    await zoe.sees("You gave")
    await zoe.sees("You give Cleo 4♦")
    await zoe.sees("Cleo gives you K♥")
    host.clock.advance(3)
    assert others[0].view().phase == "exchange"


async def test_help_has_the_keys_and_this_tables_rules_and_says_when_it_is_your_turn(host):
    zoe, (ann, *_) = await host.seated(
        "8c 5c", "9d Kd", "7c 9c", "Jc Qc", rules="regional", options={"must_play": "never"}
    )
    await zoe.press("?", "choose a rank")
    await zoe.sees("You may pass unless you lead")
    play(ann, "8c")
    await zoe.sees("YOUR TURN")
    await zoe.press(ESCAPE, "Beat: one 8")
    await zoe.press("p" + ENTER, "You pass")
