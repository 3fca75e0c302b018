"""Kernels that scikit-learn lacks. They work wherever its own kernels do."""

from kernel_atlas.kernels.brownian import Brownian
from kernel_atlas.kernels.changepoint import ChangePoint
from kernel_atlas.kernels.checks import one_column, positive
from kernel_atlas.kernels.columns import OnColumns
from kernel_atlas.kernels.spectral_mixture import SpectralMixture

__all__ = [
    "Brownian",
    "ChangePoint",
    "OnColumns",
    "SpectralMixture",
    "one_column",
    "positive",
]
