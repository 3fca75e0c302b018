"""The seasonal-naive baseline, the forecast table, and the figures of real models."""

import numpy as np
import pytest
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, DotProduct, WhiteKernel

import kernel_atlas as atlas
from kernel_atlas.errors import InputError

MONTHS = 2000 + np.arange(72).reshape(-1, 1) / 12
SEASON = np.sin(2 * np.pi * MONTHS[:, 0])


def fitted(kernel, X, y):
    return GaussianProcessRegressor(kernel, optimizer=None, normalize_y=True).fit(X, y)


def test_seasonal_naive_goes_by_date_across_gaps_and_in_any_order():
    kept = np.random.default_rng(0).permutation(np.delete(np.arange(48), [5, 40]))
    y = SEASON + 3 * MONTHS[:, 0]
    arguments = MONTHS[kept], y[kept], MONTHS[48:], 1
    years_back = np.repeat([1, 2], 12) + (np.arange(24) % 12 == 4)
    level = atlas.seasonal_naive(*arguments)
    np.testing.assert_allclose(level.mean, y[48:] - 3 * years_back)
    np.testing.assert_allclose(
        atlas.seasonal_naive(*arguments, drift=True).mean, y[48:]
    )


@pytest.mark.parametrize("drift", [False, True])
def test_the_naive_band_covers_a_seasonal_random_walk(drift):
    random, covered = np.random.default_rng(0), []
    for _ in range(300):
        y = random.normal(2 * drift, 1, (6, 12)).cumsum(axis=0).ravel()
        forecast = atlas.seasonal_naive(
            MONTHS[:48], y[:48], MONTHS[48:], 1, drift=drift
        )
        covered.append(forecast.coverage(y[48:]))
    assert np.mean(covered) == pytest.approx(0.95, abs=0.015)


def test_forecast_table():
    forecast = atlas.Forecast(np.zeros(2), np.array([-1, -1]), np.array([2, 4]))
    (row,) = atlas.forecast_table({"a": forecast}, [[-7], [1]]).rows
    assert row == ["a", 5, "50%", 4]


def test_drawn_components_add_up_to_the_prediction():
    X, y = MONTHS - 2000, SEASON + MONTHS[:, 0]
    gpr = fitted(DotProduct() + WhiteKernel(0.01) + RBF(0.2), X, y)
    lines = [ax.lines[0] for ax in atlas.plot_components(gpr, ["a", "b"]).axes]
    prediction = gpr.predict(lines[0].get_xdata().reshape(-1, 1))
    np.testing.assert_allclose(sum(a.get_ydata() for a in lines) + y.mean(), prediction)


def test_a_map_has_the_first_input_across():
    X = np.random.default_rng(0).uniform(0, [1, 10], (30, 2))
    ax = atlas.plot_maps(
        {"a": fitted(DotProduct() + WhiteKernel(0.01), X, X[:, 0])}
    ).axes[0]
    filled = ax.collections[0]
    level = len(filled.levels) // 2
    across, up = filled.get_paths()[level].vertices.T
    assert np.abs(across - filled.levels[level]).max() < 0.15 and np.ptp(up) > 8


FLAT = atlas.Forecast.normal(np.zeros(3), np.ones(3))


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda: atlas.seasonal_naive(MONTHS, SEASON[1:], MONTHS, 1), "one finite y"),
        (lambda: atlas.seasonal_naive(0 * MONTHS, SEASON, MONTHS, 1), "one finite y"),
        (lambda: atlas.seasonal_naive(MONTHS, SEASON, [[2010.01]], 1), "whole number"),
        (lambda: atlas.seasonal_naive(MONTHS, SEASON, [[2010]], 10), "two pairs"),
        (lambda: atlas.forecast_table({"a": FLAT}, [1]), "1 held-out"),
        (lambda: atlas.plot_forecasts({"a": FLAT}, (MONTHS, SEASON)), "72 held-out"),
        (
            lambda: atlas.plot_maps({"a": fitted(RBF(0.1), MONTHS, SEASON)}),
            "two inputs",
        ),
        (lambda: atlas.plot_maps({"a": GaussianProcessRegressor()}), "not fitted"),
        (
            lambda: atlas.plot_components(fitted(RBF(0.1), MONTHS, SEASON), []),
            "1, not 0",
        ),
    ],
)
def test_bad_input_is_refused(use, message):
    with pytest.raises(InputError, match=message):
        use()
