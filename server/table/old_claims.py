"""Reads the claims in a table of format 2, where whoever claimed a seat played under its owner's id.

The round is left as it was played, under the owners' ids. Each claim that still stands is then made again at the end
of the journal, by a player with an id of their own.
"""

import json
from collections import defaultdict
from dataclasses import dataclass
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
    addresses = {seat["id"]: seat.get("address", "") for seat in table["seats"]}
    try:
        for at, actor, command in map(json.loads, entries):
            if "address" in command:
                addresses[command["id"]] = command["address"]
            journal += [(at, actor, each) for each in _without_claims(command, claimants[command.get("id", "")])]
    except (ValueError, TypeError, LookupError):
        # A damaged journal is dealt with when it is replayed.
        return entries
    for owner, chain in claimants.items():
        journal += [(at, None, each) for each in _claimed_again(owner, chain, addresses.get(owner, ""))]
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


def _claimed_again(owner: str, claimants: list[_Claimant], address: str) -> list[Json]:
    commands: list[Json] = []
    last = owner
    for number, claimant in enumerate(claimants, 1):
        id = f"{owner}+{number}"
        # A browser had its cookie's key in the place of a token.
        device, token_hash = (claimant.token_hash, "") if ":" in claimant.token_hash else ("", claimant.token_hash)
        commands += [
            {"do": "hand_over", "id": last, "to": id, "keeps_hand": not claimant.awaits_deal},
            {"do": "return", "id": id, "address": address, "device": device},
            {"do": "rekey", "id": id, "token_hash": token_hash, "preferences": claimant.preferences},
        ]
        last = id
    return commands
