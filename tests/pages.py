"""Read and run the gallery's scripts, for tests of what their pages say."""

import re
import runpy
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import matplotlib.pyplot as plt
from sphinx_gallery.py_source_parser import split_code_and_text_blocks

from kernel_atlas.site.sources import scripts

ROOT = Path(__file__).parents[1]
SCRIPTS = {path.stem: path for path in scripts()}

_NOT_PROSE = re.compile(
    r"^>>> .*?(?:\n\n|\Z)|^\.\. (?:math|code-block)::.*?\n(?=\S|\Z)|`+[^`]+`+",
    re.S | re.M,
)
_NUMBER = re.compile(r"(?:(?<![\w.])−)?\d+(?:\.\d+%?|%)")


def text_blocks(name):
    return [b for b in split_code_and_text_blocks(SCRIPTS[name])[1] if b.type == "text"]


def text(name):
    return "\n\n".join(block.content for block in text_blocks(name))


@cache
def run(name):
    """Run a script, showing nothing, and return its variables."""
    with mock.patch("kernel_atlas.display.screen"):
        variables = runpy.run_path(str(SCRIPTS[name]))
    plt.close("all")
    return SimpleNamespace(**variables)


def quoted_numbers(name):
    """Return the decimals and percentages in a page's prose, but for the band's 95%."""
    return set(_NUMBER.findall(_NOT_PROSE.sub("", text(name)))) - {"95%"}


def assert_quotes(name, *computed):
    """Check that the prose quotes exactly these numbers, each computed by the test."""
    assert quoted_numbers(name) == {number.replace("-", "−") for number in computed}
