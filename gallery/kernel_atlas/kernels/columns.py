"""A kernel that sees only some columns of X."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from sklearn.gaussian_process.kernels import Kernel

from kernel_atlas.errors import InputError
from kernel_atlas.i18n import _
from kernel_atlas.kernels.checks import as_table
from kernel_atlas.kernels.nesting import Nesting


class OnColumns(Nesting):
    """Apply ``kernel`` to the columns of X at these positions, counted from 0.

    >>> from sklearn.gaussian_process.kernels import DotProduct
    >>> OnColumns(DotProduct(0), [1])([[5, 2], [7, 3]]).tolist()
    [[4.0, 6.0], [6.0, 9.0]]
    """

    part_names = ("kernel",)

    def __init__(self, kernel: Kernel, columns: int | Sequence[int]) -> None:
        self.kernel = kernel
        self.columns = columns

    def __call__(
        self, X: ArrayLike, Y: ArrayLike | None = None, eval_gradient: bool = False
    ) -> np.ndarray | tuple[np.ndarray, np.ndarray]:
        others = None if Y is None else self._select(Y)
        return self.parts()["kernel"](self._select(X), others, eval_gradient)

    def diag(self, X: ArrayLike) -> np.ndarray:
        return self.parts()["kernel"].diag(self._select(X))

    def is_stationary(self) -> bool:
        return self.kernel.is_stationary()

    def __repr__(self) -> str:
        return f"OnColumns({self.kernel!r}, {np.ravel(self.columns).tolist()})"

    def _select(self, X: ArrayLike) -> np.ndarray:
        table, columns = as_table(X), np.ravel(self.columns)
        count = table.shape[1]
        if not (
            columns.size
            and columns.dtype.kind in "iu"
            and ((-count <= columns) & (columns < count)).all()
        ):
            raise InputError(
                _(
                    "columns must be positions in X, from 0 to {last}, not {value}.",
                    last=count - 1,
                    value=repr(self.columns),
                )
            )
        return table[:, columns]
