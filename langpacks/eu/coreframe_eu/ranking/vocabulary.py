"""The words and senses that two mentions share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from functools import cache
from operator import and_, contains, le
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coreframe import Kind
from coreframe.learning import Integers
from coreframe.sieves import Discourse, Profile, WordList
from coreframe_eu.describer import final_group
from coreframe_eu.encyclopedia import Entry

_TOPICAL = ("NOUN", "PROPN", "ADJ", "VERB")
_STEM = 5


class _Sets:
    """A set of words for each mention. A bit mask of each rules out most overlaps at once."""

    def __init__(self, sets: Iterable[Set[str]], bits: _Bits) -> None:
        self.sets = np.fromiter(sets, object)
        self.sizes = np.fromiter(map(len, self.sets), np.intp)
        self.masks = np.array([sum({*map(bits.__getitem__, s)}) for s in self.sets], np.uint64)

    def __getitem__(self, index: int) -> Any:
        return self.sets[index]

    def shared(self, own: Integers, other: _Sets, theirs: Integers) -> Integers:
        counts = np.zeros(len(own), np.intp)
        at = np.flatnonzero(self.masks[own] & other.masks[theirs])
        counts[at] = list(map(len, map(and_, self.sets[own[at]], other.sets[theirs[at]])))
        return counts


class _Bits(dict[str, int]):
    def __missing__(self, word: str) -> int:
        self[word] = 1 << len(self) % 64
        return self[word]


class Vocabulary:
    def __init__(self, discourse: Discourse, entries: Mapping[Profile, Entry]) -> None:
        profiles, words, bits = discourse.profiles, discourse.words, _Bits()

        @cache
        def related(relation: str, head: str) -> Set[str]:
            return frozenset(words[relation].values(head))

        own = (p.content.intersection(p.words[-len(final_group(p.tokens)) :]) for p in profiles)
        self.own = _Sets(own, bits)
        """The words of the noun's own group, without genitives and clauses."""
        self.labels = _Sets((_labels(p, entries.get(p), words["demonyms"]) for p in profiles), bits)
        self.synonyms = _Sets((related("synonyms", p.head) for p in profiles), bits)
        self._hypernyms = _Sets((related("hypernyms", p.head) for p in profiles), bits)
        self._head = _Sets(({p.head} for p in profiles), bits)
        self._content = _Sets((p.content for p in profiles), bits)
        self._names = _Sets((p.names for p in profiles), bits)
        self._stems = _Sets(({w[:_STEM] for w in p.content if w != p.head} for p in profiles), bits)
        topics = (
            {discourse.spellings[t.index][:_STEM] for t in sentence.tokens if t.upos in _TOPICAL}
            for sentence in discourse.document.sentences
        )
        self._topics = _Sets(topics, bits)
        self._sentences = np.array([p.sentence for p in profiles])
        self._heads = np.fromiter((p.head for p in profiles), object)
        self._entity_heads = np.fromiter((p.entity.heads for p in profiles), object)
        self._entity_content = np.fromiter((p.entity.content for p in profiles), object)

    def overlaps(self, i: Integers, j: Integers) -> list[NDArray[Any]]:
        """Return columns of features for the later mentions `i` and the earlier ones `j`."""
        content, names, own, head = self._content, self._names, self.own, self._head
        shared, named = content.shared(i, content, j), names.shared(i, names, j)
        return [
            shared,
            content.sizes[i] - shared,
            content.sizes[j] - shared,
            named,
            names.sizes[i] - named,
            names.sizes[j] - named,
            own.shared(i, own, j),
            head.shared(i, own, j),
            head.shared(j, own, i),
            np.fromiter(map(contains, self._entity_heads[j], self._heads[i]), np.bool_),
            np.fromiter(map(le, content.sets[i], self._entity_content[j]), np.bool_),
            head.shared(j, self.synonyms, i),
            head.shared(i, self._hypernyms, j),
            head.shared(j, self._hypernyms, i),
            head.shared(i, self.labels, j),
            head.shared(j, self.labels, i),
            self._hypernyms.shared(i, self._hypernyms, j),
            self.synonyms.shared(i, self.synonyms, j) > 0,
            self._stems.shared(i, self._stems, j),
            own.sizes[i] - own.shared(i, content, j),
            own.sizes[j] - own.shared(j, content, i),
            self._stems.shared(i, self._topics, self._sentences[j]),
            self._stems.shared(j, self._topics, self._sentences[i]),
        ]


def _labels(mention: Profile, entry: Entry | None, demonyms: WordList) -> set[str]:
    """Return what else the mention may be called: a place, a noun or an acronym."""
    found = {*demonyms.values(mention.head), *(entry.heads if entry else ())}
    if mention.kind is Kind.NAME and len(mention.tokens) > 1:
        found.add("".join(t.form[0] for t in mention.tokens if t.form[0].isupper()).lower())
    return found
