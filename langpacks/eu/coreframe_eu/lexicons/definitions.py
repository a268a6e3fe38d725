"""Reads what an article's opening sentence says that its subject is."""

from __future__ import annotations

import re
from collections.abc import Iterator

_ASIDE = re.compile(r"\([^()]*\)")
_COPULA = re.compile(r"\s(?:bat\s)?(?:izan\s)?(?:da|zen|dira|ziren)\b")
_NAME = re.compile(r"(?:[A-ZÁÉÍÓÚÑ][\w'-]+ ){2,4}")
_MODIFIER = re.compile(r"(ko|go|en)$")
_ADJECTIVE = re.compile(
    r"([aeiou]ar|[dt]ar|tsu|iko|nal|sozial|frantses|ingeles|aleman|katalan|espainol|euskaldun|ohi"
    r"|ezagun|handi|txiki|nagusi|erretiratu|garaikide|galego|britainiar|nafar|olinpiar)$"
)
_MAX_WORDS = 14


def defining_nouns(opening: str, nouns: set[str]) -> list[str]:
    """Return the nouns before the copula, the words in `nouns` telling how each is spelt bare."""
    sentence = _ASIDE.sub(" ", opening)
    copula = _COPULA.search(sentence)
    if not copula or ". " in sentence[: copula.start()]:
        return []
    words = re.findall(r"[\w-]+|,", sentence[: copula.start()])[-_MAX_WORDS:]
    found = []
    for place, phrase in enumerate(reversed(list(_phrases(words)))):
        bare = [_bare(word, nouns) for word in phrase]
        while len(bare) > 1 and (_ADJECTIVE.search(bare[-1]) or bare[-1] not in nouns):
            bare.pop()
        if bare and (bare[-1] in nouns or (not nouns and not place)):
            found.append(bare[-1])
    return found[::-1]


def leading_name(sentence: str) -> str:
    """Return the capitalised words with which a biography opens."""
    name = _NAME.match(sentence)
    words = name[0].split() if name else []
    while words and words[-1].endswith(("ko", "go", "ar")):
        words.pop()
    return " ".join(words) if len(words) > 1 else ""


def _phrases(words: list[str]) -> Iterator[list[str]]:
    """Split at commas and conjunctions, and keep of each part what follows its last modifier."""
    phrase: list[str] = []
    for word in words:
        if word in (",", "eta"):
            yield phrase
            phrase = []
        elif not word.islower() or _MODIFIER.search(word):
            phrase = []
        elif word != "bat":
            phrase.append(word)
    yield phrase


def _bare(word: str, nouns: set[str]) -> str:
    """Take off the article, unless the noun's own last letter is a."""
    singular = word.removesuffix("k") if word.endswith("ak") else word
    without = re.sub(r"rr$", "r", singular.removesuffix("a"))
    return singular if singular in nouns and without not in nouns else without
