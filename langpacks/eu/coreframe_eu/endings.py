"""Cuts words into root and case ending by their spelling, as a second opinion on the lemmatiser."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cache, lru_cache

from coreframe import Document
from coreframe_eu.spelling import stem

FUNCTION_WORDS = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "PUNCT", "SCONJ"})


class Marking(IntEnum):
    """What an ending says of number."""

    NONE = 0
    SINGULAR = 1
    PLURAL = 2
    NEAR_PLURAL = 3
    """Euskaldunok, "we Basques"."""
    INDEFINITE = 4
    AK = 5
    """The absolutive plural or the ergative singular."""
    AFTER_E = 6
    """A plural, or a name that ends in a consonant."""
    LOCAL = 7
    """A singular or a name, as local cases take no article."""


def _endings() -> dict[str, Marking]:
    table = dict.fromkeys(("", "k", "i", "ri", "n"), Marking.NONE)
    table |= dict.fromkeys(("a", "an", "ean", "ari", "az"), Marking.SINGULAR)
    table |= dict.fromkeys(("ek", "ei", "etan"), Marking.PLURAL)
    table |= dict.fromkeys(("ok", "oi", "oz", "otan"), Marking.NEAR_PLURAL)
    table |= dict.fromkeys(("ik", "rik", "z", "tan", "tzat"), Marking.INDEFINITE)
    table |= {"ak": Marking.AK, "ez": Marking.AFTER_E}
    table |= {"gatik": Marking.NONE, "agatik": Marking.SINGULAR}
    on_genitive = (
        "n",
        "na",
        "kin",
        "kiko",
        "ntzat",
        "ntzako",
        "ngan",
        "ngana",
        "ngandik",
        "ngatik",
    )
    links = {"re": Marking.NONE, "are": Marking.SINGULAR, "e": Marking.AFTER_E}
    for link, marking in (links | {"o": Marking.NEAR_PLURAL}).items():
        table |= {link + case: marking for case in on_genitive}
    local = ("ko", "tik", "tiko", "ra", "rako", "raino", "rantz", "koa", "koak")
    links = {"": Marking.LOCAL, "e": Marking.LOCAL, "eta": Marking.PLURAL}
    for link, marking in (links | {"ota": Marking.NEAR_PLURAL, "ta": Marking.INDEFINITE}).items():
        table |= {link + case: marking for case in local}
    return table | dict.fromkeys(("go", "dik"), Marking.LOCAL)


ENDINGS = _endings()
_LONGEST = max(map(len, ENDINGS))


def _root(word: str) -> str:
    return stem(word.rstrip("-") or word, name=True)


@lru_cache(maxsize=50_000)
def _cuts(word: str) -> dict[str, str]:
    """Map each root that the word may have to its ending. The shortest root comes first."""
    places = range(max(min(2, len(word)), len(word) - _LONGEST), len(word) + 1)
    cuts: dict[str, str] = {}
    for place in places:
        if word[place:] in ENDINGS:
            cuts.setdefault(_root(word[:place]), word[place:])
    return cuts


def cut_words(
    document: Document, lemmas: Sequence[str], is_common: Callable[[str], bool]
) -> list[tuple[str, str]]:
    """Return each token's root and ending.

    The lemma of a common word is trusted. Any other gets the root that most of the document's
    forms share.
    """
    forms = {token.form.lower() for token in document.tokens if token.upos not in FUNCTION_WORDS}
    support = Counter(root for form in forms for root in _cuts(form))

    @cache
    def cut(form: str, lemma: str, upos: str) -> tuple[str, str]:
        cuts, own = _cuts(form.lower()), _root(lemma)
        longest = next(iter(cuts.values()), "")
        if upos in FUNCTION_WORDS:
            return lemma, longest
        if not cuts or (upos != "PROPN" and is_common(lemma)):
            return own, cuts.get(own, longest)
        # A short root is shared by chance, unless it is an acronym or a number.
        likely = (r for r in cuts if len(r) > 3 or r == own or not form[1:2].islower())
        root = max(likely, key=lambda r: (support[r], r == own), default=own)
        return root, cuts.get(root, longest)

    return [cut(t.form, lemma, t.upos) for t, lemma in zip(document.tokens, lemmas, strict=True)]
