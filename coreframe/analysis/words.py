"""What the network sees of a word: affixes, shape, lexicon facts and subword pieces."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat

from coreframe.model import plain_form

STEM_SLOTS = 6
ENDING_SLOTS = 11
PIECE_SLOTS = 6
MAX_WORD_LENGTH = 40
_MAX_PIECE_LENGTH = 16
_UNKNOWN_PIECE_SCORE = -30.0

_TREEBANK_PUNCTUATION = str.maketrans(dict.fromkeys("‒–—―−", "-") | {"…": "..."})
_DIGIT = re.compile(r"\d")
_RUN = re.compile(r"(.)\1{2,}")


def model_form(text: str) -> str:
    """Return the plain form of a word, with dashes and ellipses as the treebanks have them."""
    return text if text.isascii() else plain_form(text).translate(_TREEBANK_PUNCTUATION)


def in_capitals(forms: Sequence[str]) -> bool:
    """Tell whether a sentence is written so that its capitals say nothing about names."""
    text = "".join(forms)
    return text.isupper() and sum(map(str.isalpha, text)) > 5


def _shape(form: str) -> str:
    if len(form) > 2 and form.isascii() and form.isalpha() and form[1:].islower():
        return "xx" if form[0].islower() else "Xxx"
    classes = (
        "X" if char.isupper() else "x" if char.isalpha() else "0" if char.isdigit() else char
        for char in form
    )
    return _RUN.sub(r"\1\1", "".join(classes))[:8]


@dataclass(frozen=True)
class Lexicon:
    """Facts about words that come from outside the treebanks."""

    stems: dict[str, str]
    """Lower-case stem -> its classes in word nets and name lists."""
    spellings: dict[str, str]
    """Lower-case word -> how unlabelled text writes it inside a sentence."""
    pieces: dict[str, float]
    """Subword piece -> its log probability."""

    def longest_stem(self, lower: str) -> str:
        for end in range(len(lower), 2, -1):
            if lower[:end] in self.stems:
                return lower[:end]
        return ""

    def true_case(self, form: str) -> str:
        """Guess how a word of a sentence in capitals is usually written."""
        lower = form.lower()
        for end in range(len(lower), max(min(len(lower), 4), len(lower) - 5) - 1, -1):
            if spelling := self.spellings.get(lower[:end]):
                return spelling + lower[end:]
        return lower

    def split(self, form: str) -> list[str]:
        """Return the likeliest sequence of subword pieces."""
        text = "▁" + form
        if text in self.pieces:
            return [text]
        score_of = self.pieces.get
        best, starts = [0.0], [0]
        for end in range(1, len(text) + 1):
            top, top_start = best[-1] + _UNKNOWN_PIECE_SCORE, end - 1
            for start in range(max(0, end - _MAX_PIECE_LENGTH), end):
                score = score_of(text[start:end])
                if score is not None and score + best[start] > top:
                    top, top_start = score + best[start], start
            best.append(top)
            starts.append(top_start)
        found, end = [], len(text)
        while end:
            found.append(text[starts[end] : end])
            end = starts[end]
        return found[::-1]

    def describe(self, form: str, capitals: bool) -> list[str]:
        """Return STEM_SLOTS features of the word's start, then ENDING_SLOTS of its grammar."""
        lower = form.lower()
        spelling = self.spellings.get(lower)
        usual_case = _shape(spelling)[:2] if spelling else ""
        stem = self.longest_stem(lower)
        classes = self.stems.get(stem, "")
        word = lower if lower.isalpha() else _DIGIT.sub("0", lower)
        ending = word[len(stem) :] if stem else "?"
        return [
            "w" + word,
            "l" + stem,
            *["p" + word[:size] if len(word) >= size else "" for size in (3, 4, 5, 7)],
            *["s" + word[-size:] if len(word) >= size else "" for size in range(1, 7)],
            ("H" if capitals else "h") + _shape(form),
            f"u{usual_case} {'' if capitals else form[:1].isupper()}",
            f"c{classes} {min(len(ending), 5) // 2}",
            f"e{ending}",
            f"k{classes} {ending}",
        ]


class WordEncoder:
    """Turns a word into the row of numbers that the network takes. 0 marks an empty slot."""

    def __init__(self, lexicon: Lexicon, features: Sequence[str]) -> None:
        self._lexicon = lexicon
        self._feature_ids = {name: number for number, name in enumerate(features, 1)}
        self._piece_ids = {piece: number for number, piece in enumerate(lexicon.pieces, 1)}

    def encode(self, form: str, capitals: bool) -> list[int]:
        if len(form) > MAX_WORD_LENGTH:
            form = form[: MAX_WORD_LENGTH // 2] + form[-MAX_WORD_LENGTH // 2 :]
        if capitals:
            form = self._lexicon.true_case(form)
        pieces = [piece for piece in self._lexicon.split(form) if piece != "▁"][:PIECE_SLOTS]
        return [
            *map(self._feature_ids.get, self._lexicon.describe(form, capitals), repeat(0)),
            *map(self._piece_ids.get, pieces, repeat(0)),
            *[0] * (PIECE_SLOTS - len(pieces)),
        ]
