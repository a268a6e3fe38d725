"""Which pairs of mentions are trained on, and which are asked about."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from coreframe.learning import Integers
from coreframe.model import Mention
from coreframe.pairs.standard import is_pronominal, lemma, words
from coreframe.training import Example

Pairs = tuple[Integers, Integers]
"""The positions of the earlier and of the later mentions, sorted by the later one."""

_ALL_PAIRS_UP_TO = 200
_LONG_WINDOW = 40
_PER_KEY = 4
_MOST_NEGATIVES = 200


def entity_numbers(example: Example) -> Integers:
    """Number each mention's entity. One that the key lacks gets a negative number of its own."""
    entities = enumerate(map(example.entity, example.document.mentions), 1)
    return np.array([-n if entity is None else entity for n, entity in entities], int)


def ng_cardie_pairs(mentions: Sequence[Mention], entities: Integers, unlabelled: int) -> Pairs:
    """Pair each mention with all the mentions back to its closest antecedent.

    A mention that is no pronoun passes over pronouns of its entity (Ng and Cardie 2002). One that
    the key lacks is paired with the `unlabelled` mentions before it and those that share a key.
    """
    closest: dict[int, int] = {}
    closest_full: dict[int, int] = {}
    pairs: list[tuple[int, int]] = []
    numbers = entities.tolist()
    for j, (mention, entity) in enumerate(zip(mentions, numbers, strict=True)):
        pronominal = is_pronominal(mention)
        antecedent = (closest if pronominal else closest_full).get(entity)
        if antecedent is not None:
            between = range(max(antecedent, j - _MOST_NEGATIVES), j)
            pairs += [(antecedent, j), *((i, j) for i in between if numbers[i] != entity)]
        closest[entity] = j
        if not pronominal:
            closest_full[entity] = j
    first, second = np.array(pairs, int).reshape(-1, 2).T
    near, later = bounded_pairs(unlabelled, map(lexical_keys, mentions))
    extra = (entities[later] < 0) & (unlabelled > 0)
    return np.concatenate([first, near[extra]]), np.concatenate([second, later[extra]])


def lexical_keys(mention: Mention) -> list[Hashable]:
    """What lets a mention find a distant one: its text, its head and the names in it."""
    if is_pronominal(mention):
        return []
    tokens = words(mention)
    names = (lemma(token) for token in tokens if token.upos == "PROPN")
    return [tuple(map(lemma, tokens)), lemma(mention.head), *names]


def candidate_pairs(mentions: Sequence[Mention]) -> Pairs:
    """All the pairs of a short document, and a bounded set in a long one."""
    window = len(mentions) if len(mentions) <= _ALL_PAIRS_UP_TO else _LONG_WINDOW
    return bounded_pairs(window, map(lexical_keys, mentions))


def bounded_pairs(window: ArrayLike, keys: Iterable[Iterable[Hashable]]) -> Pairs:
    """Pair each mention with a window of those before it, and the last few with each of its keys.

    `window` is one number, or one for each mention.
    """
    holders: defaultdict[Hashable, list[int]] = defaultdict(list)
    far_first: list[int] = []
    far_counts = []
    for j, own in enumerate(keys):
        found: set[int] = set()
        for key in set(own):
            found.update(holders[key][-_PER_KEY:])
            holders[key].append(j)
        far_first += found
        far_counts.append(len(found))
    positions = np.arange(size := len(far_counts))
    counts = np.minimum(positions, window)
    near_second = np.repeat(positions, counts)
    near_first = near_second - (np.repeat(np.cumsum(counts), counts) - np.arange(counts.sum()))
    far = np.repeat(positions, np.array(far_counts, int)) * size + np.array(far_first, int)
    second, first = np.divmod(np.union1d(near_second * size + near_first, far), max(size, 1))
    return first, second
