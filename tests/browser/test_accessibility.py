"""axe-core finds no serious or critical violation."""

import pytest

import kernel_atlas as atlas
from pages import PAGES, ROOT
from playground_driver import link

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
# Between them: both languages, both themes and both widths, on every page.
VIEWS = [("en", "light", 1280), ("ko", "dark", 375)]


@pytest.fixture(params=VIEWS, ids=lambda view: "-".join(map(str, view)))
def language(request, tab):
    if not AXE.exists():
        pytest.skip("axe-core is missing: run `npm ci`")
    language, scheme, width = request.param
    tab.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    tab.set_viewport_size({"width": width, "height": 800})
    return language


def violations(tab):
    tab.add_script_tag(path=AXE)
    options = {"resultTypes": ["violations"], "preload": False}  # no fetch from file://
    found = tab.evaluate("options => axe.run(options)", options)["violations"]
    return [
        (violation["id"], node["html"][:120], node["failureSummary"][-200:])
        for violation in found
        for node in violation["nodes"][:2]
        if violation["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("name", PAGES)
def test_a_page(tab, site, language, name):
    tab.goto(f"{site.as_uri()}/{language}/{name}.html?q=kernel")
    assert violations(tab) == []


def test_the_playground_with_everything_open(reader, language):
    kernel = "matern,1,1,1.5&times=periodic,none,1,3&plus=dot_product,1,1,2"
    reader.open(link(kernel), language).paste("unreadable")
    reader.press("copyScript")
    assert violations(reader.tab) == []


def test_the_report(tab, language, tmp_path):
    atlas.set_language(language)
    atlas.compare(*atlas.datasets.nile()).save(tmp_path)
    tab.goto((tmp_path / "report.html").as_uri())
    assert violations(tab) == []
