"""Whether two ways of typing a word are the same word, and whether a line of chat has it."""

import unicodedata

import regex

# Chinese and Japanese put no spaces around a word.
_EDGE = r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}]]"
# Phones type a curly apostrophe, and some keyboards offer an accent in its place.
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ´`′", "'"))


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text.translate(_APOSTROPHES)).casefold()


def mentions(said: str, word: str) -> bool:
    said, word = folded(said), folded(word)
    # Each listener has a name of their own, and a pattern is slow to compile.
    return word in said and bool(regex.search(rf"(?V1)(?<!{_EDGE}){regex.escape(word)}(?!{_EDGE})", said))
