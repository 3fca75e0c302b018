"""The ``kernel-atlas`` command."""

import argparse
import os
import sys

from kernel_atlas.errors import InputError
from kernel_atlas.i18n import _, translate
from kernel_atlas.site import command as build_command


def main(argv: list[str] | None = None) -> int:
    """Run a subcommand and return the exit status."""
    parser = argparse.ArgumentParser(
        prog="kernel-atlas",
        description=translate(_("Learn which Gaussian-process kernel to use.")),
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    build_command.register(commands)
    arguments = parser.parse_args(argv)
    # The matrices are small: more BLAS threads only get in each other's way.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    try:
        arguments.run(arguments)
    except (InputError, OSError) as error:
        print(f"kernel-atlas: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"kernel-atlas: {translate(_('Interrupted.'))}", file=sys.stderr)
        return 130
    return 0
