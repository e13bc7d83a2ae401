"""Makes a sample database: python -m tests.store.samples.make FILE

A released sample is never made again, since it stands for the files that hosts have. A new schema gets a new one.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from server.lobby.commands import (
    Ban,
    ClaimSeat,
    Configure,
    Create,
    Daily,
    Leave,
    Prefer,
    Rename,
    Retry,
    SaveRules,
    Solo,
)
from server.lobby.rooms.persistence import MAX_ENTRIES
from server.table.commands import AddBot, MakeRule, Pause, SeatOrder, Start, StepAway, TakeBreak, Unpause
from tests.store.evening import StoredParty
from tests.support.lunch import found, lunch


def after_a_round(party, first, second, **create):
    host = party.person(first)
    host.send(Create(seats=4, **create))
    people = [host, party.join(second, host)]
    for _ in range(2):
        # Bots that the people can beat, or no person would ever earn a rule.
        host.send(AddBot("greedy"))
    host.send(Start())
    party.play_out(people)
    return people


def fill(party):
    people = after_a_round(party, "Ann", "Bob", name="Playing", options={"presidents_rule": "three-in-all"})
    while not (maker := next((each for each in people if each.view().action(MakeRule)), None)):
        party.next_deal(people[0])
        party.play_out(people)
    maker.send(MakeRule("No first names"))
    party.next_deal(maker)
    party.clock.until(lambda: len(maker.view().moves) >= 6)
    people[0].send(Pause())

    for first, second, rules, phase in (("Cleo", "Dev", "regional", "exchange"), ("Eve", "Finn", "classic", "deal")):
        people = after_a_round(party, first, second, name=phase.title(), rules=rules)
        party.until_phase(people[0], phase)
        people[0].send(Pause())

    ora = party.person("Ora")
    ora.send(Solo("standard", "easy"))
    party.play_out([ora])
    ora.send(Leave())

    gus = party.person("Gus")
    gus.send(Prefer("four_colour", True))
    gus.send(Create(name="Waiting", listed=False, pace="relaxed"))
    party.person("Hal")
    party.person("Root").send(Ban("Hal"))

    ivy, _ = after_a_round(party, "Ivy", "Jo", name="Match", rules="tycoon", options={"pass_locks_out": True})
    ivy.send(SaveRules("ours"))
    party.next_deal(ivy)
    party.clock.until(lambda: len(ivy.view().moves) >= 6)

    mia, ned = after_a_round(party, "Mia", "Ned", name="Changing")
    ned.send(StepAway())
    party.next_deal(mia)
    party.play_out([mia])
    party.next_deal(mia)
    for command in (Configure("regional"), SeatOrder(("Ned",)), TakeBreak()):
        mia.send(command)
    # With nobody connected, the table stands still while the others are made.
    mia.close()
    ned.close()

    party.lobby.connect("", key="browser:lee").send(Rename("Lee"))

    # A standing table that is empty, a daily deal that is done, and a second try that is under way.
    lunch(party, found(party, "Pat", rules="regional", pace="fast"), ("Pat", "Quin", "Rae", "Sol"), rounds=2)
    pat = party.person("Pat")
    pat.send(Daily())
    party.play_out([pat])
    pat.send(Retry(party.lobby.saver.store.last_round(), 5))
    pat.close()

    # A guest's seat that has been claimed, in a round whose journal has been folded.
    kim = party.lobby.connect("Kim", ask_name=False)
    kim.send(Prefer("points", True))
    kim.send(Solo("regional"))
    print("Kim's token is", kim.token())
    kim.close()
    claimant = party.lobby.connect("Kim")
    claimant.send(ClaimSeat("Kim"))
    party.clock.until(lambda: len(claimant.view().moves) >= 6)
    for command in (Pause(), Unpause()) * (MAX_ENTRIES // 2):
        claimant.send(command)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, StoredParty(Path(folder)) as party:
        fill(party)
        party.database.execute("VACUUM INTO ?", (sys.argv[1],))
