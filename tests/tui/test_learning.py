"""The tutorial and hints on the screen."""

from server.words.lesson import COACHING
from tests.support.lobby import play
from tests.support.ssh import ENTER, until


async def test_the_tutorial_can_be_finished_by_doing_what_it_says(host):
    zoe = await host.in_lobby("Zoe")
    await zoe.press("t", "Be first to get rid")
    me, taught = host.client("Zoe"), []
    while (view := me.view()).lesson.topic != "done":
        if view.lesson.topic not in taught:
            taught.append(view.lesson.topic)
            await zoe.sees(COACHING[view.lesson.topic][:30])
        if not (view.lesson.cards or view.phase == "results" or view.lesson.topic in ("ask", "give")):
            host.clock.step()
            continue
        await host.settled()
        host.let_them_notice()
        await host.settled(zoe)
        shown = len(zoe.raw)
        zoe.type(" " if view.lesson.topic == "square" else ENTER)
        await until(lambda: len(zoe.raw) > shown)  # noqa: B023
    assert [*taught, "done"] == list(COACHING)
    await zoe.press("l", "That's the game!")


async def test_h_chooses_a_play_and_says_why(host):
    zoe, (ann, *_) = await host.seated("8c 5c 5d 3s", "9d 9h Jd 3d", "7c 9c 6c 3c", "Jc Qc 6d 3h", rules="regional")
    play(ann, "8c")
    await zoe.sees("Enter plays 9♦")
    await zoe.press("h", "Play ")
    advised = host.apps()[0].place.moves.selection.cards
    assert len(advised) == sum(card.rank == advised[0].rank for card in host.client("Zoe").view().hand), (
        "A set was split"
    )
    host.let_them_notice()
    await zoe.press(ENTER, "You play")
    assert ann.view().pile.top == advised
