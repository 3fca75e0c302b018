"""Let one fit give the warnings that its page explains, and no others."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from sklearn.exceptions import ConvergenceWarning


@contextmanager
def permit_warnings(*patterns: str) -> Iterator[None]:
    """Silence each ``ConvergenceWarning`` in which one of the patterns is found."""
    with warnings.catch_warnings():
        for pattern in patterns:
            warnings.filterwarnings("ignore", f"(?s).*{pattern}", ConvergenceWarning)
        yield
