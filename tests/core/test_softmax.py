"""The soft maximum, against 400-digit arithmetic."""

import decimal
from decimal import Decimal

import numpy as np
import pytest

from cogeo_core.softmax import soft_maximum

SIZES = [0, 5e-324, 1e-200, 1e-14, 1e-7, 0.003, 0.02, 1, 40, 1e7, 1e300, np.inf]
BETAS = sorted({sign * size for size in SIZES for sign in (1, -1)})


def exact(values, weights, beta):
    pairs = [(Decimal(v), Decimal(w)) for v, w in zip(values, weights, strict=True) if w]
    best = (max if beta > 0 else min)(value for value, _ in pairs)
    if abs(beta) > 1e100:
        return float(best)
    with decimal.localcontext(prec=400):
        total, beta = sum(w for _, w in pairs), Decimal(beta)
        if not beta:
            return float(sum(v * w for v, w in pairs) / total)
        return float(
            best + (sum(w * (beta * (v - best)).exp() for v, w in pairs) / total).ln() / beta
        )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("beta", BETAS)
@pytest.mark.parametrize(
    ("values", "weights"),
    [
        ([0, 1], [0.5, 0.5]),
        ([-3, 2, 2, 7.5], [0.125, 0.25, 0.5, 0.125]),
        ([1e9, 0.2, 0.7, -1e9], [0, 0.75, 0.25, 0]),
        ([5, 1, -4], [1e-200, 1, 1e-30]),
        ([1e6 + 1, 1e6], [0.25, 0.75]),
        ([3e-20, 1e-20], [0.25, 0.75]),
    ],
)
def test_it_is_accurate_at_every_beta(values, weights, beta):
    value, ratios = soft_maximum(np.array(values, float), np.array(weights), beta)
    scale = max(abs(v) for v, w in zip(values, weights, strict=True) if w)
    assert value == pytest.approx(exact(values, weights, beta), rel=0, abs=1e-13 * scale)
    assert ratios @ weights == pytest.approx(1, abs=1e-15)


@pytest.mark.parametrize("beta", BETAS)
def test_a_value_of_weight_zero_may_be_anything(beta):
    values, weights = np.array([np.nan, 2, np.inf, -np.inf]), np.array([0, 1.0, 0, 0])
    value, ratios = soft_maximum(values, weights, beta)
    assert (value, ratios.tolist()) == (2, [0, 1, 0, 0])


@pytest.mark.parametrize("axis", [0, 1, -1])
def test_each_row_along_any_axis_has_its_own_beta(axis):
    random = np.random.default_rng(0)
    values = random.normal(size=(len(BETAS), 2, 4))
    weights = np.array([0.5, 0, 0.25, 0.25]).reshape(1, 1, 4)
    arguments = (values, weights, np.reshape(BETAS, (-1, 1, 1)))
    found, ratios = soft_maximum(*(np.moveaxis(a, -1, axis) for a in arguments), axis=axis)
    for index, beta in enumerate(BETAS):
        for column in range(2):
            value, ratio = soft_maximum(values[index, column], weights[0, 0], beta)
            assert found[index, column] == pytest.approx(value, abs=1e-14)
            assert np.moveaxis(ratios, axis, -1)[index, column] == pytest.approx(ratio)
