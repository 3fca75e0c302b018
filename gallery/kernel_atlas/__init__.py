"""Kernel Atlas: figures, tables and kernels for scikit-learn's Gaussian processes."""

import lazy_loader

# The names are listed in __init__.pyi. Loading them late keeps `--help` instant.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
