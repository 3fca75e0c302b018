"""Read and run the gallery's scripts, for tests of what their pages say."""

import re
import runpy
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import matplotlib.pyplot as plt
from bs4 import BeautifulSoup
from sphinx_gallery.py_source_parser import split_code_and_text_blocks

from kernel_atlas.site.sources import scripts

ROOT = Path(__file__).parents[1]
SCRIPTS = {path.stem: path for path in scripts()}
PAGES = sorted(
    [f"gallery/{path.parent.name}/{path.stem}" for path in scripts()]
    + [path.stem for path in ROOT.glob("docs/*.md")]
    + ["search"]
)
KERNEL_PAGES = [name for name in PAGES if name.startswith("gallery/kernels/")]

_NOT_PROSE = re.compile(
    r"^>>> .*?(?:\n\n|\Z)|^\.\. (?:math|code-block)::.*?\n(?=\S|\Z)|`+[^`]+`+",
    re.S | re.M,
)
_NUMBER = re.compile(r"(?:(?<![\w.])−)?\d+(?:\.\d+%?|%)")


def text(name):
    blocks = split_code_and_text_blocks(SCRIPTS[name])[1]
    return "\n\n".join(block.content for block in blocks if block.type == "text")


def transferred_files(page):
    """Return a built page and every file that a browser loads with it."""
    soup = BeautifulSoup(page.read_text("utf-8"), "html.parser")
    tags = soup.select("[src], link[rel=stylesheet], link[rel~=icon]")
    addresses = {(tag.get("src") or tag["href"]).partition("?")[0] for tag in tags}
    return [page, *(page.parent / address for address in addresses)]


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
