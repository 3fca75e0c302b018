"""The arguments of ``kernel-atlas build``. Light to import, for ``--help``."""

import argparse
from pathlib import Path
from typing import Any

from kernel_atlas.i18n import _, translate


def register(commands: Any) -> None:
    """Add the subcommand to the command's subparsers."""
    summary = translate(_("Build the site in Korean and English."))
    parser = commands.add_parser("build", help=summary, description=summary)
    parser.add_argument(
        "out",
        type=Path,
        metavar="OUT",
        help=translate(_("a new or empty folder, or one that this command made")),
    )
    parser.add_argument(
        "--cache",
        type=Path,
        metavar="DIR",
        help=translate(_("keep the scripts' results here, for faster rebuilds")),
    )
    parser.add_argument(
        "--page",
        metavar="NAME",
        help=translate(_("preview one page, such as plot_rbf, and run no other")),
    )
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    from kernel_atlas.site.build import build

    build(arguments.out, arguments.cache, arguments.page)
