"""Compares two phrases by their roots, their vectors and what stands between them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coreframe import Token
from coreframe.learning import Floats, Integers
from coreframe_eu.endings import ENDINGS, Marking
from coreframe_eu.ranking.columns import Identities, Numbering, Sets, nearer, owners_of
from coreframe_eu.ranking.phrases import NOWHERE, Phrases

_NUMBERS = {Marking.SINGULAR: "Sing", Marking.PLURAL: "Plur", Marking.NEAR_PLURAL: "Plur"}
_RARE = np.log(2000)
_ALIKE = 0.4
_NEIGHBOURLY = 6
_MARKS = {",": 3, ":": 4, ";": 4, "—": 4, "(": 5, ")": 6, **dict.fromkeys('"«»“”', 7)}


class _Groups:
    """Some positions for each mention."""

    def __init__(self, groups: list[list[int]]) -> None:
        self._size, self._owners = len(groups), owners_of(groups)
        self._positions = np.fromiter(chain.from_iterable(groups), np.intp)

    def sets(self, words: Integers) -> Sets:
        return Sets(self._size, self._owners, words[self._positions])


class Likeness:
    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        document, size = phrases.discourse.document, len(phrases.noun)
        tokens, everyone, nouns = document.tokens, np.arange(size), phrases.noun.tolist()
        roots = Numbering().of(phrases.roots[: len(tokens)])
        content, own, inner = map(_Groups, (phrases.content, phrases.own, phrases.inner))
        self._content, self._own = content.sets(roots), own.sets(roots)
        self._noun = Sets(size, everyone, roots[phrases.noun])
        self._inner = inner.sets(phrases.entity + 1)
        self._entity = Sets(size, everyone, phrases.entity + 1)
        names = roots * phrases.capitals
        digits = (t.form[:1].isdigit() and "".join(filter(str.isdigit, t.form)) for t in tokens)
        self._selections = [
            content.sets(names),
            own.sets(names),
            content.sets(Numbering().of(digits)),
            own.sets(roots * [token.upos == "ADJ" for token in tokens]),
            content.sets(Numbering().of([root[:4] for root in phrases.roots])),
            content.sets(roots * (phrases.rarities[:-1] > _RARE)),
        ]
        self._identities = Identities(_identities(phrases))
        self._gist = phrases.gists(phrases.content)
        self._modifiers = phrases.gists(
            [
                [w for w in words if w != noun]
                for words, noun in zip(phrases.content, nouns, strict=True)
            ]
        )
        self._topics = phrases.gists([[t.index for t in s.tokens] for s in document.sentences])
        kinds = np.array([-1, *map(_separator, tokens)])
        self._counts = (kinds[:, None] == np.arange(8)).cumsum(0, np.int32)
        self._by_entity = np.sort(phrases.entity * len(nouns) + np.arange(len(nouns)))

    def columns(self, i: Integers, j: Integers) -> list[NDArray[Any]]:
        """Return features for the later mentions `i` and the earlier ones `j`."""
        phrases, agreement = self._phrases, self._identities.agreement(i, j)
        compared = (self._content, self._own, self._inner, *self._selections)
        within = ((self._noun, self._content), (self._noun, self._own), (self._entity, self._inner))
        return [
            *(column for sets in compared for column in sets.compared(i, j)),
            *(part.shared(a, whole, b) for part, whole in within for a, b in ((i, j), (j, i))),
            *agreement,
            *(nearer(i, same > 0) for same in agreement[:3]),
            phrases.outer[i] == j,
            phrases.last[i] <= phrases.last[j],
            phrases.last[i] == phrases.last[j],
            *self._between(i, j),
            *self._cosines(i, j),
            *self._entity_so_far(i, j),
        ]

    def _between(self, i: Integers, j: Integers) -> Integers:
        """Count the words of each kind between close neighbours. Other pairs get -1."""
        start, stop = self._phrases.last[j] + 1, self._phrases.first[i]
        counts = np.minimum(self._counts[stop] - self._counts[start], 2).T
        return np.where((start <= stop) & (stop - start < _NEIGHBOURLY), counts, -1)

    def _cosines(self, i: Integers, j: Integers) -> list[Floats]:
        # One product of all these mentions costs less than gathering two vectors for each pair.
        (later, own), (earlier, theirs) = (np.unique(side, return_inverse=True) for side in (i, j))
        noun, gist, topic, modifiers, governor = self._vectors(later)
        noun_, gist_, topic_, modifiers_, governor_ = self._vectors(earlier)
        pairs = [(noun, noun_), (gist, gist_), (noun, gist_), (gist, noun_), (topic, topic_)]
        pairs += [(noun, topic_), (modifiers, modifiers_), (governor, governor_)]
        places = own * len(earlier) + theirs
        cosines = [(one @ other.T).take(places) for one, other in pairs]
        return [*cosines, nearer(i, cosines[0] > _ALIKE)]

    def _vectors(self, mentions: Integers) -> list[Floats]:
        phrases = self._phrases
        return [
            phrases.vector[mentions],
            self._gist[mentions],
            self._topics[phrases.sentence[mentions]],
            self._modifiers[mentions],
            phrases.vectors(phrases.governor[mentions]),
        ]

    def _entity_so_far(self, i: Integers, j: Integers) -> list[NDArray[Any]]:
        """Say how large and how recent the sieves' entity of `j` is when `i` comes."""
        size, sentence = len(self._by_entity), self._phrases.sentence
        base = self._phrases.entity[j] * size
        start, stop = np.searchsorted(self._by_entity, [base, base + i])
        latest = self._by_entity[stop - 1] % size
        return [stop - start, latest == j, sentence[i] - sentence[latest], i - latest]


def _separator(token: Token) -> int:
    if token.lower_lemma == "izan":
        return 0
    return 1 if token.upos == "VERB" else 2 if token.upos == "CCONJ" else _MARKS.get(token.form, -1)


def _identities(phrases: Phrases) -> Iterator[Iterable[Hashable]]:
    roots, entities = phrases.roots, (phrases.entity + 1).tolist()
    nouns, first, last = phrases.noun.tolist(), phrases.first.tolist(), phrases.last.tolist()
    outer = phrases.outer.tolist()
    yield (roots[noun] for noun in nouns)
    yield (tuple([roots[word] for word in words]) for words in phrases.content)
    yield entities
    yield (tuple([roots[word] for word in words]) for words in phrases.own)
    yield (roots[noun][:6] for noun in nouns)
    for words in (first, last, [word - 1 for word in first], [word + 1 for word in last]):
        yield [roots[word] for word in words]
    # A pull quote repeats a passage word for word.
    yield ((roots[a - 1], roots[b + 1], roots[b + 2]) for a, b in zip(first, last, strict=True))
    yield (_NUMBERS.get(ENDINGS[phrases.endings[word]]) for word in last)
    yield (phrases.endings[word] or "-" for word in last)
    yield (roots[nouns[around] if around >= 0 else NOWHERE] for around in outer)
    yield (around >= 0 and entities[around] for around in outer)
    yield (around + 1 for around in outer)
    yield (entities[inner[0]] if inner else 0 for inner in phrases.inner)
