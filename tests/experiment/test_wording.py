import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kmeans_viz.experiment.wording import figure, score


@pytest.mark.parametrize(
    ("value", "text"),
    [(14.6412, "14.64"), (0, "0"), (123456.7, "123457"), (9.278e13, "9.278e13"), (math.nan, "–")],
)
def test_figures(value, text):
    assert figure(value) == text


@settings(derandomize=True)
@given(st.floats(1e-300, 1e300))
def test_a_figure_reads_back_to_four_digits(value):
    assert float(figure(value)) == pytest.approx(value, rel=5.1e-4, abs=0)


def test_a_score_has_no_negative_zero():
    assert score(-0.0001) == "0.000"
