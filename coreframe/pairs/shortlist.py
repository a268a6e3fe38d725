"""Each mention's likeliest entities, judged from a provisional clustering of the pair scores."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from coreframe.learning import Floats, Integers, sigmoid
from coreframe.pairs.candidates import Pairs

_ENTITIES = 4
_HOPELESS = -5.5
_ATTACHED = -0.5
_ABSENT = -12.0


def best_in_groups(groups: Integers, scores: Floats) -> tuple[Integers, Integers]:
    """Return the positions sorted by group, the best first, and each one's rank in its group."""
    order = np.lexsort((-scores, groups))
    return order, np.arange(len(order)) - np.searchsorted(groups[order], groups[order])


def lead(groups: Integers, scores: Floats) -> Floats:
    """How far each score is above the best of the others in its group."""
    order, rank = best_in_groups(groups, scores)
    top = np.full((2, groups.max(initial=0) + 1), _ABSENT)
    top[rank[rank < 2], groups[order[rank < 2]]] = scores[order[rank < 2]]
    leads: Floats = scores - np.where(scores == top[0, groups], top[1, groups], top[0, groups])
    return leads


def other_support(pairs: Pairs, log_odds: Floats) -> list[Floats]:
    """How surely other pairs link the earlier mention of each pair, and the later one.

    Where a corpus has no singletons, a mention's only pair is likelier than it looks.
    """
    support = np.minimum(np.logaddexp(0, log_odds), 6)
    totals = np.bincount(np.concatenate(pairs), np.tile(support, 2))
    return [np.log(0.02 + np.maximum(totals[side] - support, 0)) for side in pairs]


@dataclass(frozen=True)
class Shortlist:
    """A few pairs for each mention, each to the best member of another provisional entity."""

    pairs: Pairs
    openers: Integers
    """The first mention of each pair's entity."""
    latest: Integers
    """The entity's last mention before the anaphor."""
    context: Floats
    """What the scores of the other pairs say about each pair. The first column is its own."""

    @classmethod
    def of(cls, size: int, pairs: Pairs, scores: Floats) -> Shortlist:
        first, second = pairs
        forest = _Forest(size, pairs, scores)
        entity = forest.root[first]
        group = np.unique(second * size + entity, return_inverse=True)[1]
        order, rank = best_in_groups(group, scores)
        best = order[(rank == 0) & (scores[order] > _HOPELESS)]
        order, rank = best_in_groups(second[best], scores[best])
        best, rank = best[order[rank < _ENTITIES]], rank[rank < _ENTITIES]
        i, j, own = first[best], second[best], scores[best]

        # What links the entity to the anaphor, and to the mentions that hang from the anaphor.
        chance = sigmoid(scores)
        child = forest.parent[second]
        to_children = np.where((child > first) & (child < second), child * size + entity, -1)
        between = forest.root[second] * size + entity
        joined = forest.root[j] == entity[best]
        latest = _greatest(group, first.astype(float), len(first))[group[best]].astype(int)
        # A later mention can speak for the anaphor, as a name does for the title before it.
        partner = forest.partner[j]
        exact = second * size + first
        columns = [
            own,
            *(
                _summary(exact, scores, chance, partner * size + at)[0]
                for at in (i, latest, entity[best])
            ),
            forest.root[partner] == entity[best],
            forest.root[partner] == forest.root[j],
            forest.backwards[partner] - forest.forwards[j],
            partner - j,
            forest.partner[i] - j,
            np.minimum(np.bincount(group)[group[best]], 10),
            rank,
            lead(j, own),
            joined,
            *_summary(group, scores, chance, group[best]),
            *_summary(to_children, scores, chance, j * size + entity[best]),
            *_summary(between, scores, chance, forest.root[j] * size + entity[best]),
            *_summary(between, scores, chance, entity[best] * size + forest.root[j])[:2],
            np.minimum(forest.size[entity[best]] - joined * forest.size[j], 20),
            np.minimum(forest.size[j], 20),
            j - latest,
            *(values[at] for values in (forest.backwards, forest.forwards) for at in (i, j)),
            forest.backwards[entity[best]],
            own - forest.forwards[i],
        ]
        return cls((i, j), entity[best], latest, np.array(columns, np.float32).T)


class _Forest:
    """Hangs each mention from its best antecedent, if that is good enough."""

    def __init__(self, size: int, pairs: Pairs, scores: Floats) -> None:
        first, second = pairs
        self.forwards = _greatest(first, scores, size)
        self.backwards = _greatest(second, scores, size)
        best = (scores == self.backwards[second]) & (scores > _ATTACHED)
        self.parent = np.arange(size)
        self.parent[second[best]] = first[best]
        self.partner = np.arange(size)
        """The later mention that scores best with each."""
        best = scores == self.forwards[first]
        self.partner[first[best]] = second[best]
        parents = self.parent.tolist()
        roots, sizes = list(parents), [1] * size
        for mention, parent in enumerate(parents):
            roots[mention] = roots[parent]
        for mention in reversed(range(size)):
            if parents[mention] != mention:
                sizes[parents[mention]] += sizes[mention]
        self.root, self.size = np.array(roots, int), np.array(sizes, int)


def _greatest(groups: Integers, values: Floats, size: int) -> Floats:
    greatest = np.full(size, _ABSENT)
    np.maximum.at(greatest, groups, values)
    return greatest


def _summary(keys: Integers, scores: Floats, chance: Floats, wanted: Integers) -> list[Floats]:
    """The best, mean and worst score and the summed chance of the pairs with each wanted key."""
    distinct, place = np.unique(wanted, return_inverse=True)
    if not len(distinct):
        return [np.zeros(0)] * 4
    slot = np.minimum(np.searchsorted(distinct, keys), len(distinct) - 1)
    hit = np.flatnonzero(distinct[slot] == keys)
    slot, scores, size = slot[hit], scores[hit], len(distinct)
    counts = np.bincount(slot, minlength=size)
    columns = [
        _greatest(slot, scores, size),
        np.bincount(slot, scores, size) / np.maximum(counts, 1),
        -_greatest(slot, -scores, size),
        np.minimum(np.bincount(slot, chance[hit], size), 5),
    ]
    return [np.where(counts > 0, column, np.nan)[place] for column in columns]
