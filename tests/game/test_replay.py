import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from server.cli.replay import replay

ROUNDS = Path(__file__).with_name("rounds.jsonl")
CASES = [json.loads(line) for line in ROUNDS.read_text(encoding="utf-8").splitlines()]


def seats(**hands):
    return [{"name": name, "hand": hand} for name, hand in hands.items()]


def record(**changes):
    usual = {"format": 1, "rules": "classic", "seats": seats(A="7c 9d", B="7d Kc", C="5h"), "lead": "A", "moves": []}
    return json.dumps(usual | changes, ensure_ascii=False)


@pytest.fixture
def run(tmp_path, capsys):
    def run(content, *, as_json=True):
        file = tmp_path / "round.json"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return (replay(str(file), as_json=as_json), *capsys.readouterr())

    return run


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_each_worked_example(run, case):
    status, out, _ = run(json.dumps(case))
    position = json.loads(out)
    refused = case["expect"]["refused"] is not None
    assert bool(position.pop("reason", None)) == refused
    assert position == case["expect"]
    assert status == int(refused)


def test_a_file_of_records_gives_a_line_each_and_fails_if_any_move_did(run):
    status, out, _ = run(ROUNDS.read_bytes())
    assert (status, len(out.splitlines())) == (1, len(CASES))


def test_one_record_may_spread_over_many_lines(run):
    assert run(json.dumps(json.loads(record()), indent=2)) == run(record())


def test_a_dash_is_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(record().encode())))
    assert replay("-", as_json=True) == 0
    assert json.loads(capsys.readouterr().out)["turn"] == ["A"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_files_saved_by_windows_read_the_same(run, encoding):
    text = record(moves=["A play 7♣"]) + "\r\n"
    assert run(text.encode(encoding)) == run(text)


def test_cards_may_be_written_loosely(run):
    _, out, _ = run(record(seats=seats(A="10♦ tH 3c", B="5c"), moves=["A play TD 10♥"]))
    assert json.loads(out)["pile"] == ["Td", "Th"]


def test_names_may_hold_spaces_and_verbs(run):
    hands = seats(**{"Al": "5c 6c", "Al play": "7c 8c"})
    status, out, _ = run(record(seats=hands, lead="Al", moves=["Al play 5c", "Al play play 7c"]))
    assert (status, json.loads(out)["pile"]) == (0, ["5c", "7c"])


def test_a_move_after_the_end_is_illegal(run):
    status, out, _ = run(record(seats=seats(A="7c", B="8c"), moves=["A play 7c", "B play 8c"]))
    assert status == 1
    assert json.loads(out).items() >= {"ranking": ["A", "B"], "refused": 2, "reason": "The round is over"}.items()


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (record(seats=seats(A="7c", B="")), "The hand of 'B' is empty"),
        (record(lead=None), "Nobody holds the 3♣"),
        (record(seats=seats(A="7c") * 2), "The name 'A' is used twice"),
        (record(lead="Z"), "unknown player"),
        (record(moves=["Z pass"]), "move 1, 'Z pass': Unknown player"),
        (record(moves=["A fold"]), "Unknown verb"),
        (record(moves=["A play 1x"]), "'1x' is not a card"),
        (record(options={"wild_sixes": 2}), "no option called 'wild_sixes'"),
        (record(options={"drinks": 1}), "drinks must be one of true, false"),
        (record(rules="poker"), "no rule set called 'poker'"),
        (record(format=2), "format 1, not 2"),
        ('{"rules": "classic"}', "seats"),
        ('{"rules": classic}', "Not valid JSON"),
        pytest.param("[" * 100_000, "too deeply nested", id="nested"),
    ],
)
def test_an_unreadable_record_names_its_line_and_cause(run, bad, cause):
    status, out, err = run(f"{record()}\n\n{bad}")
    assert (status, len(out.splitlines()), len(err.splitlines())) == (2, 1, 1)
    assert "round.json, line 3: " in err
    assert cause in err


@pytest.mark.parametrize(("content", "cause"), [(b"", "line 1: There is no record"), (b"{}\nZo\xeb", "line 2: Not")])
def test_a_file_that_is_empty_or_not_text_is_unreadable(run, content, cause):
    status, _, err = run(content)
    assert status == 2
    assert cause in err


def test_a_missing_file_is_one_line(tmp_path, capsys):
    assert replay(str(tmp_path / "nope"), as_json=False) == 2
    assert capsys.readouterr().err == f"presidents replay: {tmp_path / 'nope'}: No such file or directory\n"


def test_the_story(run):
    moves = ["A play 7c", "B play 7d", "A pass"]
    status, out, _ = run(record(options={"larger_sets": False}, moves=moves), as_json=False)
    assert status == 1
    assert out.splitlines() == [
        "Record 1: classic rules, larger_sets = false",
        "  A holds 7♣ 9♦",
        "  B holds 7♦ K♣",
        "  C holds 5♥",
        "A leads 7♣",
        "B matches 7♦",
        "C is skipped",
        "C sips",
        "Move 3 is refused: A can't pass. You must play, since 9 would go",
        "The round goes on, with A to play on 7♦",
        "Drinks: C 1",
    ]


def test_the_story_of_a_whole_round_ends_with_its_titles(run):
    _, out, _ = run(record(seats=seats(A="7c", B="8c"), moves=["A play 7c"]), as_json=False)
    assert out.splitlines()[-2:] == ["  1. A, President", "  2. B, Asshole"]


@pytest.mark.parametrize("as_json", [True, False])
@pytest.mark.parametrize("hand", ["7c 8c", ""])
def test_names_from_a_file_cannot_drive_the_terminal(run, as_json, hand):
    name = "\x1b[2J\x9b\x07\u202e\r\ud800"
    text = json.dumps({"rules": "classic", "seats": seats(**{name: hand, "B": "9c"}), "lead": name})
    _, out, err = run(text, as_json=as_json)
    assert (out + err).replace("\n", "").isprintable()


def test_a_closed_pipe_on_an_ascii_terminal_is_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    script = f"from server.cli.replay import replay; raise SystemExit(replay({str(ROUNDS)!r}, as_json=False))"
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run(
            [sys.executable, "-c", script],
            stdout=pipe,
            stderr=subprocess.PIPE,
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONIOENCODING": "ascii"},
        )
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize("move", ["A " + "x" * 3_000_000, "A play " + "7c " * 100_000], ids=["unreadable", "refused"])
def test_a_huge_bad_move_is_not_echoed_whole(run, move):
    status, output, errors = run(record(moves=[move]), as_json=False)
    assert status
    assert len(output + errors) < 1000


def test_an_endless_file_is_refused(monkeypatch, capsys):
    monkeypatch.setattr("server.cli.replay.MAX_BYTES", 1_000_000)
    assert replay("/dev/zero", as_json=True) == 2
    assert capsys.readouterr().err == "presidents replay: /dev/zero: It is too long: the most is 1 MB\n"
