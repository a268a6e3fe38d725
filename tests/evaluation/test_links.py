import pytest
from hypothesis import given
from hypothesis import strategies as st
from sketches import link, numbered, sketch

from coreframe.evaluation import Scoring, evaluate, link_errors, link_table

entity = st.none() | st.integers(0, 3)


def test_errors_name_their_cause_kind_and_source():
    key = sketch("[1 Ana] met [2 Eva] and [2 she] left [3 town] with [1 her] via [3 it]")
    response = sketch("[1 Ana] met [2 Eva] and [1 she] left town [2 with] her via [3 it]")
    for token in key.tokens:
        token.upos = "PRON" if token.text in ("she", "her", "it") else "NOUN"
    link(response.chains[0], 1, 0, "pronouns", 0.6)
    errors = link_errors(evaluate([key], [response]))
    assert [
        (e.error, e.anaphor.text, e.antecedent.text, e.kind, e.cause, e.source) for e in errors
    ] == [
        ("wrong", "she", "Ana", "pronoun", "different entities", "pronouns"),
        ("wrong", "with", "Eva", "nominal", "anaphor not in the key", "unknown"),
        ("missed", "she", "Eva", "pronoun", "not linked", None),
        ("missed", "her", "Ana", "pronoun", "anaphor not found", None),
        ("missed", "it", "town", "pronoun", "antecedent not found", None),
    ]


def test_a_dropped_singleton_was_still_found():
    scoring = Scoring(response_singletons=False)
    (error,) = link_errors(evaluate([numbered([1, 1])], [numbered([1, 2])], scoring))
    assert error.cause == "not linked"


@given(st.lists(st.tuples(entity, entity), min_size=1, max_size=12))
def test_the_missed_links_are_those_that_muc_misses(labels):
    key, response = ([numbered(side)] for side in zip(*labels, strict=True))
    evaluation = evaluate(key, response)
    counts = evaluation.counts[0]["muc"]
    missed = [error for error in link_errors(evaluation) if error.error == "missed"]
    assert len(missed) == counts.wanted - counts.recalled


def test_the_table_trades_recall_for_precision():
    response = numbered([1, 1, 1, 1])
    for anaphor, score in ((1, 0.9), (2, 0.55), (3, 0.7)):
        link(response.chains[0], anaphor, anaphor - 1, "model", score)
    evaluation = evaluate([numbered([1, 1, 2, 2])], [response])
    rows = link_table(evaluation, [0, 0.7, 0.8, 0.95])
    assert [(row.links, row.precision, row.recall) for row in rows] == [
        (3, 2 / 3, 1),
        (2, 1, 1),
        (1, 1, 1 / 2),
        (0, 0, 0),
    ]
    assert [row.conll for row in rows[:2]] == pytest.approx([evaluation.conll, 1])
