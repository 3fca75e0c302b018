"""Brownian motion. Its page shows this class, and a test holds the two together."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.gaussian_process.kernels import Hyperparameter, Kernel

from kernel_atlas.kernels.checks import one_column, positive


class Brownian(Kernel):
    """A random walk on one input, which leaves zero at x = 0 in both directions.

    ``rate`` is the variance that it gains for each unit of x.

    >>> Brownian(rate=2)([[1], [3]]).tolist()
    [[2.0, 2.0], [2.0, 6.0]]
    """

    def __init__(
        self,
        rate: float = 1.0,
        rate_bounds: tuple[float, float] | str = (1e-5, 1e5),
    ) -> None:
        positive("rate", rate)
        self.rate = rate
        self.rate_bounds = rate_bounds

    @property
    def hyperparameter_rate(self) -> Hyperparameter:
        return Hyperparameter("rate", "numeric", self.rate_bounds)

    def __call__(
        self, X: ArrayLike, Y: ArrayLike | None = None, eval_gradient: bool = False
    ) -> np.ndarray | tuple[np.ndarray, np.ndarray]:
        x = one_column(X)
        z = x.T if Y is None else one_column(Y).T
        K = self.rate * (abs(x) + abs(z) - abs(x - z)) / 2
        if not eval_gradient:
            return K
        if self.hyperparameter_rate.fixed:
            return K, np.empty((*K.shape, 0))
        return K, np.dstack([K])

    def diag(self, X: ArrayLike) -> np.ndarray:
        return self.rate * abs(one_column(X)[:, 0])

    def is_stationary(self) -> bool:
        return False

    def __repr__(self) -> str:
        return f"Brownian(rate={self.rate:.3g})"
