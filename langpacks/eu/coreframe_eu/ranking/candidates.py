"""Chooses the earlier mentions that each mention is weighed against."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

import numpy as np

from coreframe import Kind
from coreframe.learning import Floats
from coreframe.sieves import Entity, Profile
from coreframe_eu.ranking.phrases import Phrases
from coreframe_eu.ranking.vocabulary import Vocabulary

_WINDOW, _PRONOUN_WINDOW, _PER_KEY = 16, 25, 4
_SIMILAR, _SIMILAR_WINDOW = 4, 150
_LEADERS = 5
_HORIZON = 500
"""In mentions. Beyond it, only the same words or the same noun make a candidate."""


def candidates(
    phrases: Phrases, words: Vocabulary, classes: Floats, verdicts: Iterable[tuple[int, int]]
) -> Iterator[list[int]]:
    """Take the latest mentions, those that share a word or sense, and the sieves' picks.

    A definite mention also gets the nouns most like its own, and the largest entities.
    """
    profiles = phrases.discourse.profiles
    picked: dict[int, list[int]] = {}
    for later, earlier in verdicts:
        picked.setdefault(later, []).append(earlier)
    senses = np.where(classes.any(1), classes.argmax(1), -1).tolist()
    files: dict[Hashable, list[int]] = {}
    for mention, sense, similar, leaders in zip(
        profiles, senses, _similar(phrases.vector), _leaders(profiles), strict=True
    ):
        index, head, described = mention.index, mention.head, mention.mention
        window = _PRONOUN_WINDOW if mention.pronominal else _WINDOW
        found = {*range(max(0, index - window), index), *picked.get(index, ())}
        keys: list[Hashable] = [mention.words, head[:5], mention.entity]
        keys += [*words.own[index], *words.labels[index]]
        noun = ("root", phrases.roots[phrases.noun[index]])
        marked = (t.index for t in mention.tokens[-4:] if not t.form[:1].islower())
        keys += [noun, *(("root", phrases.roots[word]) for word in marked)]
        filed = keys.copy()
        if described.definite != "Ind":
            found.update(similar, leaders)
            keys += [("name", sense), ("sense", sense, described.number)]
            keys += [("head", word) for word in words.synonyms[index]]
        if described.person == "1":
            keys += [("name", 0), ("name", 1)]
        filed += [("head", head), ("sense", sense, described.number)]
        if mention.kind is Kind.NAME:
            filed.append(("name", sense))
        for key in keys:
            if key in files:
                found.update(files[key][-_PER_KEY:])
        if index > _HORIZON:
            found = {earlier for earlier in found if earlier >= index - _HORIZON}
            found.update(picked.get(index, ()))
            for key in (mention.words, mention.entity, noun):
                found.update(files.get(key, [])[-1:])
        for key in set(filed):
            files.setdefault(key, []).append(index)
        yield sorted(found, reverse=True)


def _similar(vectors: Floats) -> Iterator[list[int]]:
    """Yield the recent mentions whose noun is nearest to each mention's, and not the same."""
    for start in range(0, len(vectors), _SIMILAR_WINDOW):
        oldest, stop = max(0, start - _SIMILAR_WINDOW), start + _SIMILAR_WINDOW
        cosines = vectors[start:stop] @ vectors[oldest:stop].T
        rows = np.arange(len(cosines))[:, None]
        back = start + rows - np.arange(oldest, oldest + cosines.shape[1])
        cosines[(back <= 0) | (back > _SIMILAR_WINDOW) | (cosines > 0.97)] = 0
        best = np.argsort(-cosines, kind="stable")[:, :_SIMILAR]
        for found in np.where(cosines[rows, best] > 0, best + oldest, -1).tolist():
            yield [mention for mention in found if mention >= 0]


def _leaders(profiles: list[Profile]) -> Iterator[list[int]]:
    """Yield, for each mention, the latest mentions of the entities that are largest so far."""
    sizes: Counter[Entity] = Counter()
    latest: dict[Entity, int] = {}
    for profile in profiles:
        yield list(latest.values())
        sizes[profile.entity] += 1
        latest[profile.entity] = profile.index
        if len(latest) > _LEADERS:
            del latest[min(reversed(latest), key=sizes.__getitem__)]
