"""Each line of the choosing guide works in the recipe printed below it."""

import re

import numpy as np
import pytest

import kernel_atlas as atlas
from kernel_atlas.distribution import Gaussian
from kernel_atlas.forecasts import score
from pages import ROOT

PAGE = (ROOT / "docs" / "choosing.md").read_text("utf-8")
(RECIPE,) = re.findall(r"^```python\n(.*?)^```", PAGE, re.S | re.M)


@pytest.mark.parametrize("line", re.findall(r"^:kernel: (.+)", PAGE, re.M))
def test_a_pasted_line_fits_data_like_its_picture(line):
    imports, rest = re.split(r"(?m)^kernel = .*", RECIPE)
    names = {}
    exec(f"{imports}kernel = {line}", names)
    X = np.linspace(0, 10, 161).reshape(-1, 1)
    truth = Gaussian(np.zeros(161), names["kernel"](X)).samples(1, seed=4)[:, 0]
    y = truth + np.random.default_rng(0).normal(0, 0.1 * truth.std(), 161)
    names |= {"X": X[::2], "y": y[::2]}
    with atlas.permit_warnings("close to the specified", "ABNORMAL"):
        exec(rest, names)
    rmse, coverage = score(y[1::2], *names["gpr"].predict(X[1::2], return_std=True))
    assert rmse < 0.3 * y.std() and coverage > 0.85
