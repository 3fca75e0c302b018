"""The doctests that readers see on the pages, and those in the package."""

import doctest
import importlib
import re

import pytest

import pages
from kernel_atlas.site.sources import PACKAGE_DIR

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
PAGES = {name: pages.text(name) for name in pages.SCRIPTS} | {
    path.name: re.sub("^```.*", "", path.read_text("utf-8"), flags=re.M)
    for path in (pages.ROOT / "docs").glob("*.md")
}
MODULES = [
    ".".join(path.relative_to(PACKAGE_DIR.parent).with_suffix("").parts)
    for path in sorted(PACKAGE_DIR.rglob("*.py"))
    if re.search(r"^\s+>>> ", path.read_text("utf-8"), re.M)
]


@pytest.mark.parametrize("page", sorted(name for name in PAGES if ">>>" in PAGES[name]))
def test_page_doctests(page):
    examples = doctest.DocTestParser().get_doctest(PAGES[page], {}, page, page, 0)
    results = doctest.DocTestRunner(optionflags=FLAGS).run(examples)
    assert results.attempted and not results.failed


@pytest.mark.parametrize("module", MODULES)
def test_package_doctests(module):
    results = doctest.testmod(importlib.import_module(module), optionflags=FLAGS)
    assert results.attempted and not results.failed
