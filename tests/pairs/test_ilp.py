import random
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coreframe.pairs.ilp import cluster, literal_optimum

SEEDS = st.integers(0, 10**6)


def random_weights(seed, size, density=1.0):
    """Like r·C in the paper: a sign and a confidence from 0.5 to 1."""
    rng = random.Random(seed)
    return {
        pair: rng.choice([-1, 1]) * rng.uniform(0.5, 1) * rng.choice([1, 1, 1, 4])
        for pair in combinations(range(size), 2)
        if rng.random() < density
    }


def solved(weights, **options):
    result = cluster([(*pair, weight) for pair, weight in weights.items()], **options)
    return result.groups.find, result.unproven


def value(weights, label):
    return sum(weight for (u, v), weight in weights.items() if label(u) == label(v))


def partitions(size):
    labellings = [[]]
    for _ in range(size):
        labellings = [[*a, new] for a in labellings for new in range(max(a, default=-1) + 2)]
    return labellings


@given(SEEDS, st.integers(2, 10))
def test_same_objective_as_the_literal_formulation(seed, size):
    weights = random_weights(seed, size)
    label, unproven = solved(weights)
    assert value(weights, label) == pytest.approx(literal_optimum(weights))
    assert unproven == 0


@given(SEEDS, st.sampled_from([0.3, 0.5, 0.8]))
def test_sparse_graphs_with_constraints_match_exhaustive_search(seed, density):
    weights = random_weights(seed, 7, density)
    rng = random.Random(seed)
    apart = rng.sample(list(combinations(range(7), 2)), 2)
    exclusive = set(rng.sample(range(7), rng.choice([0, 3])))
    forbidden = [*apart, *combinations(exclusive, 2)]
    allowed = [p for p in partitions(7) if all(p[u] != p[v] for u, v in forbidden)]
    label, _ = solved(weights, apart=apart, exclusive=exclusive)
    assert all(label(u) != label(v) for u, v in forbidden)
    best = max(value(weights, labels.__getitem__) for labels in allowed)
    assert value(weights, label) == pytest.approx(best)


def test_a_long_cycle_is_cut_where_triangles_see_nothing():
    weights = {(0, 1): 3, (1, 2): 3, (2, 3): 1, (3, 4): 3, (0, 4): -2}
    assert literal_optimum(weights) == 10
    label, _ = solved(weights)
    assert label(0) == label(1) == label(2) != label(3) == label(4)


@pytest.mark.parametrize("work_limit", [0, 3000])
def test_the_work_limit_leaves_a_good_repeatable_solution_that_obeys_constraints(work_limit):
    weights = random_weights(1, 30)
    apart = [pair for pair, weight in weights.items() if weight > 3]
    label, unproven = solved(weights, apart=apart, work_limit=work_limit)
    again, _ = solved(weights, apart=apart, work_limit=work_limit)
    assert unproven == 1
    assert value(weights, label) == value(weights, again) > 30
    assert all(label(u) != label(v) for u, v in apart)


def test_the_solvers_node_limit_counts_as_exhausted_work(monkeypatch):
    monkeypatch.setattr("coreframe.pairs.ilp.cycles._BRANCH_NODES", 0)
    weights = random_weights(1, 24)
    label, unproven = solved(weights, work_limit=10**9)
    assert unproven == 1
    assert value(weights, label) > 0


def test_thousands_of_exclusive_nodes_stay_apart():
    label, unproven = solved(
        {(n, n + 1): 1 + n % 2 for n in range(6000)}, exclusive=set(range(0, 6001, 2))
    )
    assert len({label(node) for node in range(0, 6001, 2)}) == 3001
    assert label(1) == label(2)
    assert unproven == 1
