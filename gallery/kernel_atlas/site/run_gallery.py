"""Have Sphinx-Gallery run the scripts of a working copy and write their pages.

Arguments: the working copy, a pattern for the scripts to run, how many at a time.
"""

import sys
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.errors import ExtensionError


def main(root: Path, pattern: str, jobs: int) -> None:
    overrides = {
        "extensions": ["sphinx_gallery.gen_gallery"],
        "html_theme": "basic",
        "sphinx_gallery_conf.filename_pattern": pattern,
        "sphinx_gallery_conf.parallel": jobs > 1 and jobs,
    }
    scratch = root / "doctrees"
    try:
        # The gallery is generated as the builder starts; there is nothing to build.
        Sphinx(root / "docs", root, scratch, scratch, "dummy", overrides, status=None)
    except ExtensionError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
