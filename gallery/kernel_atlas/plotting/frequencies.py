"""Figures against frequency: what the data hold, and what a kernel expects."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from kernel_atlas.i18n import _
from kernel_atlas.kernels import SpectralMixture
from kernel_atlas.plotting import palette, style
from kernel_atlas.tables import format_number


@style.drawing
def plot_periodogram(
    frequency: np.ndarray, power: np.ndarray, peaks: ArrayLike = ()
) -> Figure:
    """Draw a periodogram, and mark the frequencies in ``peaks`` with their periods."""
    figure, (ax,) = style.panels(height=2.5)
    ax.plot(frequency, power, linewidth=1.1)
    for peak in np.ravel(peaks):
        top = peak, np.interp(peak, frequency, power)
        ax.plot(*top, "o", color=palette.INK, markersize=4)
        text = f"s = {format_number(peak)}, p = {format_number(1 / peak)}"
        ax.annotate(text, top, xytext=(6, 0), textcoords="offset points")
    ax.set(xlabel=_("Frequency s"), ylabel=_("Power"), ymargin=0.1)
    ax.set_ylim(bottom=0)
    return figure


@style.drawing
def plot_spectra(kernels: Mapping[str, SpectralMixture], highest: float) -> Figure:
    """Draw the density of each spectral mixture, up to the frequency ``highest``."""
    figure, (ax,) = style.panels(height=2.7)
    centres = np.hstack([kernel.frequency for kernel in kernels.values()])
    # With the centres on the grid, a peak keeps its height however narrow it is.
    frequency = np.union1d(np.linspace(0, highest, 400), centres[centres < highest])
    for (name, kernel), line in zip(kernels.items(), cycle(style.LINE_STYLES)):
        ax.plot(frequency, kernel.spectral_density(frequency), line, label=name)
    ax.set(xlabel=_("Frequency s"), ylabel=_("Spectral density S"))
    style.legend_below(figure, min(len(kernels), 4))
    return figure
