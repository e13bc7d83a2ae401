"""Whether a line of chat has a word or a name in it."""

import unicodedata

import regex

# Chinese and Japanese put no spaces around a word.
_EDGE = r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}]]"


def mentions(said: str, word: str) -> bool:
    said, word = (unicodedata.normalize("NFKC", each).casefold() for each in (said, word))
    # Each listener has a name of their own, and a pattern is slow to compile.
    return word in said and bool(regex.search(rf"(?V1)(?<!{_EDGE}){regex.escape(word)}(?!{_EDGE})", said))
