"""
What a kernel is
================

A kernel answers one question: if the function is high at this input, how high should
we expect it to be at that one? Everything that a Gaussian process predicts follows
from the answer, by a few lines of linear algebra.
"""

# %%
# The covariance of two points
# ----------------------------
#
# A kernel :math:`k(x, x')`, also called a covariance function, is the covariance of
# the function's values at two inputs. Draw many functions from the prior, and note
# each one's value at 0 and at a distance r. Close together, the two values nearly
# agree. Far apart, one says nothing about the other.
#
# .. alt:: Three scatter plots of the value at r against the value at 0. The points form
#    a thin diagonal line at a short distance, an ellipse at a middle one, and a round
#    cloud at a long one.

import numpy as np
from sklearn.gaussian_process.kernels import RBF

import kernel_atlas as atlas

atlas.plot_pairs(RBF(length_scale=1.0), distances=[0.2, 1, 3])

# %%
# A kernel that depends only on the difference :math:`x - x'` is **stationary**: it
# expects the same behaviour everywhere. One that depends only on the distance r is also
# **isotropic**. Of the seven kernels in the tour, only the dot product is not
# stationary.
#
# The length scale
# ----------------
#
# The **length scale** ℓ says what counts as close, in the units of x. It is a
# **hyperparameter**: a number that belongs to the kernel, not to any one function.
#
# .. alt:: Covariance against distance for three length scales. Each curve starts at one
#    and falls to zero, later for a longer length scale.

kernels = {f"ℓ = {length}": RBF(length) for length in (0.3, 1, 3)}
atlas.plot_covariance(kernels, x_range=(0, 8))

# %%
# The covariance matrix
# ---------------------
#
# Calling a kernel on n inputs gives the n × n matrix K of all their covariances. The
# function's values at those inputs are jointly normal, with mean zero and covariance K.
# That is the whole definition of a Gaussian process with mean zero. A wide blue
# diagonal ties many neighbours together, so the samples change slowly.
#
# .. alt:: Three covariance matrices with an ever wider blue diagonal. Under them,
#    samples that go from quickly wiggling to nearly straight.

atlas.plot_priors(kernels)

# %%
# Not every function of two inputs is a kernel. K must be symmetric and **positive
# semi-definite**, with no negative eigenvalue, or some weighted sum of the values would
# have a negative variance. Rounding leaves tiny negative ones, so test with a relative
# tolerance:
#
# >>> import numpy as np
# >>> from sklearn.gaussian_process.kernels import RBF
# >>> K = RBF(1.0)(np.linspace(0, 10, 50).reshape(-1, 1))
# >>> np.allclose(K, K.T)
# True
# >>> eigenvalues = np.linalg.eigvalsh(K)
# >>> print(eigenvalues.min() > -1e-12 * eigenvalues.max())
# True
#
# Conditioning by hand
# --------------------
#
# The observed values y and the unknown value at a new input x are jointly normal too,
# so the posterior is a conditional normal distribution. Let K be the covariance matrix
# of the observed inputs, and v the vector of covariances between them and x. The
# posterior mean μ and standard deviation s are given by:
#
# .. math:: \mu = v^{\top} K^{-1} y
#
# .. math:: s^2 = k(x, x) - v^{\top} K^{-1} v
#
# The mean is a weighted sum of the observations. The variance is the prior's, less what
# the observations explain; for a given kernel, it does not depend on y at all.
#
# scikit-learn adds a tiny `alpha`, the **jitter**, to the diagonal of K to keep the
# arithmetic stable. With the same jitter, we get the same numbers. `optimizer=None`
# leaves the kernel as it is.

from sklearn.gaussian_process import GaussianProcessRegressor

X, y = atlas.datasets.running_example()
new = np.array([[1.0], [4.0], [6.5]])
kernel = 25.0 * RBF(1.5)

K = kernel(X) + 1e-10 * np.eye(len(X))
v = kernel(X, new)
mean = v.T @ np.linalg.solve(K, y)
std = np.sqrt(np.diag(kernel(new) - v.T @ np.linalg.solve(K, v)))

gpr = GaussianProcessRegressor(kernel, alpha=1e-10, optimizer=None).fit(X, y)
library_mean, library_std = gpr.predict(new, return_std=True)
atlas.Table(
    ["x", "μ by hand", "μ from predict", "s by hand", "s from predict"],
    list(zip(new[:, 0], mean, library_mean, std, library_std, strict=True)),
).show()
atlas.show()

# %%
# They agree to rounding error, as long as K is not nearly singular:
#
# >>> from sklearn.gaussian_process import GaussianProcessRegressor
# >>> k, X, y, x = 2 * RBF(0.7), [[0], [1], [3]], [1, -1, 2], [[2]]
# >>> gpr = GaussianProcessRegressor(k, optimizer=None).fit(X, y)
# >>> mean, variance = gpr.predict(x, return_cov=True)
# >>> v, inverse = k(X, x), np.linalg.inv(k(X))
# >>> np.allclose(mean, v.T @ inverse @ y)
# True
# >>> np.allclose(variance, k(x) - v.T @ inverse @ v)
# True
#
# Nothing was optimised on this page. Choosing the kernel's numbers is a separate step,
# and the subject of :doc:`the next page <plot_fitting_theta>`.
