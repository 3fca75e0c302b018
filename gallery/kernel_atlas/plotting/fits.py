"""Figures of fitted regressors."""

import textwrap
from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import Kernel

from kernel_atlas import distribution
from kernel_atlas.distribution import Gaussian
from kernel_atlas.forecasts import Forecast
from kernel_atlas.i18n import _, join, verbatim
from kernel_atlas.notation import typeset
from kernel_atlas.plotting import palette, style
from kernel_atlas.plotting.style import Range
from kernel_atlas.tables import format_log

Truth = tuple[np.ndarray, np.ndarray]

_LINE_LENGTH = 66


@style.drawing
def plot_prior_posterior(
    gpr: GaussianProcessRegressor,
    truth: Truth | None = None,
    *,
    x_range: Range | None = None,
    y_range: Range | None = None,
    samples: int = 5,
) -> Figure:
    """Draw a fitted one-input regressor before and after it saw the data.

    ``truth`` is the ``X, y`` of the true function, if that is known.
    """
    distribution.check_fitted(gpr)
    X = _grid(gpr, truth, x_range)
    theta = ", ".join(map(format_log, gpr.kernel_.theta))
    lml = format_log(gpr.log_marginal_likelihood_value_)
    before = [_("Prior"), *_kernel_lines(distribution.starting_kernel(gpr))]
    after = [
        _("Posterior, LML = {value} for standardised y", value=lml)
        if gpr.normalize_y
        else _("Posterior, LML = {value}", value=lml),
        *_kernel_lines(gpr.kernel_),
        *textwrap.wrap(f"θ = [{theta}]", _LINE_LENGTH),
    ]
    height = 4.9 + 0.18 * (len(before) + len(after))
    figure, axes = style.panels(2, height=height, sharex=True, sharey=True)
    gaussians = distribution.prior(gpr, X), distribution.posterior(gpr, X)
    for ax, title, gaussian in zip(axes, (before, after), gaussians, strict=True):
        _draw(ax, gpr, X, gaussian, truth, samples)
        ax.set_title(join("\n", title), linespacing=1.3)
        ax.set_ylabel("y")
    axes[1].set(xlabel="x", xlim=(X[0, 0], X[-1, 0]), ylim=y_range)
    style.legend_below(figure)
    return figure


@style.drawing
def plot_posteriors(
    fits: Mapping[str, GaussianProcessRegressor],
    truth: Truth | None = None,
    *,
    x_range: Range | None = None,
    y_range: Range | None = None,
    samples: int = 0,
    columns: int = 1,
    labels: tuple[str, str] = ("x", "y"),
) -> Figure:
    """Draw each fitted one-input regressor in a panel under its name."""
    for gpr in fits.values():
        distribution.check_fitted(gpr)
    rows = -(-len(fits) // columns)
    height = 1.3 + rows * (1.7 if columns == 1 else 1.45)
    figure, axes = style.panels(rows, columns, height=height, sharex=True, sharey=True)
    for ax, (name, gpr) in zip(axes, fits.items(), strict=False):
        X = _grid(gpr, truth, x_range)
        _draw(ax, gpr, X, distribution.posterior(gpr, X), truth, samples)
        ax.set(title=name, xlabel=labels[0], ylabel=labels[1])
        ax.label_outer()
    for unused in axes[len(fits) :]:
        unused.remove()
    if y_range:
        axes[0].set_ylim(y_range)
    if x_range:
        axes[0].set_xlim(x_range)
    style.legend_below(figure, 3 if samples else 4)
    return figure


def _draw(
    ax: Axes,
    gpr: GaussianProcessRegressor,
    X: np.ndarray,
    gaussian: Gaussian,
    truth: Truth | None,
    samples: int,
) -> None:
    style.draw_band(ax, X, *Forecast.normal(gaussian.mean, gaussian.std))
    style.draw_observations(ax, *distribution.observations(gpr))
    if truth is not None:
        ax.plot(*truth, "--", color=palette.GREY, label=_("True function"))
    if samples:
        style.draw_samples(ax, X, gaussian.samples(samples))


def _grid(
    gpr: GaussianProcessRegressor, truth: Truth | None, x_range: Range | None
) -> np.ndarray:
    """Choose enough points for the eye, and the data's own x, where bands pinch."""
    x = np.unique(gpr.X_train_).astype(float)
    if x_range:
        low, high = x_range
    elif truth is not None:
        low, high = min(np.min(truth[0]), x[0]), max(np.max(truth[0]), x[-1])
    else:
        margin = 0.1 * (x[-1] - x[0]) or 1
        low, high = x[0] - margin, x[-1] + margin
    grid = np.linspace(low, high, np.clip(3 * len(x), 200, 1200))
    if len(x) <= 200:
        grid = np.union1d(grid, x[(low <= x) & (x <= high)])
    return grid.reshape(-1, 1)


def _kernel_lines(kernel: Kernel) -> list[str]:
    lines = textwrap.wrap(f"k = {typeset(kernel)}", _LINE_LENGTH)
    return [verbatim(line) for line in lines]
