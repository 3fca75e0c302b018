"""The prior/posterior figure as tutorials draw it: the baseline of two benchmarks."""

import matplotlib.pyplot as plt
import numpy as np
from sklearn.gaussian_process import GaussianProcessRegressor

KERNELS = [
    "1.0 * RBF(1.0, (1e-2, 1e2))",
    "1.0 * RBF(1.0, (1e-2, 1e2)) + WhiteKernel(1.0, (1e-8, 1e1))",
    "1.0 * RationalQuadratic(1.0, 0.1, (0.1, 10), (1e-5, 1e6))",
    "1.0 * ConstantKernel(1.0, (1e-5, 1e15))",
    "1.0 * ExpSineSquared(1.0, 3.0, (0.1, 10), (1, 10))",
    "DotProduct(1.0, (0.1, 100))",
    "DotProduct(1.0, (0.1, 100)) ** 3",
    "1.0 * Matern(1.0, (0.1, 10), nu=1.5)",
]


def plain_figure(kernel):
    x = np.linspace(0, 10, 1000)
    X, y = x.reshape(-1, 1), x * np.sin(x)
    seen = np.random.RandomState(1).choice(1000, 6, replace=False)
    gpr = GaussianProcessRegressor(kernel, n_restarts_optimizer=9, random_state=0)
    figure, axes = plt.subplots(2, sharex=True, sharey=True, layout="constrained")
    for ax in axes:
        if ax is axes[1]:
            gpr.fit(X[seen], y[seen])
        mean, std = gpr.predict(X, return_std=True)
        ax.plot(x, gpr.sample_y(X, 5), ":")
        ax.plot(x, y, "--", label="True function")
        ax.plot(x, mean, label="Mean")
        ax.fill_between(x, mean - 1.96 * std, mean + 1.96 * std, label="95% band")
        ax.plot(x[seen], y[seen], "o", label="Observations")
        ax.set(title=str(getattr(gpr, "kernel_", kernel)), xlabel="x", ylabel="y")
    axes[0].legend(loc="upper left")
    return figure
