"""Spectra of stationary kernels on one input: k(r) = ∫ S(s) cos(2πsr) ds."""

import numpy as np
from scipy.special import gamma, ive, kv
from sklearn.gaussian_process import kernels


def spectral_density(kernel: kernels.Kernel, frequency: np.ndarray) -> np.ndarray:
    """Return S at positive frequencies, in cycles per unit of x."""
    omega = 2 * np.pi * frequency
    match kernel:
        case kernels.Matern(nu=nu) if np.isfinite(nu):  # a subclass of RBF
            rate = 2 * nu / kernel.length_scale**2
            height = 2 * np.sqrt(np.pi) * gamma(nu + 0.5) / gamma(nu) * rate**nu
            return height * (rate + omega**2) ** -(nu + 0.5)
        case kernels.RBF(length_scale=length):
            return np.sqrt(2 * np.pi) * length * np.exp(-((length * omega) ** 2) / 2)
        case kernels.RationalQuadratic(alpha=alpha):
            width, order = np.sqrt(2 * alpha) * kernel.length_scale, alpha - 0.5
            height = 2 * np.sqrt(np.pi) * width / gamma(alpha)
            return height * (width * omega / 2) ** order * kv(order, width * omega)
    raise ValueError(f"No spectral density is known for {kernel}")


def spectral_lines(
    kernel: kernels.ExpSineSquared, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return a periodic kernel's first frequencies, and the variance at each."""
    harmonics = np.arange(count)
    variances = ive(harmonics, kernel.length_scale**-2) * np.where(harmonics, 2, 1)
    return harmonics / kernel.periodicity, variances
