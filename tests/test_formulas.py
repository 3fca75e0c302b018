"""Every formula that a page displays, evaluated against scikit-learn."""

import numpy as np
import pytest
from scipy.integrate import quad
from sklearn.gaussian_process import GaussianProcessRegressor, kernels

from formulas import displayed, evaluate


def at_distance(kernel, r):
    return kernel([[0.3]], [[0.3 + r]]).item()


def fourier_transform(kernel, s):
    return (
        2
        * quad(
            lambda r: at_distance(kernel, r), 0, 60, weight="cos", wvar=2 * np.pi * s
        )[0]
    )


# For each page, what each of its formulas should equal, given the symbols' values.
EXPECTED = {
    "plot_rbf": [
        lambda r, ell, **_: at_distance(kernels.RBF(ell), r),
        lambda s, ell, **_: fourier_transform(kernels.RBF(ell), s),
    ],
    "plot_white": [
        lambda sigma, d, **_: kernels.WhiteKernel(sigma**2)([[1], [1]])[0, 1 - d],
    ],
    "plot_rational_quadratic": [
        lambda r, ell, alpha, **_: at_distance(kernels.RationalQuadratic(ell, alpha), r)
    ],
    "plot_constant": [lambda r, c, **_: at_distance(kernels.ConstantKernel(c), r)],
    "plot_periodic": [
        lambda r, ell, p, **_: at_distance(kernels.ExpSineSquared(ell, p), r)
    ],
    "plot_dot_product": [
        lambda x, z, sigma, **_: kernels.DotProduct(sigma)([[x]], [[z]]).item(),
        lambda x, z, sigma, **_: (kernels.DotProduct(sigma) ** 3)([[x]], [[z]]).item(),
    ],
    "plot_matern": [
        lambda r, ell, nu, **_: at_distance(kernels.Matern(ell, nu=nu), r),
        lambda r, ell, **_: at_distance(kernels.Matern(ell, nu=0.5), r),
        lambda r, ell, **_: at_distance(kernels.Matern(ell, nu=1.5), r),
        lambda r, ell, **_: at_distance(kernels.Matern(ell, nu=2.5), r),
    ],
}


@pytest.mark.parametrize("page", EXPECTED)
def test_kernel_formula(page):
    random = np.random.default_rng(0)
    for tex, expected in zip(displayed(page), EXPECTED[page], strict=True):
        for trial in range(4):
            names = ["r", "ell", "alpha", "c", "p", "x", "z", "sigma", "nu"]
            symbols = {name: random.uniform(0.6, 2.6) for name in names}
            symbols |= {"d": trial % 2, "s": random.uniform(0.02, 0.2)}
            assert evaluate(tex, **symbols) == pytest.approx(expected(**symbols)), tex


def one_observation():
    """With one observation, the matrices in a formula are plain numbers."""
    kernel = 2.5 * kernels.RBF(0.8)
    return GaussianProcessRegressor(kernel, optimizer=None).fit([[0]], [1.7])


def evaluate_scalar(tex, **symbols):
    return evaluate(tex.replace(r"^{\top}", " ").replace("k(x, x)", "k"), **symbols)


def test_posterior_formula():
    gpr = one_observation()
    symbols = {"K": 2.5, "k": 2.5, "y": 1.7, "v": gpr.kernel_([[0]], [[0.5]]).item()}
    mean, variance = gpr.predict([[0.5]], return_cov=True)
    found = [evaluate_scalar(t, **symbols) for t in displayed("plot_what_is_a_kernel")]
    assert found == pytest.approx([mean.item(), variance.item()])


def test_likelihood_formula():
    (tex,) = displayed("plot_fitting_theta")
    found = evaluate_scalar(tex, K=2.5, D=2.5, y=1.7, n=1)
    assert found == pytest.approx(one_observation().log_marginal_likelihood_value_)
