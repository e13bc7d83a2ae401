"""Which keys at the table are talk. `test_typing.py` types them at a screen."""

import pytest

from server.present.keymap import KEYMAP
from server.present.table.keys import SECONDS_TO_CHANGE_YOUR_MIND, Typed

SENTENCES = "good luck|brb|pass the salt|ha|ta|lol|no|yes|a toast|2 more|1st|xd|my turn|<3|=P|ça|jk|...|at last"


def is_talk(keys, seconds_a_key):
    typed = Typed(KEYMAP)
    for number, key in enumerate(keys):
        typed.add(key, number * seconds_a_key)
    return typed.is_talk


@pytest.mark.parametrize("seconds_a_key", [0, 0.125, 1, 2.9])
def test_a_sentence_is_talk_at_any_speed(seconds_a_key):
    assert [each for each in SENTENCES.split("|") if not is_talk(each, seconds_a_key)] == []


def test_at_a_crawl_only_a_word_that_spells_cards_is_not():
    assert [each for each in SENTENCES.split("|") if not is_talk(each, 20)] == ["xd", "<3", "=P", "jk", "..."]


@pytest.mark.parametrize("keys", ["qq", "77", "10", "9k", "K9", "7p", "hh", "hp", "hk", "kp", "++", " ", "*k", ".7"])
def test_choosing_is_not_talk(keys):
    assert not is_talk(keys, 0.1)


def test_a_change_of_mind_is_not_talk():
    assert not is_talk("hjkp", SECONDS_TO_CHANGE_YOUR_MIND)
