"""The features of Glavaš and Šnajder (2015) that need nothing from a language pack."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq, Levenshtein
from rapidfuzz.process import cpdist

from coreframe.document import Document
from coreframe.learning import Integers
from coreframe.model import Kind, Mention, Token
from coreframe.pairs.features import Feature, difference, each, same, shared

_CONTENT = frozenset({"NOUN", "PROPN", "ADJ", "VERB", "ADV"})
_MOST_WORDS = 40  # Comparing spans of any length would make a long list take quadratic time.


def words(mention: Mention) -> list[Token]:
    """The words by which a mention is compared with others."""
    return [token for token in mention.tokens[:_MOST_WORDS] if token.upos != "PUNCT"]


def lemma(token: Token) -> str:
    return token.lower_lemma


def is_pronominal(mention: Mention) -> bool:
    pronoun = mention.kind in (Kind.PRONOUN, Kind.RELATIVE, Kind.POSSESSIVE)
    return pronoun and mention.head.upos not in ("ADJ", "NOUN", "PROPN")


def string_comparison(texts: Sequence[str], scorer: Callable[..., Any]) -> Feature:
    """Apply one of RapidFuzz's scorers to the two mentions' texts."""
    array = np.array(texts, object)
    return lambda i, j: cpdist(array[i].tolist(), array[j].tolist(), scorer=scorer)


def strings(document: Document) -> dict[str, Feature]:
    """What the spelling shows, whatever the capitals."""
    forms = [[token.form.lower() for token in words(m)] for m in document.mentions]
    texts = [" ".join(mention) for mention in forms]
    shared_words = shared([set(mention) for mention in forms])

    def contains(i: Integers, j: Integers) -> NDArray[np.bool_]:
        pairs = zip(i.tolist(), j.tolist(), strict=True)
        return np.array([texts[a] in texts[b] or texts[b] in texts[a] for a, b in pairs], bool)

    return {
        "same_string": same(texts),
        "contains": contains,
        "common_subsequence": string_comparison(texts, LCSseq.similarity),
        "edit_distance": string_comparison(texts, Levenshtein.distance),
        "shared_word": lambda i, j: shared_words(i, j) > 0,
    }


def lemmas(document: Document) -> dict[str, Feature]:
    mentions = [words(mention) for mention in document.mentions]
    any_lemmas = shared([set(map(lemma, mention)) for mention in mentions])
    content = shared([{lemma(t) for t in mention if t.upos in _CONTENT} for mention in mentions])
    length = np.array([len(mention) or 1 for mention in mentions])
    return {
        "shared_lemma": lambda i, j: any_lemmas(i, j) > 0,
        "content_overlap": lambda i, j: 2 * content(i, j) / (length[i] + length[j]),
    }


def pronouns(document: Document) -> dict[str, Feature]:
    return each("pronominal", [is_pronominal(mention) for mention in document.mentions])


def gender_and_number(document: Document) -> dict[str, Feature]:
    return {
        "same_gender": same(mention.gender for mention in document.mentions),
        "same_number": same(mention.number for mention in document.mentions),
    }


def distances(document: Document) -> dict[str, Feature]:
    first = np.array([mention.tokens[0].index for mention in document.mentions], int)
    last = np.array([mention.tokens[-1].index for mention in document.mentions], int)
    sentences = difference([mention.sentence for mention in document.mentions])
    return {
        "token_distance": lambda i, j: first[j] - last[i],
        "sentence_distance": sentences,
        "same_sentence": lambda i, j: sentences(i, j) == 0,
        "adjacent": lambda i, j: j - i == 1,
        "mentions_between": lambda i, j: j - i - 1,
    }
