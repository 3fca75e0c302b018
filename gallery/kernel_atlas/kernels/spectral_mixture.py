"""A sum of waves that each lose their phase over a distance."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from sklearn.gaussian_process.kernels import (
    Hyperparameter,
    Kernel,
    StationaryKernelMixin,
)

from kernel_atlas.errors import InputError
from kernel_atlas.i18n import _
from kernel_atlas.kernels import checks
from kernel_atlas.kernels.checks import Bounds

Numbers = float | Sequence[float] | np.ndarray

_ARGUMENTS = ("frequency", "length_scale", "variance")


class SpectralMixture(StationaryKernelMixin, Kernel):
    """Sum variance · exp(−r²/2ℓ²) · cos(2π · frequency · r) over waves, on one input.

    Each argument lists a value for each wave, or is one number that they all share.
    Frequencies are in cycles per unit of x.

    >>> SpectralMixture([0.2, 0.5], length_scale=10)
    SpectralMixture(frequency=[0.2, 0.5], length_scale=10, variance=1)
    """

    def __init__(
        self,
        frequency: Numbers = 1.0,
        length_scale: Numbers = 1.0,
        variance: Numbers = 1.0,
        frequency_bounds: Bounds = (1e-5, 1e5),
        length_scale_bounds: Bounds = (1e-5, 1e5),
        variance_bounds: Bounds = (1e-5, 1e5),
    ) -> None:
        self.frequency = frequency
        self.length_scale = length_scale
        self.variance = variance
        self.frequency_bounds = frequency_bounds
        self.length_scale_bounds = length_scale_bounds
        self.variance_bounds = variance_bounds

    @property
    def hyperparameters(self) -> list[Hyperparameter]:
        return [
            Hyperparameter(name, "numeric", getattr(self, f"{name}_bounds"), len(given))
            for name, given in self._values().items()
        ]

    def __call__(
        self, X: ArrayLike, Y: ArrayLike | None = None, eval_gradient: bool = False
    ) -> np.ndarray | tuple[np.ndarray, np.ndarray]:
        checks.refuse_cross_gradient(Y, eval_gradient)
        frequency, length, variance = self._waves()
        x = checks.one_column(X)
        r = (x - (x if Y is None else checks.one_column(Y)).T)[..., None]
        phase, decay = 2 * np.pi * frequency * r, (r / length) ** 2
        envelope = variance * np.exp(-decay / 2)
        waves = envelope * np.cos(phase)
        K = waves.sum(axis=2)
        if not eval_gradient:
            return K

        slopes = -envelope * np.sin(phase) * phase, waves * decay, waves
        gradients = [
            slope if hyperparameter.n_elements > 1 else slope.sum(axis=2)
            for hyperparameter, slope in zip(self.hyperparameters, slopes, strict=True)
            if not hyperparameter.fixed
        ]
        return K, np.dstack([np.empty((*K.shape, 0)), *gradients])

    def diag(self, X: ArrayLike) -> np.ndarray:
        return np.full(len(checks.one_column(X)), self._waves()[2].sum())

    def spectral_density(self, frequency: ArrayLike) -> np.ndarray:
        """Return S, for which k(r) = ∫ S(s) cos(2πsr) ds over all s."""
        centre, length, variance = self._waves()
        s = np.asarray(frequency)[..., None]
        peaks = sum(
            np.exp(-2 * (np.pi * length * (s - c)) ** 2) for c in (centre, -centre)
        )
        return np.sum(variance * np.sqrt(np.pi / 2) * length * peaks, axis=-1)

    def __repr__(self) -> str:
        arguments = []
        for name, values in self._values().items():
            text = ", ".join(f"{value:.3g}" for value in values)
            arguments.append(
                f"{name}=[{text}]" if len(values) > 1 else f"{name}={text}"
            )
        return f"SpectralMixture({', '.join(arguments)})"

    def _values(self) -> dict[str, list[float]]:
        values = {
            name: [
                checks.positive(name, value)
                for value in np.atleast_1d(getattr(self, name)).tolist()
            ]
            for name in _ARGUMENTS
        }
        counts = [len(given) for given in values.values()]
        if 0 in counts or len(set(counts) - {1}) > 1:
            raise InputError(
                _(
                    "frequency, length_scale and variance each need one value, or one "
                    "for each wave, but their lengths are {counts}.",
                    counts=counts,
                )
            )
        return values

    def _waves(self) -> tuple[np.ndarray, ...]:
        return np.broadcast_arrays(*self._values().values())
