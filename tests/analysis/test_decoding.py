from itertools import product

import numpy as np
import pytest

from coreframe.analysis.decoding import EntityDecoder, best_tree, entity_spans

TAGS = ["B-LOC", "B-PER", "I-LOC", "I-PER", "O"]


def root_of(heads):
    """Return the one root that every word reaches, or None if this is no tree."""
    reached = list(range(len(heads)))
    for _ in heads:
        reached = [heads[word] for word in reached]
    return reached[0] if len(set(reached)) == 1 else None


@pytest.mark.parametrize("seed", range(40))
def test_tree_is_the_best_of_all_with_its_root(seed):
    size = 1 + seed % 5
    scores = np.random.default_rng(seed).normal(size=(size, size)).astype(np.float32)
    heads = best_tree(scores)
    root = root_of(heads)
    assert root is not None
    trees = [tree for tree in product(range(size), repeat=size) if root_of(tree) == root]
    assert tuple(heads) == max(trees, key=lambda tree: scores[range(size), tree].sum())


def test_longest_sentence_of_noise_gives_a_tree():
    scores = np.random.default_rng(0).normal(size=(200, 200)).astype(np.float32)
    assert root_of(best_tree(scores + scores.T)) is not None


@pytest.mark.parametrize("seed", range(20))
def test_entities_are_the_best_well_formed_sequence(seed):
    scores = np.random.default_rng(seed).normal(size=(4, len(TAGS))).astype(np.float32)
    allowed = [
        tags
        for tags in product(TAGS, repeat=4)
        if all(t[0] != "I" or t[1:] == b[1:] for b, t in zip(("O", *tags), tags, strict=False))
    ]
    best = max(allowed, key=lambda tags: scores[range(4), [TAGS.index(t) for t in tags]].sum())
    assert tuple(EntityDecoder(TAGS).decode(scores)) == best


def test_neighbouring_entities_stay_apart():
    tags = ["B-PER", "I-PER", "B-PER", "O", "B-LOC"]
    assert list(entity_spans(tags)) == [(0, 2, "PER"), (2, 3, "PER"), (4, 5, "LOC")]
