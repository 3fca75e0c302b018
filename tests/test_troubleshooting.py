"""Each entry of the troubleshooting page stands alone, and quotes a real message."""

import doctest
import re

import numpy as np
import pytest
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ExpSineSquared

from pages import ROOT

PAGE = (ROOT / "docs" / "troubleshooting.md").read_text("utf-8")
SETUP, *_PARTS = re.split(r"^## (.+)\n", re.sub("(?m)^```.*", "", PAGE), flags=re.M)
ENTRIES = dict(zip(_PARTS[::2], _PARTS[1::2], strict=True))
X = np.linspace(0, 10, 40).reshape(-1, 1)
Y = np.sin(X[:, 0])


def quoted(fragment):
    """Return the message in the heading that holds this fragment, as a pattern."""
    (heading,) = (heading for heading in ENTRIES if fragment in heading)
    return "(?s)" + ".*".join(map(re.escape, heading.split("`")[1].split(" … ")))


@pytest.mark.parametrize("heading", ENTRIES)
def test_a_symptom_and_its_cure_need_only_the_setup(heading):
    parser = doctest.DocTestParser()
    symptom, cure = ENTRIES[heading].split("**Cure:**")
    assert all(any(e.want for e in parser.get_examples(t)) for t in (symptom, cure))
    examples = parser.get_doctest(SETUP + ENTRIES[heading], {}, heading, None, 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert not doctest.DocTestRunner(optionflags=flags).run(examples).failed


def test_the_bound_message():
    def stay(objective, theta, bounds):
        return theta, objective(theta)[0]

    with pytest.warns(ConvergenceWarning, match=quoted("lower bound")):
        GaussianProcessRegressor(RBF(0.1, (0.1, 1)), optimizer=stay).fit(X, Y)


def test_the_abnormal_message():
    # Rounding misleads the line search on some CPUs. A reversed slope does on all.
    class Misleading(RBF):
        def __call__(self, X, Y=None, eval_gradient=False):
            found = super().__call__(X, Y, eval_gradient)
            return (found[0], -found[1]) if eval_gradient else found

    with pytest.warns(ConvergenceWarning, match=quoted("ABNORMAL")):
        GaussianProcessRegressor(Misleading(0.5), alpha=0.1).fit(X, Y)


def test_the_negative_variance_message():
    gpr = GaussianProcessRegressor(1e10 * RBF(0.2), optimizer=None).fit(X, Y)
    with pytest.warns(UserWarning, match=quoted("variances")):
        gpr.predict(X, return_std=True)


def test_a_periodic_kernel_on_two_inputs_gives_the_positive_definite_message():
    X2 = np.random.RandomState(0).uniform(0, 5, (40, 2))
    gpr = GaussianProcessRegressor(ExpSineSquared(1, 2), alpha=1, optimizer=None)
    pattern = quoted("positive definite")
    with pytest.raises(np.linalg.LinAlgError, match=pattern):
        gpr.fit(X2, Y)
