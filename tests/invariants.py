"""What must hold for every kernel."""

import pickle

import numpy as np
from sklearn.base import clone
from sklearn.gaussian_process import GaussianProcessRegressor


def assert_invariants(kernel, X, random):
    """Check one kernel on inputs X, at random hyperparameters near its own."""
    theta = kernel.theta + random.uniform(-0.5, 0.5, kernel.theta.size)
    kernel = kernel.clone_with_theta(theta)
    K, gradient = kernel(X, eval_gradient=True)
    scale = np.abs(K).max()

    np.testing.assert_allclose(K, K.T, atol=1e-12 * scale)
    assert np.linalg.eigvalsh(K).min() > -1e-10 * scale
    np.testing.assert_allclose(kernel.diag(X), np.diag(K))
    np.testing.assert_allclose(kernel(X[:3], X[3:]), K[:3, 3:], atol=1e-12 * scale)
    for copy in clone(kernel), pickle.loads(pickle.dumps(kernel)):
        np.testing.assert_array_equal(copy(X), kernel(X))

    assert gradient.shape == (len(X), len(X), theta.size)
    for index, step in enumerate(1e-6 * np.eye(theta.size)):
        up, down = (kernel.clone_with_theta(theta + s)(X) for s in (step, -step))
        np.testing.assert_allclose(
            gradient[..., index], (up - down) / 2e-6, rtol=1e-5, atol=1e-6 * scale
        )

    noise = 0.1 * scale
    y = random.normal(size=len(X))
    gpr = GaussianProcessRegressor(kernel, alpha=noise, optimizer=None)
    std = gpr.fit(X[3:], y[3:]).predict(X[:3], return_std=True)[1]
    assert (std**2 <= kernel.diag(X[:3]) + 1e-10 * scale).all()
