"""Fit and draw the eight prior/posterior figures, here and the plain way."""

import io
import statistics
import time
import warnings

import matplotlib.pyplot as plt
from plain_figure import KERNELS, plain_figure
from sklearn.gaussian_process import GaussianProcessRegressor, kernels

import kernel_atlas as atlas


def atlas_figure(kernel):
    gpr = GaussianProcessRegressor(kernel, n_restarts_optimizer=9, random_state=0)
    gpr.fit(*atlas.datasets.running_example())
    return atlas.plot_prior_posterior(gpr, atlas.datasets.running_truth())


def seconds(draw):
    start = time.perf_counter()
    for code in KERNELS:
        draw(eval(code, dict(vars(kernels)))).savefig(io.BytesIO(), format="png")
        plt.close("all")
    return time.perf_counter() - start


def main():
    plt.switch_backend("agg")
    warnings.simplefilter("ignore")  # three of the fits are meant to fail
    rounds = [(seconds(plain_figure), seconds(atlas_figure)) for _ in range(3)]
    plain, ours = map(statistics.median, zip(*rounds, strict=True))
    print("| eight figures, fitted and saved as PNG | seconds |\n|---|---|")
    print(f"| plain way | {plain:.1f} |")
    ratio = f"{plain / ours:.1f}× faster; target 3×"
    print(f"| plot_prior_posterior | {ours:.1f} ({ratio}) |\n")


if __name__ == "__main__":
    main()
