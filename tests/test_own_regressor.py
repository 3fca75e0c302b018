"""The figure and the table, on regressors that a reader might bring."""

import numpy as np
import pytest
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, Matern, WhiteKernel
from sklearn.pipeline import make_pipeline

import kernel_atlas as atlas
from kernel_atlas.distribution import Gaussian
from kernel_atlas.parameters import likelihood_of_y, parameters
from kernel_atlas.plotting.export import to_svg

random = np.random.default_rng(0)
X = random.uniform(2000, 2020, (30, 1))
y = 500 + 40 * np.sin(X[:, 0]) + random.normal(0, 5, 30)
KERNEL = 2.0 * RBF(1.5) + ConstantKernel(0.1, "fixed") * RBF(9, "fixed") + WhiteKernel()


@pytest.fixture(scope="module", params=[y, y[:, None]], ids=["vector", "column"])
def gpr(request):
    return GaussianProcessRegressor(KERNEL, normalize_y=True).fit(X, request.param)


def drawn(ax):
    """Return x, the mean, the band's upper edge and the observations in a panel."""
    lines = {line.get_label(): line for line in ax.lines}
    x, mean = lines["Mean"].get_data()
    outline = ax.collections[0].get_paths()[0].vertices
    upper = [outline[outline[:, 0] == value, 1].max() for value in x]
    return x[:, None], mean, np.array(upper), lines["Observations"].get_ydata()


def test_the_figure_is_in_the_units_of_y(gpr):
    before, after = atlas.plot_prior_posterior(gpr).axes
    grid, mean, upper, observed = drawn(after)
    expected, std = gpr.predict(grid, return_std=True)
    np.testing.assert_allclose(mean, expected)
    np.testing.assert_allclose(upper, expected + 1.959964 * std)
    np.testing.assert_allclose(observed, y)
    assert grid.min() < X.min() and grid.max() > X.max()

    _, mean, upper, _ = drawn(before)
    np.testing.assert_allclose(mean, y.mean())
    np.testing.assert_allclose(upper, y.mean() + 1.959964 * y.std() * np.sqrt(3.1))


def test_the_table_names_every_parameter_in_the_order_of_theta(gpr):
    found = parameters(gpr)
    assert [(p.name, p.start) for p in found] == [
        ("ConstantKernel #1 constant_value", 2),
        ("RBF #1 length_scale", 1.5),
        ("ConstantKernel #2 constant_value", 0.1),
        ("RBF #2 length_scale", 9),
        ("WhiteKernel noise_level", 1),
    ]
    free = [p for p in found if p.theta is not None]
    np.testing.assert_allclose([p.theta for p in free], gpr.kernel_.theta)
    np.testing.assert_allclose([p.fitted for p in free], np.exp(gpr.kernel_.theta))
    assert atlas.fit_table(gpr).text().count("fixed") == 2


def test_the_likelihood_in_the_units_of_y(gpr):
    plain = GaussianProcessRegressor(y.var() * gpr.kernel_, optimizer=None)
    expected = plain.fit(X, y - y.mean()).log_marginal_likelihood_value_
    assert likelihood_of_y(gpr) == pytest.approx(expected)
    assert f"{-expected:.3f}" in atlas.fit_table(gpr).text()


@pytest.mark.parametrize("kernel", [None, RBF(1, "fixed"), Matern([2.0]) ** 2], ids=str)
def test_default_fixed_and_listed_kernels(kernel):
    gpr = GaussianProcessRegressor(kernel, optimizer=None).fit(
        [[0], [1], [3]], [1, 2, 0]
    )
    assert "length_scale" in atlas.fit_table(gpr).text()
    grid, mean, *_ = drawn(atlas.plot_prior_posterior(gpr).axes[1])
    np.testing.assert_allclose(mean, gpr.predict(grid), atol=1e-9)


@pytest.mark.parametrize("show", [atlas.plot_prior_posterior, atlas.fit_table])
def test_refusals_name_the_cause(show):
    def model():
        return GaussianProcessRegressor(optimizer=None)

    for regressor, cause in [
        (model(), "not fitted"),
        (model().fit(np.hstack([X, X]), y), "one input, but the regressor has 2"),
        (model().fit(X, np.column_stack([y, y])), "several outputs"),
        (make_pipeline(model()).fit(X, y), "not Pipeline"),
    ]:
        with pytest.raises(ValueError, match=cause):
            show(regressor)


def test_samples_have_the_covariance_that_was_asked_for():
    covariance = RBF()(np.array([[0], [0], [1], [3]]))  # singular
    samples = Gaussian(np.arange(4), covariance).samples(100_000)
    np.testing.assert_allclose(np.cov(samples), covariance, atol=0.02)
    np.testing.assert_allclose(samples.mean(axis=1), np.arange(4), atol=0.02)


def test_a_readers_label_stays_text(gpr):
    label = '<i>$x$ & d="1.234"'
    svg = to_svg(atlas.plot_posteriors({label: gpr}), "ko")
    assert '&lt;i&gt;$x$ &amp; d="1.234"' in svg and "관측값" in svg
    assert "<i>" not in atlas.score_table({label: gpr}, (X, y)).html()
