"""Reads the claims in a table of format 2, where whoever claimed a seat played under its owner's id.

The round is left as it was played, under the owners' ids. Each claim that still stands is then carried over at the end
of the journal, to a player with an id of their own.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

Json = dict[str, Any]


@dataclass
class _Claimant:
    awaits_deal: bool
    token_hash: str = ""
    preferences: str = ""


def rewritten(stored: str, entries: list[str]) -> list[str]:
    checkpoint = json.loads(stored)
    table = (checkpoint.get("position") or checkpoint)["table"]
    at, journal = table["now"] + table["lost"], []
    claimants: defaultdict[str, list[_Claimant]] = defaultdict(list)
    for seat in (each for each in table["seats"] if not each["leaving"]):
        claimants[seat["id"]] = [_Claimant(**each) for each in seat.get("claimants", ())]
    try:
        for at, actor, command in map(json.loads, entries):
            journal += [(at, actor, each) for each in _without_claims(command, claimants[command.get("id", "")])]
    except (ValueError, TypeError, LookupError):
        # A damaged journal is dealt with when it is replayed.
        return entries
    for owner, chain in claimants.items():
        journal += [(at, None, each) for each in _carried_over(owner, chain)]
    return list(map(json.dumps, journal))


def _without_claims(command: Json, claimants: list[_Claimant]) -> list[Json]:
    """Follows the command's effect on its seat's claimants, and returns what is left of it."""
    match command["do"]:
        case "hand_over":
            claimants.append(_Claimant(awaits_deal=True))
        case "return":
            del claimants[len(claimants) if (holder := command.pop("holder", None)) is None else holder :]
        case "hand_back":
            claimants.pop()
            return [{"do": "drop", "id": command["id"], "on_purpose": True}]
        case "rekey" if claimants:
            claimants[-1].token_hash, claimants[-1].preferences = command["token_hash"], command["preferences"]
            return []
        case "depart" | "release":
            claimants.clear()
            return [command]
        case _:
            return [command]
    is_a_bots = bool(claimants) and claimants[-1].awaits_deal
    return [command | {"do": "return"}, *[{"do": "cover", "id": command["id"]}] * is_a_bots]


def _carried_over(owner: str, claimants: list[_Claimant]) -> Iterator[Json]:
    last = owner
    for number, claimant in enumerate(claimants, 1):
        command = {"do": "carry_claim_over", "id": last, "to": (last := f"{owner}+{number}"), "device": ""}
        # A browser had its cookie's key in the place of a token.
        cookie = {"device": claimant.token_hash, "token_hash": ""} if ":" in claimant.token_hash else {}
        yield command | asdict(claimant) | cookie
