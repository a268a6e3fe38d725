import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from coreframe import UsageError
from coreframe.learning import (
    BoostedTrees,
    Calibration,
    LexicalScorer,
    Network,
    Reliability,
    SupportVectorMachine,
    WordVectors,
    document_folds,
    load_model,
    out_of_fold,
    save_model,
    sigmoid,
)

ROWS = np.random.default_rng(0).normal(size=(600, 4)).astype(np.float32)
LABELS = ROWS[:, 0] * ROWS[:, 1] > 0


def test_trees_score_as_scikit_learn_does_even_with_missing_values():
    rows = np.where(ROWS > 1.5, np.nan, ROWS)
    options = {"max_iter": 20, "l2_regularization": 1.0}
    expected = HistGradientBoostingClassifier(**options).fit(rows, LABELS).decision_function(rows)
    assert BoostedTrees.fit(rows, LABELS, **options).score(rows) == pytest.approx(
        expected, abs=1e-4
    )


def test_svm_scores_as_scikit_learn_does():
    reference = make_pipeline(StandardScaler(), SVC(C=3, gamma=0.5)).fit(ROWS, LABELS)
    svm = SupportVectorMachine.fit(ROWS, LABELS, c=3, gamma=0.5)
    assert svm.score(ROWS) == pytest.approx(reference.decision_function(ROWS), abs=5e-3)


def test_approximate_svm_learns_a_curved_boundary_with_few_vectors():
    svm = SupportVectorMachine.fit(ROWS[:400], LABELS[:400], c=10, gamma=0.2, landmarks=40)
    assert len(svm.vectors) == 40
    assert np.mean((svm.score(ROWS[400:]) > 0) == LABELS[400:]) > 0.9


def test_network_learns_an_interaction_and_a_missing_value():
    rows = np.tile(ROWS, (5, 1))
    rows[::7, 3] = np.nan
    labels = np.tile(LABELS, 5) | np.isnan(rows[:, 3])
    network = Network.fit(rows[:2400], labels[:2400], epochs=60)
    assert np.mean((network.score(rows[2400:]) > 0) == labels[2400:]) > 0.92


def test_lexical_scorer_weighs_known_words_and_ignores_others():
    scorer = LexicalScorer.fit([["a", "x"], ["b", "x"]] * 20, [True, False] * 20)
    good, bad, unknown = scorer.score([["a"], ["b"], ["z"]])
    assert good > unknown == scorer.bias > bad


def test_calibration_recovers_the_true_probabilities():
    random = np.random.default_rng(1)
    scores = random.normal(size=5000)
    calibration = Calibration.fit(scores, random.random(5000) < sigmoid(2 * scores - 1))
    assert (calibration.slope, calibration.intercept) == pytest.approx((2, -1), abs=0.15)


def test_reliability_mends_probabilities_that_run_high():
    random = np.random.default_rng(1)
    stated = random.random(20_000)
    curve = Reliability.fit(stated, random.random(len(stated)) < stated**2)
    assert curve.probability([0.25, 0.5, 0.85]) == pytest.approx([0.06, 0.25, 0.72], abs=0.03)


@given(st.lists(st.tuples(st.floats(0, 1), st.booleans()), max_size=60))
def test_reliability_keeps_the_order_and_moves_little_on_few_rows(rows):
    stated = np.linspace(0, 1, 101)
    mended = Reliability.fit([p for p, _ in rows], [right for _, right in rows]).probability(stated)
    assert np.all(np.diff(mended) >= 0)
    assert 0 <= mended[0] <= mended[-1] <= 1
    assert np.abs(mended - stated).max() <= len(rows) / 20 + 1e-9


@pytest.mark.parametrize("label", [False, True])
def test_one_class_gives_a_constant_answer(label):
    labels = [label] * len(ROWS)
    for scorer in (
        BoostedTrees.fit(ROWS, labels),
        Network.fit(ROWS, labels),
        SupportVectorMachine.fit(ROWS, labels, c=1, gamma=1),
    ):
        assert list(scorer.score(ROWS[:2]) > 0) == [label, label]


def test_folds_keep_a_document_together_and_hold_each_row_out_once():
    documents = np.repeat(np.arange(7), 3)
    folds = list(document_folds(documents, 3))
    assert sorted(np.concatenate([held for _, held in folds])) == list(range(21))
    assert not any(set(documents[rest]) & set(documents[held]) for rest, held in folds)


def test_out_of_fold_scores_know_nothing_of_their_own_document():
    rows = [[f"document={number}"] for number in range(10) for _ in range(8)]
    labels = np.repeat(np.arange(10) < 5, 8)
    scores = out_of_fold(
        lambda kept: LexicalScorer.fit([rows[i] for i in kept], labels[kept]),
        rows,
        np.repeat(np.arange(10), 8),
    )
    assert np.abs(scores).max() < 0.1


def test_a_saved_model_is_reproducible_and_runs_without_scikit_learn(tmp_path):
    trees = BoostedTrees.fit(ROWS, LABELS, max_iter=5)
    for name in "ab":
        save_model(tmp_path / name, "toy", 1, {"nested": [trees], "rows": ROWS[:1]})
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    script = (
        "import sys, pathlib; from coreframe.learning import load_model;"
        "m = load_model(pathlib.Path(sys.argv[1]), 'toy', 1);"
        "print(m['nested'][0].score(m['rows'])[0], 'sklearn' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path / "a"], text=True)
    assert printed.split() == [str(trees.score(ROWS[:1])[0]), "False"]


def test_a_wrong_model_file_is_named(tmp_path):
    path = tmp_path / "model.npz"
    with pytest.raises(UsageError, match="cannot read the model"):
        load_model(path, "toy", 1)
    save_model(path, "toy", 1, {})
    with pytest.raises(UsageError, match=r"version 1\.1.*reads 1\.2"):
        load_model(path, "toy", 2)
    with pytest.raises(UsageError, match="not a 'other' model"):
        load_model(path, "other", 1)
    for content in (path.read_bytes()[:50], b"", b"text"):
        path.write_bytes(content)
        with pytest.raises(UsageError, match="damaged"):
            load_model(path, "toy", 1)


def test_an_older_model_is_upgraded_and_a_newer_one_refused(tmp_path):
    upgrades = {1: lambda parts: {"metres": parts["centimetres"] / 100}}
    for version, parts in enumerate([{"centimetres": 250}, {"metres": 2.5}, {}], 1):
        save_model(tmp_path / str(version), "toy", version, parts)
    for name in "12":
        assert load_model(tmp_path / name, "toy", 2, upgrades) == {"metres": 2.5}
    with pytest.raises(UsageError, match=r"version 1\.3"):
        load_model(tmp_path / "3", "toy", 2, upgrades)


def test_word_vectors_keep_their_direction(tmp_path):
    WordVectors.save(tmp_path / "vectors.npz", ["a", "b"], np.array([[3.0, -4.0], [0.0, 0.0]]))
    found = WordVectors(tmp_path / "vectors.npz").of(["unknown", "a", "b"])
    assert found == pytest.approx(np.array([[0, 0], [0.6, -0.8], [0, 0]]), abs=0.005)
