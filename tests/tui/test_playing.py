"""What keys and taps do at the table. Zoe is on a screen, second to play."""

from tests.support.guest import ENTER, ESCAPE, LEFT, UP
from tests.support.lobby import play


def hand(host):
    return " ".join(map(str, host.client("Zoe").view().hand))


async def barrier(zoe):
    """Every key typed so far has been handled once this shows."""
    await zoe.press("/", "Say:")
    zoe.type(ENTER)
    await zoe.stops_seeing("Say:")


async def test_the_usual_play_is_one_key(host):
    zoe, (ann, *_) = await host.seated("8c 5c 5d", "3d 9d Kd", "7c 9c 6c", "Jc Qc 6d", rules="regional")
    play(ann, "8c")
    await zoe.sees("Enter plays 9♦")
    host.let_them_notice()
    await zoe.press(ENTER, "You play 9♦")


async def test_a_rank_key_chooses_and_up_changes_how_many(host):
    zoe, (ann, *_) = await host.seated("8c 5c 5d", "9d Td Th", "7c 9c 6c", "Jc Qc 6d", rules="regional")
    play(ann, "8c")
    await zoe.sees("YOUR TURN")
    await zoe.press("10", "Enter plays 10♦ ")
    await zoe.press(UP, "Enter plays 10♦ 10♥")
    await zoe.press(LEFT, "Enter plays 9♦")
    await zoe.press("a", "You have no Aces")


async def test_a_card_is_tapped_once_to_choose_and_again_to_play(host):
    zoe, (ann, *_) = await host.seated("8c 5c", "9d Kd", "7c 9c", "Jc Qc", rules="regional")
    play(ann, "8c")
    await zoe.sees("YOUR TURN")
    host.let_them_notice()
    await zoe.tap("K", from_row=17)
    await zoe.sees("Enter plays K♦")
    await zoe.tap("K", from_row=17)
    await zoe.sees("You play K♦")


async def test_a_refused_play_says_why_and_changes_nothing(host):
    zoe, (ann, *_) = await host.seated("8c 8d 5d", "9d 9h Kd", "7c 9c 6c", "Jc Qc 6d", rules="regional")
    play(ann, "8c 8d")
    await zoe.sees("YOUR TURN")
    host.let_them_notice()
    await zoe.press("k" + ENTER, "A single can't go on a pair")
    assert hand(host) == "9d 9h Kd"


async def test_enter_is_ignored_just_after_the_screen_changed_the_selection(host):
    zoe, (ann, *_) = await host.seated("Qc 5c", "9d Ad", "7c 9c", "Jc Qd", rules="regional")
    zoe.type("9")
    await barrier(zoe)
    play(ann, "Qc")
    await zoe.sees("Enter plays A♦")
    zoe.type(ENTER)
    await barrier(zoe)
    assert hand(host) == "9d Ad"


async def test_a_choice_made_ahead_of_your_turn_is_kept_if_it_still_goes(host):
    zoe, (ann, *_) = await host.seated("8c 5c", "9d Ad", "7c 9c", "Jc Qd", rules="regional")
    zoe.type("a")
    await barrier(zoe)
    play(ann, "8c")
    await zoe.sees("Enter plays A♦")


async def test_the_square_out_of_turn_is_one_key(host):
    zoe, (ann, cleo, _) = await host.seated("5c 6c 6d", "7c 7h 7s", "7d Kc Kd", "Jc Qc Qd", rules="regional")
    play(ann, "5c")
    play(host.client("Zoe"), "7c")
    play(cleo, "7d")
    await zoe.sees("You can complete the square!")
    await zoe.press(" ", "Four 7s, out of turn")
    assert hand(host) == ""


async def test_with_no_legal_play_you_pass_by_yourself(host):
    zoe, (ann, *_) = await host.seated("Ac 5c", "3d 9d", "7c 9c", "Jc Qc", rules="regional")
    play(ann, "Ac")
    await zoe.sees("You can't beat one Ace")
    host.clock.step()
    await zoe.sees("You pass")


async def test_a_play_that_leaves_only_twos_and_fours_needs_a_second_enter(host):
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
    await zoe.press("?", "You may pass unless you lead")
    await zoe.sees("choose a rank")
    play(ann, "8c")
    await zoe.sees("YOUR TURN")
    await zoe.press(ESCAPE, "Beat: one 8")
    await zoe.press("p" + ENTER, "You pass")
