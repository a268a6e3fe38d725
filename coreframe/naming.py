"""Chooses the name that stands for a chain."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from coreframe.document import Document
from coreframe.model import Chain, Kind, Mention, Token

_DICTIONARY_CASES = ("", "Nom", "Abs")
_RANK = {Kind.NAME: 4, Kind.NOMINAL: 3, Kind.COORDINATION: 3, Kind.VERBAL: 2, Kind.ELLIPSIS: 2}


class ChainNamer:
    """Prefers the fullest name, then the first description, and a pronoun only when it must."""

    def __init__(self, document: Document) -> None:
        self._dictionary_forms = document.dictionary_forms
        self._entity_of = {
            token: entity.tokens
            for entity in document.entities
            if entity.type in ("PER", "ORG", "LOC", "MISC")
            for token in entity.tokens
        }

    def name(self, chain: Chain) -> str:
        mentions = [mention for mention in chain if mention.tokens]
        if not mentions:
            return chain.name
        best = max(_RANK.get(mention.kind, 0) for mention in mentions)
        mentions = [mention for mention in mentions if _RANK.get(mention.kind, 0) == best]
        if mentions[0].kind is not Kind.NAME:
            words = next((m for m in mentions if _case(m.tokens) in _DICTIONARY_CASES), mentions[0])
            return _spell(words.tokens, [token.form for token in words.tokens])
        names = [self._name_in(mention) for mention in mentions]
        spellings = [_spell(words, _uninflected(words, self._dictionary_forms)) for words in names]
        counts = Counter(spellings)
        return max(
            zip(names, spellings, strict=True),
            key=lambda pair: (
                min(len(pair[0]), 3),
                _case(pair[0]) in _DICTIONARY_CASES,
                counts[pair[1]],
            ),
        )[1]

    def _name_in(self, mention: Mention) -> Sequence[Token]:
        """The name without the titles and modifiers around it."""
        first, last = mention.tokens[0].index, mention.tokens[-1].index
        names = [child for child in mention.head.children if child.relation == "flat"]
        for word in (mention.head, *names):
            entity = self._entity_of.get(word)
            if entity and first <= entity[0].index and entity[-1].index <= last:
                return entity
        return mention.tokens


def _case(words: Sequence[Token]) -> str:
    """The case of the phrase: its head's, or its last word's where only that one shows it."""
    inside = set(words)
    heads = [word for word in words if word.head not in inside]
    return heads[-1].feats.get("Case") or words[-1].feats.get("Case", "")


def _uninflected(words: Sequence[Token], dictionary_forms: Mapping[Token, str]) -> list[str]:
    """Undo the case endings, unless that would need agreement, which lemmas do not show."""
    case = _case(words)
    inflected = [word for word in words if case and word.feats.get("Case") == case]
    simple = len(inflected) == 1 or all(word.upos == "PROPN" for word in inflected)
    # The lemma of a common noun may lack an article that belongs to the name.
    cited = case == "Nom" or (case == "Abs" and any(word.upos != "PROPN" for word in inflected))
    if cited or not simple or any(word.feats.get("Number") == "Plur" for word in inflected):
        return [word.form for word in words]
    return [
        word.form[0] + dictionary_forms.get(word, word.lemma)[1:]
        if word in inflected and word.lemma and word.lemma[0].lower() == word.form[0].lower()
        else word.form
        for word in words
    ]


def _spell(words: Sequence[Token], forms: Sequence[str]) -> str:
    gaps = ["", *(" " if left.end < right.begin else "" for left, right in pairwise(words))]
    return "".join(gap + form for gap, form in zip(gaps, forms, strict=True))
