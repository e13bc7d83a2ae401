"""How to join, or how to move to another device."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from server.present.dialogs import Dialog
from server.present.viewer import Viewer
from server.terminal.address import Address
from server.words import lobby as words
from server.words.narrator import Line

# The addresses with their explanation, from the fullest to the barest.
Forms = tuple[tuple[Line, ...], ...]


class Invitation(NamedTuple):
    # What a QR code holds.
    link: str
    ways: tuple[str, ...]
    with_a_code: Forms
    alone: Forms


@dataclass(eq=False)
class InvitationPage(Dialog):
    invitation: Invitation
    # It has one if it holds a secret, which somebody may want to copy.
    warning: str = ""


def to_table(viewer: Viewer, code: str = "") -> Invitation:
    """With no code, it leads to the lobby."""
    return _invitation(viewer.address, code and f"join {code}", is_a_token=False)


def invite(viewer: Viewer, code: str = "") -> InvitationPage:
    return InvitationPage("Invite friends", to_table(viewer, code))


def token_page(viewer: Viewer, token: str) -> InvitationPage:
    invitation = _invitation(viewer.address, f"rejoin {token}", is_a_token=True)
    return InvitationPage("Scan this on your other device", invitation, words.WORKS_ONCE)


def in_one_line(address: Address) -> tuple[str, ...]:
    """The fuller form comes first."""
    link, command = address.link(), address.command()
    if address.web:
        return words.JOIN_EITHER_WAY.format(link=link, command=command), words.JOIN_AT.format(way=link)
    return words.JOIN_BY_SSH.format(command=command), words.JOIN_AT.format(way=command)


@lru_cache(maxsize=64)
def _invitation(address: Address, then: str, *, is_a_token: bool) -> Invitation:
    link, command = address.link(then), address.command(then=then)
    ways = (link, command) if address.web else (command,)
    bare = (Line(ways[0], "loud"), *map(Line, ways[1:]))

    def explained(heading: str, footnote: str) -> Forms:
        fuller = (Line(heading, "quiet"), *bare)
        return (*fuller, Line(footnote, "quiet")), fuller, bare

    if is_a_token:
        alone = explained(words.ON_THE_OTHER_DEVICE, words.ALSO_GETS_IT_BACK)
        scanned = explained(words.SCAN_THERE, words.ALSO_GETS_IT_BACK)
    else:
        alone, scanned = explained(words.JOIN_IN, words.FINGERPRINT), explained(words.SCAN_TO_JOIN, words.FINGERPRINT)
    return Invitation(link, ways, scanned if address.web else alone, alone)
