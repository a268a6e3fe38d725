"""Words without their endings."""

import re
from functools import lru_cache

from Stemmer import Stemmer

from coreframe import Document, Token
from coreframe.pairs import Feature, shared, words
from coreframe_hr.pronouns import is_possessive_adjective

_POSSESSIVE = re.compile(r"(?<=..)(ljev|ov|ev|in)$")
_DECLINED_ACRONYM = re.compile(r"-(a|u|e|i|om|em|j?[oe]v\w*|j?in\w*)$")


@lru_cache(maxsize=50_000)
def stem(form: str) -> str:
    # Snowball files its stemmer for Serbian and Croatian under the first of the two.
    # An instance must not be shared between threads, and one without a cache is cheap to make.
    return str(Stemmer("serbian", 0).stemWord(form.lower()))


def root(token: Token) -> str:
    """The lemma, cut so that `Sanaderov` meets `Sanader`, and a name survives a wrong lemma."""
    return _root(token.lemma or token.form, is_possessive_adjective(token))


@lru_cache(maxsize=50_000)
def _root(lemma: str, possessive: bool) -> str:
    word, declined = _DECLINED_ACRONYM.subn("", lemma.lower().rstrip("."))
    if possessive and not declined:
        word = _POSSESSIVE.sub("", word)
    return (word.rstrip("aeiouj") if len(word) > 3 else word) or lemma


def stems(document: Document) -> dict[str, Feature]:
    count = shared([{stem(token.form) for token in words(m)} for m in document.mentions])
    return {"shared_stem": lambda i, j: count(i, j) > 0}
