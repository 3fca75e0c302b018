"""The bookkeeping of a kernel that holds other kernels."""

from typing import Any

from sklearn.gaussian_process.kernels import Hyperparameter, Kernel

from kernel_atlas.errors import InputError
from kernel_atlas.i18n import _


class Nesting(Kernel):
    """Shows the arguments of its parts as ``part__name``, and puts them first in θ.

    scikit-learn derives ``theta``, ``bounds`` and ``set_params`` from these two lists.
    """

    part_names: tuple[str, ...]

    def parts(self) -> dict[str, Kernel]:
        parts = {name: getattr(self, name) for name in self.part_names}
        for name, part in parts.items():
            if not isinstance(part, Kernel):
                raise InputError(
                    _(
                        "{name} must be a kernel, not {value}.",
                        name=name,
                        value=repr(part),
                    )
                )
        return parts

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        params = super().get_params()
        if deep:
            for name, part in self.parts().items():
                params |= {f"{name}__{k}": v for k, v in part.get_params().items()}
        return params

    @property
    def hyperparameters(self) -> list[Hyperparameter]:
        nested = [
            hyperparameter._replace(name=f"{name}__{hyperparameter.name}")
            for name, part in self.parts().items()
            for hyperparameter in part.hyperparameters
        ]
        return nested + super().hyperparameters
