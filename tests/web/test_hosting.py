"""A phone runs the table by taps."""

from server.table import commands as do
from tests.support.guest import until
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
    for labels in (
        ("Change the rules", "Rules     ", "regional", "Save"),
        ("Put the seats", "Cleo", "Done"),
        ("Make somebody else", "Bob"),
    ):
        for label in ("Menu", "Host:", *labels):
            await zoe.sees(label)
            await host.settled(zoe)
            await zoe.tap(label, from_row=1)
            await host.settled(zoe)
    await until(lambda: ann.view().host == "Bob")
    await to_the_results(host)
    host.next_deal(ann)
    assert (ann.view().rules.name, [seat.name for seat in ann.view().seats]) == (
        "regional",
        ["Zoe", "Cleo", "Ann", "Bob"],
    )


async def test_a_phone_steps_away_comes_back_calls_a_break_and_ends_it(host):
    zoe, ann = await on_a_phone_as_host(host)
    for label in ("Menu", "Step away, or", "A bot plays for you", "I'm back", "Menu", "Step away, or", "Call a break"):
        await zoe.sees(label)
        host.let_them_notice()
        await host.settled(zoe)
        await zoe.tap(label, from_row=1)
        await until(lambda: ann.view().seat("Zoe").stepped_away == (label == "A bot plays for you"))  # noqa: B023
    await until(lambda: ann.view().break_by == "Zoe")
    await to_the_results(host)
    await zoe.sees("A break, called by Zoe")
    await zoe.tap("Deal", from_row=30)
    await until(lambda: not ann.view().break_by)
