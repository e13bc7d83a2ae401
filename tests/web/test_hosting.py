"""A phone runs the table by taps."""

from server.table import commands as do
from tests.support.situations import to_the_results
from tests.support.web import named_tab


async def on_a_phone_as_host(host, **create):
    ann, *_ = host.table(3, **create)
    zoe = await named_tab(host, "Zoe", f"/join/{ann.view().table}")
    await zoe.sees("Waiting for Ann")
    ann.send(do.Start())
    ann.send(do.MakeHost("Zoe"))
    await zoe.sees("You are now the table's host")
    return zoe, ann


async def test_a_phone_changes_the_table_reseats_it_and_hands_it_over(host):
    zoe, ann = await on_a_phone_as_host(host)
    await zoe.tap("Menu", "Host:", "Change the rules", "Rules", "regional")
    await zoe.enter("Kitchen")
    await zoe.tap("Menu", "Host:", "Put the seats", "Cleo", "Done")
    await zoe.tap("Menu", "Host:", "Make somebody else", "Bob")
    assert (ann.view().host, ann.view().settings.name) == ("Bob", "Kitchen")
    await to_the_results(host)
    host.next_deal(ann)
    assert (ann.view().rules.name, [seat.name for seat in ann.view().seats]) == (
        "regional",
        ["Zoe", "Cleo", "Ann", "Bob"],
    )


async def test_a_phone_steps_away_comes_back_calls_a_break_and_ends_it(host):
    zoe, ann = await on_a_phone_as_host(host)
    await zoe.tap("Menu", "Step away, or", "Step away")
    assert ann.view().seat("Zoe").stepped_away
    host.let_them_notice()
    await zoe.tap("I'm back")
    assert not ann.view().seat("Zoe").stepped_away
    await zoe.tap("Menu", "Step away, or", "Call a break")
    assert ann.view().break_by == "Zoe"
    await to_the_results(host)
    await zoe.sees("A break, called by Zoe")
    await zoe.tap("Deal")
    assert not ann.view().break_by
