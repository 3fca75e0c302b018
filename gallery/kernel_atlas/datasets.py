"""The running example and three real series. Credits: ``data/README.md``."""

from pathlib import Path

import numpy as np

DATA_DIR = Path(__file__).parent / "data"


def x_sin_x(X: np.ndarray) -> np.ndarray:
    """Return the running example's true function, x·sin x, for a column of x."""
    x = np.ravel(X)
    return x * np.sin(x)


def running_grid() -> np.ndarray:
    """Return the 1,000 points from 0 to 10 on which the running example is judged."""
    return np.linspace(0, 10, 1000).reshape(-1, 1)


def running_example() -> tuple[np.ndarray, np.ndarray]:
    """Return ``X, y``: six noise-free observations of x·sin x.

    They are the points of scikit-learn's introductory Gaussian-process example.
    """
    X = running_grid()[np.random.RandomState(1).choice(1000, 6, replace=False)]
    return X, x_sin_x(X)


def co2() -> tuple[np.ndarray, np.ndarray]:
    """Return ``X, y``: year + month/12, and monthly mean CO₂ at Mauna Loa in ppm."""
    months, ppm = np.loadtxt(
        DATA_DIR / "co2.csv", delimiter=",", skiprows=1, dtype="M8[M],f8", unpack=True
    )
    return (1970 + (months.astype(int) + 1) / 12).reshape(-1, 1), ppm


def sunspots() -> tuple[np.ndarray, np.ndarray]:
    """Return ``X, y``: the years 1700 to 2008, and the mean sunspot number."""
    return _yearly("sunspots.csv")


def nile() -> tuple[np.ndarray, np.ndarray]:
    """Return ``X, y``: the years 1871 to 1970, and the Nile's flow in 10⁸ m³."""
    return _yearly("nile.csv")


def _yearly(name: str) -> tuple[np.ndarray, np.ndarray]:
    table = np.loadtxt(DATA_DIR / name, delimiter=",", skiprows=1)
    return table[:, :1], table[:, 1]
