"""Names and chat reach other people's terminals, so they are cleaned on the way in."""

import pytest
from rich.cells import cell_len

from server.game.refusal import Refused
from server.lobby.commands import Configure, Create, Join, Mute, Rejoin, Rename, Say
from server.lobby.text import NAME_CELLS
from server.table.commands import MakeHost
from server.table.events import NewCode, Said
from server.table.mentions import mentions
from tests.support.lobby import heard, refusal

HOSTILE = ["\x1b[2JAl", "\x1b]0;x\x07Al", "\x9b31mAl", "A\r\nl", "\u202eAl", "A\u200b\x00l", "A\ud800l", "A\u2028l"]


def test_the_user_name_is_suggested_until_it_is_confirmed(party):
    zoe = party.lobby.connect("zoe")
    assert (zoe.view().you, zoe.view().named) == ("zoe", False)
    zoe.send(Rename("  Zoë  B "))
    assert (zoe.view().you, zoe.view().named) == ("Zoë B", True)


def test_people_with_one_user_name_are_told_apart(party):
    assert [party.lobby.connect("root").view().you for _ in range(3)] == ["root", "root2", "root3"]


@pytest.mark.parametrize("user", [*HOSTILE, "", "guest", "\u200b", "x" * 5000, "名" * 20], ids=lambda u: ascii(u[:9]))
def test_any_user_name_gives_a_name_that_fits(party, user):
    for _ in range(2):
        name = party.lobby.connect(user).view().you
        assert name.isprintable()
        assert 0 < cell_len(name) <= NAME_CELLS


@pytest.mark.parametrize("text", HOSTILE, ids=ascii)
def test_nothing_typed_can_drive_another_terminal(party, text):
    ann = party.lobby.connect("ann")
    ann.send(Rename(text))
    ann.send(Create(name=text))
    ann.send(Say(text))
    [said], [listing] = heard(ann, Said), ann.lobby_view().tables
    assert (said.player + said.text + listing.name).isprintable()
    assert refusal(party.person("Bob"), Join(text)).reason.isprintable()


@pytest.mark.parametrize("name", ["ANN", "A n.n", "Ａnn", "An\u200bn", "You", "Bleep"], ids=ascii)
def test_nobody_can_pass_for_somebody_else(party, name):
    party.person("Ann")
    assert refusal(party.person("Bob"), Rename(name)).code == "name_taken"


@pytest.mark.parametrize(("name", "code"), [(" \u200b", "empty"), ("\u3164", "empty"), ("名" * 7, "too_long")])
def test_a_name_must_be_visible_and_fit_a_seat(party, name, code):
    assert refusal(party.person("Bob"), Rename(name)).code == code


def test_a_name_is_held_for_as_long_as_its_cards_are(party):
    ann, bob, *_ = party.game()
    refusal(bob, Rename("Robert"))
    ann.close()
    zoe = party.person("Zoe")
    with pytest.raises(Refused, match="The name Ann is taken"):
        zoe.send(Rename("Ann"))
    assert (zoe.view().you, zoe.view().empty_seat) == ("Zoe", "Ann")


@pytest.mark.parametrize(("text", "code"), [("\x07 ", "empty"), ("x" * 201, "too_long")], ids=["empty", "long"])
def test_chat_is_one_short_line(party, text, code):
    assert refusal(party.table(1)[0], Say(text)).code == code


@pytest.mark.parametrize(
    ("user", "name"), [("azuread\\bobjones", "bobjones"), ("ann@corp.example", "ann"), ("CORP\\", "Guest1")]
)
def test_a_login_is_offered_without_its_domain(party, user, name):
    assert party.lobby.connect(user).view().you == name


@pytest.mark.parametrize(
    ("typed", "said"),
    [("می\u200cخواهم", "می\u200cخواهم"), ("你好\u3000世界", "你好 世界"), ("🇫🇷", "🇫🇷"), ("ကြောင်", "ကြောင်")],
    ids=["joiner", "wide space", "flag", "three marks"],
)
def test_chat_keeps_what_other_languages_need(party, typed, said):
    ann, bob = party.table(2)
    ann.send(Say(typed))
    assert heard(bob, Said) == [Said("Ann", said)]


def test_a_joiner_makes_no_new_name(party):
    party.person("Ann")
    assert refusal(party.person("Zoe"), Rename("An\u200cn")).code == "name_taken"


def test_a_dropped_player_who_is_offered_for_muting_is_muted_when_they_come_back(party):
    ann, bob = party.game(people=2)
    token = bob.token()
    bob.close()
    ann.send(Mute(ann.view().action(Mute).choices[0]))
    bob = party.lobby.connect("guest")
    bob.send(Rejoin(token))
    bob.send(Say("hello"))
    assert not heard(ann, Said)


@pytest.mark.parametrize("emoji", ["🤷‍♀️", "👍🏽", "❤️", "1️⃣", "👩🏽‍❤️‍💋‍👨🏿", "🏴󠁧󠁢󠁳󠁣󠁴󠁿", "🏳️‍🌈"], ids=ascii)
def test_an_emoji_arrives_whole(party, emoji):
    ann, bob = party.table(2)
    ann.send(Rename(f"Ann{emoji}"))
    ann.send(Say(f"{emoji} so{emoji}{emoji}"))
    assert heard(bob, Said) == [Said(f"Ann{emoji}", f"{emoji} so{emoji}{emoji}")]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("D'Arcy", "D’Arcy"),
        ("Anna", "Аnna"),
        ("Ian", "Іan"),
        ("Paul", "PauI"),
        ("Hope", "Норе"),
        ("Zoë", "Zοë"),
        ("Al👍", "Al👍🏽"),
    ],
)
def test_names_that_look_alike_are_one_name(party, first, second):
    party.person(first)
    assert refusal(party.person("Bob"), Rename(second)).code == "name_taken"


@pytest.mark.parametrize(("first", "second"), [("Anna", "Анна"), ("Arnie", "Amie"), ("Rene", "René"), ("Ian", "Lan")])
def test_names_that_only_resemble_each_other_are_two(party, first, second):
    assert [party.person(name).view().you for name in (first, second)] == [first, second]


def test_either_apostrophe_is_the_same_word_and_finds_the_same_player(party):
    assert mentions("I can’t", "can't") and mentions("I CAN'T", "can’t") and not mentions("I cant", "can't")
    (ann,) = party.table(1)
    party.join("D’Arcy", ann)
    ann.send(MakeHost("d'arcy"))
    assert ann.view().host == "D’Arcy"


@pytest.mark.parametrize(
    "typed",
    ["{}. ", " “{}” ", "http://party.local:2223/join/{}", "https://p.example/join/{}/?utm=x", "ssh -t box join {}"],
)
def test_a_code_is_found_however_it_was_pasted(party, typed):
    (ann,) = party.table(1)
    (bob := party.person("Bob")).send(Join(typed.format(ann.view().table.title())))
    assert bob.seated


@pytest.mark.parametrize(
    ("name", "told"), [("やまだたろうさ", "first 6 characters fit"), ("x" * 13, "the most is 12 letters")]
)
def test_a_name_that_is_too_long_is_told_how_much_fits(party, name, told):
    assert refusal(party.person("Bob"), Rename(name)).reason.endswith(told)


@pytest.mark.parametrize("started", [False, True])
def test_a_table_that_is_made_unlisted_gets_a_code_that_is_no_word(party, started):
    ann, bob = party.game(people=2) if started else party.table(2)
    word, hand, token = ann.view().table, bob.view().hand, bob.token()
    ann.send(Configure(listed=False))
    (news,) = heard(bob, NewCode)
    party.restart()
    assert refusal(party.person("Mal"), Join(word)).code == "unknown_table"
    (bob,) = party.rejoin([token])
    assert (list(party.lobby.rooms), bob.view().table, bob.view().hand) == ([news.table], news.table, hand)
    assert not set(news.table) & set("AEIOU")
