"""The words and senses that two mentions share."""

from __future__ import annotations

from collections.abc import Mapping, Set
from functools import cache
from typing import Any

from numpy.typing import NDArray

from coreframe import Kind
from coreframe.learning import Integers
from coreframe.sieves import Profile, WordList
from coreframe_eu.describer import final_group
from coreframe_eu.encyclopedia import Entry
from coreframe_eu.ranking.columns import Numbering
from coreframe_eu.ranking.phrases import Phrases

_TOPICAL = ("NOUN", "PROPN", "ADJ", "VERB")
_STEM = 5


class Vocabulary:
    def __init__(self, phrases: Phrases, entries: Mapping[Profile, Entry]) -> None:
        self._phrases, discourse = phrases, phrases.discourse
        profiles, words, sets = discourse.profiles, discourse.words, Numbering().sets

        @cache
        def related(relation: str, head: str) -> Set[str]:
            return frozenset(words[relation].values(head))

        self.own = [
            p.content.intersection(p.words[-len(final_group(p.tokens)) :]) for p in profiles
        ]
        """The words of the noun's own group, without genitives and clauses."""
        self.labels = [_labels(p, entries.get(p), words["demonyms"]) for p in profiles]
        self.synonyms = [related("synonyms", p.head) for p in profiles]
        self._own, self._labels = sets(self.own), sets(self.labels)
        self._synonyms = sets(self.synonyms)
        self._hypernyms = sets([related("hypernyms", p.head) for p in profiles])
        self._head = sets([(p.head,) for p in profiles])
        self._content = sets([p.content for p in profiles])
        self._names = sets([p.names for p in profiles])
        self._stems = sets([[w[:_STEM] for w in p.content if w != p.head] for p in profiles])
        self._topics = sets(
            [
                [discourse.spellings[t.index][:_STEM] for t in s.tokens if t.upos in _TOPICAL]
                for s in discourse.document.sentences
            ]
        )
        # An entity goes by the position of its first member.
        self._entity_heads = sets([p.entity.heads if p.entity.first is p else () for p in profiles])
        self._entity_content = sets(
            [p.entity.content if p.entity.first is p else () for p in profiles]
        )

    def overlaps(self, i: Integers, j: Integers) -> list[NDArray[Any]]:
        """Return columns of features for the later mentions `i` and the earlier ones `j`."""
        content, names, own, head = self._content, self._names, self._own, self._head
        entity, sentence = self._phrases.entity, self._phrases.sentence
        return [
            *content.compared(i, j),
            *names.compared(i, j),
            own.shared(i, own, j),
            head.shared(i, own, j),
            head.shared(j, own, i),
            head.shared(i, self._entity_heads, entity[j]),
            content.shared(i, self._entity_content, entity[j]) == content.sizes[i],
            head.shared(j, self._synonyms, i),
            head.shared(i, self._hypernyms, j),
            head.shared(j, self._hypernyms, i),
            head.shared(i, self._labels, j),
            head.shared(j, self._labels, i),
            self._hypernyms.shared(i, self._hypernyms, j),
            self._synonyms.shared(i, self._synonyms, j) > 0,
            self._stems.shared(i, self._stems, j),
            own.sizes[i] - own.shared(i, content, j),
            own.sizes[j] - own.shared(j, content, i),
            self._stems.shared(i, self._topics, sentence[j]),
            self._stems.shared(j, self._topics, sentence[i]),
        ]


def _labels(mention: Profile, entry: Entry | None, demonyms: WordList) -> set[str]:
    """Return what else the mention may be called: a place, a noun or an acronym."""
    found = {*demonyms.values(mention.head), *(entry.heads if entry else ())}
    if mention.kind is Kind.NAME and len(mention.tokens) > 1:
        found.add("".join(t.form[0] for t in mention.tokens if t.form[0].isupper()).lower())
    return found
