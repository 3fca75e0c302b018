"""A fitted kernel's hyperparameters by name, and how well the data pin them down."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import Kernel

from kernel_atlas.distribution import starting_kernel, y_scaling

FLAT_LIKELIHOOD = 0.01
# A sound fit has yᵀK⁻¹y near n. Far above that, only the jitter explains the data.
_HOPELESS_MISFIT = 1e6


@dataclass(frozen=True)
class Parameter:
    """One number of a kernel. ``theta`` is None if it was fixed."""

    name: str
    start: float
    fitted: float
    theta: float | None = None
    at_lower_bound: bool = False
    at_upper_bound: bool = False
    undetermined: bool = False


def parameters(gpr: GaussianProcessRegressor) -> list[Parameter]:
    """List every hyperparameter of a fitted regressor, in the order of θ."""
    theta, bounds = gpr.kernel_.theta, gpr.kernel_.bounds
    indices = iter(range(len(theta)))
    found = []
    for (name, start, _), (_, fitted, fixed) in zip(
        named_values(starting_kernel(gpr)), named_values(gpr.kernel_), strict=True
    ):
        if fixed:
            found.append(Parameter(name, start, fitted))
            continue
        index = next(indices)
        lower, upper = map(bool, np.isclose(bounds[index], theta[index]))
        moved = likelihood_along(gpr, index, fitted * np.array([0.5, 2]))
        change = np.abs(moved - gpr.log_marginal_likelihood_value_).max()
        flat = bool(change < FLAT_LIKELIHOOD)
        found.append(Parameter(name, start, fitted, theta[index], lower, upper, flat))
    return found


def named_values(kernel: Kernel) -> list[tuple[str, float, bool]]:
    """Return (name, value, is fixed) for each number, as in ``RBF length_scale``."""
    values = kernel.get_params() | {"": kernel}
    owners = {h.name: h.name.rpartition("__")[0] for h in kernel.hyperparameters}
    classes = {path: type(values[path]).__name__ for path in owners.values()}
    totals, seen = Counter(classes.values()), Counter[str]()
    for path, name in classes.items():
        seen[name] += 1
        classes[path] = f"{name} #{seen[name]}" if totals[name] > 1 else name

    found = []
    for hyperparameter in kernel.hyperparameters:
        path, _, argument = hyperparameter.name.rpartition("__")
        numbers = np.ravel(values[hyperparameter.name])
        for index, number in enumerate(numbers):
            suffix = f"[{index}]" if len(numbers) > 1 else ""
            name = f"{classes[path]} {argument}{suffix}"
            found.append((name, float(number), bool(hyperparameter.fixed)))
    return found


def likelihood_along(
    gpr: GaussianProcessRegressor, index: int, values: np.ndarray
) -> np.ndarray:
    """Evaluate the likelihood as one entry of θ takes the logs of ``values``."""
    thetas = np.tile(gpr.kernel_.theta, (len(values), 1))
    thetas[:, index] = np.log(values)
    return np.array([gpr.log_marginal_likelihood(theta) for theta in thetas])


def likelihood_of_y(gpr: GaussianProcessRegressor) -> float:
    """Return the log marginal likelihood of y in its own units."""
    correction = len(gpr.y_train_) * np.log(y_scaling(gpr)[1])
    return float(gpr.log_marginal_likelihood_value_ - correction)


def cannot_explain_data(gpr: GaussianProcessRegressor) -> bool:
    """Tell whether no function of the prior passes through the observations."""
    misfit = np.vdot(gpr.y_train_, gpr.alpha_) / len(gpr.y_train_)
    return bool(misfit > _HOPELESS_MISFIT)
