import pytest
from sketches import numbered

from coreframe import InputError
from coreframe.evaluation import confidence_intervals, evaluate, paired_test


def system(right, documents):
    """Gets the only link of each of the first `right` documents."""
    keys = [numbered([1, 1], str(n)) for n in range(documents)]
    return evaluate(keys, [numbered([1, 1 + (n >= right)], str(n)) for n in range(documents)])


def test_the_interval_is_that_of_a_binomial_share():
    # Recall is a share of 0.5 in 100 trials, 0.40 to 0.60, and precision is 1.
    interval = confidence_intervals(system(50, 100))["muc"]
    assert interval == pytest.approx((0.8 / 1.4, 1.2 / 1.6), abs=0.015)
    assert interval == confidence_intervals(system(50, 100))["muc"]


def test_the_p_value_is_that_of_a_sign_test():
    # Four documents differ, all one way: 2 of 16 swaps are as extreme.
    difference = paired_test(system(14, 20), system(10, 20))["muc"]
    assert difference.f1 == pytest.approx(1.4 / 1.7 - 1 / 1.5)
    assert difference.p_value == pytest.approx(2 / 16, abs=0.025)
    assert 0 < difference.interval[0] < difference.f1 < difference.interval[1]


def test_a_system_does_not_differ_from_itself():
    difference = paired_test(system(3, 6), system(3, 6), samples=50)["conll"]
    assert (difference.f1, difference.interval, difference.p_value) == (0, (0, 0), 1)


def test_one_document_or_two_keys_are_refused():
    with pytest.raises(InputError, match="only one"):
        confidence_intervals(system(1, 1))
    with pytest.raises(InputError, match="same key"):
        paired_test(system(1, 2), system(1, 3))
