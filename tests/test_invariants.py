"""Seeded property tests of scikit-learn's seven kernels."""

import numpy as np
import pytest
from scipy.integrate import quad
from sklearn.gaussian_process import kernels

from invariants import assert_invariants
from kernel_atlas.spectra import spectral_density, spectral_lines

STATIONARY = [
    kernels.RBF(),
    kernels.WhiteKernel(),
    kernels.RationalQuadratic(),
    kernels.ConstantKernel(),
    kernels.ExpSineSquared(periodicity=3),
    *(kernels.Matern(nu=nu) for nu in (0.5, 1.5, 2.5)),
]
OTHERS = [kernels.DotProduct(), kernels.DotProduct() ** 3]


@pytest.mark.parametrize("kernel", STATIONARY + OTHERS, ids=str)
def test_invariants(kernel):
    random = np.random.default_rng(0)
    for size in random.integers(5, 30, 10):
        assert_invariants(kernel, random.uniform(-4, 4, (size, 1)), random)


@pytest.mark.parametrize("kernel", STATIONARY + OTHERS, ids=str)
def test_only_stationary_kernels_ignore_a_shift(kernel):
    X = np.random.default_rng(1).uniform(-4, 4, (10, 1))
    assert np.allclose(kernel(X + 2.7), kernel(X)) == (kernel in STATIONARY)


@pytest.mark.parametrize(
    "kernel",
    [
        kernels.RBF(0.7),
        kernels.RationalQuadratic(0.7, 0.1),
        kernels.RationalQuadratic(1.3, 2),
        *(kernels.Matern(0.7, nu=nu) for nu in (0.5, 1.5, 2.5, np.inf)),
    ],
    ids=str,
)
def test_spectral_density_is_the_fourier_transform(kernel):
    def k(r):
        return kernel([[0]], [[r]]).item()

    for s in 0.1, 0.45:
        transform = 2 * quad(k, 0, np.inf, weight="cos", wvar=2 * np.pi * s)[0]
        assert spectral_density(kernel, s) == pytest.approx(transform, rel=1e-5)


def test_spectral_lines_add_up_to_the_periodic_kernel():
    kernel, r = kernels.ExpSineSquared(0.6, 4), np.linspace(0, 9, 20)
    frequencies, variances = spectral_lines(kernel, 30)
    series = np.cos(2 * np.pi * np.outer(r, frequencies)) @ variances
    np.testing.assert_allclose(series, kernel([[0]], r[:, None])[0])
