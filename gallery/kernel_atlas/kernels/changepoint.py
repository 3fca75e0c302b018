"""One kernel before a point of change, and another after it."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit
from sklearn.gaussian_process.kernels import Hyperparameter, Kernel

from kernel_atlas.errors import InputError
from kernel_atlas.i18n import _
from kernel_atlas.kernels import checks
from kernel_atlas.kernels.checks import Bounds
from kernel_atlas.kernels.nesting import Nesting


class ChangePoint(Nesting):
    """Hand over from ``before`` to ``after`` along a logistic curve, on one input.

    The curve is centred on ``location``, and ``width`` is its scale. θ holds logs, so
    a location that is fitted has to be positive; a fixed one may be any number.
    """

    part_names = ("before", "after")

    def __init__(
        self,
        before: Kernel,
        after: Kernel,
        location: float,
        width: float = 1.0,
        location_bounds: Bounds = (1e-5, 1e5),
        width_bounds: Bounds = (1e-5, 1e5),
    ) -> None:
        self.before = before
        self.after = after
        self.location = location
        self.width = width
        self.location_bounds = location_bounds
        self.width_bounds = width_bounds

    @property
    def hyperparameter_location(self) -> Hyperparameter:
        location = Hyperparameter("location", "numeric", self.location_bounds)
        start = checks.finite("location", self.location)
        if not location.fixed and min(start, location.bounds.min()) <= 0:
            raise InputError(
                _(
                    "A fitted location and its bounds must be above zero, because θ "
                    'holds logs. Shift x, or pass location_bounds="fixed".'
                )
            )
        return location

    @property
    def hyperparameter_width(self) -> Hyperparameter:
        checks.positive("width", self.width)
        return Hyperparameter("width", "numeric", self.width_bounds)

    def __call__(
        self, X: ArrayLike, Y: ArrayLike | None = None, eval_gradient: bool = False
    ) -> np.ndarray | tuple[np.ndarray, np.ndarray]:
        checks.refuse_cross_gradient(Y, eval_gradient)
        before, after = self.parts().values()
        u = self._progress(X)
        v = u if Y is None else self._progress(Y)
        early, late = np.outer(expit(-u), expit(-v)), np.outer(expit(u), expit(v))
        if not eval_gradient:
            return early * before(X, Y) + late * after(X, Y)

        K1, gradient1 = before(X, eval_gradient=True)
        K2, gradient2 = after(X, eval_gradient=True)
        K1, K2 = early * K1, late * K2
        gradients = [early[..., None] * gradient1, late[..., None] * gradient2]
        # The slope of K along the u of its rows. That along its columns is the mirror.
        slope = expit(-u)[:, None] * K2 - expit(u)[:, None] * K1
        for hyperparameter, u_by_theta in (
            (self.hyperparameter_location, -self.location / self.width),
            (self.hyperparameter_width, -u[:, None]),
        ):
            if not hyperparameter.fixed:
                rows = slope * u_by_theta
                gradients.append(rows + rows.T)
        return K1 + K2, np.dstack(gradients)

    def diag(self, X: ArrayLike) -> np.ndarray:
        before, after = self.parts().values()
        u = self._progress(X)
        return expit(-u) ** 2 * before.diag(X) + expit(u) ** 2 * after.diag(X)

    def is_stationary(self) -> bool:
        return False

    def __repr__(self) -> str:
        return (
            f"ChangePoint({self.before!r}, {self.after!r}, "
            f"location={self.location:.6g}, width={self.width:.3g})"
        )

    def _progress(self, X: ArrayLike) -> np.ndarray:
        """Return how many widths each input lies past the location."""
        past = checks.one_column(X)[:, 0] - checks.finite("location", self.location)
        return past / checks.positive("width", self.width)
