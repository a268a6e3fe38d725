import csv
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment
from sketches import numbered

import coreframe
from coreframe.evaluation import evaluate
from coreframe.evaluation.assignment import best_assignment

entity = st.none() | st.integers(0, 4)
labellings = st.lists(st.tuples(entity, entity), min_size=1, max_size=14)


def test_every_value_of_the_reference_scorer(shared):
    folder = shared / "data" / "scorer"
    with (folder / "expected.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) == 180
    for row in rows:
        key, response = (coreframe.read(folder / row[side]) for side in ("key", "response"))
        score = evaluate(key, response)[row["metric"]]
        expected = [float(row[name]) for name in ("recall", "precision", "f1")]
        assert [score.recall, score.precision, score.f1] == pytest.approx(expected, abs=1.01e-4), (
            row
        )


def test_a_worked_example():
    scores = evaluate([numbered([1, 1, 1, 2, 2, None])], [numbered([1, 1, 2, 2, None, 2])])
    assert scores["mentions"].f1 == pytest.approx(4 / 5)
    assert scores["muc"].f1 == pytest.approx(1 / 3)
    assert scores["bcub"].recall == pytest.approx((5 / 3 + 1 / 2) / 5)
    assert scores["bcub"].precision == pytest.approx((2 + 2 / 3) / 5)
    assert scores["ceafm"].f1 == pytest.approx(3 / 5)
    assert scores["ceafe"].f1 == pytest.approx((4 / 5 + 2 / 5) / 2)
    assert scores.conll == pytest.approx((1 / 3 + scores["bcub"].f1 + 3 / 5) / 3)


def test_counts_add_up_over_documents_before_they_are_divided():
    keys = [numbered([1, 1], "a"), numbered([1, 1, 1, 1], "b")]
    responses = [numbered([1, 2], "a"), numbered([1, 1, 1, 1], "b")]
    assert evaluate(keys, responses)["muc"].recall == pytest.approx(3 / 4)


@given(labellings)
def test_swapping_the_sides_swaps_recall_and_precision(labels):
    first, second = ([numbered(side)] for side in zip(*labels, strict=True))
    forward, backward = evaluate(first, second), evaluate(second, first)
    for metric in ("mentions", "muc", "bcub", "ceafm", "ceafe"):
        assert forward[metric].recall == pytest.approx(backward[metric].precision)


@given(labellings)
def test_blanc_equals_a_count_of_every_pair(labels):
    def pairs(side, joined):
        mentions = [(position, e) for position, e in enumerate(side) if e is not None]
        return {(a, b) for (a, x), (b, y) in combinations(mentions, 2) if (x == y) == joined}

    key, response = zip(*labels, strict=True)
    kinds = [(pairs(key, joined), pairs(response, joined)) for joined in (True, False)]
    values = [2 * len(k & r) / (len(k) + len(r)) for k, r in kinds if k]
    blanc = evaluate([numbered(key)], [numbered(response)])["blanc"]
    assert blanc.f1 == pytest.approx(np.mean(values or [0]))


cells = st.tuples(st.integers(0, 5), st.integers(0, 5))


@given(st.dictionaries(cells, st.sampled_from([1 / 3, 0.4, 0.5, 2 / 3, 1, 2]), min_size=4))
def test_the_assignment_equals_that_of_the_full_matrix(weights):
    matrix = np.zeros((6, 6))
    for cell, weight in weights.items():
        matrix[cell] = weight
    best = matrix[linear_sum_assignment(matrix, maximize=True)].sum()
    assert best_assignment(weights) == pytest.approx(best)


def test_a_book_whose_entities_all_overlap_in_one_ring():
    size = 20_000
    key = numbered([position // 2 for position in range(size)])
    response = numbered([(position + 1) % size // 2 for position in range(size)])
    assert evaluate([key], [response])["ceafe"].f1 == pytest.approx(0.5)
