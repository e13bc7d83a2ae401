"""Whatever a terminal sends, and whatever size it claims, the game goes on."""

from random import Random

import pytest

from server.lobby.commands import Create, Rename, Say
from server.table.commands import MakeRule
from server.terminal.input_buffer import MAX_UNREAD
from server.terminal.protocol import MAX_SIZE
from tests.support import internals
from tests.support.guest import CTRL_C, ENTER, ESCAPE, LEFT, MENU, until
from tests.support.rounds import after
from tests.support.situations import SITUATIONS
from tui.runtime import keyboard, reader
from tui.runtime.keyboard import PASTE_END, PASTE_START, Keyboard

MEGABYTE_OF_PLAYS = "3\r" * (1 << 19)
SEQUENCES = [f"\x1b[{end}".encode() for end in ("A", "B", "C", "D", "H", "F", "Z", "3~", "5~", "6~", "<64;9;9M")]


class Wire:
    """Tells a test how far the server has read."""

    def __init__(self):
        self.reads = []
        self.keyboard = None

    async def send(self, guest, data):
        data = data if isinstance(data, bytes) else data.encode()
        total = sum(self.reads) + len(data)
        guest.type(data)
        await until(lambda: sum(self.reads) >= total or guest.reader.done())


@pytest.fixture(autouse=True)
def wire(monkeypatch):
    wire, feed = Wire(), Keyboard.feed

    def counted(self, data):
        yield from feed(self, data)
        wire.reads.append(len(data))
        wire.keyboard = self

    monkeypatch.setattr(Keyboard, "feed", counted)
    monkeypatch.setattr(reader, "_KEYS_A_SECOND", 1 << 20)
    monkeypatch.setattr(reader, "_BYTES_A_SECOND", 1 << 26)
    return wire


@pytest.fixture
def patient(monkeypatch):
    """However slow the machine, no gap between packets counts as a pause."""
    monkeypatch.setattr(keyboard, "_SECONDS_FOR_ESCAPE", 600)
    monkeypatch.setattr(keyboard, "_SECONDS_FOR_THE_REST", 600)


async def typing_a_line(host):
    guest = await host.in_lobby("Zoe")
    (app,) = host.apps()
    await guest.press("c", "Table code")
    return guest, app.focused


async def on_lead(host):
    host.rng.stack("3c 9d", "5c 6c", "7c 8c", "Jc Qc")
    guest = await host.guest("Zoe", "solo")
    await guest.sees("YOUR TURN")
    return guest


@pytest.mark.parametrize(("claimed", "used"), [((0, 0), (80, 24)), ((2**32 - 1,) * 2, MAX_SIZE), ((1, 1), (1, 1))])
async def test_any_size_is_brought_within_bounds(host, claimed, used):
    connection = await host.connect("Zoe")
    await connection.create_process("solo", term_type="xterm", term_size=claimed, encoding=None)
    await until(
        lambda: [app for app in host.apps() if internals.is_at_a_table(app) and internals.table_size(app) == used]
    )


async def test_a_storm_of_resizes_ends_at_the_last_size(host):
    guest, rng = await on_lead(host), Random(0)
    for _ in range(1000):
        guest.process.change_terminal_size(rng.choice([0, 1, 39, 200, 2**32 - 1]), rng.randrange(200))
    guest.resize(34, 19)
    await guest.sees("Too small: 34×19")
    guest.resize(100, 30)
    await guest.sees("YOUR TURN")


async def test_a_bad_sequence_types_nothing_and_swallows_nothing(host):
    guest, line = await typing_a_line(host)
    ends = ["9999999u", "48;0;0;0;0t\x1b[<2;5;5M", "48;9999;9999;0;0t", "?1;2c", "97;1:3u", "1;" * 40 + "m"]
    for count, end in enumerate(ends, 1):
        guest.type(f"x\x1b[{end}y")
        await until(lambda: line.value == "xy" * count, lambda: line.value)  # noqa: B023
    await guest.press(b"\x1b[97:65;2u\x15\xe9abc", "abc")
    await guest.press(f"{PASTE_START}\x1b[48;9999;9999;0;0t{PASTE_END}fin", "fin")
    assert host.apps()[0].size == (80, 24)


async def test_characters_and_sequences_may_arrive_a_byte_at_a_time(host, wire, patient):
    guest, line = await typing_a_line(host)
    for byte in f"é酒{LEFT}😀\x1bOD{PASTE_START}ab{PASTE_END}".encode() + b"\x1b[M\x22\x90\x30!":
        await wire.send(guest, bytes([byte]))
    await until(lambda: line.value == "éab!😀酒", lambda: line.value)


@pytest.mark.parametrize(("keys", "then"), [(ESCAPE, "Join the party"), (ESCAPE + "n", "Open the table")])
async def test_escape_works_alone_and_with_a_key_on_its_heels(host, keys, then):
    guest = await host.in_lobby("Zoe")
    await guest.press("l", "All time")
    guest.type(keys)
    await guest.stops_seeing("All time")
    await guest.sees(then)


async def test_an_old_mouse_report_is_a_click(host):
    guest = await host.in_lobby("Zoe")
    y, line = next((y, line) for y, line in enumerate(guest.lines) if "Join the party" in line)
    place = bytes([33 + line.index("Join the party"), 33 + y])
    await guest.press(b"\x1b[M\x20\x90\x30\x1b[M\x20" + place + b"\x1b[M\x23" + place, "Table code")


@pytest.mark.parametrize("marks", [(PASTE_START, PASTE_END), (PASTE_START, ""), ("", "")], ids=["both", "one", "none"])
async def test_a_megabyte_paste_plays_no_card(host, wire, marks):
    guest = await on_lead(host)
    await wire.send(guest, MEGABYTE_OF_PLAYS.join(marks))
    await until(lambda: wire.keyboard.patience is None)
    await host.settled(guest)
    assert len(host.client("Zoe").view().hand) == 2
    await guest.sees("Say: ")
    await guest.press(MENU + "3" + ENTER, "You lead 3♣")
    assert max(wire.reads) <= 4 * MAX_UNREAD


async def test_endless_input_holds_up_nobody_and_leaves_a_way_out(host, wire, patient):
    bob = await host.in_lobby("Bob")
    guest = await host.in_lobby("Zoe")
    await guest.press("c", "Table code")
    total = sum(wire.reads) + (4 << 20) + 1
    guest.type("x" * (4 << 20))
    await bob.press("n", "Open the table")
    await until(lambda: sum(wire.reads) == total)
    guest.type(CTRL_C)
    assert await guest.ends() == 0


# Each of these takes the same keys as another that is quicker to reach.
LOOKALIKES = {"sixteen_seats", "waiting_crowd", "not_your_turn", "cue", "results", "profile", "wrong_code", "invite"}
LOOKALIKES |= {"largest_hand", "is_this_you", "traded", "revolution", "match_points", "choosing_rules", "moving"}
LOOKALIKES |= {"leaderboards", "what_differs", "new_table", "review", "replay"}


@pytest.mark.parametrize("name", [name for name in SITUATIONS if name not in LOOKALIKES])
async def test_no_key_or_byte_crashes_a_screen(host, wire, monkeypatch, name):
    guest, rng = await SITUATIONS[name](host), Random(name)
    (app,) = host.apps()
    # The keys that close a screen come last.
    controls = sorted([*range(32), 127], key=lambda byte: byte in b"\n\r\x1b\x03\x04\x11")
    clicks = [b"\x1b[<0;%d;%dM" % (rng.randrange(90), rng.randrange(30)) for _ in range(8)]
    with monkeypatch.context() as patch:
        # Quitting is no crash, but it would cut the test short.
        patch.setattr(app, "exit", lambda: None)
        # At a table, a letter acts only with Enter, and a run of bytes goes to the line for talk.
        shortcuts = b"".join(b"%c\r\x1b[27u" % each for each in rng.sample(b"bcdehlmnoprsuvwyz+-", 3))
        for data in (bytes(controls), b"n", shortcuts, b"".join(rng.sample(SEQUENCES + clicks, 12)), rng.randbytes(30)):
            await wire.send(guest, data)
        await until(lambda: app.crashed or not app.message_queue_size)
    guest.process.stdin.write_eof()
    assert await guest.ends() == 0
    assert not app.crashed


@pytest.mark.parametrize("text", ["[/", "[b]x[/]", "\x1b[2Jx", "😀👍🏽x", "日本語", "q\u0301\u0302x", "\u202eשלום"])
async def test_text_stays_text_in_its_columns(host, text):
    ann, bob, *_ = after(host, "Ann", "Ann", "Ann")
    watcher = await host.guest("Zoe", f"watch {ann.view().table}", size=(120, 36))
    await watcher.sees("Ann")
    visitor = await host.guest("Vic")
    await visitor.sees("That's me")
    await visitor.press(f"{PASTE_START}{text}1{PASTE_END}{ENTER}", "Join the party")
    owner = host.person("Owner")
    owner.send(Rename(text + "2"))
    owner.send(Create(name=text))
    owner_table = owner.view().table
    ann.send(MakeRule(text + " rule"))
    bob.send(Say(text + " said"))
    await visitor.sees(owner_table)
    await watcher.sees(" said")
    await host.settled(watcher, visitor)
    for region in map(internals.regions(host.app("Zoe")).get, ("header", "sidebar", "rules")):
        for y, (row, _) in enumerate(region.canvas.rows, region.region.y):
            shown = [watcher.screen.buffer[y][region.region.x + x].data for x in range(len(row))]
            assert [cell[:1] for cell in shown] == [cell[:1] for cell in row]
    right_edge = [visitor.screen.buffer[y][79].data for y in range(4, 23)]
    assert set(right_edge) == set("╮│╯")
    for guest in (watcher, visitor):
        assert b"\x1b[2Jx" not in guest.raw
        assert "\u202e".encode() not in guest.raw
