import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bhashya.evaluation.measures import estimate, exact_match, f1, sample


@pytest.mark.parametrize(
    ("answer", "gold", "scores"),
    [
        ("The  Lantern-Keeper.", "lanternkeeper", (1, 1)),
        ("Ada Vale of Orm", "Ada Vale", (0, 2 / 3)),
        ("yes, both were", "yes", (0, 0)),
        ("no", "no man's land", (0, 0)),
        ("bell bell", "bell", (0, 2 / 3)),
        ("theatre", "atre", (0, 0)),
    ],
)
def test_answers_are_scored_by_the_official_rules(answer, gold, scores):
    assert (exact_match(answer, gold), f1(answer, gold)) == pytest.approx(scores)


def test_an_interval_is_as_wide_as_theory_says_and_groups_weigh_the_same():
    half = estimate([0, 1] * 200, seed=1)
    assert (half.low, half.value, half.high) == pytest.approx((45.1, 50, 54.9), abs=0.5)
    assert half == estimate([0, 1] * 200, seed=1)
    assert estimate([1] * 90, [0] * 10, seed=1).value == 50


@settings(max_examples=20)
@given(st.integers(1, 40), st.integers(0, 99))
def test_a_larger_sample_begins_with_the_smaller(limit, seed):
    items = {str(number): number for number in range(40)}
    assert list(sample(items, limit, seed)) == list(sample(items, 50, seed))[:limit]
    assert list(sample(items, 40, seed)) != list(sample(items, 40, seed + 1))
