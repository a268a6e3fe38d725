"""A rule tokeniser. A language supplies its abbreviations and a few conventions."""

import re
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass

from coreframe.model import Token, plain_form

_BLANK = r"\s\x00-\x20\ufeff\u2000-\u200f\u2028-\u202f\u2060-\u206f"
_ACCENT = r"\u0300-\u036f"
_LETTERS = rf"\w[\w{_ACCENT}\xad]*"
_HYPHEN = r"[-\u2010\u2011]"
_JOINER = rf"""
    {_HYPHEN}\xad? | ['’‘&@] | [\u200b-\u200d\u2060\ufeff]+ | (?<=\d)[.,:/](?=\d)
  | \.(?=[a-z]) | (?<=\b[A-Z])\.(?=[A-Z]\.) | \.{_HYPHEN}(?=[a-z])
"""
_ADDRESS = rf"""
    (?i:https?://|www\.)[^{_BLANK}<>"“”«»]*[\w/] | \w[\w.+-]{{0,63}}@[\w-]+(?:\.[\w-]+)+
"""
_EMOJI_TAIL = rf"[{_ACCENT}\ufe00-\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"
_SYMBOL = rf"""
    \.{{3,}} | -{{2,}} | [\U0001f1e6-\U0001f1ff]{{2}}
  | [^{_BLANK}\xad](?:{_EMOJI_TAIL}|\u200d[^{_BLANK}\w])*
"""
_NUMBER = re.compile(r"\d{1,4}(?:[-.]\d{1,4})*|(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})")
_THOUSANDS = re.compile(r"\d{1,3}(?:\.\d{3})+|\d{1,2}-\d{1,2}")
_INITIALS = re.compile(r"(?:[^\W\d]\.)+[^\W\d]")
_NEXT = re.compile(rf"([{_BLANK}]{{0,80}})({_LETTERS}|.|$)")


@dataclass(frozen=True, kw_only=True)
class Conventions:
    """How a language's treebank cuts text into tokens and sentences."""

    abbreviations: Set[str]
    """Lower-case words that keep their full stop, and may end a sentence with it."""
    titles: Set[str]
    """Abbreviations that never end a sentence."""
    openers: Set[str] = frozenset()
    """Lower-case function words whose capital starts a sentence, even after a bare headline."""
    number_prefixes: str = ""
    """Signs that form one token with the number after them."""
    colon_ends_sentence: bool = False
    """A colon before a capital letter ends a sentence."""


def starts_after(shortened: str, word: str, spellings: Mapping[str, str]) -> bool:
    """Tell whether the capital of a word after an abbreviation or ordinal starts a sentence.

    It does if the word usually has none. But ordinals often go before titles ("the 13th
    Festival"), so there the word must also be short, as function words are.
    """
    if len(word) > 4 and _NUMBER.fullmatch(shortened):
        return False
    return word.istitle() and spellings.get(word.lower(), "").islower()


class Tokeniser:
    def __init__(self, conventions: Conventions, spellings: Mapping[str, str]) -> None:
        self._conventions = conventions
        self._spellings = spellings
        signs = re.escape(conventions.number_prefixes)
        prefix = rf"(?:[{signs}](?=\d))?" if signs else ""
        word = rf"{prefix}{_LETTERS}(?:(?:{_JOINER}){_LETTERS})*"
        self._token = re.compile(rf"{_ADDRESS}|(?P<word>{word})|{_SYMBOL}", re.VERBOSE)

    def tokenise(self, text: str, begin: int, end: int) -> Iterator[Token]:
        taken = begin
        for match in self._token.finditer(text, begin, end):
            start, stop = match.span()
            if start < taken:
                continue
            if match["word"] and text[stop : min(stop + 1, end)] == ".":
                first_on_line = taken == begin or "\n" in text[taken:start]
                following = _NEXT.match(text, stop + 1, end)
                assert following is not None
                capitals = text[max(begin, start - 20) : following.end()].isupper()
                if not text.startswith("...", stop, end) and self._keeps_stop(
                    plain_form(match["word"]), following, first_on_line, capitals
                ):
                    stop += 1
            taken = stop
            yield Token(start, stop, text[start:stop])

    def _keeps_stop(
        self, word: str, after: re.Match[str], first_on_line: bool, capitals: bool
    ) -> bool:
        gap, following = after[1], plain_form(after[2])
        lower = word.lower()
        if lower in self._conventions.abbreviations or lower in self._conventions.titles:
            return True
        if _INITIALS.fullmatch(word):
            return True
        goes_on = following[:1].islower() or following in (",", ";", ":", ".", "/")
        if _NUMBER.fullmatch(word):
            if goes_on or first_on_line or (not gap and following in (")", "-", "–")):
                return True
            if not following or gap.count("\n") > 1 or _THOUSANDS.fullmatch(word):
                return False
            if capitals and following.isupper():
                return len(word) < 3 or self._spellings.get(following.lower(), "").islower()
            if not word.isdigit() or len(word) < 3:
                return following[0].isalnum() and not starts_after(word, following, self._spellings)
            return following in ("(", "-", "–", "—")
        if len(word) == 1 and word.isupper():
            return bool(following)
        return goes_on and following != "." and word.isalpha() and self._looks_cut_short(lower)

    def _looks_cut_short(self, lower: str) -> bool:
        return len(lower) == 1 or (len(lower) < 5 and lower not in self._spellings)
